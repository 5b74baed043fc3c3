//! Estimating how much of a board still moves, without converting it to tiles.

use gol_core::kernel::TileStep;
use gol_core::{Board, Row};

use crate::grid::{Cells, Place, SIDE, STEP, TileGrid, read_bits};
use crate::window;

/// One tile in this many is sampled, within the bounds below.
const TILES_PER_SAMPLE: usize = 8;
/// Fewer would say too little, and more would only cost time.
const FEWEST_SAMPLES: usize = 8;
const MOST_SAMPLES: usize = 256;
/// The tiles from one sample to the next. A prime, so that the sample falls on no lattice.
const STRIDE: u64 = 2_654_435_761;

/// The share of a sample of tiles that a step would change.
pub(crate) fn share_changing(board: &Board, grid: &TileGrid, step: &TileStep) -> f64 {
    let tiles = grid.count();
    let samples = (tiles / TILES_PER_SAMPLE).clamp(FEWEST_SAMPLES, MOST_SAMPLES).min(tiles);
    let mut changing: usize = 0;
    for sample in 0..samples as u64 {
        let tile = (sample * STRIDE % tiles as u64) as usize;
        if would_change(board, grid, step, grid.place(tile)) {
            changing += 1;
        }
    }
    changing as f64 / samples as f64
}

/// Whether a step would change the tile at `place`.
fn would_change(board: &Board, grid: &TileGrid, step: &TileStep, place: Place) -> bool {
    let live = |place| read_tile(board, grid, place, |row| row.live);
    let immortal = |place| read_tile(board, grid, place, immortal_words);
    let has_immortal_plane = board.row(0).immortal.is_some();
    let immortal = if has_immortal_plane { Some(immortal) } else { None };
    window::advance(grid, step, place, STEP, live, immortal, None) != live(place)
}

fn immortal_words(row: Row<'_>) -> &[u64] {
    row.immortal.expect("the board has a plane for immortals")
}

/// The tile at `place`, read from the words that `plane` chooses in each row.
#[inline]
fn read_tile(board: &Board, grid: &TileGrid, place: Place, plane: fn(Row<'_>) -> &[u64]) -> Cells {
    let columns = &grid.columns.spans[place.column].cells;
    let rows = grid.rows.spans[place.row].cells.clone();
    let mut cells = [0; SIDE];
    for (word, y) in cells.iter_mut().zip(rows) {
        *word = read_bits(plane(board.row(y)), columns);
    }
    cells
}
