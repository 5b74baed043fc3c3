//! An earlier state of the tiles, with which later ones are compared.

use gol_core::Error;
use gol_core::memory::zeroed;

use crate::grid::{Cells, TileGrid, changed_columns};

/// A mark on tiles. It copies a tile only when that first changes, and keeps count of those that
/// differ, so it costs nothing for tiles that sleep.
pub(crate) struct TileMark {
    /// Each tile as it was at the mark for which it was last copied.
    cells: Vec<Cells>,
    /// The number of that mark. A tile with an older number has not changed since the current one.
    copied_for: Vec<u32>,
    /// Whether each tile differs from its copy.
    differs: Vec<bool>,
    /// The number of the current mark, from 1.
    current: u32,
    /// How many tiles are not as they were at the current mark.
    differing: usize,
}

impl TileMark {
    /// A mark on the present.
    pub(crate) fn new(grid: &TileGrid) -> Result<Self, Error> {
        Ok(Self {
            cells: zeroed(grid.count())?,
            copied_for: zeroed(grid.count())?,
            differs: zeroed(grid.count())?,
            current: 1,
            differing: 0,
        })
    }

    /// Moves the mark to the present.
    pub(crate) fn set(&mut self) {
        self.current += 1;
        self.differing = 0;
    }

    /// Must be told of every change to a tile.
    #[inline(always)]
    pub(crate) fn note_change(&mut self, tile: usize, old: &Cells, new: &Cells) {
        if self.copied_for[tile] != self.current {
            self.cells[tile] = *old;
            self.copied_for[tile] = self.current;
            self.differs[tile] = false;
        }
        let differed = self.differs[tile];
        let differs = changed_columns(&self.cells[tile], new) != 0;
        self.differing = self.differing + usize::from(differs) - usize::from(differed);
        self.differs[tile] = differs;
    }

    /// Whether every tile is as it was at the mark.
    pub(crate) fn matches(&self) -> bool {
        self.differing == 0
    }
}
