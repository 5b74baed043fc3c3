//! Where each cell of a band lies.
//!
//! The band is cut across into *groups* of rows, and each row into *stripes* of `k` cells. A group
//! gets `lanes_per_row` lanes of a vector, and a stripe gets one bit of those lanes:
//!
//! ```text
//!              stripe 0    stripe 1    stripe 2          cell x of a row is
//!            ┌───────────┬───────────┬───────────┬─      bit  x / k  of
//!   group 0  │ 0 1 2 … k │ 0 1 2 … k │ 0 1 2 … k │       word x % k
//!            ├───────────┼───────────┼───────────┼─
//!   group 1  │ 0 1 2 … k │ 0 1 2 … k │ 0 1 2 … k │
//! ```
//!
//! So a *folded row* is `k` vectors and holds one row of every group. It has a ghost vector at each
//! end, and the rows have a *halo* of ghost rows above and below. Folding keeps `k` in the range
//! where the loop is long enough to pay for its ends, and short enough to stay in the cache.

use std::ops::Range;

use crate::BandSpec;
use crate::size::share;

/// The bytes of a block, and of all the rows in flight in a sweep: they fit the first-level and
/// second-level caches of every recent processor.
const BLOCK_BYTES: usize = 24 << 10;
const SWEEP_BYTES: usize = 400 << 10;

/// The shape of a band in memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fold {
    pub width: usize,
    /// The rows of the band, with its neighbours' ghosts.
    pub rows: usize,
    pub lanes_per_row: usize,
    pub groups: usize,
    /// The cells in a stripe. Even, because the circuit computes two at a time.
    pub k: usize,
    /// The rows of the tallest group. The others may have one fewer.
    pub height: usize,
    /// The ghost rows on each side of a group, and so the most generations in one sweep.
    pub halo: usize,
    /// The folded rows that a sweep takes through every generation before it moves on.
    pub block: usize,
}

impl Fold {
    /// Folds `planes` of `width` x `rows` cells into vectors of `lanes`.
    ///
    /// The layout of a row depends only on facts that all the bands of a run share, so that they
    /// can swap rows without converting them.
    pub(super) fn new(
        lanes: usize,
        width: usize,
        rows: usize,
        planes: usize,
        spec: &BandSpec,
    ) -> Self {
        let k_for = |lanes_per_row: usize| width.div_ceil(64 * lanes_per_row).next_multiple_of(2);
        let row_bytes = |k: usize| (k + 2) * lanes * 8 * planes;
        // A fitted estimate: a row's ends cost 2.5 vectors, the halos 3 rows, and long rows miss the cache.
        let cost = |&lanes_per_row: &usize| {
            let (k, height) = (k_for(lanes_per_row), spec.thinnest.div_ceil(lanes / lanes_per_row));
            let misses = 1.0 + row_bytes(k) as f64 / 40_000.0;
            ((k as f64 + 2.5) * (height as f64 + 3.0) * misses) as u64
        };
        let choices = (0..=lanes.ilog2()).map(|power| 1 << power);
        let possible = choices.filter(|choice| lanes / choice <= spec.thinnest);
        let lanes_per_row = possible.min_by_key(cost).unwrap_or(lanes);

        let (k, groups) = (k_for(lanes_per_row), lanes / lanes_per_row);
        let height = rows.div_ceil(groups);
        // Each generation of a sweep holds two rows back, and repeats a row of its neighbours' work.
        let in_cache = (SWEEP_BYTES / (2 * row_bytes(k))).clamp(8, 32);
        let halo = in_cache.min(height / 32).min(spec.depth).max(1);
        let block = (BLOCK_BYTES / row_bytes(k)).max(2).next_multiple_of(2);
        Self { width, rows, lanes_per_row, groups, k, height, halo, block }
    }

    /// The vectors in a folded row, with the ghost at each end.
    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        self.k + 2
    }

    /// The folded rows, with both halos.
    #[inline(always)]
    pub(super) fn slots(&self) -> usize {
        self.height + 2 * self.halo
    }

    /// The band's rows that `group` holds.
    pub(super) fn rows_of(&self, group: usize) -> Range<usize> {
        share(self.rows, self.groups, group)
    }

    /// For each of the band's `rows`: its folded row, counted from the top of the halo, and its
    /// first lane.
    pub(super) fn places(self, rows: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
        (0..self.groups).flat_map(move |group| {
            let own = self.rows_of(group);
            (own.start.max(rows.start)..own.end.min(rows.end))
                .map(move |y| (self.halo + y - own.start, group * self.lanes_per_row))
        })
    }
}
