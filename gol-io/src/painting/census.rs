//! Counting the cells in a block of a board, for pictures that show many cells as one.

use std::ops::Range;

use gol_core::Board;

use crate::bits::count_bits;

/// How many cells of each kind a block has.
#[derive(Clone, Copy)]
pub struct Census {
    /// All of them, dead or not.
    pub cells: u64,
    /// Alive or immortal: in any state but 0.
    pub live: u64,
    /// The immortal ones among the live.
    pub immortal: u64,
}

impl Census {
    /// Counts `columns` of `rows`. Both start on the board, and may wrap past its edge once.
    pub fn of(board: &Board, columns: Range<usize>, rows: Range<usize>) -> Self {
        let (width, height) = (board.width(), board.height());
        let before_wrap = columns.start..columns.end.min(width);
        let after_wrap = 0..columns.end.saturating_sub(width);
        let count = |words| count_bits(words, &before_wrap) + count_bits(words, &after_wrap);

        let cells = columns.len() as u64 * rows.len() as u64;
        let mut census = Self { cells, live: 0, immortal: 0 };
        for y in rows {
            let row = board.row(if y < height { y } else { y - height });
            census.live += count(row.live);
            if let Some(immortal) = row.immortal.filter(|_| board.rule().is_life_like()) {
                census.immortal += count(immortal);
            }
        }
        census
    }

    /// From 0 for an empty block to `darkest` for a full one. Any life at all shows, and the square
    /// root keeps the thin ash of a soup apart from emptiness.
    pub fn shade(self, darkest: usize) -> usize {
        let density = self.live as f64 / self.cells.max(1) as f64;
        (density.sqrt() * darkest as f64).ceil() as usize
    }

    /// Whether at least half of the live cells are immortal.
    pub fn is_mostly_immortal(self) -> bool {
        self.immortal > 0 && 2 * self.immortal >= self.live
    }
}

/// The commonest state but 0 in `columns` of `rows`, which are as for [`Census::of`]. Of a large
/// block only the first rows that have live cells are asked. It is 0 if there are none.
pub fn main_state(board: &Board, columns: Range<usize>, rows: Range<usize>) -> u8 {
    /// Enough live cells to tell.
    const SAMPLE: usize = 32;

    let mut states = Vec::new();
    for y in rows {
        if states.len() < SAMPLE && Census::of(board, columns.clone(), y..y + 1).live > 0 {
            let row = board.row(y % board.height());
            states
                .extend(columns.clone().map(|x| row.state(x % board.width())).filter(|&it| it > 0));
        }
    }
    states.sort_unstable();
    states.chunk_by(u8::eq).max_by_key(|equal| equal.len()).map_or(0, |equal| equal[0])
}

#[cfg(test)]
mod tests {
    use gol_core::{Size, Soup};

    use super::*;

    #[test]
    fn counts_across_words_and_past_the_edge() {
        let (width, height) = (130, 3);
        let board = Soup::new(1).board(Size::new(width, height).unwrap()).unwrap();
        let rows = 2..4;
        for start in [0, 1, 63, 64, 65, 129] {
            for len in [1, 2, 63, 64, 65, 130] {
                let columns = start..start + len;
                let mut live = 0;
                for y in rows.clone() {
                    for x in columns.clone() {
                        live += u64::from(board.get(x % width, y % height).is_live());
                    }
                }
                let census = Census::of(&board, columns, rows.clone());
                assert_eq!(census.live, live, "{len} columns from {start}");
            }
        }
    }
}
