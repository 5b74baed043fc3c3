//! What a hunt found in one contender.

use std::path::{Path, PathBuf};

use super::Contender;
use super::examiner::Trial;
use crate::Status;
use crate::contender::job::Fault;

/// The result of checking one contender.
pub(crate) struct Finding {
    pub contender: Contender,
    /// The trials that it was given, up to the first that it failed.
    pub runs: usize,
    /// The first thing that was odd about a right answer.
    pub note: Option<&'static str>,
    /// None, if it was right every time.
    pub counterexample: Option<Counterexample>,
}

impl Finding {
    pub(crate) fn status(&self) -> Status {
        match &self.counterexample {
            Some(counterexample) => counterexample.fault.status,
            None => Status::Ok,
        }
    }
}

/// A trial that a contender fails, and how it fails.
pub(crate) struct Counterexample {
    pub trial: Trial,
    pub fault: Fault,
    /// The input, the right answer and the wrong one, where both answers are boards.
    pub picture: Option<String>,
    /// The file that the board was saved to.
    pub saved: Option<PathBuf>,
}

impl Counterexample {
    /// A program that cannot be started fails on any board, so the board says nothing about it.
    pub(super) fn depends_on_the_board(&self) -> bool {
        self.fault.status != Status::Missing
    }

    /// A file that holds the board, if there is one.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.saved.as_deref().or(self.trial.file.as_deref())
    }

    /// What went wrong and where, in one line.
    pub(crate) fn summary(&self) -> String {
        let Fault { status, detail } = &self.fault;
        if !self.depends_on_the_board() {
            return format!("{status}: {detail}");
        }
        let case = &self.trial.case;
        let board = match &self.trial.file {
            Some(file) => file.display().to_string(),
            None => format!("a {} board", case.board.size()),
        };
        format!(
            "{status} on {board}, {} generation(s), {} thread(s): {detail}",
            case.generations, case.threads
        )
    }
}
