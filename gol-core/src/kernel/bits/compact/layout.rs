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
//! The tuning numbers below affect only speed. The limits come from timing both bands on an Intel
//! Skylake with AVX2, and the costs from counting instructions.

use std::ops::Range;

use super::super::rims::BandRows;
use crate::BandSpec;
use crate::size::share;

/// With more columns a fold is as fast, since its rows are then long.
const MOST_COLUMNS: usize = 17;
/// A fold is at its best on an exact fit. It loses at a width of 512, and wins at 1024.
const MOST_EXACT_COLUMNS: usize = 8;
/// The bytes of one plane. Two of them, or three with immortals, must stay in a second-level cache
/// of 512 KiB, because every generation goes through them all.
const MOST_BYTES: usize = 160 << 10;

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
    /// The layout of a band in vectors of `lanes`, if it suits this kind of band.
    ///
    /// That depends only on facts that all the bands of a run share. So they all lay a row out alike,
    /// and can swap rows without converting them.
    pub(in super::super) fn of(lanes: usize, width: usize, spec: &BandSpec) -> Option<Self> {
        let fewest = width.div_ceil(64);
        let k = if cost(width, fewest) <= cost(width, fewest + 1) { fewest } else { fewest + 1 };
        let bytes = size_of::<u64>() * k * spec.thinnest;
        let most_columns = if width == 64 * k { MOST_EXACT_COLUMNS } else { MOST_COLUMNS };
        // Every lane needs a row, and a torus one cell wide has no room for a ghost on each side.
        if k > most_columns || bytes > MOST_BYTES || spec.thinnest < lanes || width < 2 {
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

/// Half of the spare bits. More than half a row would have to go round the torus twice.
fn deep_ghosts(width: usize, k: usize) -> usize {
    (64 * k - width).min(width) / 2
}

/// The instructions for a row of vectors in one generation. One more column is more work, but has
/// deeper ghosts, which are refilled less often.
fn cost(width: usize, k: usize) -> f64 {
    let ends = match deep_ghosts(width, k) {
        0 if width == 64 * k => JOINING,
        0 => f64::INFINITY,
        ghosts => k as f64 * REFILLING / ghosts as f64,
    };
    k as f64 * COMPUTING + ends
}
