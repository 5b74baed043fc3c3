//! Noticing that the whole board repeats, by Brent's method: keep one earlier state, the *mark*,
//! compare each new state with it, and move the mark after ever longer waits.

use gol_core::memory::{out_of_memory, zeroed};
use gol_core::{Board, Error};

use crate::grid::{Cells, Grid};

/// When to move the mark.
pub(crate) struct Patience {
    waited: u64,
    limit: u64,
}

impl Patience {
    pub(crate) fn new() -> Self {
        Self { waited: 0, limit: 1 }
    }

    /// Counts one comparison, and says whether it is time for a new mark.
    pub(crate) fn runs_out(&mut self) -> bool {
        self.waited += 1;
        let over = self.waited == self.limit;
        if over {
            (self.waited, self.limit) = (0, self.limit + self.limit.div_ceil(2));
        }
        over
    }
}

/// A mark on a whole board.
#[derive(Default)]
pub(crate) struct BoardMark {
    words: Vec<u64>,
    /// Only a variant can change immortals, so only then are they compared.
    with_immortals: bool,
}

impl BoardMark {
    pub(crate) fn set(&mut self, board: &Board, with_immortals: bool) -> Result<(), Error> {
        self.with_immortals = with_immortals;
        self.words.clear();
        let len = self.rows(board).map(<[u64]>::len).sum();
        self.words.try_reserve_exact(len).map_err(|_| out_of_memory::<u64>(len))?;
        self.rows(board).for_each(|row| self.words.extend_from_slice(row));
        Ok(())
    }

    pub(crate) fn matches(&self, board: &Board) -> bool {
        self.rows(board).eq(self.words.chunks_exact(board.size().words_per_row()))
    }

    fn rows<'a>(&self, board: &'a Board) -> impl Iterator<Item = &'a [u64]> + use<'a> {
        let with_immortals = self.with_immortals;
        let rows = (0..board.height()).map(|y| board.row(y));
        rows.flat_map(move |row| [Some(row.live), row.immortal.filter(|_| with_immortals)])
            .flatten()
    }
}

/// A mark on tiles. It copies a tile only when that first changes, and keeps count of those that
/// differ, so it costs nothing for tiles that sleep.
pub(crate) struct TileMark {
    cells: Vec<Cells>,
    /// The mark for which each tile was last copied, and whether it differs from that copy.
    copied_for: Vec<u32>,
    differs: Vec<bool>,
    current: u32,
    differing: usize,
}

impl TileMark {
    pub(crate) fn new(grid: &Grid) -> Result<Self, Error> {
        let (cells, copied_for, differs) =
            (zeroed(grid.count())?, zeroed(grid.count())?, zeroed(grid.count())?);
        Ok(Self { cells, copied_for, differs, current: 1, differing: 0 })
    }

    /// Moves the mark to the present.
    pub(crate) fn set(&mut self) {
        (self.current, self.differing) = (self.current + 1, 0);
    }

    #[inline(always)]
    pub(crate) fn note_change(&mut self, tile: usize, old: &Cells, new: &Cells) {
        if self.copied_for[tile] != self.current {
            (self.cells[tile], self.copied_for[tile], self.differs[tile]) =
                (*old, self.current, false);
        }
        let differs = self.cells[tile].iter().zip(new).fold(0, |any, (a, b)| any | (a ^ b)) != 0;
        self.differing = self.differing + usize::from(differs) - usize::from(self.differs[tile]);
        self.differs[tile] = differs;
    }

    pub(crate) fn matches(&self) -> bool {
        self.differing == 0
    }
}
