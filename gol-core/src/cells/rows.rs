//! Packed rows: cell `x` is bit `x % 64` of word `x / 64`, and bits past the width are zero.

use std::ops::Range;

use crate::Cell;

/// One row, packed a bit to a cell: cell `x` is bit `x % 64` of word `x / 64`.
///
/// It borrows its words, so whole rows can be read and written without visiting each cell. It does
/// not know its width. The leftmost cell is the lowest bit, so a binary number reads backwards:
///
/// ```
/// use gol_core::{Board, Row};
///
/// let mut board: Board = "1200 0000".parse()?;
/// assert_eq!(board.row(0).live, [0b0011]);
/// assert_eq!(board.row(0).immortal, Some(&[0b0010][..]));
///
/// board.set_row(1, Row { live: &[0b1000], immortal: None })?;
/// assert_eq!(board, "1200 0001".parse()?);
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// The cells that are alive or immortal.
    pub live: &'a [u64],
    /// The cells that are immortal, if the board has a plane for them.
    pub immortal: Option<&'a [u64]>,
}

impl Row<'_> {
    /// Whether any of its first `width` cells is immortal.
    pub(crate) fn has_immortals(&self, width: usize) -> bool {
        let Some([whole_words @ .., last]) = self.immortal else {
            return false;
        };
        last & last_word_mask(width) != 0 || whole_words.iter().any(|&word| word != 0)
    }

    /// The cell in column `x`. Panics if that is past the last word.
    #[inline]
    pub fn get(&self, x: usize) -> Cell {
        if let Some(immortal) = self.immortal
            && get_bit(immortal, x)
        {
            return Cell::Immortal;
        }
        Cell::from(get_bit(self.live, x))
    }
}

/// A run of a board's rows, lent to one worker. Its first row is row 0.
///
/// [`Plan::split`](crate::Plan::split) cuts a board into these. They do not overlap, so each can go
/// to a thread of its own. A [`Kernel`](crate::Kernel) loads a band from them, and the band stores
/// itself back.
///
/// ```
/// use gol_core::{Board, Cell, Plan, Settings};
///
/// let mut board: Board = "000 000 000 000".parse()?;
/// let settings = Settings::new().with_threads(2);
/// let plan = Plan::new(&board, 1, &settings)?;
/// for mut rows in plan.split(&mut board)? {
///     assert_eq!(rows.height(), 2);
///     rows.set(1, 0, Cell::Alive);
/// }
/// assert_eq!(board, "010 000 010 000".parse()?);
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Rows<'a> {
    pub(crate) width: usize,
    pub(crate) live: &'a mut [u64],
    pub(crate) immortal: Option<&'a mut [u64]>,
}

impl<'a> Rows<'a> {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.live.len() / self.words_per_row()
    }

    /// Row `y`, packed. Panics if there is none.
    #[inline]
    pub fn row(&self, y: usize) -> Row<'_> {
        let words = self.words_of(y);
        let immortal = self.immortal.as_ref().map(|plane| &plane[words.clone()]);
        Row { live: &self.live[words], immortal }
    }

    /// Overwrites row `y`. Bits past the width are ignored.
    ///
    /// # Panics
    /// If the row has another length, or has immortals where the board has no plane for them.
    pub fn set_row(&mut self, y: usize, row: Row<'_>) {
        let words = self.words_of(y);
        let live = &mut self.live[words.clone()];
        live.copy_from_slice(row.live);
        match (&mut self.immortal, row.immortal) {
            (Some(plane), Some(new_immortal)) => {
                let immortal = &mut plane[words];
                immortal.copy_from_slice(new_immortal);
                clear_padding(immortal, self.width);
                // An immortal is live, whether or not `row.live` says so.
                for (live_word, immortal_word) in live.iter_mut().zip(new_immortal) {
                    *live_word |= immortal_word;
                }
            }
            (Some(plane), None) => plane[words].fill(0),
            (None, _) => assert!(!row.has_immortals(self.width), "this board has no immortals"),
        }
        clear_padding(live, self.width);
    }

    /// Overwrites the cell in column `x` of row `y`.
    ///
    /// # Panics
    /// If there is no such cell, or it is immortal where the board has no plane for immortals.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, cell: Cell) {
        assert!(x < self.width, "column {x} is outside a board {} wide", self.width);
        let index = self.words_of(y).start + x / 64;
        let bit = x % 64;
        set_bit(&mut self.live[index], bit, cell.is_live());
        match &mut self.immortal {
            Some(plane) => set_bit(&mut plane[index], bit, cell == Cell::Immortal),
            None => assert!(cell != Cell::Immortal, "this board has no immortals"),
        }
    }

    /// Splits off the first `count` rows.
    pub(crate) fn take_front(&mut self, count: usize) -> Rows<'a> {
        let words = count * self.words_per_row();
        let live = take_words(&mut self.live, words);
        let immortal = self.immortal.as_mut().map(|plane| take_words(plane, words));
        Rows { width: self.width, live, immortal }
    }

    #[inline]
    pub(crate) fn words_per_row(&self) -> usize {
        self.width.div_ceil(64)
    }

    /// Where row `y` lies in either plane.
    #[inline]
    fn words_of(&self, y: usize) -> Range<usize> {
        y * self.words_per_row()..(y + 1) * self.words_per_row()
    }
}

/// Splits off the first `count` words, and leaves the rest in `plane`.
fn take_words<'a>(plane: &mut &'a mut [u64], count: usize) -> &'a mut [u64] {
    plane.split_off_mut(..count).expect("enough rows")
}

/// The bit for column `x` of a packed row.
#[inline]
fn get_bit(row: &[u64], x: usize) -> bool {
    (row[x / 64] >> (x % 64)) & 1 == 1
}

#[inline]
fn set_bit(word: &mut u64, bit: usize, value: bool) {
    let others = *word & !(1 << bit);
    *word = others | (u64::from(value) << bit);
}

/// Clears the bits of a packed row that lie past `width`.
#[inline]
pub(crate) fn clear_padding(row: &mut [u64], width: usize) {
    row[(width - 1) / 64] &= last_word_mask(width);
}

/// The bits of a row's last word that are cells.
#[inline]
fn last_word_mask(width: usize) -> u64 {
    u64::MAX >> (63 - (width - 1) % 64)
}
