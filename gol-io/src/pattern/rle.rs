//! Reading run-length encoding, the usual format of Life patterns.
//!
//! ```text
//! #CXRLE Pos=-1,-1 Gen=4          Golly's position and generation; other `#` lines are comments
//! x = 3, y = 3, rule = B3/S23     the header, which may be missing
//! bo$2bo$3o!                      the body
//! ```
//!
//! The body is tags, each perhaps after a count: `b` is a dead cell, `o` a live one, and `$` the
//! end of a row. Old files mark some live cells with `x` or `y`. Rules of more states use `.` for 0, `A`
//! to `X` for 1 to 24, `pA` to `pX` for 25 to 48, and so on to `yO`. Nothing after `!` is read.

use gol_core::Rule;

use super::geometry::{BoxSize, MAX_COORDINATE, Position};
use super::numbers::{parse_generation, parse_position};
use super::placement::place;
use super::rle_header::{is_header, parse_header};
use super::rule_line::{RuleLine, States};
use super::runs::{LiveRun, Pattern, Preamble, Visit};
use crate::answer::Answer;
use crate::error::quoted;
use crate::text::{MAX_HEADING_LINES, MAX_TITLES, Text, TextLine, is_comment};
use crate::{Error, Format, Loaded, ReadOptions};

/// The states that one letter can name: `A` to `X`.
pub(super) const LETTERS: u8 = 24;

/// For a text with a header. Rows or pairs may stand under such a line too, but have no `$` or `!`.
pub(crate) fn answer(text: Text<'_>, options: &ReadOptions) -> Answer {
    let Some((titles, header)) = find_header(text) else { return Answer::NotThisKind };
    let body = text.starting_at(header.number + 1);
    let is_one_line = titles.is_empty() && body.filled_lines().nth(1).is_none();
    if is_one_line || body.bytes.iter().any(|byte| b"$!".contains(byte)) {
        return Answer::of(read(text, options));
    }
    Answer::NotThisKind
}

/// For any other text. It must have something that a picture in `b` and `o` has not: a count before
/// a cell, or an end after one.
pub(crate) fn answer_without_header(text: Text<'_>, options: &ReadOptions) -> Answer {
    let is_telling = |two: &[u8]| {
        matches!(
            two,
            [b'2'..=b'9', b'b' | b'o' | b'A' | b'B'] | [b'b' | b'o' | b'A' | b'B', b'$' | b'!']
        )
    };
    let mut lines = text.lines_without_hash().take(MAX_HEADING_LINES);
    let is_empty_pattern = text.lines_without_hash().all(|line| line.bytes == b"!")
        && text.bytes.trim_ascii().ends_with(b"!");
    if is_empty_pattern || lines.any(|l| !is_comment(l.bytes) && l.bytes.windows(2).any(is_telling))
    {
        return Answer::of(read(text, options));
    }
    Answer::NotThisKind
}

/// The header, and the titles above it: a few lines that are neither comments nor cells.
fn find_header(text: Text<'_>) -> Option<(Vec<TextLine<'_>>, TextLine<'_>)> {
    let mut titles = Vec::new();
    for line in text.lines_without_hash().take(MAX_TITLES + 1) {
        if is_header(line.bytes) {
            return Some((titles, line));
        }
        if line.bytes.iter().all(|byte| b"0123456789bo$!".contains(byte)) {
            break;
        }
        titles.push(line);
    }
    None
}

pub(crate) fn read(text: Text<'_>, options: &ReadOptions) -> Result<Loaded, Error> {
    let (titles, header_line) = find_header(text).map_or((Vec::new(), 0), |(t, h)| (t, h.number));
    let rle = Rle::parse(text, header_line, options.rule)?;
    let mut loaded = place(&rle, rle.preamble, Format::Rle, options)?;
    loaded.note_titles(&titles);

    let is_read = |line: &[u8]| line.starts_with(b"#CXRLE") || line.starts_with(b"#r ");
    let mut has_ended = false;
    for line in text.filled_lines().filter(|line| !is_read(line.bytes)) {
        if has_ended || line.number < header_line || line.bytes.starts_with(b"#") {
            loaded.keep([line]);
        } else if let Some(end) = memchr::memchr(b'!', line.bytes) {
            has_ended = true;
            let bytes = line.bytes[end + 1..].trim_ascii();
            loaded.keep((!bytes.is_empty()).then_some(TextLine { bytes, ..line }));
        }
    }
    Ok(loaded)
}

struct Rle<'a> {
    preamble: Preamble,
    states: States,
    body: Text<'a>,
}

impl<'a> Rle<'a> {
    /// Reads the lines before the body, which starts after `header_line`.
    fn parse(text: Text<'a>, header_line: u64, asked: Option<Rule>) -> Result<Self, Error> {
        let mut preamble = Preamble::default();
        for line in text.filled_lines() {
            if let Some(fields) = line.bytes.strip_prefix(b"#CXRLE") {
                for field in fields.split(u8::is_ascii_whitespace) {
                    if let Some(pair) = field.strip_prefix(b"Pos=") {
                        preamble.position = Some(parse_position(line.number, pair, "Pos=x,y")?);
                    } else if let Some(count) = field.strip_prefix(b"Gen=") {
                        preamble.generation = parse_generation(line.number, count)?;
                    }
                }
            } else if let Some(rule) = line.bytes.strip_prefix(b"#r ") {
                preamble.rule_line = RuleLine::parse(line.number, rule, asked)?;
            } else if line.number == header_line {
                preamble.frame = parse_header(line, &mut preamble.rule_line, asked)?;
            } else if line.number > header_line && !line.bytes.starts_with(b"#") {
                break;
            }
        }
        let has_header = header_line > 0;
        if !has_header && text.lines_without_hash().next().is_none() {
            return Err(Error::refused("the input holds only comments, and no board"));
        }
        // Golly puts a pattern whose header has no size at the top left of its grid.
        if let Some(grid) = preamble.rule_line.grid
            && has_header
            && (preamble.frame.width == 0 || preamble.frame.height == 0)
        {
            preamble.position.get_or_insert(BoxSize::from(grid.size).centred_corner());
        }
        let body = text.starting_at(header_line + 1);
        Ok(Self { preamble, states: preamble.rule_line.states(asked), body })
    }

    /// Moves `pen` over `count` of `tag`, which is a cell or `$`, and visits them if they are live.
    #[inline]
    fn draw(
        &self,
        line: u64,
        count: i64,
        tag: &[u8],
        pen: &mut Position,
        visit: &mut Visit<'_>,
    ) -> Result<(), Error> {
        if count == 0 {
            return Err(Error::at(line, "a count must be at least 1"));
        }
        if tag == b"$" {
            pen.x = 0;
            pen.y += count;
        } else {
            let state = self.states.ours(line, state(line, tag)?)?;
            if state > 0 {
                visit(LiveRun { start: *pen, len: count, state })?;
            }
            pen.x += count;
        }
        if pen.x > MAX_COORDINATE || pen.y > MAX_COORDINATE {
            return Err(past_limit(line));
        }
        Ok(())
    }
}

impl Pattern for Rle<'_> {
    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error> {
        let mut pen = Position::ZERO;
        // The digits that wait for a tag. A line may end among them, or just after them.
        let mut count: Option<i64> = None;
        let mut line_of_count = self.body.first_line;

        for line in self.body.lines_without_hash() {
            let mut rest = line.bytes;
            while let Some(&byte) = rest.first() {
                let has_prefix = matches!(rest, [b'p'..=b'y', b'A'..=b'X', ..]);
                let tag;
                (tag, rest) = rest.split_at(1 + usize::from(has_prefix));
                match byte {
                    b'0'..=b'9' => {
                        count = Some(append_digit(line.number, count.unwrap_or(0), byte)?);
                        line_of_count = line.number;
                    }
                    b' ' | b'\t' | b'!' if count.is_some() => return Err(lone_count(line.number)),
                    b' ' | b'\t' => {}
                    b'!' => return Ok(()),
                    _ => {
                        self.draw(line.number, count.unwrap_or(1), tag, &mut pen, visit)?;
                        count = None;
                    }
                }
            }
        }
        if count.is_some() {
            return Err(lone_count(line_of_count));
        }
        Ok(())
    }
}

/// `count` with one more digit written after it.
fn append_digit(line: u64, count: i64, digit: u8) -> Result<i64, Error> {
    if count > MAX_COORDINATE / 10 {
        return Err(past_limit(line));
    }
    Ok(10 * count + i64::from(digit - b'0'))
}

/// The number of the state that a cell's tag stands for.
fn state(line: u64, tag: &[u8]) -> Result<i64, Error> {
    match *tag {
        [b'b' | b'.'] => Ok(0),
        [b'o' | b'x' | b'y'] => Ok(1),
        [letter @ b'A'..=b'X'] => Ok(i64::from(letter - b'A' + 1)),
        [prefix, letter] => {
            Ok(i64::from(LETTERS) * i64::from(prefix - b'o') + i64::from(letter - b'A' + 1))
        }
        _ => {
            let cause = "the cells of RLE are b and o, or with more states . and A to X";
            Err(Error::at(line, format!("unexpected {}: {cause}", quoted(tag))))
        }
    }
}

fn lone_count(line: u64) -> Error {
    Error::at(line, "a count must be followed at once by b, o or $, with no space between")
}

fn past_limit(line: u64) -> Error {
    Error::at(line, "a count takes the pattern past the limit of 2^60 cells a side")
}
