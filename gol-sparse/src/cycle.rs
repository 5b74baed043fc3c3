//! A *mark* is an earlier state of the board, with which later ones are compared.

use gol_core::memory::{out_of_memory, zeroed};
use gol_core::{Board, Error, Kernel, Row};

use crate::grid::{Cells, TileGrid, changed_columns};

/// A mark on a whole board.
pub(crate) struct BoardMark {
    /// Each row's live cells, followed by its immortals if those are compared.
    words: Vec<u64>,
    /// Only a variant can change immortals, so only then are they compared.
    compares_immortals: bool,
}

impl BoardMark {
    /// A mark on `board`, in a run of `kernel`.
    pub(crate) fn on(board: &Board, kernel: &dyn Kernel) -> Result<Self, Error> {
        let mut mark = Self { words: Vec::new(), compares_immortals: kernel.variant().is_some() };
        let len = mark.words_per_row(board) * board.height();
        mark.words.try_reserve_exact(len).map_err(|_| out_of_memory::<u64>(len))?;
        for y in 0..board.height() {
            let row = board.row(y);
            mark.words.extend_from_slice(row.live);
            if let Some(immortal) = mark.compared_immortals(row) {
                mark.words.extend_from_slice(immortal);
            }
        }
        Ok(mark)
    }

    /// Whether `board` is as it was at the mark.
    pub(crate) fn matches(&self, board: &Board) -> bool {
        let words_per_row = self.words_per_row(board);
        if self.words.len() != words_per_row * board.height() {
            return false;
        }
        for (y, marked) in self.words.chunks_exact(words_per_row).enumerate() {
            let row = board.row(y);
            let (marked_live, marked_immortal) = marked.split_at(row.live.len());
            if row.live != marked_live {
                return false;
            }
            if let Some(immortal) = self.compared_immortals(row)
                && immortal != marked_immortal
            {
                return false;
            }
        }
        true
    }

    fn compared_immortals<'a>(&self, row: Row<'a>) -> Option<&'a [u64]> {
        if self.compares_immortals { row.immortal } else { None }
    }

    /// The words that the mark keeps for each row of `board`.
    fn words_per_row(&self, board: &Board) -> usize {
        let planes = if self.compared_immortals(board.row(0)).is_some() { 2 } else { 1 };
        planes * board.size().words_per_row()
    }
}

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
