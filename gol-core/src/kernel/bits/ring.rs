//! The folded rows of a band, kept in a circle because every generation moves them up a slot.

use std::cell::Cell;

use super::vector::Vector;

/// A folded row, with its ghost vectors. `Cell` lets a sweep write over a row that it is reading.
pub(super) type FoldedRow<V> = [Cell<<V as Vector>::Words>];

/// The folded rows of one plane, in a circle: the first may be in any slot.
pub(super) struct Ring<'a, V: Vector> {
    pub vectors: &'a FoldedRow<V>,
    pub stride: usize,
    /// The index in `vectors` of folded row 0.
    pub origin: usize,
}

impl<'a, V: Vector> Ring<'a, V> {
    #[inline(always)]
    pub(super) fn new(words: &'a mut [u64], stride: usize, origin: usize) -> Self {
        let vectors = Cell::from_mut(bytemuck::cast_slice_mut(words)).as_slice_of_cells();
        Self { vectors, stride, origin }
    }

    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> &'a FoldedRow<V> {
        self.walk(y).next_row()
    }

    /// Follows the rows, which a sweep has moved up by `slots`.
    #[inline(always)]
    pub(super) fn turn_back(&mut self, slots: usize) {
        let moved = slots * self.stride;
        self.origin =
            self.origin + if self.origin < moved { self.vectors.len() } else { 0 } - moved;
    }

    /// A walk round the ring, from row `y` on.
    #[inline(always)]
    pub(super) fn walk(&self, y: usize) -> Walk<'a, V> {
        let (index, len) = (self.origin + y * self.stride, self.vectors.len());
        let rest = &self.vectors[if index >= len { index - len } else { index }..];
        Walk { vectors: self.vectors, rest, stride: self.stride }
    }
}

pub(super) struct Walk<'a, V: Vector> {
    vectors: &'a FoldedRow<V>,
    rest: &'a FoldedRow<V>,
    stride: usize,
}

impl<'a, V: Vector> Walk<'a, V> {
    #[inline(always)]
    pub(super) fn next_row(&mut self) -> &'a FoldedRow<V> {
        let row;
        (row, self.rest) = match self.rest.split_at_checked(self.stride) {
            Some(split) => split,
            None => self.vectors.split_at(self.stride),
        };
        row
    }
}
