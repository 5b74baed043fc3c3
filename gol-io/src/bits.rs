//! Setting and counting runs of bits in a packed row.

use std::ops::Range;

/// The cells in one word of a packed row.
const WORD_CELLS: usize = 64;

/// Sets the bits of `columns` in one plane of a packed row.
pub(crate) fn set_bits(words: &mut [u64], columns: &Range<usize>) {
    for (index, mask) in masks(columns) {
        words[index] |= mask;
    }
}

/// The ones among the bits of `columns` in one plane of a packed row.
pub(crate) fn count_bits(words: &[u64], columns: &Range<usize>) -> u64 {
    masks(columns).map(|(index, mask)| u64::from((words[index] & mask).count_ones())).sum()
}

/// The index of each word that holds some of `columns`, and their bits in it.
fn masks(columns: &Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    (columns.start / WORD_CELLS..columns.end.div_ceil(WORD_CELLS)).map(|index| {
        let unused_low = columns.start.saturating_sub(index * WORD_CELLS);
        let unused_high = ((index + 1) * WORD_CELLS).saturating_sub(columns.end);
        (index, (u64::MAX << unused_low) & (u64::MAX >> unused_high))
    })
}
