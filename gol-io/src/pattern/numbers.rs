//! The numbers on a line of a pattern file.

use super::geometry::{MAX_COORDINATE, Position};
use crate::Error;
use crate::error::quoted;

/// Reads `N` whole numbers, parted by blanks or commas. `form` shows the user what is expected.
pub(super) fn parse_numbers<const N: usize>(
    line: u64,
    text: &[u8],
    form: &str,
) -> Result<[i64; N], Error> {
    if let Some(numbers) = exactly_n_numbers(text) {
        return Ok(numbers);
    }
    let cause = format!(
        "expected `{form}`, in whole numbers up to the limit of 2^60, but found {}",
        quoted(text)
    );
    Err(Error::at(line, cause))
}

fn exactly_n_numbers<const N: usize>(text: &[u8]) -> Option<[i64; N]> {
    let mut words = text
        .split(|&byte| byte.is_ascii_whitespace() || byte == b',')
        .filter(|word| !word.is_empty());
    let mut numbers = [0; N];
    for number in &mut numbers {
        let word = str::from_utf8(words.next()?).ok()?;
        *number = word.parse().ok()?;
        if !(-MAX_COORDINATE..=MAX_COORDINATE).contains(number) {
            return None;
        }
    }
    if words.next().is_some() { None } else { Some(numbers) }
}

/// Reads `x` and then `y`, as [`parse_numbers`] does.
pub(super) fn parse_position(line: u64, text: &[u8], form: &str) -> Result<Position, Error> {
    let [x, y] = parse_numbers(line, text, form)?;
    Ok(Position { x, y })
}

/// Reads the generation that a file says it shows.
pub(super) fn parse_generation(line: u64, text: &[u8]) -> Result<u64, Error> {
    if let Ok(digits) = str::from_utf8(text)
        && let Ok(generation) = digits.trim().parse()
    {
        return Ok(generation);
    }
    let cause =
        format!("the generation {} is no whole number up to the limit of 2^64 - 1", quoted(text));
    Err(Error::at(line, cause))
}
