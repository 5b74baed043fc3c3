//! What a word stands for: a cell, or a whole number.
//!
//! Scripts often print whole numbers as decimals, such as `1.0` or `1.000000000000000000e+00`, so
//! those count too.

use crate::error::quoted;
use crate::{ReadOptions, Suggestion};

/// Below this, an `f64` holds every whole number exactly.
const MAX_EXACT_DECIMAL: f64 = 1e15;

/// The words on a line, without their quotes.
pub(crate) fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b" \t,;\"".contains(byte)).filter(|field| !field.is_empty())
}

/// The state from 0 to `last` that a word stands for. `01` is none: it may be two cells.
pub(crate) fn state(word: &[u8], last: u8) -> Option<u8> {
    let (digits, tail) = word.split_at(word.iter().take_while(|it| it.is_ascii_digit()).count());
    let state = match digits {
        [digit] => digit - b'0',
        [b'0', ..] => return None,
        _ => str::from_utf8(digits).ok()?.parse().ok()?,
    };
    (state <= last && adds_nothing(tail)).then_some(state)
}

/// The cell of Life that a word stands for.
pub(crate) fn cell(word: &[u8]) -> Option<u8> {
    state(word, 2)
}

/// Whether `line` has at least half the cells of a row of `width`, as words of their own.
pub(crate) fn has_cells_of_row(line: &[u8], width: usize, last_state: u8) -> bool {
    let cells = fields(line).filter(|field| state(field, last_state).is_some()).count();
    cells > 0 && 2 * cells >= width
}

/// Whether `tail`, after a digit, is only a point with zeros, an exponent of zero, or both.
fn adds_nothing(tail: &[u8]) -> bool {
    let fraction = tail.strip_suffix(b"e+00").or(tail.strip_suffix(b"E+00")).unwrap_or(tail);
    match fraction {
        [] => true,
        [b'.', zeros @ ..] => zeros.iter().all(|&digit| digit == b'0'),
        _ => false,
    }
}

/// The numbers that a cell may be, for a message.
pub(crate) fn what_a_cell_is(options: &ReadOptions) -> String {
    match options.rule_of_many_states() {
        Some(rule) if rule.states() > 10 => {
            format!("from 0 to {} under the rule {rule}, with a separator", options.last_state())
        }
        Some(rule) => format!("from 0 to {} under the rule {rule}", options.last_state()),
        None => "0, 1 or 2".into(),
    }
}

/// What to say of a word that is no cell, in column `x` of row `y`, both counted from 0.
pub(super) fn not_a_cell(word: &[u8], x: usize, y: usize, options: &ReadOptions) -> String {
    let mut cells = what_a_cell_is(options);
    if options.rule_of_many_states().is_none() && state(word, u8::MAX).is_some() {
        cells += &format!(" (for more states, use {})", options.spell(Suggestion::AnyRule));
    }
    format!("row {}, column {} is {}, but a cell is {cells}", y + 1, x + 1, quoted(word))
}

/// The whole number that a word stands for. The type holds every `u64`, and negative numbers too.
pub(crate) fn integer(word: &[u8]) -> Option<i128> {
    let text = str::from_utf8(word).ok()?;
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    if !text.contains('.') || may_be_thousands(text) {
        return None;
    }
    let number: f64 = text.parse().ok()?;
    let is_whole = number.fract() == 0.0 && number.abs() < MAX_EXACT_DECIMAL;
    is_whole.then_some(number as i128)
}

/// Whether the point in `text` may part thousands: `1.000` is one in some countries, and a
/// thousand in others.
fn may_be_thousands(text: &str) -> bool {
    match text.split_once('.') {
        Some((before, after)) => !before.is_empty() && !before.starts_with('0') && after.len() == 3,
        None => false,
    }
}
