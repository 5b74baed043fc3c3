//! Seeded random boards. A seed gives the same soup on every platform and in every release.

use std::fmt;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::cells::digest::{GOLDEN, mix};
use crate::cells::glibc::GlibcRand;
use crate::{Board, Error, Row, RowBuffer, Rule, Size};

/// The top bit of a draw from `rand()`, which is below 2³¹.
const TOP_BIT: u32 = 30;
/// The bit that says whether a draw is odd.
const PARITY_BIT: u32 = 0;

/// A recipe for a random board.
///
/// A soup holds no cells: only a seed, and the shares of cells that are alive and immortal. It
/// makes the same board on every platform and in every release, so a result can be quoted by its
/// recipe.
///
/// ```
/// use gol_core::{Size, Soup};
///
/// let soup = Soup::new(7).with_density(0.3)?.with_immortals(0.01)?;
/// assert_eq!(soup.to_string(), "30% soup with 1% immortal, seed 7");
///
/// let size = Size::new(100, 80)?;
/// let board = soup.board(size)?;
/// assert!(board.has_immortals());
/// assert_eq!(board, soup.board(size)?);
/// # Ok::<(), gol_core::Error>(())
/// ```
///
/// # Errors
/// A share outside 0 to 1 is an [`Error::Invalid`], and a board that does not fit is an
/// [`Error::OutOfMemory`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    source: Randomness,
    seed: u64,
    density: f64,
    immortal: f64,
    rule: Rule,
}

/// Where the live cells come from. The immortals are always hashed.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Randomness {
    /// Each word is a hash of its place, so any row can be made without the rest.
    Hashed,
    /// A cell is alive when this bit of its draw from `rand()` is set.
    GlibcBit(u32),
}

impl Soup {
    /// The default soup: half of the cells alive, and none immortal.
    pub fn new(seed: u64) -> Self {
        Self { source: Randomness::Hashed, seed, density: 0.5, immortal: 0.0, rule: Rule::CONWAY }
    }

    /// The NCSA exercise's soup: alive when glibc's `rand()` is at least 2³⁰. It uses seed 1.
    pub fn glibc(seed: u32) -> Self {
        Self { source: Randomness::GlibcBit(TOP_BIT), ..Self::new(seed.into()) }
    }

    /// The soup of the assignment's `original.dat`: alive when glibc's `rand()` is odd. It uses
    /// seed 1.
    pub fn glibc_parity(seed: u32) -> Self {
        Self { source: Randomness::GlibcBit(PARITY_BIT), ..Self::new(seed.into()) }
    }

    /// Sets the share of cells that is alive, from 0 to 1. The glibc soups ignore it.
    pub fn with_density(self, share: f64) -> Result<Self, Error> {
        Ok(Self { density: checked_share(share)?, ..self })
    }

    /// Sets the share of all cells that is then made immortal, from 0 to 1.
    pub fn with_immortals(self, share: f64) -> Result<Self, Error> {
        Ok(Self { immortal: checked_share(share)?, ..self })
    }

    /// Makes boards under `rule`. If it has many states, each live cell takes any of them but 0,
    /// and a share of immortals is an [`Error::Invalid`] when a board is made.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The rule of its boards.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The soup on a board of `size`.
    pub fn board(&self, size: Size) -> Result<Board, Error> {
        self.rows(size.width(), 0..size.height())
    }

    /// Only `rows` of the soup on a board of `width`, as a board of their own.
    ///
    /// The default soup makes them without the rest. The glibc soups must draw for earlier rows
    /// too. An empty range is an [`Error::Invalid`].
    pub fn rows(&self, width: usize, rows: Range<usize>) -> Result<Board, Error> {
        let size = Size::new(width, rows.len())?;
        let rule = self.rule;
        if self.immortal > 0.0 && !rule.is_life_like() {
            let cause = format!("only a Life-like rule has immortal cells, and {rule} is none");
            return Err(Error::Invalid(cause));
        }
        let mut board = Board::new(size)?.with_rule(rule);
        board.fit_to_rule()?;
        let (mut states, mut packed) = (Vec::new(), RowBuffer::default());
        let mut live = vec![0; size.words_per_row()];
        let mut immortal = live.clone();
        let mut rand = GlibcRand::new(self.seed as u32);
        if let Randomness::GlibcBit(_) = self.source {
            let earlier_cells = rows.start as u64 * width as u64;
            for _ in 0..earlier_cells {
                rand.draw();
            }
        }
        for y in rows.clone() {
            // Even keys are for the live plane, and odd ones for the immortals.
            let row_key = 2 * y as u64;
            match self.source {
                Randomness::Hashed => scatter(&mut live, self.density, self.seeded(row_key)),
                Randomness::GlibcBit(bit) => draw_row(&mut live, width, &mut rand, bit),
            }
            let mut row = Row { live: &live, immortal: None };
            if self.immortal > 0.0 {
                scatter(&mut immortal, self.immortal, self.seeded(row_key + 1));
                row.immortal = Some(&immortal);
            } else if !rule.is_life_like() {
                row.unpack(width, &mut states);
                spread_over_states(&mut states, rule.states(), self.seeded(row_key + 1));
                row = packed.pack(&states);
            }
            board.set_row(y - rows.start, row)?;
        }
        Ok(board)
    }

    /// Scrambles `key` with the seed, so that nearby seeds and rows have nothing in common.
    fn seeded(&self, key: u64) -> u64 {
        mix(mix(self.seed).wrapping_add(key) ^ GOLDEN)
    }
}

impl fmt::Display for Soup {
    /// The whole recipe, as in `50% soup with 1% immortal, seed 7`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.source {
            Randomness::Hashed => write!(f, "{}% soup", percent(self.density))?,
            Randomness::GlibcBit(PARITY_BIT) => f.write_str("glibc-parity soup")?,
            Randomness::GlibcBit(_) => f.write_str("glibc soup")?,
        }
        if self.immortal > 0.0 {
            write!(f, " with {}% immortal", percent(self.immortal))?;
        }
        write!(f, ", seed {}", self.seed)
    }
}

/// Rounded to ten places, so that 0.07 prints as 7 and not as 7.000000000000001.
fn percent(share: f64) -> f64 {
    (share * 1e12).round() / 1e10
}

fn checked_share(share: f64) -> Result<f64, Error> {
    if (0.0..=1.0).contains(&share) {
        return Ok(share);
    }
    Err(Error::Invalid(format!("a share of cells is from 0 to 1, not {share}")))
}

/// Puts each 1 of `row` in any of so many `states` but 0.
fn spread_over_states(row: &mut [u8], states: usize, mut key: u64) {
    for cell in row {
        key = key.wrapping_add(GOLDEN);
        // The top half of a draw is a fraction of 1.
        *cell *= 1 + (((mix(key) >> 32) * (states as u64 - 1)) >> 32) as u8;
    }
}

/// Fills a packed row of `width` cells from the left, with one `bit` of a draw for each.
fn draw_row(row: &mut [u64], width: usize, rand: &mut GlibcRand, bit: u32) {
    for (index, word) in row.iter_mut().enumerate() {
        let cells_in_word = (width - 64 * index).min(64);
        let mut cells = 0;
        for x in 0..cells_in_word {
            let alive = (rand.draw() >> bit) & 1;
            cells |= u64::from(alive) << x;
        }
        *word = cells;
    }
}

/// The words that [`scatter`] settles together: as many as the widest vector holds.
const GROUP_WORDS: usize = 8;
/// The random words set aside for a group: enough for all 64 digits of a fraction.
const DRAWS_PER_GROUP: u64 = 64 * GROUP_WORDS as u64;

/// Sets each bit with probability `share`. The same `key` gives the same row.
///
/// Every cell draws a binary fraction, a digit at a time, and is set if that is below `share`. One
/// random word holds a digit for each of 64 cells. The first digit that differs decides:
///
/// | Digit of `share` | Digit drawn | The cell |
/// |---|---|---|
/// | 1 | 0 | is below |
/// | 0 | 1 | is above |
/// | the same | the same | stays undecided |
///
/// Each digit settles half of the undecided cells, so about ten settle a group of 512. Once `share`
/// has no ones left, no cell can fall below it, so a share of a half takes one digit.
fn scatter(row: &mut [u64], share: f64, key: u64) {
    if share >= 1.0 {
        row.fill(u64::MAX);
        return;
    }
    // The first 64 binary digits of `share`, from the top bit down.
    let threshold = (share * 2f64.powi(64)) as u64;
    dispatch!(Level::new(), _ => {
        for (index, group) in row.chunks_mut(GROUP_WORDS).enumerate() {
            let mut below = [0; GROUP_WORDS];
            let mut undecided = [u64::MAX; GROUP_WORDS];
            // Draw `n` of the row is `mix(key + n * GOLDEN)`.
            let first_draw = index as u64 * DRAWS_PER_GROUP;
            let mut counter = key.wrapping_add(first_draw.wrapping_mul(GOLDEN));
            let mut digits = threshold;
            // A fold has no early exit, so it becomes vector code where `any` would not.
            while digits != 0 && undecided.iter().fold(0, |any, word| any | word) != 0 {
                // The next digit of `share`, in all 64 bits.
                let digit = (digits >> 63).wrapping_neg();
                for i in 0..GROUP_WORDS {
                    let drawn = mix(counter.wrapping_add(GOLDEN.wrapping_mul(i as u64)));
                    below[i] |= undecided[i] & digit & !drawn;
                    undecided[i] &= !(digit ^ drawn);
                }
                counter = counter.wrapping_add(GOLDEN.wrapping_mul(GROUP_WORDS as u64));
                digits <<= 1;
            }
            // The last group of a row may be short.
            for (word, cells) in group.iter_mut().zip(below) {
                *word = cells;
            }
        }
    });
}
