//! Bands: the unit of work that kernels and engines agree on.
//!
//! ```text
//!   ┌╌╌╌╌╌╌╌╌╌╌╌╌╌╌┐
//!   ╎ ghosts, Top  ╎ ← the Bottom edge of the band above
//!   ├──────────────┤
//!   │ edge, Top    │ → the Bottom ghosts of the band above
//!   │ …            │
//!   │ edge, Bottom │ → the Top ghosts of the band below
//!   ├──────────────┤
//!   ╎ ghosts, Bottom ← the Top edge of the band below
//!   └╌╌╌╌╌╌╌╌╌╌╌╌╌╌┘
//! ```
//!
//! Each generation spoils the outermost good ghost row, so `depth` of them last `depth` generations.

use std::ops::Range;

use crate::{Edges, Rows, Rule};

/// A run of whole rows in a kernel's own layout, with ghost rows above and below.
pub trait Band: Send {
    /// Replaces `words` with the band's outermost `depth` rows on `side`.
    ///
    /// The encoding is the kernel's own. Every band of a run gives the same number of words.
    fn edge(&self, side: Side, words: &mut Vec<u64>);

    /// Takes in the facing edge of the neighbour on `side`. A side that is a wall ignores it.
    fn set_ghosts(&mut self, side: Side, words: &[u64]);

    /// Advances at most `depth` generations. The ghosts on both sides must be fresh.
    fn advance(&mut self, generations: usize);

    /// Writes the band back to the rows that it was loaded from.
    fn store(&mut self, rows: &mut Rows<'_>);
}

/// One end of a band.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Towards row 0.
    Top,
    /// Towards the last row.
    Bottom,
}

impl Side {
    /// Both sides, in the order of `side as usize`.
    pub const BOTH: [Self; 2] = [Self::Top, Self::Bottom];

    /// The side of a neighbour that faces this one.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }
}

/// What a kernel needs to know about a band, beside its cells.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BandSpec {
    /// The rows of the whole board that the band owns.
    pub rows: Range<usize>,
    /// The height of the whole board.
    pub board_height: usize,
    /// The rows of the thinnest band. A layout chosen from this is the same in every band.
    pub thinnest: usize,
    /// The ghost rows on each side: from 1 to `thinnest`.
    pub depth: usize,
    /// The board's rule.
    pub rule: Rule,
    /// The board's edges.
    pub edges: Edges,
}

impl BandSpec {
    /// Whether `side` is a dead edge of the board.
    ///
    /// Ghost rows there must be dead in every generation, not only in the first: cells would be
    /// born in them.
    pub fn is_wall(&self, side: Side) -> bool {
        self.edges == Edges::Dead
            && match side {
                Side::Top => self.rows.start == 0,
                Side::Bottom => self.rows.end == self.board_height,
            }
    }
}
