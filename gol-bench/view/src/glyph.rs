//! The character that stands for a block of cells.
//!
//! Up to the zoom of braille every cell is drawn. Past that, a character shows what most of its
//! cells are.

use std::ops::Range;

use gol_core::Board;
use gol_io::painting::{Census, main_state};
use ratatui::style::{Color, Style};

use crate::camera::{BRAILLE_ZOOM, HALF_BLOCK_ZOOM};

/// Immortals have a glyph of their own, so they show without colour too.
pub(crate) const IMMORTAL: char = '#';
/// From an empty block to a full one.
const SHADES: [char; 6] = [' ', '·', '░', '▒', '▓', '█'];

/// Unicode's braille starts with this empty pattern, and each dot sets one bit of the code.
const BRAILLE_BLANK: u32 = 0x2800;
/// The bit of each dot, by row and column.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0, 3], [1, 4], [2, 5], [6, 7]];

/// The character for `columns` of `rows`, which are one block at `zoom`.
pub(crate) fn glyph(board: &Board, columns: &Range<usize>, rows: &Range<usize>, zoom: u32) -> char {
    let census = Census::of(board, columns.clone(), rows.clone());
    let draws_every_cell = zoom <= BRAILLE_ZOOM;
    if census.is_mostly_immortal() || (draws_every_cell && census.immortal > 0) {
        return IMMORTAL;
    }
    if zoom == HALF_BLOCK_ZOOM && census.live == 1 {
        let upper_is_live = is_live(board, columns.start, rows.start);
        return if upper_is_live { '▀' } else { '▄' };
    }
    if zoom == BRAILLE_ZOOM && census.live > 0 {
        return braille(board, columns, rows);
    }
    SHADES[census.shade(SHADES.len() - 1)]
}

/// How a cell in `state` looks from near, under a rule of many. The first differ without colour too.
pub(crate) fn look_of_state(state: u8) -> (char, Color) {
    match state {
        0 => (' ', Color::Reset),
        1 => ('█', Color::LightBlue),
        2 => ('▓', Color::Red),
        3 => ('░', Color::Yellow),
        4 => ('▒', Color::Green),
        // Long steps through the terminal's cube of 216 colours, which starts at 16 with black.
        _ => ('█', Color::Indexed(17 + (u16::from(state) * 67 % 215) as u8)),
    }
}

/// As [`glyph`] for a board of many states, in the colour of the block's commonest state.
pub(crate) fn coloured_glyph(
    board: &Board,
    columns: &Range<usize>,
    rows: &Range<usize>,
    zoom: u32,
) -> (char, Style) {
    let state_in = |rows| main_state(board, columns.clone(), rows);
    let (of_one_cell, colour) = look_of_state(state_in(rows.clone()));
    if zoom == HALF_BLOCK_ZOOM && rows.len() == 2 {
        let [upper, lower] = [rows.start, rows.start + 1].map(|y| state_in(y..y + 1));
        if upper > 0 && lower > 0 {
            return ('▀', Style::new().fg(look_of_state(upper).1).bg(look_of_state(lower).1));
        }
    }
    let glyph =
        if zoom < HALF_BLOCK_ZOOM { of_one_cell } else { glyph(board, columns, rows, zoom) };
    (glyph, Style::new().fg(colour))
}

fn braille(board: &Board, columns: &Range<usize>, rows: &Range<usize>) -> char {
    let mut dots = 0;
    for (y, bits) in rows.clone().zip(BRAILLE_BITS) {
        for (x, bit) in columns.clone().zip(bits) {
            if is_live(board, x, y) {
                dots |= 1 << bit;
            }
        }
    }
    char::from_u32(BRAILLE_BLANK + dots).expect("every pattern of eight dots is a character")
}

/// A block may run past the board's wrap.
fn is_live(board: &Board, x: usize, y: usize) -> bool {
    board.state(x % board.width(), y % board.height()) > 0
}
