//! The rule of a board, and the ways that people write it.

use std::fmt;
use std::str::FromStr;

use super::many_states::{self, Family};
use crate::{Cell, Error};

/// A cell has from 0 to 8 live neighbours, which makes nine counts.
const COUNTS: u32 = 9;
/// The mask with a bit for every count.
const EVERY_COUNT: u16 = (1 << COUNTS) - 1;
/// What follows the number of states, in the name of a rule of which no more is known.
const UNKNOWN_SUFFIX: &str = "-states";

pub(crate) const ONLY_LIFE_LIKE: &str = "this engine or kernel can run only Life-like rules";

/// How the cells of a [`Board`](crate::Board) change.
///
/// A *Life-like* rule is the counts of live neighbours at which a cell is born, and those at which
/// it survives. Conway's Life, the default, is `B3/S23`: birth with 3, and survival with 2 or 3. A rule always
/// prints in that form. It also parses from `b3s23`, `S23/B3`, `23/3` (survival first) and `Life`.
/// Such a rule never changes an immortal.
///
/// Any other has up to 256 [states](Self::states), and no immortals. It parses from its name:
///
/// | Name | Rule |
/// |---|---|
/// | `WireWorld` | 1 becomes 2, and 2 becomes 3. Beside one or two 1s, 3 becomes 1. |
/// | `345/2/4`, `B2/S345/C4` | Generations: survival, birth and states. A cell that dies goes through the states from 2 on, and only 1s are counted. |
/// | `4-states` | One that only an [outside program](Self::unknown) can run |
/// | Any other | One that was [registered](Self::register) |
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
    /// In both masks, bit n stands for n live neighbours.
    birth: u16,
    survival: u16,
    /// The masks matter only to a Life-like rule and to Generations.
    pub(super) family: Family,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const CONWAY: Self = Self::from_masks(1 << 3, (1 << 2) | (1 << 3));

    /// The rule in which bit n of each mask stands for n live neighbours, from 0 to 8.
    pub const fn from_masks(birth: u16, survival: u16) -> Self {
        let family = Family::LifeLike;
        Self { birth: birth & EVERY_COUNT, survival: survival & EVERY_COUNT, family }
    }

    pub(super) const fn of(family: Family) -> Self {
        Self { birth: 0, survival: 0, family }
    }

    /// Whether its cells are dead, alive or immortal. Only then do a [`Cell`], [`Self::masks`] and
    /// [`Self::next`] describe it, and the last two panic otherwise.
    #[inline]
    pub const fn is_life_like(self) -> bool {
        matches!(self.family, Family::LifeLike)
    }

    /// The Life-like rule by which Generations turns a 0 or a 1 into a 1.
    pub(super) fn of_state_one(self) -> Self {
        Self { family: Family::LifeLike, ..self }
    }

    /// The birth and survival masks, as [`Rule::from_masks`] takes them.
    pub const fn masks(self) -> (u16, u16) {
        assert!(self.is_life_like(), "{}", ONLY_LIFE_LIKE);
        (self.birth, self.survival)
    }

    /// The next state of `cell`, when `live` of its neighbours are alive or immortal.
    #[inline]
    pub fn next(self, cell: Cell, live: usize) -> Cell {
        let (birth, survival) = self.masks();
        let counts = if cell.is_live() { survival } else { birth };
        // An impossible count reads the bit past the mask, which is never set.
        let lives = (counts >> live.min(COUNTS as usize)) & 1 == 1;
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
        let (birth, survival) = (digits_of(self.birth), digits_of(self.survival));
        match self.family {
            Family::LifeLike => write!(f, "B{birth}/S{survival}"),
            Family::Generations(states) => write!(f, "{survival}/{birth}/{states}"),
            Family::WireWorld => f.write_str(many_states::WIREWORLD),
            Family::Unknown(states) => write!(f, "{states}{UNKNOWN_SUFFIX}"),
            Family::Registered(index) => f.write_str(many_states::registered(index).0.name()),
        }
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
        let name = text.trim().to_ascii_lowercase();
        parse(&name).or_else(|| parse_many_states(&name)).ok_or_else(|| {
            let names: Vec<String> = many_states::named().map(|rule| rule.to_string()).collect();
            Error::Invalid(format!(
                "{text:?} is not a rule: write B3/S23, b3s23, S23/B3, 23/3 (survival first) or \
                 Life, with counts from 0 to 8; a Generations rule of up to 256 states, such as \
                 345/2/4; or {}",
                names.join(" or ")
            ))
        })
    }
}

/// As [`parse`], for any other rule.
fn parse_many_states(text: &str) -> Option<Rule> {
    if let Some(rule) = many_states::named().find(|it| it.to_string().eq_ignore_ascii_case(text)) {
        return Some(rule);
    }
    if let Some(states) = text.strip_suffix(UNKNOWN_SUFFIX) {
        return Rule::unknown(states.parse().ok()?).ok();
    }
    let (counts, states) = text.rsplit_once('/')?;
    let states = states.strip_prefix('c').unwrap_or(states).parse().ok()?;
    // `B3/23` is a slip, and no rule of 23 states.
    let life_like = parse(counts).filter(|_| counts.contains('/'))?;
    match many_states::checked(states).ok()? {
        2 => Some(life_like),
        states => Some(Rule { family: Family::Generations(states), ..life_like }),
    }
}

/// The Life-like rule that `text` spells, in lower case and without white space around it.
fn parse(text: &str) -> Option<Rule> {
    match text {
        "life" => return Some(Rule::CONWAY),
        // These would read as the rule in which nothing lives, but are more likely a slip.
        "b" | "s" | "/" => return None,
        _ => {}
    }
    if let Some(rest) = text.strip_prefix('b') {
        let (birth, survival) = split_at_letter(rest, 's');
        return from_digits(birth, survival);
    }
    let (survival, birth) = match text.strip_prefix('s') {
        Some(rest) => split_at_letter(rest, 'b'),
        None => text.split_once('/')?,
    };
    from_digits(birth, survival)
}

/// Splits `3/s23`, `3s23` or `3` at a rule's second letter, which may be missing.
fn split_at_letter(text: &str, letter: char) -> (&str, &str) {
    let (first, second) = text.split_once(letter).unwrap_or((text, ""));
    (first.strip_suffix('/').unwrap_or(first), second)
}

fn from_digits(birth: &str, survival: &str) -> Option<Rule> {
    Some(Rule::from_masks(mask_of(birth)?, mask_of(survival)?))
}

/// The mask of some counts, such as `23`, or `None` if one is no digit from 0 to 8.
fn mask_of(digits: &str) -> Option<u16> {
    let mut mask = 0;
    for digit in digits.chars() {
        let count = digit.to_digit(COUNTS)?;
        mask |= 1 << count;
    }
    Some(mask)
}

/// The counts in a mask, in rising order: the inverse of [`mask_of`].
fn digits_of(mask: u16) -> String {
    let mut digits = String::new();
    for count in 0..COUNTS {
        if (mask >> count) & 1 == 1 {
            digits += &count.to_string();
        }
    }
    digits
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
        let life_like = [("3/23", "B23/S3"), ("B3/S", "B3/S"), ("B234", "B234/S"), ("/2", "B2/S")];
        let generations = [("/2/3", "/2/3"), ("B2/S543/C256", "345/2/256"), ("23/3/2", "B3/S23")];
        let named = [("wireworld", "WireWorld"), ("4-states", "4-states")];
        for (text, written) in life_like.into_iter().chain(generations).chain(named) {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn malformed_rules_show_the_accepted_forms() {
        for text in ["", "B", "B9/S23", "B3/23", "/2/257", "23", "B2a/S12", "B3/S23H", "B3/B3"] {
            assert!(text.parse::<Rule>().unwrap_err().to_string().contains("B3/S23, b3s23"));
        }
    }
}
