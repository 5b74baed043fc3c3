//! What to try next. It is a value, so that a command line can put it as a flag.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::samples::RowSamples;

/// A change to a measurement that would tell more. It prints as words that can follow "try".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Advice {
    /// Time each contender so many times.
    Rounds(usize),
    /// Run for so many generations.
    Generations(u64),
    /// Exchange ghost rows after so many generations.
    Depth(usize),
    /// Judge on the adjusted efficiency.
    Adjust,
    /// Name a program's sequential version as the baseline.
    NameBaseline,
}

impl Advice {
    /// About twice as many `rounds`, and at least twice the default.
    pub(super) fn more_rounds(rounds: usize) -> Self {
        Self::Rounds(2 * rounds.max(15) + 1)
    }

    /// Runs of `row` that are so many `times` as long.
    pub(super) fn longer_runs(row: &RowSamples, times: u64) -> Self {
        Self::Generations(row.generations.max(1).saturating_mul(times))
    }

    /// `text`, and after it any `advice` as `put` words it.
    pub(crate) fn after(text: &str, advice: Option<Self>, put: fn(Self) -> String) -> String {
        match advice {
            Some(advice) => format!("{text}; try {}", put(advice)),
            None => text.into(),
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rounds(count) => write!(f, "{count} rounds"),
            Self::Generations(count) => write!(f, "{count} generations"),
            Self::Depth(depth) => write!(f, "a depth of {depth}"),
            Self::Adjust => write!(f, "judging on the adjusted figure"),
            Self::NameBaseline => write!(f, "naming the sequential version as the baseline"),
        }
    }
}

/// A warning, or the reason for a loss. It prints with its advice in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// What was found.
    pub text: String,
    /// How to measure better, which only whoever measures can follow.
    pub advice: Option<Advice>,
    /// The [labels](crate::Row::label) of those that it is about. With none, it is about the run.
    pub contenders: Vec<String>,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Advice::after(&self.text, self.advice, |advice| advice.to_string()))
    }
}

impl Serialize for Note {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
