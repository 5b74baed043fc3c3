//! Which cells each character of the screen shows.

use std::ops::Range;

use gol_core::{Board, Edges};

/// At zoom 0 a cell is two characters wide, which makes it square. At zoom z above that, a character
/// covers 2^(z-1) columns and twice as many rows.
#[derive(Clone, Copy, Default)]
pub(super) struct Camera {
    pub zoom: u32,
    /// The cell at the middle of the screen, counted from the board's own middle.
    offset: [isize; 2],
    /// The characters that the board has to itself.
    screen: [usize; 2],
}

impl Camera {
    /// The cells across and down of one *spot*: a character, or at zoom 0 a pair of them.
    pub(super) fn spot(&self) -> [usize; 2] {
        if self.zoom == 0 { [1, 1] } else { [1 << (self.zoom - 1), 1 << self.zoom] }
    }

    /// The cells across and down that the screen has room for.
    fn room(&self) -> [usize; 2] {
        let spots =
            [if self.zoom == 0 { self.screen[0] / 2 } else { self.screen[0] }, self.screen[1]];
        [0, 1].map(|axis| spots[axis].max(1) * self.spot()[axis])
    }

    fn shows_all(&self, board: &Board) -> bool {
        self.room()[0] >= board.width() && self.room()[1] >= board.height()
    }

    /// Follows the size of the screen. The first time, it zooms to the whole board.
    pub(super) fn resize(&mut self, screen: [usize; 2], board: &Board) {
        if std::mem::replace(&mut self.screen, screen) == [0, 0] {
            self.fit(board);
        }
    }

    pub(super) fn fit(&mut self, board: &Board) {
        (self.zoom, self.offset) = (0, [0, 0]);
        while !self.shows_all(board) {
            self.zoom += 1;
        }
    }

    pub(super) fn zoom_in(&mut self) {
        self.zoom = self.zoom.saturating_sub(1);
    }

    pub(super) fn zoom_out(&mut self, board: &Board) {
        self.zoom += u32::from(!self.shows_all(board));
    }

    /// Moves an eighth of the view along `axis`: round a torus, or up to a dead edge.
    pub(super) fn pan(&mut self, axis: usize, direction: isize, board: &Board) {
        let (side, room) = ([board.width(), board.height()][axis], self.room()[axis]);
        let step = (side.min(room) / 8).max(1).next_multiple_of(self.spot()[axis]);
        let moved = self.offset[axis] + direction * step as isize;
        let slack = side.saturating_sub(room).div_ceil(2) as isize;
        self.offset[axis] = if board.edges() == Edges::Torus {
            moved % side as isize
        } else {
            moved.clamp(-slack, slack)
        };
    }

    /// The cells of each spot along `axis`. They start on the board, and may run past its wrap.
    pub(super) fn spots(&self, axis: usize, board: &Board) -> Vec<Range<usize>> {
        let (side, spot) = ([board.width(), board.height()][axis], self.spot()[axis]);
        let shown = side.min(self.room()[axis]);
        let first = ((side - shown) / 2) as isize + self.offset[axis];
        let first = if board.edges() == Edges::Torus {
            first.rem_euclid(side as isize)
        } else {
            first.clamp(0, (side - shown) as isize)
        };
        let cells = |from: usize| {
            let start = (first as usize + from) % side;
            start..start + spot.min(shown - from)
        };
        (0..shown).step_by(spot).map(cells).collect()
    }
}
