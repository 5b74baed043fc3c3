//! The thread that advances the board, one request at a time.

use std::time::Instant;

use crossbeam::channel::{Receiver, Sender};
use gol_core::{Board, Control, Engine, Error};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Request {
    Advance(u64),
    Restart,
}

/// The board as it stood after a request.
pub(super) struct Frame {
    pub board: Board,
    pub population: u64,
    /// The generations since the start.
    pub done: u64,
    /// The engine's generations a second, over that request.
    pub pace: Option<f64>,
}

impl Frame {
    pub(super) fn of(board: &Board, done: u64, pace: Option<f64>) -> Result<Self, Error> {
        Ok(Self { board: board.try_clone()?, population: board.population(), done, pace })
    }
}

/// Answers each request with a frame, until the viewer has gone.
pub(super) fn play(
    engine: &dyn Engine,
    first: &Board,
    control: &Control,
    requests: &Receiver<Request>,
    frames: &Sender<Result<Frame, Error>>,
) {
    let (mut current, mut done) = (None, 0u64);
    let mut answer = |request| match request {
        Request::Restart => {
            (current, done) = (None, 0);
            Frame::of(first, 0, None)
        }
        Request::Advance(generations) => {
            let mut board = current.take().map_or_else(|| first.try_clone(), Ok)?;
            let start = Instant::now();
            done =
                done.saturating_add(engine.advance(&mut board, generations, control)?.generations);
            Frame::of(
                current.insert(board),
                done,
                Some(generations as f64 / start.elapsed().as_secs_f64()),
            )
        }
    };
    let _ = requests.iter().try_for_each(|request| frames.send(answer(request)).map_err(drop));
}
