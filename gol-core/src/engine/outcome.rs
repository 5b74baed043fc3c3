//! What an engine says of a run.

use std::time::Duration;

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
    /// The number of threads or ranks, however many bands they shared.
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
    /// Loading, advancing and storing.
    pub computing: Duration,
    /// The rest of the run: waiting to start, or for other workers and their rims.
    pub waiting: Duration,
}
