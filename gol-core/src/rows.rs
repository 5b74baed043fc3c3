//! Packed rows: cell `x` is bit `x % 64` of word `x / 64`, and bits past the width are zero.

use crate::Cell;

/// One row, packed a bit to a cell: cell `x` is bit `x % 64` of word `x / 64`.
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
        let split = self.immortal.and_then(<[u64]>::split_last);
        split.is_some_and(|(last, rest)| {
            last & last_word_mask(width) != 0 || rest.iter().any(|&word| word != 0)
        })
    }

    /// The cell in column `x`.
    #[inline]
    pub fn get(&self, x: usize) -> Cell {
        let bit = |plane: &[u64]| plane[x / 64] >> (x % 64) & 1 == 1;
        if self.immortal.is_some_and(bit) { Cell::Immortal } else { Cell::from(bit(self.live)) }
    }
}

/// A run of a board's rows, lent to one worker. Its first row is row 0.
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

    /// Row `y`, packed.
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
        let (words, width) = (self.words_of(y), self.width);
        let live = &mut self.live[words.clone()];
        live.copy_from_slice(row.live);
        match (self.immortal.as_mut().map(|plane| &mut plane[words]), row.immortal) {
            (Some(plane), Some(immortal)) => {
                plane.copy_from_slice(immortal);
                clear_padding(plane, width);
                live.iter_mut().zip(immortal).for_each(|(live, immortal)| *live |= immortal);
            }
            (Some(plane), None) => plane.fill(0),
            (None, _) => assert!(!row.has_immortals(width), "this board has no immortals"),
        }
        clear_padding(live, width);
    }

    /// Overwrites the cell in column `x` of row `y`.
    ///
    /// # Panics
    /// If there is no such cell, or it is immortal where the board has no plane for immortals.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, cell: Cell) {
        assert!(x < self.width, "column {x} is outside a board {} wide", self.width);
        let index = self.words_of(y).start + x / 64;
        let put = |word: &mut u64, on| *word = *word & !(1 << (x % 64)) | u64::from(on) << (x % 64);
        put(&mut self.live[index], cell.is_live());
        match &mut self.immortal {
            Some(plane) => put(&mut plane[index], cell == Cell::Immortal),
            None => assert!(cell != Cell::Immortal, "this board has no immortals"),
        }
    }

    /// Splits off the first `count` rows.
    pub(crate) fn take_front(&mut self, count: usize) -> Rows<'a> {
        let words = ..count * self.words_per_row();
        let front = |plane: &mut &'a mut [u64]| plane.split_off_mut(words).expect("enough rows");
        Rows {
            width: self.width,
            live: front(&mut self.live),
            immortal: self.immortal.as_mut().map(front),
        }
    }

    #[inline]
    pub(crate) fn words_per_row(&self) -> usize {
        self.width.div_ceil(64)
    }

    #[inline]
    fn words_of(&self, y: usize) -> std::ops::Range<usize> {
        y * self.words_per_row()..(y + 1) * self.words_per_row()
    }
}

/// Clears the bits of a packed row that lie past `width`.
#[inline]
pub(crate) fn clear_padding(row: &mut [u64], width: usize) {
    row[(width - 1) / 64] &= last_word_mask(width);
}

#[inline]
fn last_word_mask(width: usize) -> u64 {
    u64::MAX >> (63 - (width - 1) % 64)
}
