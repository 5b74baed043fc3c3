//! Which cells each character of the screen shows.
//!
//! The screen is cut into *spots*, each of which shows one block of cells. A character is about
//! twice as tall as it is wide, so these blocks keep the board square:
//!
//! | Zoom | A spot's characters | Its cells, across and down |
//! |---|---|---|
//! | 0 | 2 | 1 x 1 |
//! | 1 | 1 | 1 x 2 |
//! | 2 | 1 | 2 x 4 |
//! | z | 1 | 2^(z-1) x 2^z |

use std::ops::Range;

use anyhow::bail;
use gol_core::{Board, Edges};

/// It takes this many steps to pan across the view.
const PANS_TO_A_VIEW: usize = 8;

/// A number of cells or characters in each direction.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Dimensions {
    pub across: usize,
    pub down: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Pan {
    Left,
    Right,
    Up,
    Down,
}

pub(super) struct Camera {
    zoom: u32,
    /// The characters that the board has to itself. There are none until the first drawing.
    screen: Dimensions,
    across: Rail,
    down: Rail,
}

impl Camera {
    /// A camera over the middle of `board`.
    pub(super) fn new(board: &Board) -> anyhow::Result<Self> {
        let wraps = match board.edges() {
            Edges::Torus => true,
            Edges::Dead => false,
            other => bail!("the viewer cannot show a board with {other} edges"),
        };
        Ok(Self {
            zoom: 0,
            screen: Dimensions::default(),
            across: Rail { side: board.width(), wraps, offset: 0 },
            down: Rail { side: board.height(), wraps, offset: 0 },
        })
    }

    pub(super) fn zoom(&self) -> u32 {
        self.zoom
    }

    /// The cells of one spot.
    pub(super) fn spot(&self) -> Dimensions {
        match self.zoom {
            0 => Dimensions { across: 1, down: 1 },
            zoom => Dimensions { across: 1 << (zoom - 1), down: 1 << zoom },
        }
    }

    /// The characters, side by side, of one spot.
    pub(super) fn spot_width(&self) -> u16 {
        if self.zoom == 0 { 2 } else { 1 }
    }

    /// The cells that the screen has room for. There is always room for one spot.
    fn room(&self) -> Dimensions {
        let spots_across = self.screen.across / usize::from(self.spot_width());
        let spots_down = self.screen.down;
        let spot = self.spot();
        Dimensions {
            across: spots_across.max(1) * spot.across,
            down: spots_down.max(1) * spot.down,
        }
    }

    fn shows_all(&self) -> bool {
        let room = self.room();
        room.across >= self.across.side && room.down >= self.down.side
    }

    /// Follows the size of the screen. The first time, it zooms to the whole board.
    pub(super) fn resize(&mut self, screen: Dimensions) {
        let is_first = self.screen == Dimensions::default();
        self.screen = screen;
        if is_first {
            self.fit();
        }
    }

    /// Shows the whole board, as large as it can be.
    pub(super) fn fit(&mut self) {
        self.across.offset = 0;
        self.down.offset = 0;
        self.zoom = 0;
        while !self.shows_all() {
            self.zoom += 1;
        }
    }

    pub(super) fn zoom_in(&mut self) {
        self.zoom = self.zoom.saturating_sub(1);
    }

    pub(super) fn zoom_out(&mut self) {
        if !self.shows_all() {
            self.zoom += 1;
        }
    }

    /// Moves one step: round a torus, or up to a dead edge.
    pub(super) fn pan(&mut self, direction: Pan) {
        let spot = self.spot();
        let room = self.room();
        match direction {
            Pan::Left => self.across.pan(-1, spot.across, room.across),
            Pan::Right => self.across.pan(1, spot.across, room.across),
            Pan::Up => self.down.pan(-1, spot.down, room.down),
            Pan::Down => self.down.pan(1, spot.down, room.down),
        }
    }

    /// The columns of each spot, from the left. They start on the board, and may pass its wrap.
    pub(super) fn columns(&self) -> Vec<Range<usize>> {
        self.across.spots(self.spot().across, self.room().across)
    }

    /// As [`Camera::columns`], for the rows from the top.
    pub(super) fn rows(&self) -> Vec<Range<usize>> {
        self.down.spots(self.spot().down, self.room().down)
    }
}

/// The camera's place along one side of the board. Every length here is in cells: `spot` is that of
/// one spot, and `room` that of the screen.
struct Rail {
    side: usize,
    wraps: bool,
    /// The cell at the middle of the screen, counted from the board's own middle.
    offset: isize,
}

impl Rail {
    fn pan(&mut self, steps: isize, spot: usize, room: usize) {
        let shown = self.side.min(room);
        // Whole spots, so that the picture slides and does not change.
        let step = (shown / PANS_TO_A_VIEW).max(1).next_multiple_of(spot);
        let moved = self.offset + steps * step as isize;
        if self.wraps {
            self.offset = moved % self.side as isize;
        } else {
            let slack = (self.side - shown).div_ceil(2) as isize;
            self.offset = moved.clamp(-slack, slack);
        }
    }

    fn spots(&self, spot: usize, room: usize) -> Vec<Range<usize>> {
        let shown = self.side.min(room);
        let first = self.first_cell(shown);
        let mut spots = Vec::new();
        for from in (0..shown).step_by(spot) {
            let start = (first + from) % self.side;
            let len = spot.min(shown - from);
            spots.push(start..start + len);
        }
        spots
    }

    /// The first of the cells on the screen, when that many are `shown`.
    fn first_cell(&self, shown: usize) -> usize {
        let hidden = (self.side - shown) as isize;
        let first = hidden / 2 + self.offset;
        if self.wraps {
            first.rem_euclid(self.side as isize) as usize
        } else {
            first.clamp(0, hidden) as usize
        }
    }
}
