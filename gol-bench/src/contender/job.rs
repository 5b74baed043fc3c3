//! One run of one contender: what it is given, and what it gives back.

use gol_core::{Board, Control, Digest, Outcome};

use crate::Status;

/// What to run.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub board: &'a Board,
    pub generations: u64,
    pub threads: usize,
    /// The CPUs to keep to, in the order in which workers take them. Empty for any.
    pub cpus: &'a [usize],
    pub control: &'a Control,
}

/// A run that gave an answer, right or not.
pub(crate) struct Finished {
    pub answer: Answer,
    /// The engine's whole call, or the program's whole life.
    pub wall: f64,
    pub outcome: Option<Outcome>,
    /// What a program says that it took, and the CPU time that it used.
    pub reported: Option<f64>,
    pub cpu: Option<f64>,
    /// Something odd about the answer that is no failure.
    pub note: Option<&'static str>,
}

pub(crate) enum Answer {
    Board(Board),
    Count(u64),
}

impl Answer {
    pub(crate) fn digest(&self) -> Option<Digest> {
        if let Self::Board(board) = self { Some(board.digest()) } else { None }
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
