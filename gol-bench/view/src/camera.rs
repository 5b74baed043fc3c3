//! Which cells each character of the screen shows.
//!
//! The screen is cut into *blocks*, each of which shows a rectangle of cells. A character is about
//! twice as tall as it is wide, so these shapes keep the board square:
//!
//! | Zoom | A block's characters | Its cells, across and down |
//! |---|---|---|
//! | 0 | 2 | 1 x 1 |
//! | 1 | 1 | 1 x 2 |
//! | 2 | 1 | 2 x 4 |
//! | z | 1 | 2^(z-1) x 2^z |
//!
//! Up to zoom 2, which is braille, every cell is drawn. Past that, a block is a shade.

use std::ops::Range;

use anyhow::bail;
use gol_core::{Board, Edges};

use crate::region::Region;
use crate::scroll::Scroll;

/// The zoom at which a character is two cells, one above the other.
pub(crate) const HALF_BLOCK_ZOOM: u32 = 1;
/// The zoom at which a character is 2 x 4 cells, like the dots of braille.
pub(crate) const BRAILLE_ZOOM: u32 = 2;
/// A pattern of more screens of braille than this opens in shades: one screen would say too little.
const MOST_SCREENS_OF_BRAILLE: f64 = 4.0;

/// A number of cells or characters in each direction.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Dimensions {
    pub across: usize,
    pub down: usize,
}

/// What the camera keeps in view when the screen changes its size.
#[derive(Clone)]
enum Framing {
    /// Single cells, if enough of the first pattern can be shown so.
    Opening { board: Region, pattern: Region },
    /// All of a region, as large as it can be.
    Fitted(Region),
    /// The zoom and the middle that the user chose.
    Free,
}

pub(crate) struct Camera {
    zoom: u32,
    framing: Framing,
    /// The characters that the board has to itself. There are none until the first drawing.
    screen: Dimensions,
    across: Scroll,
    down: Scroll,
}

impl Camera {
    /// A camera that will open on `board`, once it knows the size of the screen.
    pub(crate) fn new(board: &Board) -> anyhow::Result<Self> {
        let wraps = match board.edges() {
            Edges::Torus => true,
            Edges::Dead => false,
            other => bail!("the viewer cannot show a board with {other} edges"),
        };
        Ok(Self {
            zoom: 0,
            framing: Framing::Opening {
                board: Region::whole(board),
                pattern: Region::of_pattern(board, wraps),
            },
            screen: Dimensions::default(),
            across: Scroll::new(board.width(), wraps),
            down: Scroll::new(board.height(), wraps),
        })
    }

    pub(crate) fn zoom(&self) -> u32 {
        self.zoom
    }

    /// The cells of one block.
    pub(crate) fn block(&self) -> Dimensions {
        match self.zoom {
            0 => Dimensions { across: 1, down: 1 },
            zoom => Dimensions { across: 1 << (zoom - 1), down: 1 << zoom },
        }
    }

    /// The characters, side by side, of one block.
    pub(crate) fn block_width(&self) -> u16 {
        if self.zoom == 0 { 2 } else { 1 }
    }

    /// The cells that the screen has room for. There is always room for one block.
    fn room(&self) -> Dimensions {
        let blocks_across = self.screen.across / usize::from(self.block_width());
        let blocks_down = self.screen.down;
        let block = self.block();
        Dimensions {
            across: blocks_across.max(1) * block.across,
            down: blocks_down.max(1) * block.down,
        }
    }

    fn has_room_for(&self, region: &Region) -> bool {
        let room = self.room();
        room.across >= region.columns.len() && room.down >= region.rows.len()
    }

    /// Follows the size of the screen.
    pub(crate) fn resize(&mut self, screen: Dimensions) {
        if screen != self.screen {
            self.screen = screen;
            self.frame(self.framing.clone());
        }
    }

    /// Shows the whole board, as large as it can be.
    pub(crate) fn fit_board(&mut self, board: &Board) {
        self.frame(Framing::Fitted(Region::whole(board)));
    }

    /// Shows all the live cells, as large as they can be.
    pub(crate) fn fit_pattern(&mut self, board: &Board) {
        self.frame(Framing::Fitted(Region::of_pattern(board, self.across.wraps)));
    }

    /// Shows the cells around column `x` of row `y`, as large as they can be.
    pub(crate) fn close_in_on(&mut self, x: usize, y: usize) {
        self.frame(Framing::Fitted(Region { columns: x..x + 1, rows: y..y + 1 }));
    }

    /// Moves to column `x` of row `y`, if that is off the screen.
    pub(crate) fn reveal(&mut self, x: usize, y: usize) {
        let room = self.room();
        self.across.reveal(x, room.across);
        self.down.reveal(y, room.down);
    }

    fn frame(&mut self, framing: Framing) {
        match &framing {
            Framing::Opening { board, pattern } => self.open_on(board, pattern),
            Framing::Fitted(region) => self.fit(region),
            Framing::Free => {}
        }
        self.framing = framing;
    }

    fn open_on(&mut self, board: &Region, pattern: &Region) {
        self.fit(board);
        if self.zoom <= BRAILLE_ZOOM {
            return;
        }
        self.zoom = BRAILLE_ZOOM;
        if self.screens_for(pattern) <= MOST_SCREENS_OF_BRAILLE {
            self.centre_on(pattern);
        } else {
            self.fit(pattern);
        }
    }

    /// How many screens `region` would take at this zoom.
    fn screens_for(&self, region: &Region) -> f64 {
        let room = self.room();
        let across = region.columns.len() as f64 / room.across as f64;
        let down = region.rows.len() as f64 / room.down as f64;
        across.max(1.0) * down.max(1.0)
    }

    fn fit(&mut self, region: &Region) {
        self.zoom = 0;
        while !self.has_room_for(region) {
            self.zoom += 1;
        }
        self.centre_on(region);
    }

    fn centre_on(&mut self, region: &Region) {
        let room = self.room();
        self.across.centre_on(&region.columns, room.across);
        self.down.centre_on(&region.rows, room.down);
    }

    pub(crate) fn zoom_in(&mut self) {
        self.framing = Framing::Free;
        self.zoom = self.zoom.saturating_sub(1);
    }

    pub(crate) fn zoom_out(&mut self) {
        let room = self.room();
        if room.across < self.across.side || room.down < self.down.side {
            self.framing = Framing::Free;
            self.zoom += 1;
        }
    }

    /// Moves so many steps to the right: around a torus, or up to a dead edge.
    pub(crate) fn pan_across(&mut self, steps: isize) {
        self.framing = Framing::Free;
        self.across.pan(steps, self.block().across, self.room().across);
    }

    /// As [`Camera::pan_across`], downwards.
    pub(crate) fn pan_down(&mut self, steps: isize) {
        self.framing = Framing::Free;
        self.down.pan(steps, self.block().down, self.room().down);
    }

    /// The columns of each block, from the left. They start on the board, and may pass its wrap.
    pub(crate) fn columns(&self) -> Vec<Range<usize>> {
        self.across.blocks(self.block().across, self.room().across)
    }

    /// As [`Camera::columns`], for the rows from the top.
    pub(crate) fn rows(&self) -> Vec<Range<usize>> {
        self.down.blocks(self.block().down, self.room().down)
    }

    /// The cells on the screen.
    pub(crate) fn shown(&self) -> Region {
        let room = self.room();
        Region { columns: self.across.shown(room.across), rows: self.down.shown(room.down) }
    }
}
