//! Life-like rules, and the ways that people write them.

use std::fmt;
use std::str::FromStr;

use crate::{Cell, Error};

/// The counts of live neighbours at which a cell is born, and those at which it survives.
///
/// ```
/// use gol_core::{Cell, Rule};
///
/// let high_life: Rule = "B36/S23".parse()?;
/// assert_eq!(high_life.next(Cell::Dead, 6), Cell::Alive);
/// assert_eq!(high_life.next(Cell::Immortal, 0), Cell::Immortal);
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit n stands for n live neighbours.
    birth: u16,
    survival: u16,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const CONWAY: Self = Self::from_masks(1 << 3, 1 << 2 | 1 << 3);

    /// The rule in which bit n of each mask stands for n live neighbours, from 0 to 8.
    pub const fn from_masks(birth: u16, survival: u16) -> Self {
        Self { birth: birth & 0x1FF, survival: survival & 0x1FF }
    }

    /// The birth and survival masks, as [`Rule::from_masks`] takes them.
    pub const fn masks(self) -> (u16, u16) {
        (self.birth, self.survival)
    }

    /// The next state of `cell`, when `live` of its neighbours are alive or immortal.
    #[inline]
    pub fn next(self, cell: Cell, live: usize) -> Cell {
        let counts = if cell.is_live() { self.survival } else { self.birth };
        let lives = counts >> live.min(9) & 1 == 1;
        if cell == Cell::Immortal { cell } else { Cell::from(lives) }
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |mask: u16| -> String {
            (0..9).filter(|n| mask >> n & 1 == 1).map(|n| char::from(b'0' + n)).collect()
        };
        write!(f, "B{}/S{}", digits(self.birth), digits(self.survival))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(&text.trim().to_ascii_lowercase()).ok_or_else(|| {
            Error::Invalid(format!(
                "{text:?} is not a Life-like rule: write B3/S23, b3s23, S23/B3, \
                 23/3 (survival first) or Life, with counts from 0 to 8"
            ))
        })
    }
}

fn parse(text: &str) -> Option<Rule> {
    /// Splits `3/s23`, `3s23` or `3` at the second letter, which may be missing.
    fn halves(text: &str, letter: char) -> (&str, &str) {
        let (first, second) = text.split_once(letter).unwrap_or((text, ""));
        (first.strip_suffix('/').unwrap_or(first), second)
    }
    fn mask(digits: &str) -> Option<u16> {
        digits.chars().try_fold(0, |mask, digit| Some(mask | 1 << digit.to_digit(9)?))
    }

    let (birth, survival) = if text == "life" {
        return Some(Rule::CONWAY);
    } else if ["b", "s", "/"].contains(&text) {
        return None;
    } else if let Some(rest) = text.strip_prefix('b') {
        halves(rest, 's')
    } else {
        let (survival, birth) = match text.strip_prefix('s') {
            Some(rest) => halves(rest, 'b'),
            None => text.split_once('/')?,
        };
        (birth, survival)
    };
    Some(Rule::from_masks(mask(birth)?, mask(survival)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_conway() {
        for text in ["B3/S23", "b3s23", "23/3", "S23/B3", "s23b3", "Life", " B3/S32 "] {
            assert_eq!(text.parse(), Ok(Rule::CONWAY), "{text}");
        }
    }

    #[test]
    fn other_rules_are_written_in_one_form() {
        let spellings = [("3/23", "B23/S3"), ("B3/S", "B3/S"), ("B234", "B234/S"), ("/2", "B2/S")];
        for (text, written) in spellings {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn malformed_rules_show_the_accepted_forms() {
        for text in ["", "B", "B9/S23", "B3/23", "B3/S23/4", "23", "B2a/S12", "B3/S23H", "B3/B3"] {
            assert!(text.parse::<Rule>().unwrap_err().to_string().contains("B3/S23, b3s23"));
        }
    }
}
