//! Reading run-length encoding, the usual format of Life patterns.
//!
//! ```text
//! #CXRLE Pos=-1,-1 Gen=4          Golly's position and generation; other `#` lines are comments
//! x = 3, y = 3, rule = B3/S23     the header, which may be missing
//! bo$2bo$3o!                      the body
//! ```
//!
//! The body is tags, each perhaps after a count: `b` is a dead cell, `o` a live one, and `$` the
//! end of a row. Old files mark some live cells with `x` or `y`. Rules of more states use `.`, `A`,
//! `B` and so on. Nothing after `!` is read.

use super::geometry::{BoxSize, MAX_COORDINATE, Position};
use super::rule_line::RuleLine;
use super::runs::{Anchor, LiveRun, Pattern, Preamble, Visit};
use super::text::{Text, TextLine, parse_generation, parse_numbers, parse_position};
use crate::Error;
use crate::error::quoted;

const EXAMPLE_HEADER: &str = "x = 3, y = 2, rule = B3/S23";

pub(crate) struct Rle<'a> {
    text: Text<'a>,
    preamble: Preamble,
    /// The first line of the body, if there is one.
    body_line: Option<u64>,
}

impl<'a> Rle<'a> {
    /// Reads the lines before the body.
    pub(crate) fn parse(text: Text<'a>) -> Result<Self, Error> {
        let mut preamble = Preamble::default();
        let mut position = None;
        let mut extent = None;
        let mut body_line = None;
        for line in text.lines() {
            if let Some(fields) = line.bytes.strip_prefix(b"#CXRLE") {
                for field in fields.split(u8::is_ascii_whitespace) {
                    if let Some(pair) = field.strip_prefix(b"Pos=") {
                        position = Some(parse_position(line.number, pair, "Pos=x,y")?);
                    } else if let Some(count) = field.strip_prefix(b"Gen=") {
                        preamble.generation = parse_generation(line.number, count)?;
                    }
                }
            } else if let Some(rule) = line.bytes.strip_prefix(b"#r ") {
                preamble.rule_line = RuleLine::parse(line.number, rule)?;
            } else if extent.is_none() && is_header(line.bytes) {
                extent = Some(parse_header(line, &mut preamble.rule_line)?);
            } else if !line.bytes.is_empty() && !line.bytes.starts_with(b"#") {
                body_line = Some(line.number);
                break;
            }
        }
        if extent.is_none() && body_line.is_none() {
            return Err(Error::refused("the input holds only comments, and no board"));
        }
        preamble.anchor = anchor(position, extent, &preamble.rule_line);
        Ok(Self { text, preamble, body_line })
    }

    /// Moves `pen` over `count` of `tag`, which is a cell or `$`, and visits them if they are live.
    #[inline]
    fn draw(
        &self,
        line: u64,
        count: i64,
        tag: u8,
        pen: &mut Position,
        visit: &mut Visit<'_>,
    ) -> Result<(), Error> {
        if count == 0 {
            return Err(Error::at(line, "a count must be at least 1"));
        }
        if tag == b'$' {
            pen.x = 0;
            pen.y += count;
        } else {
            let cell = self.preamble.rule_line.cell(line, state(line, tag)?)?;
            if cell.is_live() {
                visit(LiveRun { start: *pen, len: count, cell })?;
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
    fn preamble(&self) -> Preamble {
        self.preamble
    }

    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error> {
        let Some(body_line) = self.body_line else {
            return Ok(());
        };
        let mut pen = Position::ZERO;
        // The digits that wait for a tag. A line may end among them, or just after them.
        let mut count: Option<i64> = None;
        let mut line_of_count = body_line;

        for line in self.text.lines() {
            if line.number < body_line || line.bytes.starts_with(b"#") {
                continue;
            }
            for &byte in line.bytes {
                match byte {
                    b'0'..=b'9' => {
                        count = Some(append_digit(line.number, count.unwrap_or(0), byte)?);
                        line_of_count = line.number;
                    }
                    b' ' | b'\t' | b'!' if count.is_some() => return Err(lone_count(line.number)),
                    b' ' | b'\t' => {}
                    b'!' => return Ok(()),
                    tag => {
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

/// Where Golly puts a pattern with this position and this size in its header.
fn anchor(position: Option<Position>, extent: Option<BoxSize>, rule_line: &RuleLine) -> Anchor {
    let stated = extent.unwrap_or_default();
    if let Some(position) = position {
        return Anchor::Framed(position, stated);
    }
    if let Some(grid) = rule_line.grid
        && extent.is_some()
        && (stated.width == 0 || stated.height == 0)
    {
        let BoxSize { width, height } = grid.size.into();
        return Anchor::At(Position { x: -(width / 2), y: -(height / 2) });
    }
    Anchor::Centred(stated)
}

/// Whether `line` starts with `x =`.
pub(crate) fn is_header(line: &[u8]) -> bool {
    match line {
        [b'x' | b'X', rest @ ..] => rest.trim_ascii().starts_with(b"="),
        _ => false,
    }
}

/// Reads a header, and gives its size. If it has a rule, that replaces `rule_line`.
fn parse_header(line: TextLine<'_>, rule_line: &mut RuleLine) -> Result<BoxSize, Error> {
    // Cut at each `=`, a piece is one value and then the next key:
    //     x | 3, y | 2, rule | B3/S23
    let pieces: Vec<&[u8]> =
        line.bytes.splitn(4, |&byte| byte == b'=').map(<[u8]>::trim_ascii).collect();
    match pieces[..] {
        [_, width, height] => Ok(BoxSize {
            width: number_before_key(line, width, b"y")?,
            height: number_before_key(line, height, b"")?,
        }),
        [_, width, height, rule] => {
            *rule_line = RuleLine::parse(line.number, without_later_keys(rule))?;
            Ok(BoxSize {
                width: number_before_key(line, width, b"y")?,
                height: number_before_key(line, height, b"rule")?,
            })
        }
        _ => Err(malformed_header(line)),
    }
}

/// A header's rule, without keys after it such as `, gen = 4`. A grid has a comma of its own.
fn without_later_keys(rule: &[u8]) -> &[u8] {
    let Some(equals) = rule.iter().position(|&byte| byte == b'=') else {
        return rule.strip_suffix(b",").unwrap_or(rule);
    };
    let with_key = rule[..equals].trim_ascii_end();
    match with_key.iter().rposition(|byte| b", \t".contains(byte)) {
        Some(gap) => without_later_keys(with_key[..=gap].trim_ascii_end()),
        None => rule,
    }
}

/// Reads the number in a `piece` of the header, which must end with `key`.
fn number_before_key(line: TextLine<'_>, piece: &[u8], key: &[u8]) -> Result<i64, Error> {
    let (value, end) = piece.split_at(piece.len().saturating_sub(key.len()));
    if !end.eq_ignore_ascii_case(key) {
        return Err(malformed_header(line));
    }
    let [number] = parse_numbers(line.number, value, EXAMPLE_HEADER)?;
    Ok(number)
}

/// `count` with one more digit written after it.
fn append_digit(line: u64, count: i64, digit: u8) -> Result<i64, Error> {
    if count > MAX_COORDINATE / 10 {
        return Err(past_limit(line));
    }
    Ok(10 * count + i64::from(digit - b'0'))
}

/// The number of the state that a cell's tag stands for.
fn state(line: u64, tag: u8) -> Result<i64, Error> {
    match tag {
        b'b' | b'.' => Ok(0),
        b'o' | b'x' | b'y' => Ok(1),
        b'A'..=b'F' => Ok(i64::from(tag - b'A' + 1)),
        _ => Err(unexpected(line, tag)),
    }
}

fn unexpected(line: u64, byte: u8) -> Error {
    Error::at(line, format!("unexpected {}: the cells of RLE are b and o", quoted(&[byte])))
}

fn malformed_header(line: TextLine<'_>) -> Error {
    let found = quoted(line.bytes);
    Error::at(line.number, format!("the header should read like `{EXAMPLE_HEADER}`, not {found}"))
}

fn lone_count(line: u64) -> Error {
    Error::at(line, "a count must be followed at once by b, o or $, with no space between")
}

fn past_limit(line: u64) -> Error {
    Error::at(line, "a count takes the pattern past the limit of 2^60 cells a side")
}
