//! How a contender fared.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a contender fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// Every run gave the right answer.
    #[default]
    Ok,
    /// The figures are predicted, not measured.
    Estimate,
    /// The answers were right, but the time is lost in that of starting the program.
    Unmeasurable,
    /// A run gave a wrong answer.
    Wrong,
    /// It panicked, was killed by a signal, or ended with an error.
    Crashed,
    /// It passed the time limit.
    Timeout,
    /// Its output was no answer.
    Unreadable,
    /// Its output did not stop.
    Endless,
    /// The program could not be started.
    Missing,
    /// Something other than us ended the program, as the system does when memory runs out.
    Killed,
}

impl Status {
    /// Whether a run gave no right answer.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Ok | Self::Estimate | Self::Unmeasurable)
    }

    /// Its name in JSON and CSV.
    pub fn key(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ok => "ok",
            Self::Estimate => "estimate",
            Self::Unmeasurable => "too short to time",
            Self::Wrong => "WRONG",
            Self::Crashed => "CRASHED",
            Self::Timeout => "TIMEOUT",
            Self::Unreadable => "UNREADABLE OUTPUT",
            Self::Endless => "ENDLESS OUTPUT",
            Self::Missing => "MISSING PROGRAM",
            Self::Killed => "KILLED",
        })
    }
}

/// What a contender's figures mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// It runs on one thread.
    #[default]
    Sequential,
    /// It uses the threads that it is given.
    Parallel,
    /// It does not compute every cell, so its rate is effective, and it has no efficiency.
    Skipping,
}
