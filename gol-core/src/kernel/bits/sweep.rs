//! The hot loop: several generations in one pass over memory, in place.
//!
//! Once a row is computed, the old row above it is no longer needed, so the new row goes there.
//! Every generation thus moves the band up one slot of its ring, and needs no second buffer.
//!
//! A sweep takes a block of rows through all its generations while they are in the cache. Each
//! generation stops a row short of the one before, whose results it needs:
//!
//! ```text
//!   row →          block 1     block 2     block 3
//!   generation 1   ▓▓▓▓▓▓▓▓▓▓▓░░░░░░░░░░░░▓▓▓▓▓▓▓▓▓▓▓
//!   generation 2    ▓▓▓▓▓▓▓▓▓░░░░░░░░░░░░▓▓▓▓▓▓▓▓▓▓▓
//!   generation 3     ▓▓▓▓▓▓▓░░░░░░░░░░░░▓▓▓▓▓▓▓▓▓▓▓
//! ```

use std::cell::Cell;
use std::ops::Range;

use super::circuit::{Circuit, Line};
use super::fold::Fold;
use super::ring::{FoldedRow, Ring};
use super::seams::{Halos, RowEnds};
use super::vector::Vector;

/// Everything that a sweep reads but does not change.
pub(super) struct Sweep<'a, V: Vector, C> {
    pub zero: V,
    pub fold: Fold,
    pub ends: RowEnds<V>,
    pub halos: Halos<V>,
    pub circuit: C,
    pub immortals: Option<Ring<'a, V>>,
}

impl<V: Vector, C: Circuit<V>> Sweep<'_, V, C> {
    /// Advances `ring` as a torus, or within dead edges.
    #[inline(always)]
    pub(super) fn advance(&self, ring: &mut Ring<'_, V>, generations: usize) {
        // With these known to the compiler, the inner loop has no test and short rows no loop.
        match (self.immortals.is_some(), self.fold.k) {
            (false, 2) => self.sweeps::<false>(ring, generations, 2),
            (true, 2) => self.sweeps::<true>(ring, generations, 2),
            (false, k) => self.sweeps::<false>(ring, generations, k),
            (true, k) => self.sweeps::<true>(ring, generations, k),
        }
    }

    #[inline(always)]
    fn sweeps<const IMMORTALS: bool>(&self, ring: &mut Ring<'_, V>, generations: usize, k: usize) {
        ring.stride = k + 2;
        let mut left = generations;
        while left > 0 {
            let depth = left.min(self.fold.halo);
            self.sweep::<IMMORTALS>(ring, depth);
            ring.turn_back(depth);
            left -= depth;
        }
    }

    #[inline(always)]
    fn sweep<const IMMORTALS: bool>(&self, ring: &Ring<'_, V>, depth: usize) {
        let fold = &self.fold;
        let (top, bottom) = (fold.halo - depth, fold.halo + fold.height + depth);
        self.halos.fill(ring, fold, depth);
        self.halos.clear_walls(ring, top..bottom, 0);

        let mut reached = top;
        while reached < bottom {
            let front = bottom.min(reached + fold.block);
            for generation in 1..=depth.min((front - top) / 2) {
                let rows =
                    reached.saturating_sub(generation).max(top + generation)..front - generation;
                self.step_rows::<IMMORTALS>(ring, rows.clone(), generation);
                self.halos.clear_walls(ring, rows, generation);
            }
            reached = front;
        }
    }

    /// Computes `rows` of the sweep's `generation`, in which row `y` lies at `y - generation`.
    #[inline(always)]
    fn step_rows<const IMMORTALS: bool>(
        &self,
        ring: &Ring<'_, V>,
        rows: Range<usize>,
        generation: usize,
    ) {
        let mut live = ring.walk(rows.start - generation);
        let mut immortal = self.immortals.as_ref().unwrap_or(ring).walk(rows.start);
        let (mut above, mut row) = (live.next_row(), live.next_row());
        let mut left = rows.len();
        // Two rows a pass save a third of the loads, but need the 32 registers of AVX-512.
        while V::TERNARY && left >= 2 {
            let around = [above, row, live.next_row(), live.next_row()];
            let fixed =
                if IMMORTALS { [immortal.next_row(), immortal.next_row()] } else { [row; 2] };
            self.step::<IMMORTALS, 2, 4>(around, fixed, ring.stride);
            (above, row, left) = (around[2], around[3], left - 2);
        }
        for _ in 0..left {
            let around = [above, row, live.next_row()];
            let fixed = [if IMMORTALS { immortal.next_row() } else { row }];
            self.step::<IMMORTALS, 1, 3>(around, fixed, ring.stride);
            (above, row) = (around[1], around[2]);
        }
    }

    /// Computes `N` rows from the `N + 2` around them, and writes over the first `N` of those. It
    /// walks along the rows, with columns as its lines.
    #[inline(always)]
    fn step<const IMMORTALS: bool, const N: usize, const AROUND: usize>(
        &self,
        around: [&FoldedRow<V>; AROUND],
        immortals: [&FoldedRow<V>; N],
        stride: usize,
    ) {
        let mut lines = [self.lines::<N, AROUND>(around, 0), self.lines::<N, AROUND>(around, 1)];
        let mut x = 0;
        // With two pairs a turn, the lines swap roles and need not be copied between registers.
        while V::TERNARY && x < stride.saturating_sub(5) {
            let (around, immortals) =
                (columns::<V, 6, _>(around, x), columns::<V, 6, _>(immortals, x));
            self.step_pair::<IMMORTALS, N, AROUND>(&mut lines, around, immortals, 1);
            self.step_pair::<IMMORTALS, N, AROUND>(&mut lines, around, immortals, 3);
            x += 4;
        }
        while x < stride.saturating_sub(3) {
            let (around, immortals) =
                (columns::<V, 4, _>(around, x), columns::<V, 4, _>(immortals, x));
            self.step_pair::<IMMORTALS, N, AROUND>(&mut lines, around, immortals, 1);
            x += 2;
        }
        for row in &around[..N] {
            self.ends.join(row);
        }
    }

    /// Computes columns `x` and `x + 1` from the two `lines` before them, and moves those along.
    #[inline(always)]
    fn step_pair<const IMMORTALS: bool, const N: usize, const AROUND: usize>(
        &self,
        lines: &mut [[Line<V>; N]; 2],
        around: [&FoldedRow<V>; AROUND],
        immortals: [&FoldedRow<V>; N],
        x: usize,
    ) {
        let ([a, b], c, d) = (*lines, self.lines(around, x + 1), self.lines(around, x + 2));
        for n in 0..N {
            let pair = self.circuit.next_pair([a[n], b[n], c[n], d[n]]);
            for (x, next) in [(x, pair[0]), (x + 1, pair[1])] {
                let next = if IMMORTALS { next | self.get(&immortals[n][x]) } else { next };
                around[n][x].set(next.words());
            }
        }
        *lines = [c, d];
    }

    /// Column `x`, summed for each of `N` rows.
    #[inline(always)]
    fn lines<const N: usize, const AROUND: usize>(
        &self,
        around: [&FoldedRow<V>; AROUND],
        x: usize,
    ) -> [Line<V>; N] {
        let mut cells = [self.zero; AROUND];
        for n in 0..AROUND {
            cells[n] = self.get(&around[n][x]);
        }
        let mut lines = [Line::sum(cells[0], cells[1], cells[2]); N];
        for n in 1..N {
            // Upside down, so that it shares a gate with the line above.
            lines[n] = Line::sum(cells[n + 2], cells[n + 1], cells[n]);
        }
        lines
    }

    #[inline(always)]
    fn get(&self, vector: &Cell<V::Words>) -> V {
        self.zero.load(vector.get())
    }
}

/// `LEN` columns of each row from `x` on, with one bounds check for them all.
#[inline(always)]
fn columns<V: Vector, const LEN: usize, const N: usize>(
    mut rows: [&FoldedRow<V>; N],
    x: usize,
) -> [&FoldedRow<V>; N] {
    for row in &mut rows {
        *row = &row[x..x + LEN];
    }
    rows
}
