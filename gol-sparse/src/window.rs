//! Advancing one tile: borrow a border from its eight neighbours, step, and cut the border off.

use std::borrow::Borrow;

use gol_core::kernel::{Fixed, Tile, TileStep};

use crate::grid::{Cells, Grid, Place, SIDE, STEP, low_bits};

/// The cells of the tile at `place` after `generations`, at most a step. `live` and `immortal` give
/// the cells of any tile.
#[inline(always)]
pub(crate) fn advance<C: Borrow<Cells>>(
    grid: &Grid,
    step: &TileStep,
    place: Place,
    generations: usize,
    live: impl Fn(Place) -> C,
    immortal: Option<impl Fn(Place) -> C>,
) -> Cells {
    let (column, row) = (&grid.columns.0[place.0], &grid.rows.0[place.1]);
    let mut tile = gather(grid, place, live);
    if immortal.is_some() || column.around.contains(&None) || row.around.contains(&None) {
        let immortal = immortal.map_or([0; 64], |cells| gather(grid, place, cells));
        let full = |(x, y): Place| -> Cells {
            let (width, height) = (grid.columns.len_of(Some(x)), grid.rows.len_of(Some(y)));
            std::array::from_fn(|y| if y < height { low_bits(width) } else { 0 })
        };
        let outside = gather(grid, place, full).map(|inside| !inside);
        step.advance(&mut tile, Some(&Fixed { immortal, outside }), generations);
    } else {
        step.advance(&mut tile, None, generations);
    }

    let (mut cells, own) = ([0; SIDE], low_bits(column.cells.len()));
    for (y, word) in cells.iter_mut().enumerate() {
        *word = if y < row.cells.len() { tile[STEP + y] >> STEP & own } else { 0 };
    }
    cells
}

/// A tile with its border. What lies past a dead edge is left dead.
#[inline(always)]
fn gather<C: Borrow<Cells>>(grid: &Grid, place: Place, cells: impl Fn(Place) -> C) -> Tile {
    let (column, [above, _, below]) = (place.0, grid.rows.0[place.1].around);
    let mut tile = [0; 64];
    // A short tile's spare rows are written first, and then covered by the tile below.
    join_rows(grid, place, &cells, 0, &mut tile[STEP..STEP + SIDE]);
    if let Some(row) = above {
        join_rows(grid, (column, row), &cells, grid.rows.len_of(above) - STEP, &mut tile[..STEP]);
    }
    if let Some(row) = below {
        let end = STEP + grid.rows.len_of(Some(place.1));
        join_rows(grid, (column, row), &cells, 0, &mut tile[end..end + STEP]);
    }
    tile
}

/// Fills `out` with a tile's rows from `first` on, each between the borders of its two neighbours.
#[inline(always)]
fn join_rows<C: Borrow<Cells>>(
    grid: &Grid,
    (column, row): Place,
    cells: &impl Fn(Place) -> C,
    first: usize,
    out: &mut [u64],
) {
    let [left, middle, right] = grid.columns.0[column].around;
    let (left_width, width) = (grid.columns.len_of(left), grid.columns.len_of(middle));
    let tile = |column: Option<usize>| column.map(|column| cells((column, row)));
    let (left, middle, right) = (tile(left), tile(middle), tile(right));
    let rows = first..first + out.len();
    let (left, middle, right) =
        (&or_dead(&left)[rows.clone()], &or_dead(&middle)[rows.clone()], &or_dead(&right)[rows]);
    for (y, word) in out.iter_mut().enumerate() {
        *word = left[y] << STEP >> left_width | middle[y] << STEP | right[y] << (STEP + width);
    }
}

#[inline(always)]
fn or_dead<C: Borrow<Cells>>(cells: &Option<C>) -> &Cells {
    cells.as_ref().map_or(&[0; SIDE], C::borrow)
}
