//! Where each cell of a band lies.
//!
//! The band is cut across into *groups* of rows, and each row into *stripes* of `k` cells. A group
//! gets `lanes_per_row` lanes of a vector, and a stripe gets one bit of those lanes:
//!
//! ```text
//!              stripe 0    stripe 1    stripe 2          cell x of a row is
//!            ┌───────────┬───────────┬───────────┬─      bit  x / k  of
//!   group 0  │ 0 1 … k-1 │ 0 1 … k-1 │ 0 1 … k-1 │       word x % k
//!            ├───────────┼───────────┼───────────┼─
//!   group 1  │ 0 1 … k-1 │ 0 1 … k-1 │ 0 1 … k-1 │
//! ```
//!
//! So a *folded row* is `k` vectors and holds one row of every group. It has a ghost vector at each
//! end, and the rows have a *halo* of ghost rows above and below. Folding keeps `k` in the range
//! where the loop is long enough to pay for its ends, and short enough to stay in the cache.
//!
//! The tuning numbers below were fitted by trial on an AMD Zen 5, with AVX-512 and AVX2. They
//! affect only speed.

use std::ops::Range;

use crate::BandSpec;
use crate::cells::size::share;

/// The bytes of a block: most of a first-level cache of 32 KiB.
const BLOCK_BYTES: usize = 24 << 10;

/// The bytes of all the rows in flight in a pass: most of a second-level cache of 512 KiB.
const PASS_BYTES: usize = 400 << 10;

/// The generations that the cache is taken to allow a pass, however long the rows are.
const MIN_PASS_DEPTH: usize = 8;

/// The most generations in a pass, however short the rows are.
pub(super) const MAX_PASS_DEPTH: usize = 32;

/// A group can afford a halo row on each side for this many rows of its own. A generation computes
/// half of the halo rows on average, so they add about 1/32 to the work.
const ROWS_PER_HALO_ROW: usize = 32;

/// Starting a folded row and joining its ends take as long as computing this many vectors.
const ROW_ENDS_IN_VECTORS: f64 = 2.5;

/// The halos take as long as computing this many folded rows.
const HALOS_IN_ROWS: f64 = 3.0;

/// Longer rows miss the cache more often. At this many bytes, the misses double a row's cost.
const ROW_BYTES_THAT_DOUBLE_COST: f64 = 40_000.0;

/// The shape of a band in memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fold {
    /// The cells in a row of the board.
    pub width: usize,
    /// The rows of the band, with its neighbours' ghosts.
    pub rows: usize,
    /// The lanes that each group gets: a power of two.
    pub lanes_per_row: usize,
    /// As many as fill a vector.
    pub groups: usize,
    /// The cells in a stripe. Even, because the circuit computes two at a time.
    pub k: usize,
    /// The rows of the tallest group. The others may have one fewer.
    pub height: usize,
    /// The ghost rows on each side of a group, and so the most generations in one pass.
    pub halo: usize,
    /// The folded rows that a pass takes through every generation before it moves on.
    pub block: usize,
}

/// Where one of a band's rows lies.
pub(super) struct RowPlace {
    /// Its folded row, counted from the top of the halo.
    pub y: usize,
    /// The lanes of its group.
    pub lanes: Range<usize>,
}

impl Fold {
    /// Folds `planes` of `width` x `rows` cells into vectors of `lanes`.
    pub(super) fn new(
        lanes: usize,
        width: usize,
        rows: usize,
        planes: usize,
        spec: &BandSpec,
    ) -> Self {
        let model = FoldCosts { lanes, width, planes, thinnest: spec.thinnest };
        let lanes_per_row = model.cheapest_lanes_per_row();
        let k = model.k(lanes_per_row);
        let row_bytes = model.row_bytes(k);
        let groups = lanes / lanes_per_row;
        let height = rows.div_ceil(groups);

        // Each generation of a pass keeps two more rows in flight, and needs one more halo row.
        let in_cache = (PASS_BYTES / (2 * row_bytes)).clamp(MIN_PASS_DEPTH, MAX_PASS_DEPTH);
        let affordable = height / ROWS_PER_HALO_ROW;
        let halo = in_cache.min(affordable).min(spec.depth).max(1);
        // Even, because the hot loop may compute two rows at a time.
        let block = (BLOCK_BYTES / row_bytes).max(2).next_multiple_of(2);

        debug_assert_eq!(groups * lanes_per_row, lanes, "the groups fill a vector");
        debug_assert!(width <= 64 * lanes_per_row * k, "a row fits in its lanes");
        debug_assert!(halo <= rows / groups, "even the shortest group can fill a halo");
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

    /// The place of each of the band's `rows`, in order.
    pub(super) fn places(self, rows: Range<usize>) -> impl Iterator<Item = RowPlace> {
        (0..self.groups).flat_map(move |group| {
            let held = self.rows_of(group);
            let wanted = held.start.max(rows.start)..held.end.min(rows.end);
            let first_lane = group * self.lanes_per_row;
            wanted.map(move |row| RowPlace {
                y: self.halo + row - held.start,
                lanes: first_lane..first_lane + self.lanes_per_row,
            })
        })
    }
}

/// Chooses how many lanes a row gets.
///
/// Twice the lanes make a folded row half as long, and the groups twice as tall. That is the same
/// number of cells, but not the same overheads: every folded row has two ends, every column of
/// vectors has two halos, and long rows miss the cache. So a generation is taken to cost
///
/// ```text
///   (k + ends) × (height + halos) × misses
/// ```
///
/// The model knows only facts that all the bands of a run share. So they all lay a row out alike,
/// and can swap rows without converting them.
struct FoldCosts {
    lanes: usize,
    width: usize,
    planes: usize,
    /// The rows of the thinnest band.
    thinnest: usize,
}

impl FoldCosts {
    /// Tries each power of two that leaves no group empty. Of equal costs, the first wins.
    fn cheapest_lanes_per_row(&self) -> usize {
        let mut cheapest = self.lanes;
        let mut least_cost = u64::MAX;
        for power in 0..=self.lanes.ilog2() {
            let lanes_per_row = 1 << power;
            let groups = self.lanes / lanes_per_row;
            if groups > self.thinnest {
                continue;
            }
            let cost = self.cost(self.k(lanes_per_row), self.thinnest.div_ceil(groups));
            if cost < least_cost {
                cheapest = lanes_per_row;
                least_cost = cost;
            }
        }
        cheapest
    }

    /// The time of a generation, in units of one vector computed from the cache.
    fn cost(&self, k: usize, height: usize) -> u64 {
        let vectors = k as f64 + ROW_ENDS_IN_VECTORS;
        let rows = height as f64 + HALOS_IN_ROWS;
        let misses = 1.0 + self.row_bytes(k) as f64 / ROW_BYTES_THAT_DOUBLE_COST;
        (vectors * rows * misses) as u64
    }

    /// The shortest even stripes with which a row fits in `lanes_per_row`.
    fn k(&self, lanes_per_row: usize) -> usize {
        self.width.div_ceil(64 * lanes_per_row).next_multiple_of(2)
    }

    /// The bytes of a folded row with its ghost vectors, in all the planes.
    fn row_bytes(&self, k: usize) -> usize {
        (k + 2) * self.lanes * size_of::<u64>() * self.planes
    }
}
