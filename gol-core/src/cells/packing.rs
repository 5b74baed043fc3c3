//! Between packed rows and rows of a byte to a cell, which hold the numbers of their states.
//!
//! Every cell of a streamed file or a byte band passes through here. So both ways take eight cells
//! at a time, as the bytes of one `u64`, and move their bits with one multiplication and no branch.

use super::rows::upper_planes_for;
use crate::Row;

/// The cells in one word of a packed row.
const WORD_CELLS: usize = 64;

/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Room for one packed [`Row`], which is used again for each row of a board.
#[derive(Debug, Default)]
pub struct RowBuffer {
    live: Vec<u64>,
    upper: Vec<u64>,
}

impl RowBuffer {
    /// Packs a row of the numbers of states.
    pub fn pack(&mut self, states: &[u8]) -> Row<'_> {
        let words = states.len().div_ceil(WORD_CELLS);
        let planes = upper_planes_for(states.iter().fold(0, |most, &state| most.max(state)));
        self.live.resize(words, 0);
        self.upper.resize(planes * words, 0);
        for (index, states) in states.chunks(WORD_CELLS).enumerate() {
            // A fixed length lets the compiler unroll the loops.
            let mut padded = [0; WORD_CELLS];
            padded[..states.len()].copy_from_slice(states);
            self.live[index] = word_of(&padded.map(|state| u8::from(state > 0)), 0);
            let above_one = padded.map(|state| state.saturating_sub(1));
            for digit in 0..planes {
                self.upper[digit * words + index] = word_of(&above_one, digit);
            }
        }
        Row { live: &self.live, immortal: (planes > 0).then_some(&self.upper) }
    }
}

impl Row<'_> {
    /// Replaces `states` with the numbers of the first `width` cells.
    pub fn unpack(&self, width: usize, states: &mut Vec<u8>) {
        states.clear();
        states.resize(self.live.len() * WORD_CELLS, 0);
        add_plane(states, self.live, 0);
        for (digit, plane) in self.upper_planes().enumerate() {
            add_plane(states, plane, digit);
        }
        states.truncate(width);
    }
}

/// One binary `digit` of each of `bytes`, as the bits of a word.
#[inline]
fn word_of(bytes: &[u8; WORD_CELLS], digit: usize) -> u64 {
    let (eights, _) = bytes.as_chunks::<8>();
    let mut word = 0;
    for (index, &eight) in eights.iter().enumerate() {
        word |= gather(u64::from_le_bytes(eight) >> digit) << (8 * index);
    }
    word
}

/// Adds each bit of `plane` to its cell's byte, as the binary `digit`.
fn add_plane(states: &mut [u8], plane: &[u64], digit: usize) {
    let (by_word, _) = states.as_chunks_mut::<WORD_CELLS>();
    for (states, word) in by_word.iter_mut().zip(plane) {
        let (eights, _) = states.as_chunks_mut::<8>();
        for (eight, bits) in eights.iter_mut().zip(word.to_le_bytes()) {
            *eight = u64::from_le_bytes(*eight).wrapping_add(spread(bits) << digit).to_le_bytes();
        }
    }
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
