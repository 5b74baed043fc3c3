//! PNG pictures and GIF animations.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use gol_core::{Board, Size};
use gol_io::WholeFile;

use super::census::Census;

const DARKEST: usize = 14;
const IMMORTAL: u8 = 15;
const MAX_SIDE: usize = 16384;

/// Paper, ever darker ink, and an orange that stays apart from both in grey.
fn palette() -> Vec<u8> {
    let mix = |shade: usize, paper: usize, ink: usize| {
        ((paper * (DARKEST - shade) + ink * shade) / DARKEST) as u8
    };
    let shades = (0..=DARKEST)
        .flat_map(|shade| [mix(shade, 252, 20), mix(shade, 251, 35), mix(shade, 247, 60)]);
    shades.chain([240, 120, 20]).collect()
}

/// `pixels` a side for each square of `cells` a side. One of the two is 1.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pixels: usize,
    cells: usize,
}

impl Scale {
    /// `4` for four pixels to a cell, or `1/4` for four cells to a pixel.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let number =
            |text: &str| text.parse().ok().filter(|number| (1..=Size::MAX_SIDE).contains(number));
        let scale = match text.strip_prefix("1/") {
            Some(cells) => number(cells).map(|cells| Self { pixels: 1, cells }),
            None => number(text).map(|pixels| Self { pixels, cells: 1 }),
        };
        scale.ok_or_else(|| "write pixels to a cell, like 4, or a fraction like 1/4".into())
    }

    /// The scale asked for, or one that gives a picture of about 600 pixels, and at most `most`.
    pub(super) fn choose(asked: Option<Self>, size: Size, most: usize) -> anyhow::Result<Self> {
        let side = size.width().max(size.height());
        let scale =
            asked.unwrap_or(Self { pixels: (600 / side).clamp(1, 24), cells: side.div_ceil(most) });
        ensure!(
            side.div_ceil(scale.cells).saturating_mul(scale.pixels) <= MAX_SIDE,
            "at this --scale the picture passes the limit of {MAX_SIDE} pixels a side; use a smaller one, such as 1/{}",
            side.div_ceil(MAX_SIDE)
        );
        Ok(scale)
    }

    fn dimensions(self, size: Size) -> [u16; 2] {
        [size.width(), size.height()].map(|side| (side.div_ceil(self.cells) * self.pixels) as u16)
    }

    /// Each row of pixels, as indices into the palette.
    fn rows(self, board: &Board) -> impl Iterator<Item = Vec<u8>> {
        let blocks = move |side: usize| {
            (0..side).step_by(self.cells).map(move |start| start..side.min(start + self.cells))
        };
        blocks(board.height()).flat_map(move |rows| {
            let colour = |columns| match Census::of(board, columns, rows.clone()) {
                census if census.is_mostly_immortal() => IMMORTAL,
                census => census.shade(DARKEST) as u8,
            };
            let row = blocks(board.width())
                .flat_map(|columns| std::iter::repeat_n(colour(columns), self.pixels));
            std::iter::repeat_n(row.collect(), self.pixels)
        })
    }
}

pub(super) fn save_png(path: &Path, board: &Board, scale: Scale) -> anyhow::Result<()> {
    let mut file = WholeFile::create(path)?;
    let mut write = || -> anyhow::Result<()> {
        let [width, height] = scale.dimensions(board.size());
        let mut encoder = png::Encoder::new(&mut file, width.into(), height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette());
        let mut image = encoder.write_header()?;
        let mut pixels = image.stream_writer()?;
        scale.rows(board).try_for_each(|row| pixels.write_all(&row))?;
        pixels.finish()?;
        Ok(image.finish()?)
    };
    write().with_context(|| path.display().to_string())?;
    Ok(file.commit()?)
}

/// A GIF that is being written, a frame at a time.
pub(super) struct Animation {
    encoder: gif::Encoder<WholeFile>,
    path: PathBuf,
    scale: Scale,
}

impl Animation {
    pub(super) fn create(path: &Path, size: Size, scale: Scale) -> anyhow::Result<Self> {
        let [width, height] = scale.dimensions(size);
        let mut encoder = gif::Encoder::new(WholeFile::create(path)?, width, height, &palette())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, path: path.into(), scale })
    }

    pub(super) fn add(&mut self, board: &Board) -> anyhow::Result<()> {
        let [width, height] = self.scale.dimensions(board.size());
        let (mut pixels, len) = (Vec::new(), usize::from(width) * usize::from(height));
        // The encoder needs up to as much again, and would abort without it.
        pixels
            .try_reserve_exact(2 * len)
            .context("not enough memory for a frame; use a smaller --scale")?;
        pixels.shrink_to(len);
        pixels.extend(self.scale.rows(board).flatten());
        let buffer = pixels.into();
        let frame = gif::Frame { width, height, buffer, delay: 8, ..gif::Frame::default() };
        self.encoder
            .write_frame(&frame)
            .map_err(|error| anyhow!("{}: {error}", self.path.display()))
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        Ok(self
            .encoder
            .into_inner()
            .map_err(|error| anyhow!("{}: {error}", self.path.display()))?
            .commit()?)
    }
}
