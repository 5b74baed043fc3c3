//! The board as tiles, of which only those that are awake are computed.
//!
//! Invariant: a sleeping tile's window (its cells and its border) is as it was a step ago, or is
//! empty under a rule that keeps it so. Either way, a step would leave the tile as it is.

use fearless_simd::{Level, dispatch};
use gol_core::kernel::TileStep;
use gol_core::memory::{out_of_memory, zeroed};
use gol_core::{Board, Cell, Error, Row};

use crate::cycle::TileMark;
use crate::grid::{Cells, Grid, Place, SIDE, STEP, low_bits, read_bits, write_bits};
use crate::window;

/// The share of a sample of tiles that a step would change, estimated without converting the board.
pub(crate) fn activity(board: &Board, grid: &Grid, step: &TileStep) -> f64 {
    /// A prime, so that the sample falls on no lattice.
    const STRIDE: u64 = 2_654_435_761;
    let samples = (grid.count() / 8).clamp(8, 256).min(grid.count());
    let read = |(column, row): Place, plane: fn(Row<'_>) -> &[u64]| {
        let mut cells = [0; SIDE];
        for (word, y) in cells.iter_mut().zip(grid.rows.0[row].cells.clone()) {
            *word = read_bits(plane(board.row(y)), &grid.columns.0[column].cells);
        }
        cells
    };
    let live = |place| read(place, |row| row.live);
    let immortal =
        board.row(0).immortal.map(|_| |place| read(place, |row| row.immortal.unwrap_or(row.live)));
    let places =
        (0..samples as u64).map(|i| grid.place((i * STRIDE % grid.count() as u64) as usize));
    let changing = places
        .filter(|&place| window::advance(grid, step, place, STEP, live, immortal) != live(place));
    changing.count() as f64 / samples as f64
}

pub(crate) struct Tiles<'a> {
    grid: &'a Grid,
    step: &'a TileStep,
    live: Vec<Cells>,
    immortal: Option<Vec<Cells>>,
    /// The tiles that have held a live cell. Under B0, all of them.
    used: Vec<bool>,
    awake: Vec<Place>,
    is_awake: Vec<bool>,
    /// The step's results, held back until every tile has read its neighbours.
    changes: Vec<(Place, Cells)>,
    pub mark: TileMark,
}

impl<'a> Tiles<'a> {
    pub(crate) fn load(board: &Board, grid: &'a Grid, step: &'a TileStep) -> Result<Self, Error> {
        let mut tiles = Self {
            grid,
            step,
            live: zeroed(grid.count())?,
            immortal: board.has_immortals().then(|| zeroed(grid.count())).transpose()?,
            used: zeroed(grid.count())?,
            awake: Vec::new(),
            is_awake: zeroed(grid.count())?,
            changes: Vec::new(),
            mark: TileMark::new(grid)?,
        };
        tiles
            .awake
            .try_reserve_exact(grid.count())
            .map_err(|_| out_of_memory::<Place>(grid.count()))?;
        for (row, span) in grid.rows.0.iter().enumerate() {
            for (y, packed) in span.cells.clone().map(|y| board.row(y)).enumerate() {
                if packed.live.iter().fold(0, |any, word| any | word) != 0 {
                    tiles.load_row(row, y, packed);
                }
            }
        }
        if board.rule().next(Cell::Dead, 0).is_live() {
            tiles.used.fill(true);
        }
        tiles.wake_used();
        Ok(tiles)
    }

    fn load_row(&mut self, row: usize, y: usize, packed: Row<'_>) {
        for (column, span) in self.grid.columns.0.iter().enumerate() {
            let (tile, bits) =
                (self.grid.index((column, row)), read_bits(packed.live, &span.cells));
            if bits != 0 {
                (self.live[tile][y], self.used[tile]) = (bits, true);
                if let (Some(tiles), Some(words)) = (&mut self.immortal, packed.immortal) {
                    tiles[tile][y] = read_bits(words, &span.cells);
                }
            }
        }
    }

    pub(crate) fn store(&self, board: &mut Board) -> Result<(), Error> {
        for (row, span) in self.grid.rows.0.iter().enumerate() {
            let columns = self.grid.columns.0.iter().enumerate();
            let tiles = columns.map(|(column, span)| (self.grid.index((column, row)), &span.cells));
            let used: Vec<_> = tiles.filter(|&(tile, _)| self.used[tile]).collect();
            for (y, board_y) in span.cells.clone().enumerate().filter(|_| !used.is_empty()) {
                let old = board.row(board_y);
                let (mut live, immortal) = (old.live.to_vec(), old.immortal.map(<[u64]>::to_vec));
                used.iter()
                    .for_each(|&(tile, cells)| write_bits(&mut live, cells, self.live[tile][y]));
                if live != old.live {
                    board.set_row(board_y, Row { live: &live, immortal: immortal.as_deref() })?;
                }
            }
        }
        Ok(())
    }

    /// The share of the tiles that the next step will compute.
    pub(crate) fn share_awake(&self) -> f64 {
        self.awake.len() as f64 / self.grid.count() as f64
    }

    /// Wakes everything that is not empty space. A step of another length needs this first, since
    /// what repeats after eight generations need not repeat after three.
    pub(crate) fn wake_used(&mut self) {
        for tile in 0..self.grid.count() {
            if self.used[tile] {
                self.wake_around(self.grid.place(tile), [[true; 3]; 3]);
            }
        }
    }

    /// Advances `generations`, at most a step.
    pub(crate) fn advance(&mut self, generations: usize) -> Result<(), Error> {
        dispatch!(Level::new(), _ => self.advance_awake(generations))
    }

    #[inline(always)]
    fn advance_awake(&mut self, generations: usize) -> Result<(), Error> {
        let grid = self.grid;
        let mut changes = std::mem::take(&mut self.changes);
        for place in self.awake.drain(..) {
            self.is_awake[grid.index(place)] = false;
            let live = |place| &self.live[grid.index(place)];
            let immortal = self.immortal.as_ref().map(|tiles| |place| &tiles[grid.index(place)]);
            let next = window::advance(grid, self.step, place, generations, live, immortal);
            if changed_columns(&next, live(place)) != 0 {
                changes.try_reserve(1).map_err(|_| out_of_memory::<Cells>(changes.len()))?;
                changes.push((place, next));
            }
        }
        for (place, next) in &changes {
            self.apply(*place, next);
        }
        changes.clear();
        self.changes = changes;
        Ok(())
    }

    /// Changes a tile, and wakes the tiles whose windows see the change.
    #[inline(always)]
    fn apply(&mut self, place: Place, next: &Cells) {
        let tile = self.grid.index(place);
        let (width, height) =
            (self.grid.columns.len_of(Some(place.0)), self.grid.rows.len_of(Some(place.1)));
        let old = &self.live[tile];
        let seen = |first: usize, len: usize| {
            let columns = changed_columns(&old[first..first + len], &next[first..first + len]);
            [columns & low_bits(STEP) != 0, columns != 0, columns >> (width - STEP) != 0]
        };
        let wake = [seen(0, STEP), seen(0, SIDE), seen(height - STEP, STEP)];
        self.mark.note_change(tile, old, next);
        (self.live[tile], self.used[tile]) = (*next, true);
        self.wake_around(place, wake);
    }

    #[inline(always)]
    fn wake_around(&mut self, (column, row): Place, wake: [[bool; 3]; 3]) {
        for (row, wake) in self.grid.rows.0[row].around.into_iter().zip(wake) {
            for (column, wake) in self.grid.columns.0[column].around.into_iter().zip(wake) {
                if let (Some(place), true) = (column.zip(row), wake)
                    && !std::mem::replace(&mut self.is_awake[self.grid.index(place)], true)
                {
                    self.awake.push(place);
                }
            }
        }
    }
}

#[inline(always)]
fn changed_columns(old: &[u64], new: &[u64]) -> u64 {
    old.iter().zip(new).fold(0, |columns, (old, new)| columns | (old ^ new))
}
