//! Setting runs of bits in a packed row.

use std::ops::Range;

/// The cells in one word of a packed row.
pub(crate) const WORD_CELLS: usize = 64;

/// Sets the bits of `columns` in one plane of a packed row.
pub(crate) fn set_bits(words: &mut [u64], columns: &Range<usize>) {
    let mut x = columns.start;
    while x < columns.end {
        let first_bit = x % WORD_CELLS;
        let len = (WORD_CELLS - first_bit).min(columns.end - x);
        let ones = u64::MAX >> (WORD_CELLS - len);
        words[x / WORD_CELLS] |= ones << first_bit;
        x += len;
    }
}
