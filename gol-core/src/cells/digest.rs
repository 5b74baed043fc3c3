//! A fingerprint of a board's size and cells.
//!
//! Each word of cells is hashed with its place, and the hashes are added up. A sum can be taken in
//! any order, so workers can digest their own rows apart.
//!
//! Snapshots and saved runs store digests, so the arithmetic here must never change.

use std::fmt;

use crate::{Board, Size};

/// The odd number nearest 2⁶⁴ over the golden ratio. Its multiples spread evenly.
pub(crate) const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// Scrambles a word, one to one, with the constants of SplitMix64.
#[inline(always)]
pub(crate) fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

/// A 64-bit fingerprint of a board's size and cells, the same on every platform.
///
/// Two runs that end with the same digest almost surely ended with the same board. It catches
/// accidents, not forgeries. It prints as 16 hexadecimal digits. A board that is held in parts need
/// not be joined to be digested:
///
/// ```
/// use gol_core::{Board, Digest};
///
/// let whole: Board = "010 001 111".parse()?;
/// let top: Board = "010 001".parse()?;
/// let bottom: Board = "111".parse()?;
///
/// let parts = [top.digest_part(0), bottom.digest_part(2)];
/// assert_eq!(Digest::from_parts(whole.size(), parts), whole.digest());
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(pub u64);

impl Digest {
    /// The digest of a board of `size`, from the [`Board::digest_part`] of each of its parts.
    pub fn from_parts(size: Size, parts: impl IntoIterator<Item = u64>) -> Self {
        let mut sum = mix(((size.width() as u64) << 32) | size.height() as u64);
        for part in parts {
            sum = sum.wrapping_add(part);
        }
        Self(mix(sum))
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
        let mut sum: u64 = 0;
        for y in 0..self.height() {
            let row = self.row(y);
            // Even keys are for the live plane, and odd ones for the upper planes.
            let row_key = 2 * (first_row + y) as u64;
            sum = sum.wrapping_add(hash(row.live, row_key));
            if let Some(immortal) = row.immortal {
                sum = sum.wrapping_add(hash(immortal, row_key + 1));
            }
        }
        sum
    }
}

/// The sum of the hashes of one plane's row. A word of zeros adds nothing, so a missing plane
/// hashes like an empty one.
fn hash(words: &[u64], row_key: u64) -> u64 {
    let mut key = mix(row_key.wrapping_add(GOLDEN));
    let mut sum: u64 = 0;
    for &word in words {
        key = key.wrapping_add(GOLDEN);
        let hashed = if word == 0 { 0 } else { mix(word ^ key) };
        sum = sum.wrapping_add(hashed);
    }
    sum
}
