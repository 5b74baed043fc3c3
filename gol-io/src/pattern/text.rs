//! A pattern file's text, as numbered lines, and the numbers on them.

use super::geometry::{MAX_COORDINATE, Position};
use crate::Error;
use crate::error::quoted;

/// Some text. It stays bytes, because comments come in any encoding.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub bytes: &'a [u8],
    /// The number of its first line in the file.
    pub first_line: u64,
}

impl<'a> Text<'a> {
    /// Each line up to the last that is not blank. LF, CRLF or CR ends a line.
    pub(crate) fn lines(self) -> TextLines<'a> {
        TextLines { rest: self.bytes, number: self.first_line, spare: self.blanks_at_end() }
    }

    /// Each line, with the blank ones at the end.
    pub(crate) fn all_lines(self) -> TextLines<'a> {
        TextLines { rest: self.bytes, number: self.first_line, spare: 0 }
    }

    fn blanks_at_end(self) -> usize {
        self.bytes.len() - self.bytes.trim_ascii_end().len()
    }

    /// The text from the start of the line with this number.
    pub(crate) fn starting_at(self, number: u64) -> Self {
        let mut lines = self.all_lines();
        while lines.number < number && lines.next().is_some() {}
        lines.rest()
    }

    /// The text above the line with this number.
    pub(crate) fn ending_before(self, number: u64) -> Self {
        let len = self.bytes.len() - self.starting_at(number).bytes.len();
        Self { bytes: &self.bytes[..len], ..self }
    }
}

/// One line.
#[derive(Clone, Copy)]
pub(crate) struct TextLine<'a> {
    pub number: u64,
    /// Without the blanks around it.
    pub bytes: &'a [u8],
    pub untrimmed: &'a [u8],
}

impl TextLine<'_> {
    /// The number of blanks that start the line.
    pub(crate) fn indent(self) -> usize {
        self.untrimmed.len() - self.untrimmed.trim_ascii_start().len()
    }
}

/// The iterator of [`Text::lines`].
pub(crate) struct TextLines<'a> {
    rest: &'a [u8],
    /// The number of the line that `rest` starts with.
    number: u64,
    /// No line starts in this many bytes at the end.
    spare: usize,
}

impl<'a> TextLines<'a> {
    /// The text of the lines that are still to come.
    pub(crate) fn rest(&self) -> Text<'a> {
        Text { bytes: self.rest, first_line: self.number }
    }
}

impl<'a> Iterator for TextLines<'a> {
    type Item = TextLine<'a>;

    fn next(&mut self) -> Option<TextLine<'a>> {
        if self.rest.len() <= self.spare {
            return None;
        }
        let len = memchr::memchr2(b'\r', b'\n', self.rest).unwrap_or(self.rest.len());
        let (bytes, from_line_end) = self.rest.split_at(len);
        let line = TextLine { number: self.number, bytes: bytes.trim_ascii(), untrimmed: bytes };

        self.number += 1;
        self.rest = match from_line_end {
            [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
            [] => &[],
        };
        Some(line)
    }
}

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
