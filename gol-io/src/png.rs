//! Reading a PNG picture of a board, in which each cell is a square of pixels, and dark is alive.
//!
//! Our own record the board's size, rule and edges, and have a colour for each state. In any
//! other, a cell is taken to be the largest square that explains every change of colour.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::str::FromStr;

use gol_core::{Board, RowBuffer, Rule, Size};

use crate::error::MIB;
use crate::invert::note_if_crowded;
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

/// The red, green and blue of a state, under a rule of many. No two are the same.
pub(crate) fn colour_of_state(state: u8) -> [u8; 3] {
    const TEAL: [u8; 3] = [110, 195, 205];
    const PLUM: [u8; 3] = [165, 55, 140];
    const GREEN: [u8; 3] = [60, 150, 70];
    const YELLOW: [u8; 3] = [240, 205, 60];
    const BLUE: [u8; 3] = [60, 100, 215];
    const FIRST: [[u8; 3]; 8] = [PAPER, INK, ORANGE, TEAL, PLUM, GREEN, YELLOW, BLUE];

    // An odd step comes to each of 256 values once, and long steps keep near states apart.
    let later = [67, 151, 201].map(|step| state.wrapping_mul(step));
    FIRST.get(usize::from(state)).copied().unwrap_or(later)
}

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

    // A rule that is not known here would leave its colours to be misread.
    let rule =
        recorded::<String>(&reader, RULE_KEYWORD).map_or(Ok(Rule::CONWAY), |it| it.parse())?;
    let pixels = read_pixels(&mut reader, rule, options)?;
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
    let board = Board::from_states(rule, size, |x, y| pixels.state(x * scale, y * scale))?
        .with_edges(recorded(&reader, EDGES_KEYWORD).unwrap_or_default());
    notes.extend(note_if_crowded(&board, "dark", options).filter(|_| rule.is_life_like()));
    Ok(Loaded { notes, ..Loaded::new(board, Format::Png) })
}

fn damaged(error: ::png::DecodingError) -> Error {
    Error::Refused(format!("the PNG picture is damaged: {error}"))
}

/// The picture, as a board with a cell for each pixel.
fn read_pixels(reader: &mut Reader, rule: Rule, options: &ReadOptions) -> Result<Board, Error> {
    let info = reader.info();
    let size = Size::new(info.width as usize, info.height as usize)?;
    if size.cells() > MAX_PIXELS {
        return Err(Error::refused("the PNG picture passes the limit of 2^28 pixels"));
    }
    if info.interlaced {
        return Err(Error::refused("the PNG picture is interlaced; save it without that"));
    }

    let samples = reader.output_color_type().0.samples();
    let mut pixels = options.or_rule(Some(rule)).new_board(size)?;
    let mut colours = Colours::default();
    if !rule.is_life_like() {
        let states = (0..=u8::MAX).take(rule.states());
        colours.of_states = states.map(|state| (colour_of_state(state), state)).collect();
    }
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

/// The one light colour and the one dark colour that a picture may have, beside those of its rule.
#[derive(Default)]
struct Colours {
    of_states: BTreeMap<[u8; 3], u8>,
    light: Option<[u8; 3]>,
    dark: Option<[u8; 3]>,
}

impl Colours {
    /// The number of the cell that `colour` stands for.
    fn cell(&mut self, colour: [u8; 3]) -> Result<u8, Error> {
        if let Some(&state) = self.of_states.get(&colour) {
            return Ok(state);
        }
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
        pixels.row(y).unpack(pixels.width(), &mut row);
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
