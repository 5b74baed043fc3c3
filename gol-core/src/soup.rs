//! Seeded random boards. A seed gives the same soup on every platform and in every release.

use std::fmt;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::digest::{GOLDEN, mix};
use crate::glibc::GlibcRand;
use crate::{Board, Error, Row, Size};

/// A recipe for a random board.
///
/// ```
/// use gol_core::{Size, Soup};
///
/// let board = Soup::new(7).with_density(0.3)?.with_immortals(0.01)?.board(Size::new(100, 80)?)?;
/// assert!(board.has_immortals());
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    source: Source,
    seed: u64,
    density: f64,
    immortal: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    /// Each word is a hash of its place, so any row can be made without the rest.
    Hashed,
    /// A cell is alive when this bit of its draw from `rand()` is set.
    GlibcBit(u32),
}

impl Soup {
    /// The default soup: half of the cells alive, and none immortal.
    pub fn new(seed: u64) -> Self {
        Self { source: Source::Hashed, seed, density: 0.5, immortal: 0.0 }
    }

    /// The NCSA exercise's soup: alive when glibc's `rand()` is at least 2³⁰. It uses seed 1.
    pub fn glibc(seed: u32) -> Self {
        Self { source: Source::GlibcBit(30), ..Self::new(seed.into()) }
    }

    /// The soup of the assignment's `original.dat`: alive when glibc's `rand()` is odd. It uses seed 1.
    pub fn glibc_parity(seed: u32) -> Self {
        Self { source: Source::GlibcBit(0), ..Self::new(seed.into()) }
    }

    /// Sets the share of cells that is alive, from 0 to 1. The glibc soups ignore it.
    pub fn with_density(self, share: f64) -> Result<Self, Error> {
        Ok(Self { density: checked_share(share)?, ..self })
    }

    /// Sets the share of all cells that is then made immortal, from 0 to 1.
    pub fn with_immortals(self, share: f64) -> Result<Self, Error> {
        Ok(Self { immortal: checked_share(share)?, ..self })
    }

    /// The soup on a board of `size`.
    pub fn board(&self, size: Size) -> Result<Board, Error> {
        self.rows(size.width(), 0..size.height())
    }

    /// Only `rows` of the soup on a board of `width`, as a board of their own.
    ///
    /// The default soup makes them without the rest. The glibc soups must draw for earlier rows too.
    pub fn rows(&self, width: usize, rows: Range<usize>) -> Result<Board, Error> {
        let size = Size::new(width, rows.len())?;
        let mut board = Board::new(size)?;
        let mut live = vec![0; size.words_per_row()];
        let mut immortal = live.clone();
        let mut rand = GlibcRand::new(self.seed as u32);
        if self.source != Source::Hashed {
            (0..rows.start as u64 * width as u64).for_each(|_| _ = rand.draw());
        }
        for y in rows.clone() {
            let key = |plane: u64| mix(mix(self.seed).wrapping_add(2 * y as u64 + plane) ^ GOLDEN);
            match self.source {
                Source::Hashed => scatter(&mut live, self.density, key(0)),
                Source::GlibcBit(bit) => {
                    for (index, word) in live.iter_mut().enumerate() {
                        let cells = 0..(width - 64 * index).min(64);
                        *word = cells.map(|x| u64::from(rand.draw() >> bit & 1) << x).sum();
                    }
                }
            }
            let immortal = (self.immortal > 0.0).then(|| {
                scatter(&mut immortal, self.immortal, key(1));
                &immortal[..]
            });
            board.set_row(y - rows.start, Row { live: &live, immortal })?;
        }
        Ok(board)
    }
}

impl fmt::Display for Soup {
    /// The whole recipe, as in `50% soup with 1% immortal, seed 7`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |share: f64| (share * 1e12).round() / 1e10;
        match self.source {
            Source::Hashed => write!(f, "{}% soup", percent(self.density))?,
            Source::GlibcBit(0) => f.write_str("glibc-parity soup")?,
            Source::GlibcBit(_) => f.write_str("glibc soup")?,
        }
        if self.immortal > 0.0 {
            write!(f, " with {}% immortal", percent(self.immortal))?;
        }
        write!(f, ", seed {}", self.seed)
    }
}

fn checked_share(share: f64) -> Result<f64, Error> {
    if (0.0..=1.0).contains(&share) {
        return Ok(share);
    }
    Err(Error::Invalid(format!("a share of cells is from 0 to 1, not {share}")))
}

/// Sets each bit with probability `share`.
///
/// Every cell draws a binary fraction, a digit at a time, and is set if that is below `share`. The
/// first digit that differs decides, so about ten rounds settle 512 cells, and one does for a half.
fn scatter(row: &mut [u64], share: f64, key: u64) {
    if share >= 1.0 {
        return row.fill(u64::MAX);
    }
    let threshold = (share * 2f64.powi(64)) as u64;
    dispatch!(Level::new(), _ => {
        for (index, words) in row.chunks_mut(8).enumerate() {
            let (mut below, mut undecided) = ([0; 8], [u64::MAX; 8]);
            let mut counter = key.wrapping_add((index as u64 * 512).wrapping_mul(GOLDEN));
            let mut digits = threshold;
            while digits != 0 && undecided.iter().fold(0, |any, word| any | word) != 0 {
                let digit = (digits >> 63).wrapping_neg();
                for i in 0..8 {
                    let drawn = mix(counter.wrapping_add(GOLDEN.wrapping_mul(i as u64)));
                    below[i] |= undecided[i] & digit & !drawn;
                    undecided[i] &= !(digit ^ drawn);
                }
                counter = counter.wrapping_add(GOLDEN.wrapping_mul(8));
                digits <<= 1;
            }
            words.iter_mut().zip(below).for_each(|(word, below)| *word = below);
        }
    });
}
