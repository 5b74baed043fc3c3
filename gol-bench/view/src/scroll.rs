//! The camera's place along one side of the board.
//!
//! Every length here is in cells: `block` is that of one block, and `room` that of the screen.

use std::ops::Range;

/// It takes this many steps to pan across the view.
const PANS_TO_A_VIEW: usize = 8;

pub(crate) struct Scroll {
    pub side: usize,
    pub wraps: bool,
    /// The middle of the screen. It may lie in a cell or between two, so it is kept doubled.
    twice_middle: isize,
}

impl Scroll {
    pub(crate) fn new(side: usize, wraps: bool) -> Self {
        Self { side, wraps, twice_middle: side as isize }
    }

    /// Puts `cells` in the middle. A side that fits stays as it lies, unless that would cut them.
    pub(crate) fn centre_on(&mut self, cells: &Range<usize>, room: usize) {
        let stays = self.side <= room && cells.end <= self.side;
        let twice_middle = if stays { self.side } else { cells.start + cells.end };
        self.twice_middle = twice_middle as isize;
    }

    pub(crate) fn pan(&mut self, steps: isize, block: usize, room: usize) {
        let shown = self.shown(room);
        // Whole blocks, so that the picture slides and does not change.
        let step = (shown.len() / PANS_TO_A_VIEW).max(1).next_multiple_of(block);
        let first = shown.start as isize + steps * step as isize;
        let first = self.on_board(first, shown.len());
        self.twice_middle = (2 * first + shown.len()) as isize;
    }

    /// The cells on the screen. They start on the board, and may pass its wrap.
    pub(crate) fn shown(&self, room: usize) -> Range<usize> {
        let len = self.side.min(room);
        let first = self.on_board((self.twice_middle - len as isize).div_euclid(2), len);
        first..first + len
    }

    /// Moves to `cell`, if that is off the screen. The board's edge stays at the screen's edge.
    pub(crate) fn reveal(&mut self, cell: usize, room: usize) {
        let shown = self.shown(room);
        if shown.contains(&cell) || shown.contains(&(cell + self.side)) {
            return;
        }
        let len = shown.len();
        let first = cell.saturating_sub(len / 2).min(self.side - len);
        self.centre_on(&(first..first + len), room);
    }

    /// The cells on the screen, a block at a time.
    pub(crate) fn blocks(&self, block: usize, room: usize) -> Vec<Range<usize>> {
        let shown = self.shown(room);
        let mut blocks = Vec::new();
        for from in shown.clone().step_by(block) {
            let start = from % self.side;
            let len = block.min(shown.end - from);
            blocks.push(start..start + len);
        }
        blocks
    }

    /// Where `len` cells from `first` must start: around a torus, or within dead edges.
    fn on_board(&self, first: isize, len: usize) -> usize {
        if self.wraps {
            first.rem_euclid(self.side as isize) as usize
        } else {
            first.clamp(0, (self.side - len) as isize) as usize
        }
    }
}
