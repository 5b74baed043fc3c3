//! What a verdict says.

use std::fmt;

use gol_exec::Status;
use gol_sheet::Tone;
use serde::{Deserialize, Serialize};

use super::advice::Advice;

/// Whether a requirement was met. A later grade is a worse one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Grade {
    /// Even the most sceptical reading of the efficiency meets it.
    Pass,
    /// The measurement cannot tell.
    Inconclusive,
    /// An answer was wrong, or even the most generous reading misses it.
    Fail,
}

impl Grade {
    /// That of a run that failed with `status`. One that was killed from outside shows nothing.
    pub fn of_a_failure(status: Status) -> Self {
        if status == Status::Killed { Self::Inconclusive } else { Self::Fail }
    }

    /// How a terminal marks it.
    pub fn tone(self) -> Tone {
        match self {
            Self::Pass => Tone::Good,
            Self::Inconclusive => Tone::Doubtful,
            Self::Fail => Tone::Bad,
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

/// One contender's grade, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The engine's name.
    pub engine: String,
    /// The name with its kernel, and whatever else tells it from the others.
    pub contender: String,
    /// The grade.
    #[serde(rename = "verdict")]
    pub grade: Grade,
    /// The reason, in words.
    pub reason: String,
    /// What might settle an inconclusive one.
    pub advice: Option<Advice>,
}
