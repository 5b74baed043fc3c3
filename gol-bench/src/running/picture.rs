//! A board as pixels, and as a PNG file.
//!
//! A pixel is an index into the [`palette`]: a shade from 0 to [`DARKEST`], or [`IMMORTAL`].

use std::io::Write;
use std::iter::repeat_n;
use std::ops::Range;
use std::path::Path;

use anyhow::Context;
use gol_core::{Board, Size};
use gol_io::WholeFile;
use gol_io::png::{INK, ORANGE, PAPER, SIZE_KEYWORD};

use super::RunError;
use super::census::Census;

/// With the colour of immortals, the shades make a palette of 16.
const DARKEST: usize = 14;
const IMMORTAL: u8 = 15;

/// The longest side of any picture, in pixels. It fits the 16 bits that GIF has for it.
const MAX_SIDE: usize = 16384;
/// Unless a scale is asked for, a small board is enlarged to about this side...
const COMFORTABLE_SIDE: usize = 600;
/// ...but with no more than this many pixels to a cell.
const LARGEST_CELL: usize = 24;

/// The red, green and blue of each index: paper, ever darker ink, and then orange.
pub(super) fn palette() -> Vec<u8> {
    let mut palette = Vec::new();
    for shade in 0..=DARKEST {
        for (paper, ink) in PAPER.into_iter().zip(INK) {
            let mixed = usize::from(paper) * (DARKEST - shade) + usize::from(ink) * shade;
            palette.push((mixed / DARKEST) as u8);
        }
    }
    palette.extend(ORANGE);
    palette
}

/// `pixels` a side for each square of `cells` a side. One of the two is 1.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pixels: usize,
    cells: usize,
}

impl Scale {
    /// `4` for four pixels to a cell, or `1/4` for four cells to a pixel.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        match text.strip_prefix("1/") {
            Some(cells) => Ok(Self { pixels: 1, cells: parse_factor(cells)? }),
            None => Ok(Self { pixels: parse_factor(text)?, cells: 1 }),
        }
    }

    /// The scale asked for, or else one that suits the board, with at most `most` pixels a side.
    pub(super) fn choose(asked: Option<Self>, size: Size, most: usize) -> Result<Self, RunError> {
        let side = size.width().max(size.height());
        let suitable = Self {
            pixels: (COMFORTABLE_SIDE / side).clamp(1, LARGEST_CELL),
            cells: side.div_ceil(most),
        };
        let scale = asked.unwrap_or(suitable);
        if scale.pixels_along(side) > MAX_SIDE {
            let cells_to_a_pixel = side.div_ceil(MAX_SIDE);
            return Err(RunError::PictureTooLarge { limit: MAX_SIDE, cells_to_a_pixel });
        }
        Ok(scale)
    }

    fn pixels_along(self, side: usize) -> usize {
        side.div_ceil(self.cells).saturating_mul(self.pixels)
    }

    /// The picture's width and height, for the `size` that this scale was chosen for.
    pub(super) fn dimensions(self, size: Size) -> (u16, u16) {
        (self.pixels_along(size.width()) as u16, self.pixels_along(size.height()) as u16)
    }

    /// Each row of pixels, from the top. They are made as they are needed.
    pub(super) fn rows(self, board: &Board) -> impl Iterator<Item = Vec<u8>> {
        self.blocks(board.height()).flat_map(move |rows| {
            let row = self.row(board, rows);
            repeat_n(row, self.pixels)
        })
    }

    /// The row of pixels that shows `rows` of the board.
    fn row(self, board: &Board, rows: Range<usize>) -> Vec<u8> {
        let mut row = Vec::new();
        for columns in self.blocks(board.width()) {
            let census = Census::of(board, columns, rows.clone());
            row.extend(repeat_n(colour(census), self.pixels));
        }
        row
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

fn colour(census: Census) -> u8 {
    if census.is_mostly_immortal() { IMMORTAL } else { census.shade(DARKEST) as u8 }
}

/// Saves `board` as a PNG file, whole or not at all.
pub(super) fn save_png(path: &Path, board: &Board, scale: Scale) -> anyhow::Result<()> {
    let mut file = WholeFile::create(path)?;
    write_png(&mut file, board, scale).with_context(|| path.display().to_string())?;
    file.commit()?;
    Ok(())
}

fn write_png(file: &mut WholeFile, board: &Board, scale: Scale) -> anyhow::Result<()> {
    let (width, height) = scale.dimensions(board.size());
    let mut encoder = png::Encoder::new(file, width.into(), height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    // The pixels alone cannot show how many of them make a cell.
    encoder.add_text_chunk(SIZE_KEYWORD.into(), board.size().to_string())?;

    let mut image = encoder.write_header()?;
    let mut pixels = image.stream_writer()?;
    for row in scale.rows(board) {
        pixels.write_all(&row)?;
    }
    pixels.finish()?;
    image.finish()?;
    Ok(())
}
