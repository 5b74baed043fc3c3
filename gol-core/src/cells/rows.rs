//! Packed rows: cell `x` is bit `x % 64` of word `x / 64`, and bits past the width are zero.
//!
//! A row has a `live` plane, and above it as many *upper* planes as its states need. Those hold
//! the binary digits of one less than a live cell's state, so Life needs only the first:
//!
//! ```text
//!   state           0  1  2  3  4  5
//!   live            0  1  1  1  1  1
//!   upper plane 0   0  0  1  0  1  0     under a Life-like rule, the immortals
//!   upper plane 1   0  0  0  1  1  0
//!   upper plane 2   0  0  0  0  0  1
//! ```

use std::ops::Range;

use crate::Cell;

const NO_PLANE: &str = "this board has no plane for immortals, or for so high a state";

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
    /// The cells that are immortal, if the board has a plane for them. Under a rule of many
    /// states, all the [upper planes](Self::upper_planes), one after another.
    pub immortal: Option<&'a [u64]>,
}

impl<'a> Row<'a> {
    /// The planes that hold one less than each live cell's state, from the lowest binary digit up.
    #[inline]
    pub fn upper_planes(&self) -> std::slice::Chunks<'a, u64> {
        self.immortal.unwrap_or_default().chunks(self.live.len())
    }

    /// How many of the upper planes its first `width` cells need.
    pub(crate) fn planes_in_use(&self, width: usize) -> usize {
        let is_in_use = |plane: &[u64]| match plane {
            [whole_words @ .., last] => {
                last & last_word_mask(width) != 0 || whole_words.iter().any(|&word| word != 0)
            }
            [] => false,
        };
        self.upper_planes().rposition(is_in_use).map_or(0, |last| last + 1)
    }

    /// The number of the state in column `x`, under any rule. Panics if that is past the last word.
    #[inline]
    pub fn state(&self, x: usize) -> u8 {
        let mut above_one = 0;
        for (digit, plane) in self.upper_planes().enumerate() {
            above_one |= u8::from(get_bit(plane, x)) << digit;
        }
        above_one.wrapping_add(get_bit(self.live, x).into())
    }

    /// The cell in column `x`, under a Life-like rule. Panics if that is past the last word.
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
    /// The upper planes of the first row, then those of the second, and so on.
    pub(crate) immortal: Option<&'a mut [u64]>,
    pub(crate) upper_planes: usize,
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
        let immortal = self.immortal.as_ref().map(|planes| &planes[self.upper_words_of(y)]);
        Row { live: &self.live[self.words_of(y)], immortal }
    }

    /// Overwrites row `y`. Bits past the width are ignored.
    ///
    /// # Panics
    /// If the row has another length, or has states for which the board has no plane.
    pub fn set_row(&mut self, y: usize, row: Row<'_>) {
        let width = self.width;
        assert!(row.planes_in_use(width) <= self.upper_planes, "{NO_PLANE}");
        let (live, upper_planes) = self.planes_mut(y);
        live.copy_from_slice(row.live);
        let mut new_planes = row.upper_planes();
        for plane in upper_planes {
            match new_planes.next() {
                Some(new) => plane.copy_from_slice(new),
                None => plane.fill(0),
            }
            clear_padding(plane, width);
            // An immortal is live, whether or not `row.live` says so.
            for (live_word, word) in live.iter_mut().zip(plane) {
                *live_word |= *word;
            }
        }
        clear_padding(live, width);
    }

    /// Overwrites the cell in column `x` of row `y`.
    ///
    /// # Panics
    /// If there is no such cell, or it is immortal where the board has no plane for immortals.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, cell: Cell) {
        self.set_state(x, y, cell as u8);
    }

    /// As [`Self::set`], for the number of any state.
    #[inline]
    pub(crate) fn set_state(&mut self, x: usize, y: usize, state: u8) {
        assert!(x < self.width, "column {x} is outside a board {} wide", self.width);
        assert!(upper_planes_for(state) <= self.upper_planes, "{NO_PLANE}");
        let (live, upper_planes) = self.planes_mut(y);
        set_bit(&mut live[x / 64], x % 64, state > 0);
        for (digit, plane) in upper_planes.enumerate() {
            set_bit(&mut plane[x / 64], x % 64, (state.saturating_sub(1) >> digit) & 1 == 1);
        }
    }

    /// Splits off the first `count` rows.
    pub(crate) fn take_front(&mut self, count: usize) -> Rows<'a> {
        let words = count * self.words_per_row();
        let upper_words = words * self.upper_planes;
        let live = take_words(&mut self.live, words);
        let immortal = self.immortal.as_mut().map(|planes| take_words(planes, upper_words));
        Rows { live, immortal, ..*self }
    }

    #[inline]
    pub(crate) fn words_per_row(&self) -> usize {
        self.width.div_ceil(64)
    }

    /// The live plane of row `y`, and its upper ones.
    #[inline]
    fn planes_mut(&mut self, y: usize) -> (&mut [u64], impl Iterator<Item = &mut [u64]>) {
        let (words, upper_words) = (self.words_of(y), self.upper_words_of(y));
        let upper = self.immortal.as_mut().map_or(&mut [][..], |planes| &mut planes[upper_words]);
        let upper_planes = upper.chunks_mut(words.len());
        (&mut self.live[words], upper_planes)
    }

    #[inline]
    fn upper_words_of(&self, y: usize) -> Range<usize> {
        let words = self.words_of(y);
        words.start * self.upper_planes..words.end * self.upper_planes
    }

    /// Where row `y` lies in the live plane.
    #[inline]
    fn words_of(&self, y: usize) -> Range<usize> {
        y * self.words_per_row()..(y + 1) * self.words_per_row()
    }
}

/// The upper planes that a cell in `state` needs.
#[inline]
pub(crate) fn upper_planes_for(state: u8) -> usize {
    (u8::BITS - state.saturating_sub(1).leading_zeros()) as usize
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
