//! The board as tiles, of which only those that are awake are computed.
//!
//! Invariant: a sleeping tile's window (its cells and its border) is as it was a step ago, or is
//! empty under a rule that keeps it so. Either way, a step would leave the tile as it is.
//!
//! A step is compiled once for each instruction set, and only what is inlined into it gets the
//! wider vectors. That is the reason for `inline(always)`, here and in what it calls.

use fearless_simd::{Level, dispatch};
use gol_core::kernel::TileStep;
use gol_core::memory::{out_of_memory, zeroed};
use gol_core::{Board, Cell, Error, Row};

use crate::counts::StepCounts;
use crate::cycle::TileMark;
use crate::grid::{
    Cells, Place, SIDE, STEP, TileGrid, changed_columns, low_bits, read_bits, write_bits,
};
use crate::window;

/// A choice among a tile and its eight neighbours: three rows from the top, each from the left.
type Around = [[bool; 3]; 3];

const ALL_AROUND: Around = [[true; 3]; 3];

/// A board's cells, tile by tile. Lists of all the tiles are in the order of [`TileGrid::index`].
pub(crate) struct Tiles<'a> {
    pub grid: &'a TileGrid,
    step: &'a TileStep,
    live: Vec<Cells>,
    immortal: Option<Vec<Cells>>,
    /// The tiles that have held a live cell. Under B0, all of them.
    used: Vec<bool>,
    /// The tiles that the next step will compute, each once.
    awake: Vec<Place>,
    /// Whether each tile is in `awake`.
    is_awake: Vec<bool>,
    /// The step's results, held back until every tile has read its neighbours.
    changes: Vec<TileChange>,
    /// If every generation is to be counted.
    pub counts: Option<StepCounts>,
}

/// The new cells of a tile.
struct TileChange {
    place: Place,
    next: Cells,
}

impl<'a> Tiles<'a> {
    /// Copies `board` into tiles, with everything awake that is not empty space.
    pub(crate) fn load(
        board: &Board,
        grid: &'a TileGrid,
        step: &'a TileStep,
    ) -> Result<Self, Error> {
        let count = grid.count();
        let mut tiles = Self {
            grid,
            step,
            live: zeroed(count)?,
            immortal: if board.has_immortals() { Some(zeroed(count)?) } else { None },
            used: zeroed(count)?,
            awake: Vec::new(),
            is_awake: zeroed(count)?,
            changes: Vec::new(),
            counts: None,
        };
        // With room for every tile, waking one cannot fail.
        tiles.awake.try_reserve_exact(count).map_err(|_| out_of_memory::<Place>(count))?;

        for (row, span) in grid.rows.spans.iter().enumerate() {
            for (y, board_y) in span.cells.clone().enumerate() {
                let packed = board.row(board_y);
                // Empty rows are skipped, and a fold finds them with vector code.
                if packed.live.iter().fold(0, |any, word| any | word) != 0 {
                    tiles.load_row(row, y, packed);
                }
            }
        }
        let empty_space_comes_alive = board.rule().next(Cell::Dead, 0).is_live();
        if empty_space_comes_alive {
            tiles.used.fill(true);
        }
        tiles.wake_used();
        Ok(tiles)
    }

    /// Deals out a row of the board, as row `y` of each tile in one `row` of the grid.
    fn load_row(&mut self, row: usize, y: usize, packed: Row<'_>) {
        for (column, span) in self.grid.columns.spans.iter().enumerate() {
            let bits = read_bits(packed.live, &span.cells);
            // A tile that is never written costs no memory.
            if bits == 0 {
                continue;
            }
            let tile = self.grid.index(Place { column, row });
            self.live[tile][y] = bits;
            self.used[tile] = true;
            if let Some(immortal) = &mut self.immortal
                && let Some(words) = packed.immortal
            {
                immortal[tile][y] = read_bits(words, &span.cells);
            }
        }
    }

    /// Writes the tiles back to the board that they were loaded from.
    pub(crate) fn store(&self, board: &mut Board) -> Result<(), Error> {
        for (row, span) in self.grid.rows.spans.iter().enumerate() {
            let used = self.used_in_row(row);
            if used.is_empty() {
                continue;
            }
            for (y, board_y) in span.cells.clone().enumerate() {
                let old = board.row(board_y);
                let mut live = old.live.to_vec();
                for &place in &used {
                    let columns = &self.grid.columns.spans[place.column].cells;
                    write_bits(&mut live, columns, self.live[self.grid.index(place)][y]);
                }
                if live != old.live {
                    let immortal = old.immortal.map(<[u64]>::to_vec);
                    board.set_row(board_y, Row { live: &live, immortal: immortal.as_deref() })?;
                }
            }
        }
        Ok(())
    }

    /// The used tiles in one `row` of the grid.
    fn used_in_row(&self, row: usize) -> Vec<Place> {
        let mut used = Vec::new();
        for column in 0..self.grid.columns.spans.len() {
            let place = Place { column, row };
            if self.used[self.grid.index(place)] {
                used.push(place);
            }
        }
        used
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
                self.wake_around(self.grid.place(tile), ALL_AROUND);
            }
        }
    }

    /// Advances `generations`, at most a step, and tells `mark` of the changes.
    pub(crate) fn advance(&mut self, generations: usize, mark: &mut TileMark) -> Result<(), Error> {
        dispatch!(Level::new(), _ => self.advance_awake(generations, mark))
    }

    /// Puts every tile to sleep once it is computed. Those near a change are then woken again.
    #[inline(always)]
    fn advance_awake(&mut self, generations: usize, mark: &mut TileMark) -> Result<(), Error> {
        let grid = self.grid;
        // Taken out and put back, so that its allocation serves every step.
        let mut changes = std::mem::take(&mut self.changes);
        for place in self.awake.drain(..) {
            self.is_awake[grid.index(place)] = false;
            let live = |place| &self.live[grid.index(place)];
            let immortal = self.immortal.as_ref().map(|tiles| |place| &tiles[grid.index(place)]);
            let mut counts = self.counts.is_some().then_some([0; STEP]);
            let next = window::advance(
                grid,
                self.step,
                place,
                generations,
                live,
                immortal,
                counts.as_mut(),
            );
            if let (Some(all), Some(counts)) = (&mut self.counts, counts) {
                all.update(grid.index(place), counts);
            }
            if changed_columns(&next, live(place)) != 0 {
                changes.try_reserve(1).map_err(|_| out_of_memory::<Cells>(changes.len()))?;
                changes.push(TileChange { place, next });
            }
        }
        for change in &changes {
            self.apply(change.place, &change.next, mark);
        }
        changes.clear();
        self.changes = changes;
        Ok(())
    }

    /// Changes a tile, and wakes the tiles whose windows see the change.
    #[inline(always)]
    fn apply(&mut self, place: Place, next: &Cells, mark: &mut TileMark) {
        let tile = self.grid.index(place);
        let (width, height) = (self.grid.width_of(place), self.grid.height_of(place));
        let old = &self.live[tile];
        // The tiles above see only the first rows, and those below only the last.
        let wake = [
            who_sees_change(old, next, 0, STEP, width),
            who_sees_change(old, next, 0, SIDE, width),
            who_sees_change(old, next, height - STEP, STEP, width),
        ];
        mark.note_change(tile, old, next);
        self.live[tile] = *next;
        self.used[tile] = true;
        self.wake_around(place, wake);
    }

    /// Wakes the chosen tiles around `centre`, but for those past a dead edge.
    #[inline(always)]
    fn wake_around(&mut self, centre: Place, chosen: Around) {
        let rows = self.grid.rows.spans[centre.row].around;
        let columns = self.grid.columns.spans[centre.column].around;
        for (row, chosen_in_row) in rows.into_iter().zip(chosen) {
            for (column, is_chosen) in columns.into_iter().zip(chosen_in_row) {
                if is_chosen && let (Some(column), Some(row)) = (column, row) {
                    self.wake(Place { column, row });
                }
            }
        }
    }

    #[inline(always)]
    fn wake(&mut self, place: Place) {
        let tile = self.grid.index(place);
        if !self.is_awake[tile] {
            self.is_awake[tile] = true;
            self.awake.push(place);
        }
    }
}

/// Whether a change in `len` rows of a tile, from `first`, is seen from the column of tiles on its
/// left, from its own, and from that on its right. The tile is `width` cells wide.
#[inline(always)]
fn who_sees_change(old: &Cells, new: &Cells, first: usize, len: usize, width: usize) -> [bool; 3] {
    let columns = changed_columns(&old[first..first + len], &new[first..first + len]);
    let near_left = columns & low_bits(STEP);
    let near_right = columns >> (width - STEP);
    [near_left != 0, columns != 0, near_right != 0]
}
