//! Counting the cells in a block of a board, for pictures that show many cells as one.

use std::ops::Range;

use gol_core::Board;

#[derive(Clone, Copy, Default)]
pub(super) struct Census {
    pub cells: u64,
    /// Alive or immortal.
    pub live: u64,
    pub immortal: u64,
}

impl Census {
    /// Counts `columns` of `rows`. Both start on the board, and may run round its wrap once.
    pub(super) fn of(board: &Board, columns: Range<usize>, rows: Range<usize>) -> Self {
        let width = board.width();
        let parts = [columns.start..columns.end.min(width), 0..columns.end.saturating_sub(width)];
        let count = |words: &[u64]| parts.iter().map(|part| count_bits(words, part)).sum::<u64>();
        let mut census =
            Self { cells: columns.len() as u64 * rows.len() as u64, ..Self::default() };
        for row in rows.map(|y| board.row(if y < board.height() { y } else { y - board.height() }))
        {
            census.live += count(row.live);
            census.immortal += row.immortal.map_or(0, count);
        }
        census
    }

    /// From 0 for an empty block to `darkest` for a full one. Any life at all shows, and the square
    /// root keeps the thin ash of a soup apart from emptiness.
    pub(super) fn shade(self, darkest: usize) -> usize {
        ((self.live as f64 / self.cells.max(1) as f64).sqrt() * darkest as f64).ceil() as usize
    }

    pub(super) fn is_mostly_immortal(self) -> bool {
        self.immortal > 0 && 2 * self.immortal >= self.live
    }
}

fn count_bits(words: &[u64], bits: &Range<usize>) -> u64 {
    let in_word = |word: usize| {
        let (start, end) =
            (bits.start.max(64 * word) - 64 * word, bits.end.min(64 * word + 64) - 64 * word);
        u64::from((words[word] << (64 - end) >> (64 - end) >> start).count_ones())
    };
    (bits.start / 64..bits.end.div_ceil(64)).map(in_word).sum()
}
