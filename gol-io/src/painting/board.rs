//! A board as pixels, and as a PNG file.
//!
//! A pixel is an index into the [`board_palette`]: a shade, or the colour of immortals. Under a
//! rule of many states it is a state.

use std::ops::Range;
use std::path::Path;

use gol_core::{Board, Rule};

use super::census::{Census, main_state};
use super::files::{Pixels, save_png};
use super::scale::Scale;
use crate::Error;
use crate::png::{EDGES_KEYWORD, INK, ORANGE, PAPER, RULE_KEYWORD, SIZE_KEYWORD, colour_of_state};

/// With the colour of immortals, the shades make a palette of 16.
const DARKEST: usize = 14;
const IMMORTAL: u8 = 15;

/// The red, green and blue of each index. For Life: paper, ever darker ink, and then orange.
pub fn board_palette(rule: Rule) -> Vec<u8> {
    if !rule.is_life_like() {
        return (0..=u8::MAX).take(rule.states()).flat_map(colour_of_state).collect();
    }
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

/// Each row of pixels, from the top.
pub fn board_rows(board: &Board, scale: Scale) -> impl Iterator<Item = Vec<u8>> {
    scale.rows(board.size(), |columns, rows| colour(board, columns, rows))
}

fn colour(board: &Board, columns: Range<usize>, rows: Range<usize>) -> u8 {
    if !board.rule().is_life_like() {
        return main_state(board, columns, rows);
    }
    let census = Census::of(board, columns, rows);
    if census.is_mostly_immortal() { IMMORTAL } else { census.shade(DARKEST) as u8 }
}

/// Saves `board` as a PNG file, whole or not at all.
pub fn save_board_png(path: &Path, board: &Board, scale: Scale) -> Result<(), Error> {
    let dimensions = scale.dimensions(board.size());
    let pixels = Pixels::Indexed(&board_palette(board.rule()));
    let texts = [
        (SIZE_KEYWORD, board.size().to_string()),
        (RULE_KEYWORD, board.rule().to_string()),
        (EDGES_KEYWORD, board.edges().to_string()),
    ];
    save_png(path, &texts, dimensions, pixels, board_rows(board, scale))
}
