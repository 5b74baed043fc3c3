//! What a reader says of a text.

use crate::{Error, Loaded};

/// A reader's answer for its own format, which never depends on what another reader says.
pub(crate) enum Answer {
    /// The whole text keeps to the format. An error here is not the text's: its cells do not fit on
    /// the board that was asked for, or in memory.
    Fits(Result<Loaded, Error>),
    /// The text is of this kind, but has a fault, which showed when the line `reached` was read.
    Faulty {
        reached: u64,
        error: Error,
    },
    NotThisKind,
}

impl Answer {
    /// For a reader whose every error at a line is a fault of the text.
    pub(crate) fn of(result: Result<Loaded, Error>) -> Self {
        match result {
            Err(error @ Error::AtLine { .. }) => Self::fault(error),
            other => Self::Fits(other),
        }
    }

    /// A fault that showed at its own line.
    pub(crate) fn fault(error: Error) -> Self {
        let reached = if let Error::AtLine { line, .. } = error { line } else { 0 };
        Self::Faulty { reached, error }
    }

    /// A fault that showed only when all was read, as a header that does not match the rest does.
    pub(crate) fn fault_at_end(error: Error) -> Self {
        Self::Faulty { reached: u64::MAX, error }
    }

    /// The first that fits, or else the first of the faults that got furthest.
    pub(crate) fn best(answers: impl IntoIterator<Item = Self>) -> Self {
        let mut best = Self::NotThisKind;
        for answer in answers {
            if let Self::Fits(_) = answer {
                return answer;
            }
            if answer.reached() > best.reached() {
                best = answer;
            }
        }
        best
    }

    fn reached(&self) -> Option<u64> {
        if let Self::Faulty { reached, .. } = self { Some(*reached) } else { None }
    }
}
