//! PNG and GIF files, from rows of pixels. Each is written whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::{Error, WholeFile};

/// How long each frame shows, in GIF's hundredths of a second.
const FRAME_DELAY: u16 = 8;
/// How roughly a frame of over 256 colours is reduced to so many, from 1 to 30.
const REDUCING_SPEED: i32 = 10;

/// What the bytes of a row mean.
#[derive(Clone, Copy)]
pub enum Pixels<'a> {
    /// Each is an index into this list of red, green and blue.
    Indexed(&'a [u8]),
    /// Three make a pixel.
    Rgb,
}

/// Saves a picture with `texts`, each a keyword and its value.
pub(super) fn save_png(
    path: &Path,
    texts: &[(&str, String)],
    (width, height): (u16, u16),
    pixels: Pixels<'_>,
    rows: impl Iterator<Item = Vec<u8>>,
) -> Result<(), Error> {
    WholeFile::write_with(path, |file| {
        let mut encoder = png::Encoder::new(file, width.into(), height.into());
        match pixels {
            Pixels::Indexed(palette) => {
                encoder.set_color(png::ColorType::Indexed);
                encoder.set_palette(palette);
            }
            Pixels::Rgb => encoder.set_color(png::ColorType::Rgb),
        }
        encode(encoder, texts, rows).map_err(|error| Error::Io(error.into()))
    })
}

fn encode(
    mut encoder: png::Encoder<'_, impl Write>,
    texts: &[(&str, String)],
    rows: impl Iterator<Item = Vec<u8>>,
) -> Result<(), png::EncodingError> {
    for (keyword, text) in texts {
        encoder.add_text_chunk(keyword.to_string(), text.clone())?;
    }
    let mut image = encoder.write_header()?;
    let mut stream = image.stream_writer()?;
    for row in rows {
        stream.write_all(&row)?;
    }
    stream.finish()?;
    image.finish()
}

/// A GIF that is being written. Its file appears only when it is finished.
pub struct GifFile {
    encoder: gif::Encoder<WholeFile>,
    path: PathBuf,
    width: u16,
    height: u16,
    is_indexed: bool,
}

impl GifFile {
    /// An animation that repeats for ever, with no frames yet.
    pub fn create(
        path: &Path,
        (width, height): (u16, u16),
        pixels: Pixels<'_>,
    ) -> Result<Self, Error> {
        let palette = match pixels {
            Pixels::Indexed(palette) => palette,
            Pixels::Rgb => &[],
        };
        let file = WholeFile::create(path)?;
        let mut encoder = in_file(path, gif::Encoder::new(file, width, height, palette))?;
        in_file(path, encoder.set_repeat(gif::Repeat::Infinite))?;
        Ok(Self { encoder, path: path.into(), width, height, is_indexed: !palette.is_empty() })
    }

    /// Adds the next frame.
    pub fn add(&mut self, rows: impl Iterator<Item = Vec<u8>>) -> Result<(), Error> {
        let Self { width, height, .. } = *self;
        let bytes_a_pixel = if self.is_indexed { 1 } else { 3 };
        let len = bytes_a_pixel * usize::from(width) * usize::from(height);
        // The encoder needs as much again, or more to find a palette, and would abort without it.
        let needed = if self.is_indexed { 2 * len } else { 3 * len };
        let mut bytes = Vec::new();
        if bytes.try_reserve_exact(needed).is_err() {
            return Err(Error::Board(gol_core::Error::OutOfMemory { bytes: needed as u64 }));
        }
        bytes.shrink_to(len);
        for row in rows {
            bytes.extend(row);
        }

        let mut frame = if self.is_indexed {
            gif::Frame::from_indexed_pixels(width, height, bytes, None)
        } else {
            gif::Frame::from_rgb_speed(width, height, &bytes, REDUCING_SPEED)
        };
        frame.delay = FRAME_DELAY;
        in_file(&self.path, self.encoder.write_frame(&frame))
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<(), Error> {
        in_file(&self.path, self.encoder.into_inner())?.commit()
    }
}

fn in_file<T>(path: &Path, result: Result<T, gif::EncodingError>) -> Result<T, Error> {
    result.map_err(|error| Error::Io(io::Error::other(error)).in_file(path))
}
