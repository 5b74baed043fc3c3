//! Filling the ghost vector at each end of a folded row.
//!
//! A stripe's left ghost is the last cell of the stripe before it, and its right ghost is the first
//! cell of the stripe after. Those stripes are one bit away, so one shift serves them all:
//!
//! ```text
//!   left ghosts = last cells << 1        right ghosts = first cells >> 1
//! ```
//!
//! That leaves the stripes at the ends of a lane, and at the ends of the row. What they need
//! depends on the row's [`Shape`]. Here are three shapes of a torus with cells `a`, `b`, `c`…, if
//! `k` were 2 and a lane had 4 bits. Each line is a stripe, and each column is a vector:
//!
//! ```text
//!              OneLane        WholeStripes        Ragged
//!   bit 0    h │ a b │ c      f │ a b │ c      e │ a  b │ c
//!   bit 1    b │ c d │ e      b │ c d │ e      b │ c  d │ e
//!   bit 2    d │ e f │ g      d │ e f │(a)     d │ e (a)│ ·
//!   bit 3    f │ g h │ a      · │ · · │ ·      · │ ·  · │ ·
//! ```
//!
//! A row that does not fill its lanes ends in padding. The place after its last cell, in brackets,
//! is the *hole*. It is made to stand in for the first cell, or kept dead past a dead edge. The
//! rest of the padding computes nonsense, which the hole keeps out.

use super::fold::Fold;
use super::ring::FoldedRow;
use super::vector::Vector;
use crate::Edges;

/// Joins each stripe to the next, and the last cell of a row to its first.
#[derive(Clone, Copy)]
pub(super) struct RowEnds<V> {
    shape: Shape,
    /// The permutations that give each lane the one before it in its row, and the one after. They
    /// wrap round at the lane with the last cell.
    from_left: V,
    from_right: V,
    /// The index in a folded row, and the bit, of the last cell.
    last_word: usize,
    last_bit: u32,
    /// The bit of the last stripe, in which both the last cell and the hole lie.
    hole: V,
    /// The same bit on a torus, and nothing past a dead edge. It masks whatever wraps round.
    wrap: V,
    /// Every lane but the one with the last cell.
    inner_lanes: V,
}

/// How a row lies in its lanes. The last shape suits any row; the others take fewer instructions.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// A torus whose rows each fill one lane exactly. The bit that a shift pushes off one end of
    /// the lane belongs at its other end, so the shifts are rotations.
    OneLane,
    /// A torus whose rows each fill several lanes exactly. The bit that a shift pushes off a lane
    /// belongs in the next lane, where a permutation takes it.
    WholeLanes,
    /// Rows of whole stripes within one lane, so that the hole is in the right ghost vector. The
    /// row's first and last cells reach each other by a shift of `last_bit` places.
    WholeStripes,
    /// Any other row. Its lanes join as whole ones do, but its last cell may lie in any vector, and
    /// the hole lies in the vector after that.
    Ragged,
}

impl Shape {
    fn of(fold: &Fold, wraps: bool) -> Self {
        let one_lane = fold.lanes_per_row == 1;
        let fills_its_lanes = fold.width == 64 * fold.lanes_per_row * fold.k;
        if wraps && fills_its_lanes {
            if one_lane { Self::OneLane } else { Self::WholeLanes }
        } else if one_lane && fold.width.is_multiple_of(fold.k) {
            Self::WholeStripes
        } else {
            Self::Ragged
        }
    }
}

impl<V: Vector> RowEnds<V> {
    #[inline(always)]
    pub(super) fn new(zero: V, fold: &Fold, edges: Edges) -> Self {
        let wraps = match edges {
            Edges::Torus => true,
            Edges::Dead => false,
        };
        let lanes = fold.lanes_per_row;
        let last_stripe = (fold.width - 1) / fold.k;
        let last_lane = last_stripe / 64;
        let last_bit = (last_stripe % 64) as u32;
        debug_assert!(last_lane < lanes);

        let is_last = |lane: usize| lane % lanes == last_lane;
        let hole = zero.with_lanes(|lane| u64::from(is_last(lane)) << last_bit);
        // The lane that is `steps` to the right, going round those that the row uses.
        let round_the_row = |lane: usize, steps: usize| {
            let in_row = lane % lanes;
            lane - in_row + (in_row + steps) % (last_lane + 1)
        };
        Self {
            shape: Shape::of(fold, wraps),
            from_left: zero.permutation(|lane| round_the_row(lane, last_lane)),
            from_right: zero.permutation(|lane| round_the_row(lane, 1)),
            last_word: 1 + (fold.width - 1) % fold.k,
            last_bit,
            hole,
            wrap: if wraps { hole } else { zero },
            inner_lanes: zero.lanes_where(|lane| !is_last(lane)),
        }
    }

    /// Fills the ghost vectors and the hole of `row`.
    #[inline(always)]
    pub(super) fn join(&self, row: &FoldedRow<V>) {
        let end = row.len() - 1;
        // The first and the last cell of every stripe.
        let first = self.hole.load(row[1].get());
        let last = self.hole.load(row[end - 1].get());

        if self.shape == Shape::OneLane {
            row[0].set((last << 1 | last >> 63).words());
            row[end].set((first >> 1 | first << 63).words());
            return;
        }

        if self.shape == Shape::WholeStripes {
            // The row's last cell comes down to bit 0, and its first goes up into the hole.
            row[0].set((last << 1 | (last & self.wrap) >> self.last_bit).words());
            row[end].set((first >> 1 & !self.hole | first << self.last_bit & self.wrap).words());
            return;
        }

        // In both the other shapes, bit 63 takes its right ghost from bit 0 of the next lane.
        let next_first = first.permute(self.from_right);
        row[end].set((first >> 1 | next_first << 63).words());

        if self.shape == Shape::WholeLanes {
            // And bit 0 takes its left ghost from bit 63 of the lane before.
            row[0].set((last << 1 | last.permute(self.from_left) >> 63).words());
            return;
        }

        // Ragged. The row's last cell is moved up to bit 63, as if it ended a whole lane.
        let last_cell = (first.load(row[self.last_word].get()) & self.wrap) << (63 - self.last_bit);
        let carried = (last & self.inner_lanes | last_cell).permute(self.from_left);
        row[0].set((last << 1 | carried >> 63).words());

        // The hole is filled last, since it may be in the right ghost vector. The lane after the
        // last is the first, so there bit 0 of `next_first` is the row's first cell.
        let with_hole = &row[self.last_word + 1];
        let first_cell = next_first << self.last_bit & self.wrap;
        with_hole.set((first.load(with_hole.get()) & !self.hole | first_cell).words());
    }
}
