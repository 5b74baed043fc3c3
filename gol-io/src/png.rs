//! Reading a PNG picture of a board, in which each cell is a square of pixels, and dark is alive.
//!
//! Our own record the board's size, rule and edges. In any other, a cell is
//! taken to be the largest square that explains every change of colour.

use std::io::{Cursor, Read};
use std::str::FromStr;

use gol_core::{Board, Size};

use crate::error::MIB;
use crate::invert::note_if_crowded;
use crate::row_buffer::{RowBuffer, unpack};
use crate::{Error, Format, Loaded, ReadOptions};

/// The keyword of the text chunk that holds the board's size, as `WxH`.
pub(crate) const SIZE_KEYWORD: &str = "Life board";

/// The keywords of the chunks that hold its rule and its edges.
pub(crate) const RULE_KEYWORD: &str = "Life rule";
pub(crate) const EDGES_KEYWORD: &str = "Life edges";

/// The red, green and blue of dead cells.
pub(crate) const PAPER: [u8; 3] = [252, 251, 247];
/// The red, green and blue of live cells.
pub(crate) const INK: [u8; 3] = [20, 35, 60];
/// The red, green and blue of immortals. It stays apart from paper and ink even in grey.
pub(crate) const ORANGE: [u8; 3] = [240, 120, 20];

pub(crate) const SIGNATURE: &[u8] = b"\x89PNG";

/// The longest file, which is held in memory.
const MAX_BYTES: u64 = 256 * MIB;
/// The most pixels, since a short file can unpack to very many: 16384 x 16384.
const MAX_PIXELS: u64 = 1 << 28;

type Reader = ::png::Reader<Cursor<Vec<u8>>>;

pub(crate) fn read(input: &mut dyn Read, options: &ReadOptions) -> Result<Loaded, Error> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES).read_to_end(&mut bytes)?;
    let mut decoder = ::png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(::png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;

    let pixels = read_pixels(&mut reader, options)?;
    let mut notes = Vec::new();
    let scale = if let Some(size) = recorded(&reader, SIZE_KEYWORD) {
        recorded_scale(size, &pixels)?
    } else {
        let scale = largest_scale(&pixels);
        if scale > 1 {
            notes.push(format!(
                "the PNG picture does not record its board's size, so a cell is taken to be \
                 {scale} pixels a side"
            ));
        }
        scale
    };

    let size = Size::new(pixels.width() / scale, pixels.height() / scale)?;
    let board = Board::from_fn(size, |x, y| pixels.get(x * scale, y * scale))?
        .with_rule(recorded(&reader, RULE_KEYWORD).unwrap_or_default())
        .with_edges(recorded(&reader, EDGES_KEYWORD).unwrap_or_default());
    notes.extend(note_if_crowded(&board, "dark", options));
    Ok(Loaded { notes, ..Loaded::new(board, Format::Png) })
}

fn damaged(error: ::png::DecodingError) -> Error {
    Error::Refused(format!("the PNG picture is damaged: {error}"))
}

/// The picture, as a board with a cell for each pixel.
fn read_pixels(reader: &mut Reader, options: &ReadOptions) -> Result<Board, Error> {
    let info = reader.info();
    let size = Size::new(info.width as usize, info.height as usize)?;
    if size.cells() > MAX_PIXELS {
        return Err(Error::refused("the PNG picture passes the limit of 2^28 pixels"));
    }
    if info.interlaced {
        return Err(Error::refused("the PNG picture is interlaced; save it without that"));
    }

    let samples = reader.output_color_type().0.samples();
    let mut pixels = options.new_board(size)?;
    let mut colours = Colours::default();
    let mut cells = Vec::new();
    let mut packed = RowBuffer::default();
    for y in 0..size.height() {
        let Some(row) = reader.next_row().map_err(damaged)? else {
            return Err(Error::refused("the PNG picture is truncated"));
        };
        cells.clear();
        for pixel in row.data().chunks_exact(samples) {
            cells.push(colours.cell(colour_of(pixel))?);
        }
        // An animation's first frame may be narrower than its picture.
        cells.resize(size.width(), 0);
        pixels.set_row(y, packed.pack(&cells))?;
    }
    Ok(pixels)
}

/// A pixel's red, green and blue. One that is mostly clear is paper.
fn colour_of(pixel: &[u8]) -> [u8; 3] {
    match *pixel {
        [_, alpha] | [_, _, _, alpha] if alpha <= u8::MAX / 2 => PAPER,
        [red, green, blue, ..] => [red, green, blue],
        [grey, ..] => [grey; 3],
        [] => PAPER,
    }
}

/// The one light colour and the one dark colour that a picture may have.
#[derive(Default)]
struct Colours {
    light: Option<[u8; 3]>,
    dark: Option<[u8; 3]>,
}

impl Colours {
    /// The number of the cell that `colour` stands for.
    fn cell(&mut self, colour: [u8; 3]) -> Result<u8, Error> {
        if colour == ORANGE {
            return Ok(2);
        }
        let brightness: u32 = colour.into_iter().map(u32::from).sum();
        let is_dark = 2 * brightness < 3 * u32::from(u8::MAX);
        let known = if is_dark { &mut self.dark } else { &mut self.light };
        if *known.get_or_insert(colour) != colour {
            return Err(Error::refused(
                "the PNG picture has shades, so its cells cannot be told: it must have one light \
                 and one dark colour, and at least a pixel to a cell",
            ));
        }
        Ok(u8::from(is_dark))
    }
}

fn recorded<T: FromStr>(reader: &Reader, keyword: &str) -> Option<T> {
    let chunks = &reader.info().uncompressed_latin1_text;
    chunks.iter().find(|chunk| chunk.keyword == keyword)?.text.parse().ok()
}

/// The pixels along a cell of a board of `size`.
fn recorded_scale(size: Size, pixels: &Board) -> Result<usize, Error> {
    let scale = pixels.width() / size.width();
    if size.width() * scale == pixels.width() && size.height() * scale == pixels.height() {
        return Ok(scale);
    }
    Err(Error::Refused(format!(
        "the PNG picture shows a {size} board in {} pixels, so its cells cannot be told; \
         save the board in another format",
        pixels.size()
    )))
}

/// The greatest common divisor of the sides, and of every place where the colour changes.
fn largest_scale(pixels: &Board) -> usize {
    let mut scale = gcd(pixels.width(), pixels.height());
    let mut above = Vec::new();
    let mut row = Vec::new();
    for y in 0..pixels.height() {
        unpack(pixels.row(y), pixels.width(), &mut row);
        if row != above {
            scale = gcd(scale, y);
            for run in row.chunk_by(u8::eq) {
                scale = gcd(scale, run.len());
            }
        }
        std::mem::swap(&mut row, &mut above);
    }
    scale
}

fn gcd(first: usize, second: usize) -> usize {
    if second == 0 { first } else { gcd(second, first % second) }
}
