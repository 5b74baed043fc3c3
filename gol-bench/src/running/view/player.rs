//! The thread that advances the board, one request at a time.

use std::time::Instant;

use crossbeam::channel::{Receiver, Sender};
use gol_core::{Board, Control, Engine, Error};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    Advance(u64),
    Restart,
}

/// A copy of the board as it stood after a request.
pub(super) struct Still {
    pub board: Board,
    pub population: u64,
    /// The generations since the start.
    pub done: u64,
    /// The engine's generations a second, over that request.
    pub pace: Option<f64>,
}

impl Still {
    pub(super) fn of(board: &Board, done: u64, pace: Option<f64>) -> Result<Self, Error> {
        Ok(Self { board: board.try_clone()?, population: board.population(), done, pace })
    }
}

pub(super) struct Player<'a> {
    engine: &'a dyn Engine,
    first: &'a Board,
    control: &'a Control,
    /// The board after `done` generations. `None` while that is still the first.
    current: Option<Board>,
    done: u64,
}

impl<'a> Player<'a> {
    pub(super) fn new(engine: &'a dyn Engine, first: &'a Board, control: &'a Control) -> Self {
        Self { engine, first, control, current: None, done: 0 }
    }

    /// Answers each request with a still, until the viewer has gone.
    pub(super) fn play(
        mut self,
        requests: &Receiver<Request>,
        stills: &Sender<Result<Still, Error>>,
    ) {
        for request in requests {
            let still = match request {
                Request::Advance(generations) => self.advance(generations),
                Request::Restart => self.restart(),
            };
            if stills.send(still).is_err() {
                return;
            }
        }
    }

    fn advance(&mut self, generations: u64) -> Result<Still, Error> {
        let mut board = match self.current.take() {
            Some(board) => board,
            None => self.first.try_clone()?,
        };
        let start = Instant::now();
        let outcome = self.engine.advance(&mut board, generations, self.control)?;
        let pace = generations as f64 / start.elapsed().as_secs_f64();

        self.done = self.done.saturating_add(outcome.generations);
        let still = Still::of(&board, self.done, Some(pace));
        self.current = Some(board);
        still
    }

    fn restart(&mut self) -> Result<Still, Error> {
        self.current = None;
        self.done = 0;
        Still::of(self.first, 0, None)
    }
}
