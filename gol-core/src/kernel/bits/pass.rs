//! The hot loop: several generations in one trip over memory, in place.
//!
//! Once a row is computed, the old row above it is no longer needed, so the new row goes there.
//! Every generation thus moves the band up one slot of its ring, and needs no second buffer.
//!
//! A pass takes a block of rows through all its generations while they are in the cache. Each
//! generation stops a row short of the one before, whose results it needs. The next block takes up
//! each generation where this one stopped:
//!
//! ```text
//!   row →          block 1     block 2     block 3
//!   generation 1   ▓▓▓▓▓▓▓▓▓▓▓░░░░░░░░░░░░▓▓▓▓▓▓▓▓▓▓▓
//!   generation 2    ▓▓▓▓▓▓▓▓▓░░░░░░░░░░░░▓▓▓▓▓▓▓▓▓▓▓
//!   generation 3     ▓▓▓▓▓▓▓░░░░░░░░░░░░▓▓▓▓▓▓▓▓▓▓▓
//! ```
//!
//! The picture narrows by a row at each end in every generation. A pass of `depth` generations
//! therefore starts with `depth` halo rows on each side, and ends with just the groups' own rows.
//!
//! The loops nest like this, and all of them are inlined into one function:
//!
//! ```text
//!   passes       for each pass, until the generations are done
//!     pass         for each block, and each generation of the pass
//!       step_rows    for each row of the block, or each two
//!         step         for each pair of columns
//!           step_pair    the circuit
//! ```

use std::cell::Cell;
use std::ops::Range;

use super::circuit::{Circuit, Line};
use super::fold::Fold;
use super::halos::Halos;
use super::ring::{FoldedRow, Ring};
use super::seams::RowEnds;
use super::vector::{Vector, enabled};

/// Everything that a pass reads but does not change.
pub(super) struct Pass<'a, V: Vector, C> {
    pub zero: V,
    pub fold: Fold,
    pub ends: RowEnds<V>,
    pub halos: Halos<V>,
    pub circuit: C,
    pub immortals: Option<Ring<'a, V>>,
}

impl<V: Vector, C: Circuit<V>> Pass<'_, V, C> {
    /// Advances `ring` as a torus, or within dead edges.
    #[inline(always)]
    pub(super) fn advance(&self, ring: &mut Ring<'_, V>, generations: usize) {
        debug_assert!(self.fold.k.is_multiple_of(2), "columns are computed in pairs");
        debug_assert!(ring.vectors.len() == self.fold.slots() * self.fold.stride());
        // Each arm is compiled on its own. So the inner loop has no test for immortals, and the
        // shortest rows, of one pair of columns, have no inner loop at all. Enabling the
        // instructions again has the arms optimised apart, which takes a third less time.
        match (self.immortals.is_some(), self.fold.k) {
            (false, 2) => enabled!(self.zero, self.passes::<false>(ring, generations, 2)),
            (true, 2) => enabled!(self.zero, self.passes::<true>(ring, generations, 2)),
            (false, k) => enabled!(self.zero, self.passes::<false>(ring, generations, k)),
            (true, k) => enabled!(self.zero, self.passes::<true>(ring, generations, k)),
        }
    }

    /// Advances `generations`, in passes as deep as the halos allow.
    #[inline(always)]
    fn passes<const IMMORTALS: bool>(&self, ring: &mut Ring<'_, V>, generations: usize, k: usize) {
        // The stride has this value already, but now the compiler knows it wherever it knows `k`.
        ring.stride = k + 2;
        let mut left = generations;
        while left > 0 {
            let depth = left.min(self.fold.halo);
            self.pass::<IMMORTALS>(ring, depth);
            ring.turn_back(depth);
            left -= depth;
        }
    }

    /// Advances `depth` generations, and leaves every row `depth` slots higher.
    #[inline(always)]
    fn pass<const IMMORTALS: bool>(&self, ring: &Ring<'_, V>, depth: usize) {
        let fold = &self.fold;
        let top = fold.halo - depth;
        let bottom = fold.halo + fold.height + depth;
        self.halos.fill(ring, fold, depth);
        self.halos.clear_walls(ring, top..bottom, 0);

        // A block brings in the rows `reached..front`.
        let mut reached = top;
        while reached < bottom {
            let front = bottom.min(reached + fold.block);
            // Near the top, the later generations have no rows yet: each loses one at both ends.
            let deepest = depth.min((front - top) / 2);
            for generation in 1..=deepest {
                let start = reached.saturating_sub(generation).max(top + generation);
                let rows = start..front - generation;
                self.step_rows::<IMMORTALS>(ring, rows.clone(), generation);
                self.halos.clear_walls(ring, rows, generation);
            }
            reached = front;
        }
    }

    /// Computes `rows` of the pass's `generation`, in which row `y` lies at `y - generation`.
    ///
    /// That slot holds row `y - 1` of the generation before, which is the first row to be read.
    #[inline(always)]
    fn step_rows<const IMMORTALS: bool>(
        &self,
        ring: &Ring<'_, V>,
        rows: Range<usize>,
        generation: usize,
    ) {
        let mut live = ring.walk(rows.start - generation);
        // The immortals never move. Without any, live rows fill their place and are not read.
        let mut immortal = self.immortals.as_ref().unwrap_or(ring).walk(rows.start);
        let mut above = live.next_row();
        let mut row = live.next_row();
        let mut left = rows.len();
        // Two rows at a time save a third of the loads, but need the 32 registers of AVX-512.
        while V::TERNARY && left >= 2 {
            let around = [above, row, live.next_row(), live.next_row()];
            let fixed =
                if IMMORTALS { [immortal.next_row(), immortal.next_row()] } else { [row; 2] };
            self.step::<IMMORTALS, 2, 4>(around, fixed, ring.stride);
            above = around[2];
            row = around[3];
            left -= 2;
        }
        for _ in 0..left {
            let around = [above, row, live.next_row()];
            let fixed = [if IMMORTALS { immortal.next_row() } else { row }];
            self.step::<IMMORTALS, 1, 3>(around, fixed, ring.stride);
            above = around[1];
            row = around[2];
        }
    }

    /// Computes `N` rows from the `AROUND = N + 2` around them, and writes over the first `N` of
    /// those.
    ///
    /// It walks along the rows, with columns as its lines. A pair of columns needs four lines, of
    /// which two are carried over from the pair before:
    ///
    /// ```text
    ///   column    x    x+1   x+2   x+3
    ///   line      a     b     c     d       a and b are carried, c and d are summed now
    ///   written         ▓     ▓             then c and d become the next a and b
    /// ```
    ///
    /// Every column is thus summed before it is overwritten, and is never read again.
    #[cfg_attr(not(test), inline(always))]
    #[cfg_attr(test, inline(never))]
    fn step<const IMMORTALS: bool, const N: usize, const AROUND: usize>(
        &self,
        around: [&FoldedRow<V>; AROUND],
        immortals: [&FoldedRow<V>; N],
        stride: usize,
    ) {
        let mut lines = [self.lines::<N, AROUND>(around, 0), self.lines::<N, AROUND>(around, 1)];
        let mut x = 0;
        // With two pairs a turn, the lines swap roles and need not be copied between registers.
        // Two pairs span six columns, so this runs while column `x + 5` exists.
        while V::TERNARY && x < stride.saturating_sub(5) {
            let around = columns::<V, 6, _>(around, x);
            let immortals = columns::<V, 6, _>(immortals, x);
            self.step_pair::<IMMORTALS, N, AROUND>(&mut lines, around, immortals, 1);
            self.step_pair::<IMMORTALS, N, AROUND>(&mut lines, around, immortals, 3);
            x += 4;
        }
        // One pair spans four columns.
        while x < stride.saturating_sub(3) {
            let around = columns::<V, 4, _>(around, x);
            let immortals = columns::<V, 4, _>(immortals, x);
            self.step_pair::<IMMORTALS, N, AROUND>(&mut lines, around, immortals, 1);
            x += 2;
        }
        for row in &around[..N] {
            self.ends.join(row);
        }
    }

    /// Computes columns `x` and `x + 1` from the two `lines` before them, and moves those along.
    #[cfg_attr(not(test), inline(always))]
    #[cfg_attr(test, inline(never))]
    fn step_pair<const IMMORTALS: bool, const N: usize, const AROUND: usize>(
        &self,
        lines: &mut [[Line<V>; N]; 2],
        around: [&FoldedRow<V>; AROUND],
        immortals: [&FoldedRow<V>; N],
        x: usize,
    ) {
        let [a, b] = *lines;
        let c = self.lines(around, x + 1);
        let d = self.lines(around, x + 2);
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

    /// Reads one vector of a folded row.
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
