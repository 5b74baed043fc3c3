//! Which rows of a bit band are its own, which are its rims, and which are ghosts.
//!
//! A band that is the whole board wraps rightly by itself, and so has no ghost rows at all. Its
//! rims are empty: where an engine seems to make it exchange ghosts with itself, nothing is copied.

use std::ops::Range;

use crate::{BandSpec, Side};

/// A band's rows, counted from its first ghost row.
#[derive(Clone, Copy)]
pub(super) struct BandRows {
    above: usize,
    own: usize,
    below: usize,
    /// The rows of a rim.
    depth: usize,
}

impl BandRows {
    pub(super) fn of(spec: &BandSpec) -> Self {
        let is_whole_board = spec.rows.len() == spec.board_height;
        let depth = if is_whole_board { 0 } else { spec.depth };
        // A wall needs no ghosts, since a band keeps what lies past a dead edge dead.
        let ghosts = |side: Side| if spec.is_wall(side) { 0 } else { depth };
        Self { above: ghosts(Side::Top), own: spec.rows.len(), below: ghosts(Side::Bottom), depth }
    }

    /// All the rows, with the ghosts.
    pub(super) fn count(self) -> usize {
        self.above + self.own + self.below
    }

    pub(super) fn own(self) -> Range<usize> {
        self.above..self.above + self.own
    }

    pub(super) fn rim(self, side: Side) -> Range<usize> {
        let own = self.own();
        match side {
            Side::Top => own.start..own.start + self.depth,
            Side::Bottom => own.end - self.depth..own.end,
        }
    }

    pub(super) fn ghosts(self, side: Side) -> Range<usize> {
        match side {
            Side::Top => 0..self.above,
            Side::Bottom => self.own().end..self.count(),
        }
    }
}
