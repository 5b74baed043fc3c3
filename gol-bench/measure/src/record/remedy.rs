//! Changes to a measurement that its advice may suggest.
//!
//! The library says them in words. The program spells each as the user's own command with that one
//! change, and so is the only place that knows of flags.

use super::Record;

/// Puts a remedy into a phrase that can follow "try".
pub type Spelling<'a> = &'a dyn Fn(Remedy) -> String;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remedy {
    Repeats(usize),
    Generations(u64),
    /// A square board with this side.
    Side(usize),
    Depth(usize),
    Pin,
    Adjust,
    NameBaseline,
}

impl Remedy {
    /// About twice as many repeats as `record` has, and at least twice the default.
    pub(super) fn more_repeats(record: &Record) -> Self {
        Self::Repeats(2 * record.rounds.max(15) + 1)
    }

    pub fn in_words(self) -> String {
        match self {
            Self::Repeats(count) => format!("{count} repeats"),
            Self::Generations(count) => format!("{count} generations"),
            Self::Side(side) => format!("a {side}x{side} board"),
            Self::Depth(depth) => format!("a depth of {depth}"),
            Self::Pin => "pinned workers".into(),
            Self::Adjust => "judging on the adjusted figure".into(),
            Self::NameBaseline => "naming its sequential version as the baseline".into(),
        }
    }
}
