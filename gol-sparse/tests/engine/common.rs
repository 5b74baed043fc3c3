//! Boards with a few patterns on them.

use gol_core::{Board, Size};

/// It moves one cell down and one right in four generations.
pub(crate) const GLIDER: &str = "010 001 111";

/// A torus with each pattern at its left column and top row, wrapped round if need be.
pub(crate) fn board(width: usize, height: usize, patterns: &[(&str, usize, usize)]) -> Board {
    let mut board = Board::new(Size::new(width, height).unwrap()).unwrap();
    for &(text, left, top) in patterns {
        let pattern: Board = text.parse().unwrap();
        for y in 0..pattern.height() {
            for x in 0..pattern.width() {
                board.set((left + x) % width, (top + y) % height, pattern.get(x, y)).unwrap();
            }
        }
    }
    board
}
