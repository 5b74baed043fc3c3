//! Advancing one tile: borrow a border from its eight neighbours, step, and cut the border off.
//!
//! ```text
//!        STEP     width     STEP
//!      ┌──────┬───────────┬──────┐
//!      │      │   above   │      │ STEP
//!      ├──────┼───────────┼──────┤
//!      │ left │ the tile  │ right│ height
//!      ├──────┼───────────┼──────┤
//!      │      │   below   │      │ STEP
//!      └──────┴───────────┴──────┘
//! ```
//!
//! The whole is the tile's *window*. Each generation spoils its outermost good cells, so after a
//! step the border is spent and the tile is still right. A small tile leaves spare rows and columns
//! below and to the right of the border, and what they hold cannot reach it in time.

use std::borrow::Borrow;

use gol_core::kernel::{Fixed, Tile, TileStep};

use crate::counts::TileCounts;
use crate::grid::{Cells, Place, SIDE, STEP, TileGrid, WINDOW, low_bits};

/// The cells of the tile at `place` after `generations`, at most a step. `live` and `immortal` give
/// the cells of any tile, borrowed or by value. `counts`, if given, are filled in on the way.
#[inline(always)]
pub(crate) fn advance<C: Borrow<Cells>>(
    grid: &TileGrid,
    step: &TileStep,
    place: Place,
    generations: usize,
    live: impl Fn(Place) -> C,
    immortal: Option<impl Fn(Place) -> C>,
    counts: Option<&mut TileCounts>,
) -> Cells {
    let column = &grid.columns.spans[place.column];
    let row = &grid.rows.spans[place.row];
    let mut window = gather(grid, place, live);
    let fixed;
    let fixed = if immortal.is_some() || column.around.contains(&None) || row.around.contains(&None)
    {
        let immortal = match immortal {
            Some(cells) => gather(grid, place, cells),
            None => [0; WINDOW],
        };
        // If every tile were full, only what lies past a dead edge would be missing.
        let inside = gather(grid, place, |place| full_tile(grid, place));
        let outside = inside.map(|word| !word);
        fixed = Fixed { immortal, outside };
        Some(&fixed)
    } else {
        None
    };

    let own_columns = low_bits(column.cells.len());
    match counts {
        None => step.advance(&mut window, fixed, generations),
        Some(counts) => {
            for count in &mut counts[..generations] {
                step.advance(&mut window, fixed, 1);
                for word in &window[STEP..STEP + row.cells.len()] {
                    *count += (word & (own_columns << STEP)).count_ones();
                }
            }
        }
    }

    let mut cells = [0; SIDE];
    for (y, word) in cells.iter_mut().enumerate() {
        *word = if y < row.cells.len() { (window[STEP + y] >> STEP) & own_columns } else { 0 };
    }
    cells
}

/// The tile at `place`, with all its cells alive.
#[inline]
fn full_tile(grid: &TileGrid, place: Place) -> Cells {
    let (width, height) = (grid.width_of(place), grid.height_of(place));
    std::array::from_fn(|y| if y < height { low_bits(width) } else { 0 })
}

/// The window of the tile at `place`. What lies past a dead edge is left dead.
#[inline(always)]
fn gather<C: Borrow<Cells>>(grid: &TileGrid, place: Place, cells: impl Fn(Place) -> C) -> Tile {
    let [above, _, below] = grid.rows.spans[place.row].around;
    let mut window = [0; WINDOW];
    // A short tile's spare rows are written first, and then covered by the tile below.
    join_rows(grid, place, &cells, 0, &mut window[STEP..STEP + SIDE]);
    if let Some(row) = above {
        let tile_above = Place { row, ..place };
        let first = grid.height_of(tile_above) - STEP;
        join_rows(grid, tile_above, &cells, first, &mut window[..STEP]);
    }
    if let Some(row) = below {
        let tile_below = Place { row, ..place };
        let end = STEP + grid.height_of(place);
        join_rows(grid, tile_below, &cells, 0, &mut window[end..end + STEP]);
    }
    window
}

/// Fills `out` with a tile's rows from `first` on, each between the borders of its two neighbours.
#[inline(always)]
fn join_rows<C: Borrow<Cells>>(
    grid: &TileGrid,
    place: Place,
    cells: &impl Fn(Place) -> C,
    first: usize,
    out: &mut [u64],
) {
    let [left, middle, right] = grid.columns.spans[place.column].around;
    let left_width = grid.columns.len_of(left);
    let width = grid.columns.len_of(middle);

    let tile_in = |column: Option<usize>| column.map(|column| cells(Place { column, ..place }));
    let left = tile_in(left);
    let middle = tile_in(middle);
    let right = tile_in(right);

    // Cut to the length of `out`, so that the loop needs no bounds checks and becomes vector code.
    let rows = first..first + out.len();
    let left = &or_dead(&left)[rows.clone()];
    let middle = &or_dead(&middle)[rows.clone()];
    let right = &or_dead(&right)[rows];

    for (y, word) in out.iter_mut().enumerate() {
        // The leftmost cell is the lowest bit, so `<<` moves cells to the right.
        let left_border = (left[y] << STEP) >> left_width;
        let own = middle[y] << STEP;
        let right_border = right[y] << (STEP + width);
        *word = left_border | own | right_border;
    }
}

/// A tile's cells, or dead ones where there is no tile.
#[inline(always)]
fn or_dead<C: Borrow<Cells>>(cells: &Option<C>) -> &Cells {
    match cells {
        Some(cells) => cells.borrow(),
        None => &[0; SIDE],
    }
}
