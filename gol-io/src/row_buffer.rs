//! Between packed rows, of a bit to a cell, and rows of a byte to a cell: the numbers 0, 1 and 2.
//!
//! Every cell of a streamed file passes through here. So both ways take eight cells at a time, as
//! the bytes of one `u64`, and move their bits with one multiplication and no branch.

use std::ops::Range;

use gol_core::Row;

/// The cells in one word of a packed row.
pub(crate) const WORD_CELLS: usize = 64;

/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Room for one packed row, which is used again for each row of a file.
#[derive(Default)]
pub(crate) struct RowBuffer {
    live: Vec<u64>,
    immortal: Vec<u64>,
}

impl RowBuffer {
    /// Packs a row of the numbers 0, 1 and 2.
    pub(crate) fn pack(&mut self, cells: &[u8]) -> Row<'_> {
        self.live.clear();
        self.immortal.clear();
        for cells in cells.chunks(WORD_CELLS) {
            // A fixed length lets the compiler unroll the loop below.
            let mut padded = [0; WORD_CELLS];
            padded[..cells.len()].copy_from_slice(cells);
            let (eights, _) = padded.as_chunks::<8>();

            let mut alive = 0;
            let mut immortal = 0;
            for (index, &eight) in eights.iter().enumerate() {
                // Bit 0 of a byte is set in the number 1, and bit 1 in the number 2.
                let bytes = u64::from_le_bytes(eight);
                alive |= gather(bytes) << (8 * index);
                immortal |= gather(bytes >> 1) << (8 * index);
            }
            self.live.push(alive | immortal);
            self.immortal.push(immortal);
        }
        let any_immortal = self.immortal.iter().any(|&word| word != 0);
        Row { live: &self.live, immortal: any_immortal.then_some(&self.immortal) }
    }
}

/// Replaces `cells` with the first `width` of `row`, as the numbers 0, 1 and 2.
pub(crate) fn unpack(row: Row<'_>, width: usize, cells: &mut Vec<u8>) {
    cells.resize(row.live.len() * WORD_CELLS, 0);
    let (cells_by_word, _) = cells.as_chunks_mut::<WORD_CELLS>();
    for (index, (out, live)) in cells_by_word.iter_mut().zip(row.live).enumerate() {
        let immortal = row.immortal.map_or(0, |words| words[index]);
        let bytes = live.to_le_bytes().into_iter().zip(immortal.to_le_bytes());
        let (eights, _) = out.as_chunks_mut::<8>();
        for (eight, (live, immortal)) in eights.iter_mut().zip(bytes) {
            // An immortal is set in both planes, and so adds up to 2.
            *eight = (spread(live) + spread(immortal)).to_le_bytes();
        }
    }
    cells.truncate(width);
}

/// Makes bit `i` of the result from the lowest bit of byte `i`.
///
/// A product is a sum of shifted copies, one for each set bit of the multiplier. These are chosen
/// so that byte `i`'s bit lands on bit `i` of the top byte. No two bits land on one place, so
/// nothing carries.
#[inline]
fn gather(bytes: u64) -> u64 {
    const TO_TOP_BYTE: u64 = 0x0102_0408_1020_4080;

    (bytes & LOW_BITS).wrapping_mul(TO_TOP_BYTE) >> 56
}

/// Makes byte `i` of the result 0 or 1, from bit `i` of `bits`. It undoes [`gather`].
#[inline]
fn spread(bits: u8) -> u64 {
    /// Bit `i` of byte `i`.
    const DIAGONAL: u64 = 0x8040_2010_0804_0201;

    let eight_copies = u64::from(bits) * LOW_BITS;
    let one_bit_each = eight_copies & DIAGONAL;
    // Adding 0x7F sets the top bit of a byte unless the byte is zero, and never carries out of it.
    let in_top_bits = one_bit_each + 0x7F * LOW_BITS;
    (in_top_bits >> 7) & LOW_BITS
}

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
