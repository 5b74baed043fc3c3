//! The folded rows of a band, kept in a circle because every generation moves them up a slot.
//!
//! A new row is written over the old row above it. The top row has none, so it goes to the last
//! slot of the memory, and the *origin*, where row 0 is found, moves back to follow it:
//!
//! ```text
//!   slot                  0   1   2   3   4
//!   at first             [0]  1   2   3   4      [0] is the origin
//!   a generation later    1   2   3   4  [0]
//!   and another           2   3   4  [0]  1
//! ```
//!
//! The memory is a whole number of slots, so no row is ever split across its end.

use std::cell::Cell;

use super::vector::Vector;

/// A folded row, with its ghost vectors. `Cell` lets a pass write over a row that it is reading.
pub(super) type FoldedRow<V> = [Cell<<V as Vector>::Words>];

/// The folded rows of one plane, in a circle: the first may be in any slot.
pub(super) struct Ring<'a, V: Vector> {
    pub vectors: &'a FoldedRow<V>,
    /// The vectors in a slot.
    pub stride: usize,
    /// The index in `vectors` of folded row 0.
    pub origin: usize,
}

impl<'a, V: Vector> Ring<'a, V> {
    #[inline(always)]
    pub(super) fn new(words: &'a mut [u64], stride: usize, origin: usize) -> Self {
        let vectors = Cell::from_mut(bytemuck::cast_slice_mut(words)).as_slice_of_cells();
        debug_assert!(origin < vectors.len() && origin.is_multiple_of(stride));
        Self { vectors, stride, origin }
    }

    /// Folded row `y`, counted from the top of the halo.
    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> &'a FoldedRow<V> {
        self.walk(y).next_row()
    }

    /// Follows the rows, which a pass has moved up by `slots`.
    #[inline(always)]
    pub(super) fn turn_back(&mut self, slots: usize) {
        let moved = slots * self.stride;
        let lap = if self.origin < moved { self.vectors.len() } else { 0 };
        self.origin = self.origin + lap - moved;
    }

    /// A walk round the ring, from row `y` on.
    #[inline(always)]
    pub(super) fn walk(&self, y: usize) -> Walk<'a, V> {
        let index = self.origin + y * self.stride;
        let len = self.vectors.len();
        // No row is more than a lap away, so a subtraction does the work of a slow remainder.
        let start = if index >= len { index - len } else { index };
        Walk { vectors: self.vectors, rest: &self.vectors[start..], stride: self.stride }
    }
}

/// Hands out the rows of a ring in order, for ever.
pub(super) struct Walk<'a, V: Vector> {
    vectors: &'a FoldedRow<V>,
    /// From the next row to the end of the memory.
    rest: &'a FoldedRow<V>,
    stride: usize,
}

impl<'a, V: Vector> Walk<'a, V> {
    #[inline(always)]
    pub(super) fn next_row(&mut self) -> &'a FoldedRow<V> {
        let (row, rest) = match self.rest.split_at_checked(self.stride) {
            Some(split) => split,
            None => self.vectors.split_at(self.stride), // Round to the first slot.
        };
        self.rest = rest;
        row
    }
}
