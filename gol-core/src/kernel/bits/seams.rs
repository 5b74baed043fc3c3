//! Filling the ghost cells around each piece of a folded band.
//!
//! The piece to the left or right is one bit away, and the piece above or below is some lanes
//! away. So these are the only places where bits and lanes move.

use std::ops::Range;

use super::fold::Fold;
use super::ring::{FoldedRow, Ring};
use super::vector::Vector;
use crate::Edges;

/// Joins each stripe to the next, and the last cell of a row to its first.
///
/// Unless the width fills the lanes exactly, the last cell lies in the middle of a word. The
/// padding cell after it is the *hole*, which is made to stand in for the first cell. The rest of
/// the padding computes nonsense, which the hole keeps out.
#[derive(Clone, Copy)]
pub(super) struct RowEnds<V> {
    shape: Shape,
    from_left: V,
    from_right: V,
    /// The index in a folded row, and the bit, of the last cell.
    last_word: usize,
    last_bit: u32,
    hole: V,
    /// The hole on a torus, and nothing past a dead edge.
    wrap: V,
    /// Every lane but the one with the last cell.
    inner_lanes: V,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// A torus whose rows each fill one lane exactly.
    OneLane,
    /// A torus whose rows each fill several lanes exactly.
    WholeLanes,
    /// Rows of whole stripes within one lane, so that the hole is in the ghost vector.
    WholeStripes,
    Ragged,
}

impl<V: Vector> RowEnds<V> {
    #[inline(always)]
    pub(super) fn new(zero: V, fold: &Fold, edges: Edges) -> Self {
        let (last_stripe, lanes) = ((fold.width - 1) / fold.k, fold.lanes_per_row);
        let (last_lane, last_bit) = (last_stripe / 64, (last_stripe % 64) as u32);
        let is_last = |lane: usize| lane % lanes == last_lane;
        let hole = zero.with_lanes(|lane| u64::from(is_last(lane)) << last_bit);
        let turn =
            |lane: usize, by: usize| lane - lane % lanes + (lane % lanes + by) % (last_lane + 1);
        let shape = match (edges == Edges::Torus && fold.width == 64 * lanes * fold.k, lanes) {
            (true, 1) => Shape::OneLane,
            (true, _) => Shape::WholeLanes,
            (false, 1) if fold.width.is_multiple_of(fold.k) => Shape::WholeStripes,
            (false, _) => Shape::Ragged,
        };
        Self {
            shape,
            from_left: zero.permutation(|lane| turn(lane, last_lane)),
            from_right: zero.permutation(|lane| turn(lane, 1)),
            last_word: 1 + (fold.width - 1) % fold.k,
            last_bit,
            hole,
            wrap: if edges == Edges::Torus { hole } else { zero },
            inner_lanes: zero.with_lanes(|lane| if is_last(lane) { 0 } else { u64::MAX }),
        }
    }

    /// Fills the ghost vectors and the hole of `row`.
    #[inline(always)]
    pub(super) fn join(&self, row: &FoldedRow<V>) {
        let end = row.len() - 1;
        let (first, last) = (self.hole.load(row[1].get()), self.hole.load(row[end - 1].get()));
        if self.shape == Shape::OneLane {
            row[0].set((last << 1 | last >> 63).words());
            row[end].set((first >> 1 | first << 63).words());
            return;
        }
        if self.shape == Shape::WholeStripes {
            row[0].set((last << 1 | (last & self.wrap) >> self.last_bit).words());
            row[end].set((first >> 1 & !self.hole | first << self.last_bit & self.wrap).words());
            return;
        }
        let next_first = first.permute(self.from_right);
        row[end].set((first >> 1 | next_first << 63).words());
        if self.shape == Shape::WholeLanes {
            row[0].set((last << 1 | last.permute(self.from_left) >> 63).words());
            return;
        }
        let last_cell = (first.load(row[self.last_word].get()) & self.wrap) << (63 - self.last_bit);
        let carried = (last & self.inner_lanes | last_cell).permute(self.from_left);
        row[0].set((last << 1 | carried >> 63).words());
        let padded = &row[self.last_word + 1];
        let first_cell = next_first << self.last_bit & self.wrap;
        padded.set((first.load(padded.get()) & !self.hole | first_cell).words());
    }
}

/// Joins each group of rows to the next, and the last to the first.
#[derive(Clone, Copy)]
pub(super) struct Halos<V> {
    from_above: V,
    from_below: V,
    /// The lanes of the groups that have the full height.
    tall: V,
    /// The folded row just past each dead edge, and the lanes that are not past it.
    walls: Option<[(usize, V); 2]>,
}

impl<V: Vector> Halos<V> {
    #[inline(always)]
    pub(super) fn new(zero: V, fold: &Fold, edges: Edges) -> Self {
        let (lanes, last) = (fold.lanes_per_row, fold.groups - 1);
        let mask = |set: bool| u64::from(set).wrapping_neg();
        let walls = [
            (fold.halo - 1, zero.with_lanes(|lane| mask(lane / lanes != 0))),
            (
                fold.halo + fold.rows_of(last).len(),
                zero.with_lanes(|lane| mask(lane / lanes != last)),
            ),
        ];
        Self {
            from_above: zero.permutation(|lane| (lane + V::LANES - lanes) % V::LANES),
            from_below: zero.permutation(|lane| (lane + lanes) % V::LANES),
            tall: zero.with_lanes(|lane| mask(fold.rows_of(lane / lanes).len() == fold.height)),
            walls: (edges == Edges::Dead).then_some(walls),
        }
    }

    /// Fills `depth` rows of both halos.
    #[inline(always)]
    pub(super) fn fill(&self, ring: &Ring<'_, V>, fold: &Fold, depth: usize) {
        let (top, end, tall) = (fold.halo, fold.halo + fold.height, self.tall);
        for i in 0..depth {
            let (above, last, short_last) =
                (ring.row(top - 1 - i), ring.row(end - 1 - i), ring.row(end - 2 - i));
            let (first, below, short_below) =
                (ring.row(top + i), ring.row(end + i), ring.row(end + i - 1));
            for j in 0..ring.stride {
                let edge = tall.select(tall.load(last[j].get()), tall.load(short_last[j].get()));
                above[j].set(edge.permute(self.from_above).words());
                // In a short group, what this writes to `below` is put right by the next `i`.
                let edge = tall.load(first[j].get()).permute(self.from_below);
                below[j].set(edge.words());
                short_below[j].set(tall.select(tall.load(short_below[j].get()), edge).words());
            }
        }
    }

    /// Kills whatever lies just past a dead edge in `rows`, which have moved up by `shift` slots.
    #[inline(always)]
    pub(super) fn clear_walls(&self, ring: &Ring<'_, V>, rows: Range<usize>, shift: usize) {
        let Some(walls) = &self.walls else { return };
        for &(y, keep) in walls {
            if rows.contains(&y) {
                for vector in ring.row(y - shift) {
                    vector.set((keep.load(vector.get()) & keep).words());
                }
            }
        }
    }
}
