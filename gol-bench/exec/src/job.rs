//! One run of one contender: what it is given, and what it gives back.

use gol_core::timeline::Timeline;
use gol_core::{Board, Control, Digest, Outcome, Size};

use crate::{Error, Status};

/// What to run: a board, or whatever takes its place.
pub struct Job<'a, T = Board> {
    pub board: &'a T,
    pub generations: u64,
    pub threads: usize,
    /// The CPUs to keep to. Empty for any.
    pub cpus: &'a [usize],
    pub control: &'a Control,
}

impl<'a, T> Job<'a, T> {
    /// The same job on another `board`.
    pub fn on<U>(&self, board: &'a U) -> Job<'a, U> {
        let Self { generations, threads, cpus, control, .. } = *self;
        Job { board, generations, threads, cpus, control }
    }
}

// These are not derived, since that would ask for a board that can be copied too.
impl<T> Clone for Job<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Job<'_, T> {}

/// What to record of a run. Watching disturbs it, so such a run is never a sample.
#[derive(Clone, Copy, PartialEq)]
pub enum Watching {
    Off,
    /// Its timeline.
    On,
    /// What a program takes: its peak memory, and any CPUs that are not the job's.
    Resources,
}

/// A run that gave an answer, right or not.
pub struct Finished<T = Answer> {
    pub answer: T,
    pub times: Times,
    /// What an engine says of its run.
    pub outcome: Option<Outcome>,
    /// If it was watched, and there was anything to see.
    pub timeline: Option<Timeline>,
    pub resources: Resources,
    /// Something odd about the answer that is no failure.
    pub note: Option<&'static str>,
}

impl<T> Finished<T> {
    /// Whether it moved to other CPUs than those of the job, for much of the time that counts.
    pub fn strayed(&self) -> bool {
        /// A library may visit every CPU for a moment as it starts, to learn what each is.
        const PASSING_VISITS: f64 = 0.25;

        let Times { wall, reported, .. } = self.times;
        self.resources.share_astray * wall > PASSING_VISITS * reported.unwrap_or(wall).min(wall)
    }

    /// The same run, with its answer wrapped by `wrap`.
    pub(super) fn wrapped<U>(self, wrap: fn(T) -> U) -> Finished<U> {
        let Self { answer, times, outcome, timeline, resources, note } = self;
        Finished { answer: wrap(answer), times, outcome, timeline, resources, note }
    }
}

/// What a program was seen to take, if that was [watched](Watching::Resources).
#[derive(Clone, Copy, Default)]
pub struct Resources {
    pub peak_memory_bytes: Option<u64>,
    /// The share of its life in which it could run on other CPUs than those of the job.
    pub share_astray: f64,
}

/// The seconds of a run, by each clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Times {
    /// The engine's whole call, or the program's whole life.
    pub wall: f64,
    /// The time of all its threads on a CPU, where the system says.
    pub cpu: Option<f64>,
    /// What a program says that it took.
    pub reported: Option<f64>,
}

pub enum Answer {
    Board(Board),
    Count(u64),
}

impl Answer {
    pub fn digest(&self) -> Option<Digest> {
        match self {
            Self::Board(board) => Some(board.digest()),
            Self::Count(_) => None,
        }
    }

    pub fn population(&self) -> u64 {
        match self {
            Self::Board(board) => board.population(),
            Self::Count(count) => *count,
        }
    }
}

/// A run that gave no answer, by the contender's own fault.
#[derive(Clone, Debug)]
pub struct Fault {
    pub status: Status,
    pub detail: String,
}

impl Fault {
    /// The same fault in `reference`, which leaves nothing to check against, and so is an error.
    pub fn in_reference(self, reference: &str, size: Size) -> Error {
        let Self { status, detail } = self;
        Error::Invalid(format!("{reference} failed on a {size} board: {status}: {detail}"))
    }
}

/// The contender's result. The error around it is ours or the machine's, and ends the whole
/// command.
pub type Attempt<T = Answer> = Result<Finished<T>, Fault>;
