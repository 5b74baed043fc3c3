//! The named groups that cases fall into, so that credit can be partial.
//!
//! Each aims at one family of faults. As far as can be, one fault fails one group: a case of no
//! generations, or on a tiny board, is in that group whatever else it was made for.

use gol_core::conformance::Case;

/// On a shorter side, a cell's neighbours meet each other across the edges.
const SHORTEST_ORDINARY_SIDE: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    SmallBoards,
    NoGenerations,
    TinyBoards,
    RepeatingPatterns,
    WordBoundaries,
    Rectangles,
    EveryNeighbourhood,
    LongAndLargeRuns,
    Races,
    Immortals,
    BuiltInStart,
    /// The user's own cases.
    Files,
}

impl Group {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::SmallBoards => "small boards",
            Self::NoGenerations => "no generations",
            Self::TinyBoards => "tiny boards",
            Self::RepeatingPatterns => "repeating patterns",
            Self::WordBoundaries => "word boundaries",
            Self::Rectangles => "rectangles",
            Self::EveryNeighbourhood => "every neighbourhood",
            Self::LongAndLargeRuns => "long and large runs",
            Self::Races => "races",
            Self::Immortals => "immortals",
            Self::BuiltInStart => "built-in start",
            Self::Files => "given cases",
        }
    }

    /// The group of `case`, which was made for this one, if its immortals are left aside.
    pub(super) fn by_shape(self, case: &Case) -> Self {
        let board = &case.board;
        let is_tiny = board.width().min(board.height()) < SHORTEST_ORDINARY_SIDE;
        match self {
            Self::Files | Self::BuiltInStart => self,
            _ if case.generations == 0 => Self::NoGenerations,
            Self::Rectangles => self,
            _ if is_tiny || case.threads > board.height() => Self::TinyBoards,
            _ => self,
        }
    }

    /// The group that `case`, which was made for this one, counts in.
    pub(super) fn of(self, case: &Case) -> Self {
        match self {
            Self::Files | Self::BuiltInStart => self,
            _ if case.board.has_immortals() => Self::Immortals,
            _ => self.by_shape(case),
        }
    }
}
