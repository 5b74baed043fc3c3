//! How cells become pixels.

use std::iter::repeat_n;
use std::ops::Range;

use gol_core::Size;

/// Unless a scale is asked for, a larger board is shrunk to this many pixels a side.
pub const PNG_SIDE: usize = 4096;
/// The same for an animation, which has many frames.
pub const GIF_SIDE: usize = 600;
/// The longest side of any picture, in pixels. It fits the 16 bits that GIF has for it.
const MAX_SIDE: usize = 16384;
/// Unless a scale is asked for, a small board is enlarged to about this side...
const COMFORTABLE_SIDE: usize = 600;
/// ...but with no more than this many pixels to a cell.
const LARGEST_CELL: usize = 24;

/// `pixels` a side for each square of `cells` a side. One of the two is 1.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pixels: usize,
    cells: usize,
}

/// A scale at which the picture would be too large.
#[derive(Debug, thiserror::Error)]
#[error("the picture passes the limit of {MAX_SIDE} pixels a side")]
pub struct PictureTooLarge {
    /// It would fit with so many along each side.
    pub cells_to_a_pixel: usize,
}

impl Scale {
    /// `4` for four pixels to a cell, or `1/4` for four cells to a pixel.
    pub fn parse(text: &str) -> Result<Self, String> {
        match text.strip_prefix("1/") {
            Some(cells) => Ok(Self { pixels: 1, cells: parse_factor(cells)? }),
            None => Ok(Self::enlarging(parse_factor(text)?)),
        }
    }

    pub(super) fn enlarging(pixels: usize) -> Self {
        Self { pixels, cells: 1 }
    }

    /// The scale asked for, or else one that suits the board, with at most `most` pixels a side.
    pub fn choose(asked: Option<Self>, size: Size, most: usize) -> Result<Self, PictureTooLarge> {
        let side = size.width().max(size.height());
        let suitable = Self {
            pixels: (COMFORTABLE_SIDE / side).clamp(1, LARGEST_CELL),
            cells: side.div_ceil(most),
        };
        let scale = asked.unwrap_or(suitable);
        if scale.pixels_along(side) > MAX_SIDE {
            return Err(PictureTooLarge { cells_to_a_pixel: side.div_ceil(MAX_SIDE) });
        }
        Ok(scale)
    }

    /// Whether every cell has a pixel of its own, so that a picture reads back as its board.
    pub fn shows_every_cell(self) -> bool {
        self.cells == 1
    }

    /// The picture's width and height, for the `size` that this scale was chosen for.
    pub fn dimensions(self, size: Size) -> (u16, u16) {
        (self.pixels_along(size.width()) as u16, self.pixels_along(size.height()) as u16)
    }

    /// Each row of pixels, from the top. They are made as they are needed.
    ///
    /// `colour` gives the pixel for some columns of some rows.
    pub fn rows<P: Clone>(
        self,
        size: Size,
        colour: impl Fn(Range<usize>, Range<usize>) -> P,
    ) -> impl Iterator<Item = Vec<P>> {
        self.blocks(size.height()).flat_map(move |rows| {
            let mut row = Vec::new();
            for columns in self.blocks(size.width()) {
                row.extend(repeat_n(colour(columns, rows.clone()), self.pixels));
            }
            repeat_n(row, self.pixels)
        })
    }

    fn pixels_along(self, side: usize) -> usize {
        side.div_ceil(self.cells).saturating_mul(self.pixels)
    }

    /// Cuts a side of the board into the runs of cells that share a pixel.
    fn blocks(self, side: usize) -> impl Iterator<Item = Range<usize>> {
        (0..side).step_by(self.cells).map(move |start| start..side.min(start + self.cells))
    }
}

fn parse_factor(text: &str) -> Result<usize, String> {
    match text.parse() {
        Ok(factor @ 1..=Size::MAX_SIDE) => Ok(factor),
        _ => Err("write pixels to a cell, like 4, or a fraction like 1/4".into()),
    }
}
