//! The face that every engine shows.

use std::time::Duration;

use super::observing;
use crate::{Board, Control, Error};

/// A way to advance a board.
///
/// An engine does the scheduling: it decides who computes which cells, and when. Each of ours is a
/// crate with a `GameOfLife`. To write your own, implement [`advance`](Self::advance), and hold it
/// to the [`conformance`](crate::conformance) suite.
///
/// ```
/// use gol_core::{Board, Control, Engine, Error, Outcome, reference};
///
/// struct Plodder;
///
/// impl Engine for Plodder {
///     fn advance(&self, board: &mut Board, generations: u64, _: &Control) -> Result<Outcome, Error> {
///         reference::advance(board, generations)?;
///         Ok(Outcome::new(generations, 1))
///     }
/// }
///
/// let lonely = [vec![0, 0, 0], vec![0, 1, 0], vec![0, 0, 2]];
/// assert_eq!(Plodder.simulate_life(&lonely, 1)?, [[0, 0, 0], [0, 0, 0], [0, 0, 2]]);
/// # Ok::<(), Error>(())
/// ```
pub trait Engine {
    /// Advances `board` in place, under its own rule and edges.
    ///
    /// A run that `control` stops is no error: it leaves a whole board, and the outcome says how
    /// far it got. After an error the cells are unspecified.
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error>;

    /// Advances `board`, and shows it to `observer` with its generation: at 0, at `every`, at twice
    /// that, and so on. The observer may end the run with [`Control::stop`].
    ///
    /// Each look costs as much as starting a run. For live counts alone, a [`Tally`](crate::Tally)
    /// is far cheaper. An `every` of 0 is an [`Error::Invalid`].
    fn observe(
        &self,
        board: &mut Board,
        generations: u64,
        every: u64,
        control: &Control,
        observer: impl FnMut(u64, &Board),
    ) -> Result<Outcome, Error>
    where
        Self: Sized,
    {
        let advance = |board: &mut Board, count: u64| self.advance(board, count, control);
        observing::run(board, generations, every, control, advance, observer)
    }

    /// The assignment's entry point: rows of 0, 1 and 2 after `life_cycles` generations of
    /// Conway's Life on a torus.
    fn simulate_life(&self, board: &[Vec<u8>], life_cycles: u64) -> Result<Vec<Vec<u8>>, Error> {
        let mut board = Board::from_rows(board)?;
        self.advance(&mut board, life_cycles, &Control::new())?;
        Ok(board.to_rows())
    }
}

impl<E: Engine + ?Sized> Engine for Box<E> {
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        (**self).advance(board, generations, control)
    }
}

/// What a run did.
///
/// An engine that follows a [`Plan`](crate::Plan) gets one from
/// [`Plan::outcome`](crate::Plan::outcome). Any other makes its own:
///
/// ```
/// let outcome = gol_core::Outcome::new(1000, 4);
/// assert_eq!((outcome.generations, outcome.workers), (1000, 4));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The generations advanced: all that were asked for, unless the run was stopped.
    pub generations: u64,
    /// The number of workers.
    pub workers: usize,
    /// The generations between ghost exchanges.
    pub depth: usize,
    /// How each thread of this process spent its time. Empty if the engine does not keep track.
    pub times: Vec<WorkerTime>,
    /// The period of the whole board, if the engine saw it repeat.
    pub period: Option<u64>,
}

impl Outcome {
    /// `generations` advanced by `workers`, one generation at a time.
    pub fn new(generations: u64, workers: usize) -> Self {
        Self { generations, workers, depth: 1, times: Vec::new(), period: None }
    }

    /// Adds how long each worker was `busy`, in a run that took `elapsed`.
    #[must_use]
    pub fn with_times(self, elapsed: Duration, busy: &[Duration]) -> Self {
        let mut times = Vec::new();
        for &computing in busy {
            times.push(WorkerTime { computing, waiting: elapsed.saturating_sub(computing) });
        }
        Self { times, ..self }
    }
}

/// How one worker spent a run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WorkerTime {
    /// Loading, exchanging ghosts, advancing and storing.
    pub computing: Duration,
    /// The rest of the run: waiting to start, or for other workers.
    pub waiting: Duration,
}
