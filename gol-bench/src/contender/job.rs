//! One run of one contender: what it is given, and what it gives back.

use gol_core::timeline::Timeline;
use gol_core::{Board, Control, Digest, Outcome};

use crate::Status;

/// What to run.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub board: &'a Board,
    pub generations: u64,
    pub threads: usize,
    /// The CPUs to keep to. Empty for any.
    pub cpus: &'a [usize],
    pub control: &'a Control,
}

/// What to record of a run. Watching disturbs it, so such a run is never a sample.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Watching {
    Off,
    /// Its timeline.
    On,
    /// A program's peak memory.
    Memory,
}

/// A run that gave an answer, right or not.
pub(crate) struct Finished {
    pub answer: Answer,
    pub times: Times,
    /// What an engine says of its run.
    pub outcome: Option<Outcome>,
    /// If it was watched, and there was anything to see.
    pub timeline: Option<Timeline>,
    /// If its memory was watched, and could be seen.
    pub peak_memory_bytes: Option<u64>,
    /// Something odd about the answer that is no failure.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `check` shows it"))]
    pub note: Option<&'static str>,
}

/// The seconds of a run, by each clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Times {
    /// The engine's whole call, or the program's whole life.
    pub wall: f64,
    /// The time of all its threads on a CPU, where the system says.
    pub cpu: Option<f64>,
    /// What a program says that it took.
    pub reported: Option<f64>,
}

pub(crate) enum Answer {
    Board(Board),
    Count(u64),
}

impl Answer {
    pub(crate) fn digest(&self) -> Option<Digest> {
        match self {
            Self::Board(board) => Some(board.digest()),
            Self::Count(_) => None,
        }
    }

    pub(crate) fn population(&self) -> u64 {
        match self {
            Self::Board(board) => board.population(),
            Self::Count(count) => *count,
        }
    }
}

/// A run that gave no answer, by the contender's own fault.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub status: Status,
    pub detail: String,
}

/// The contender's result. The error around it is ours or the machine's, and ends the whole command.
pub(crate) type Attempt = Result<Finished, Fault>;
