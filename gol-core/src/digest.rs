//! A fingerprint of a board's size and cells.
//!
//! Snapshots and saved runs store digests, so the arithmetic here must never change.

use std::fmt;

use crate::{Board, Size};

/// The odd number nearest 2⁶⁴ over the golden ratio. Its multiples spread evenly.
pub(crate) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// Scrambles a word, one to one, with the constants of SplitMix64.
#[inline(always)]
pub(crate) fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

/// A 64-bit fingerprint of a board's size and cells, the same on every platform.
///
/// It catches accidents, not forgeries. It prints as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(pub u64);

impl Digest {
    /// The digest of a board of `size`, from the [`Board::digest_part`] of each of its parts.
    pub fn from_parts(size: Size, parts: impl IntoIterator<Item = u64>) -> Self {
        let shape = mix((size.width() as u64) << 32 | size.height() as u64);
        Self(mix(parts.into_iter().fold(shape, u64::wrapping_add)))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Board {
    /// The fingerprint of the size and the cells. The rule and the edges play no part.
    pub fn digest(&self) -> Digest {
        Digest::from_parts(self.size(), [self.digest_part(0)])
    }

    /// What these rows add to the digest of a taller board, in which they start at `first_row`.
    pub fn digest_part(&self, first_row: usize) -> u64 {
        let row_hash = |y: usize| {
            let (row, index) = (self.row(y), (first_row + y) as u64);
            let immortal = row.immortal.map_or(0, |words| hash(words, 2 * index + 1));
            hash(row.live, 2 * index).wrapping_add(immortal)
        };
        (0..self.height()).map(row_hash).fold(0, u64::wrapping_add)
    }
}

/// Each word is hashed with its place. A word of zeros adds nothing, so a missing plane hashes like
/// an empty one.
fn hash(words: &[u64], row_key: u64) -> u64 {
    let mut key = mix(row_key.wrapping_add(GOLDEN));
    words.iter().fold(0, |sum, &word| {
        key = key.wrapping_add(GOLDEN);
        sum.wrapping_add(if word == 0 { 0 } else { mix(word ^ key) })
    })
}
