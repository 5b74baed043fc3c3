//! How many columns a compact band has, and where each row lies in them.
//!
//! A column is a run of vectors, its *slots*. Slot 0 is the ghost above, and the rows follow:
//!
//! ```text
//!   slot     0      1    2   …    h     h + 1
//!   lane 0   ghost  row 0, 1 …  row h-1  ghost
//!   lane 1   ghost  row h …              ghost
//! ```
//!
//! The tuning numbers below affect only speed. Each limit is where a fold caught up, when both
//! bands were timed in turns on an Intel Skylake. The costs come from counting instructions.

use std::ops::Range;

use super::super::rims::BandRows;
use super::super::vector::Vector;
use crate::cells::size::share;
use crate::{BandSpec, Edges, Rule};

/// With more columns a fold is as fast, since its rows are then long.
pub(super) const MOST_COLUMNS: usize = 17;
/// A fold catches up sooner under another rule, or with one lane.
const MOST_COLUMNS_OF_SLOWER_KERNELS: usize = 12;
/// The bytes of one plane. Two of them, or three with immortals, must stay in a second-level cache
/// of 512 KiB, because every generation goes through them all.
const MOST_BYTES: usize = 160 << 10;

/// Gates of three inputs are so quick that the loop waits for memory. So they have lower limits,
/// which keep a plane in the first-level cache.
const MOST_TERNARY_COLUMNS: usize = 7;
const MOST_TERNARY_BYTES: usize = 24 << 10;
/// Up to here, a fold spends so long on the ends of its rows that it loses from any cache.
const FEW_COLUMNS: usize = 3;

/// The instructions for one vector: to compute it, to refill its ghosts, and to join the two ends
/// of an exact fit.
const COMPUTING: f64 = 23.0;
const REFILLING: f64 = 10.0;
const JOINING: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(in super::super) struct Layout {
    /// The cells in a row of the board.
    pub width: usize,
    /// The columns.
    pub k: usize,
    pub lanes: usize,
    /// The rows of the band, with its neighbours' ghosts.
    pub rows: usize,
    /// The rows of the tallest lane. The others may have one fewer.
    pub height: usize,
    /// The vectors of a column. Rows are computed in pairs, so there may be a spare one.
    pub slots: usize,
}

/// Some rows that follow one another in one lane.
pub(super) struct Stretch {
    pub lane: usize,
    /// Among the band's rows.
    pub rows: Range<usize>,
    pub first_slot: usize,
}

impl Layout {
    /// The layout of a band in vectors like `V`, if it suits this kind of band.
    ///
    /// That depends only on facts that all the bands of a run share. So they all lay a row out
    /// alike, and can swap rows without converting them.
    pub(in super::super) fn of<V: Vector>(width: usize, spec: &BandSpec) -> Option<Self> {
        let lanes = V::LANES;
        let fewest = width.div_ceil(64);
        let k = match spec.edges {
            Edges::Torus if cost(width, fewest + 1) < cost(width, fewest) => fewest + 1,
            Edges::Torus | Edges::Dead => fewest,
        };
        // Every lane needs a row, and a torus one cell wide has no room for a ghost on each side.
        if spec.thinnest < lanes || width < 2 || !beats_a_fold::<V>(k, spec) {
            return None;
        }
        let rows = BandRows::of(spec).count();
        let height = rows.div_ceil(lanes);
        Some(Self { width, k, lanes, rows, height, slots: height.next_multiple_of(2) + 2 })
    }

    /// The deep ghost cells at each end of a row on a torus.
    pub(super) fn deep_ghosts(&self) -> usize {
        deep_ghosts(self.width, self.k)
    }

    /// Whether a row leaves no bit spare.
    pub(super) fn is_exact_fit(&self) -> bool {
        self.width == 64 * self.k
    }

    /// The vectors of column `j`.
    #[inline(always)]
    pub(super) fn column(&self, j: usize) -> Range<usize> {
        j * self.slots..(j + 1) * self.slots
    }

    pub(super) fn vectors(&self) -> usize {
        self.k * self.slots
    }

    /// The band's rows that `lane` holds.
    pub(super) fn rows_of(&self, lane: usize) -> Range<usize> {
        share(self.rows, self.lanes, lane)
    }

    /// Where the band's `rows` lie, in order.
    pub(super) fn stretches(self, rows: Range<usize>) -> impl Iterator<Item = Stretch> {
        (0..self.lanes).filter_map(move |lane| {
            let held = self.rows_of(lane);
            let rows = held.start.max(rows.start)..held.end.min(rows.end);
            let first_slot = 1 + rows.start - held.start;
            (!rows.is_empty()).then_some(Stretch { lane, rows, first_slot })
        })
    }
}

/// Whether `k` columns are faster than a fold.
fn beats_a_fold<V: Vector>(k: usize, spec: &BandSpec) -> bool {
    let bytes = size_of::<u64>() * k * spec.thinnest;
    if V::TERNARY && k > FEW_COLUMNS {
        return k <= MOST_TERNARY_COLUMNS && bytes <= MOST_TERNARY_BYTES;
    }
    let is_slower = spec.rule != Rule::CONWAY || V::LANES == 1;
    let most_columns = if is_slower { MOST_COLUMNS_OF_SLOWER_KERNELS } else { MOST_COLUMNS };
    k <= most_columns && bytes <= MOST_BYTES
}

/// Half of the spare bits. More than half a row would have to go round the torus twice.
fn deep_ghosts(width: usize, k: usize) -> usize {
    (64 * k - width).min(width) / 2
}

/// The instructions for a row of vectors in one generation on a torus. One more column is more
/// work, but has deeper ghosts, which are refilled less often.
fn cost(width: usize, k: usize) -> f64 {
    let ends = match deep_ghosts(width, k) {
        0 if width == 64 * k => JOINING,
        0 => f64::INFINITY,
        ghosts => k as f64 * REFILLING / ghosts as f64,
    };
    k as f64 * COMPUTING + ends
}
