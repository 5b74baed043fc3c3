//! The two methods that courses teach, each as the step of one row of a byte band.
//!
//! A step gets the three rows around the one that it fills. Each of the three has a ghost cell at
//! both ends: a copy of the far end on a torus, and a dead cell past a dead edge.
//!
//! ```text
//!   above   g │ · · · · · │ g
//!   row     g │ a b c d e │ g      next[x] is the future of row[x + 1]
//!   below   g │ · · · · · │ g
//!   next      │ a b c d e │
//! ```

use std::sync::Arc;

use fearless_simd::dispatch;

use super::byte_band::RowStep;
use crate::grid::stencil::best_level;
use crate::{BandSpec, Cell, Edges, Rule};

/// `naive`: finds the columns beside each cell by modulo, and never reads a ghost cell.
pub(super) fn naive(spec: &BandSpec, rows: [&[Cell]; 3], next: &mut [Cell]) {
    let width = next.len();
    let wraps = match spec.edges {
        Edges::Torus => true,
        Edges::Dead => false,
    };

    // Cut off the ghost cells. The compiler now sees that every row is `width` long, so it need
    // not check each index against each row.
    let [above, row, below] = rows;
    let above = &above[1..=width];
    let row = &row[1..=width];
    let below = &below[1..=width];

    // Many processors divide 32 bits faster than 64, and every width fits in 32.
    let columns = width as u32;

    for x in 0..width {
        let mut count = live(above[x]) + live(below[x]);
        if wraps || x > 0 {
            let left = ((x as u32 + columns - 1) % columns) as usize;
            count += live(above[left]) + live(row[left]) + live(below[left]);
        }
        if wraps || x + 1 < width {
            let right = ((x as u32 + 1) % columns) as usize;
            count += live(above[right]) + live(row[right]) + live(below[right]);
        }
        next[x] = spec.rule.next(row[x], count);
    }
}

/// What a cell adds to a count of live neighbours: 1 or 0.
fn live(cell: Cell) -> usize {
    usize::from(cell.is_live())
}

/// `ghost`: with a ghost cell at each end of the rows, every cell is an inner cell. The loop has no
/// special cases, so the compiler can vectorise it: one instruction then serves many cells.
///
/// The step is chosen once for a band, since a short row takes only a few nanoseconds.
pub(super) fn ghost(spec: &BandSpec) -> Arc<RowStep> {
    // Comparisons vectorise, where a look-up in the rule does not.
    if spec.rule != Rule::CONWAY {
        Arc::new(|spec, rows, next| {
            each_cell(rows, next, |cell, count| spec.rule.next(cell, usize::from(count)));
        })
    } else if spec.place.columns.len() < STRIDE {
        Arc::new(|_, rows, next| each_cell(rows, next, conway))
    } else {
        // This compiles it for each width of vector, and runs the best that the processor has.
        let level = best_level();
        Arc::new(move |_, rows, next| dispatch!(level, _ => in_whole_vectors(rows, next)))
    }
}

/// The cells that the loop does at once: two vectors of AVX2.
const STRIDE: usize = 64;

/// Cells past the last whole vector would be done singly, which is slower than doing the row's last
/// vector, though some of its cells are then done twice.
#[inline(always)]
fn in_whole_vectors(rows: [&[Cell]; 3], next: &mut [Cell]) {
    let whole = next.len() - next.len() % STRIDE;
    each_cell(rows, &mut next[..whole], conway);
    if whole < next.len() {
        let start = next.len() - STRIDE;
        let [above, row, below] = rows;
        each_cell([&above[start..], &row[start..], &below[start..]], &mut next[start..], conway);
    }
}

/// Fills `next` by asking `rule` about each cell and its count of live neighbours.
#[inline(always)]
fn each_cell(rows: [&[Cell]; 3], next: &mut [Cell], rule: impl Fn(Cell, u8) -> Cell) {
    let width = next.len();
    let [above, row, below] = rows;
    let [north_west, north, north_east] = shifted_views(above, width);
    let [west, centre, east] = shifted_views(row, width);
    let [south_west, south, south_east] = shifted_views(below, width);

    for x in 0..width {
        let count = live_byte(north_west[x])
            + live_byte(north[x])
            + live_byte(north_east[x])
            + live_byte(west[x])
            + live_byte(east[x])
            + live_byte(south_west[x])
            + live_byte(south[x])
            + live_byte(south_east[x]);
        next[x] = rule(centre[x], count);
    }
}

/// Three views of `row`, in which index `x` is the cell left of column `x`, the cell itself, and
/// the cell to its right.
///
/// Each is exactly `width` long, so the compiler can drop the bounds checks from a loop over
/// `0..width`. They would stand in the way of vectorising it.
#[inline(always)]
fn shifted_views(row: &[Cell], width: usize) -> [&[Cell]; 3] {
    [&row[..width], &row[1..][..width], &row[2..][..width]]
}

/// [`live`] as a byte. The narrower the counts, the more of them fit in a vector.
fn live_byte(cell: Cell) -> u8 {
    u8::from(cell.is_live())
}

/// Conway's rule in one comparison.
///
/// A dead cell is 0 and a live one is 1. An OR with the cell thus leaves a dead cell's count as it
/// is, and turns a live cell's count of 2 into 3:
///
/// ```text
///   count        0  1  2  3  4  5  6  7  8
///   count | 0    0  1  2 (3) 4  5  6  7  8     born with 3
///   count | 1    1  1 (3)(3) 5  5  7  7  9     survives with 2 or 3
/// ```
fn conway(cell: Cell, count: u8) -> Cell {
    match cell {
        Cell::Immortal => cell,
        Cell::Dead | Cell::Alive => Cell::from((count | cell as u8) == 3),
    }
}
