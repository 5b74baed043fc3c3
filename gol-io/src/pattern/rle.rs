//! Run-length encoding, the usual format of Life patterns.

use std::io::Write;

use gol_core::{Board, Cell};

use super::rule_line::RuleLine;
use super::runs::{Anchor, Header, Pattern, Run, Visit};
use super::text::{MAX_COORDINATE, Text, numbers};
use crate::Error;
use crate::error::quoted;

pub(super) struct Rle<'a> {
    text: Text<'a>,
    header: Header,
    /// The first line of cells.
    body: u64,
}

impl<'a> Rle<'a> {
    pub(super) fn parse(text: Text<'a>) -> Result<Self, Error> {
        let (mut header, mut position, mut size, mut body) =
            (Header::default(), None, None, u64::MAX);
        for (number, line) in text.lines() {
            if let Some(fields) = line.strip_prefix(b"#CXRLE") {
                for field in fields.split(u8::is_ascii_whitespace) {
                    if let Some(pair) = field.strip_prefix(b"Pos=") {
                        position = Some(numbers(number, pair, "Pos=x,y")?);
                    } else if let Some(count) = field.strip_prefix(b"Gen=") {
                        header.generation = generation(number, count)?;
                    }
                }
            } else if let Some(rule) = line.strip_prefix(b"#r ") {
                header.rule = RuleLine::parse(number, rule)?;
            } else if size.is_none()
                && matches!(line, [b'x' | b'X', rest @ ..] if rest.trim_ascii().starts_with(b"="))
            {
                size = Some(parse_header(number, line, &mut header)?);
            } else if !line.is_empty() && !line.starts_with(b"#") {
                body = number;
                break;
            }
        }
        if size.is_none() && body == u64::MAX {
            return Err(Error::Refused("the input holds only comments, and no board".into()));
        }
        header.anchor = position.map_or(Anchor::Centred(size.unwrap_or_default()), Anchor::At);
        Ok(Self { text, header, body })
    }
}

pub(super) fn generation(line: u64, text: &[u8]) -> Result<u64, Error> {
    let count = str::from_utf8(text).ok().and_then(|count| count.trim().parse().ok());
    count.ok_or_else(|| {
        Error::at(
            line,
            format!(
                "the generation {} is no whole number up to the limit of 2^64 - 1",
                quoted(text)
            ),
        )
    })
}

/// Reads `x = 3, y = 2, rule = B3/S23`, and gives the size.
fn parse_header(number: u64, line: &[u8], header: &mut Header) -> Result<[i64; 2], Error> {
    const FORM: &str = "x = 3, y = 2, rule = B3/S23";
    let malformed =
        || Error::at(number, format!("the header should read like `{FORM}`, not {}", quoted(line)));
    // Each piece between two `=` is a value and then the next key.
    let mut pieces = line.splitn(4, |&byte| byte == b'=').skip(1).map(<[u8]>::trim_ascii);
    let (Some(width), Some(height), rule) = (pieces.next(), pieces.next(), pieces.next()) else {
        return Err(malformed());
    };
    let side = |piece: &[u8], key: &[u8]| {
        let (value, after) = piece.split_at(piece.len().saturating_sub(key.len()));
        if after.eq_ignore_ascii_case(key) {
            Ok(numbers::<1>(number, value, FORM)?[0])
        } else {
            Err(malformed())
        }
    };
    if let Some(rule) = rule {
        header.rule = RuleLine::parse(number, rule)?;
    }
    Ok([side(width, b"y")?, side(height, if rule.is_some() { b"rule" } else { b"" })?])
}

impl Pattern for Rle<'_> {
    fn header(&self) -> Header {
        self.header
    }

    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error> {
        let (mut x, mut y, mut count) = (0, 0, None::<i64>);
        let mut unfinished = self.body;
        for (number, line) in self
            .text
            .lines()
            .filter(|&(number, line)| number >= self.body && !line.starts_with(b"#"))
        {
            let past_limit = || {
                Error::at(number, "a count takes the pattern past the limit of 2^60 cells a side")
            };
            for &byte in line {
                let len = count.unwrap_or(1);
                match byte {
                    b'0'..=b'9' if count.unwrap_or(0) > MAX_COORDINATE / 10 => {
                        return Err(past_limit());
                    }
                    b'0'..=b'9' => {
                        (count, unfinished) =
                            (Some(count.unwrap_or(0) * 10 + i64::from(byte - b'0')), number);
                        continue;
                    }
                    b' ' | b'\t' | b'!' if count.is_some() => return Err(lone_count(number)),
                    b' ' | b'\t' => {}
                    b'!' => return Ok(()),
                    _ if len == 0 => return Err(Error::at(number, "a count must be at least 1")),
                    b'$' => (x, y) = (0, y + len),
                    _ => {
                        let cell = self.header.rule.cell(number, state(number, byte)?)?;
                        if cell.is_live() {
                            visit(Run { x, y, len, cell })?;
                        }
                        x += len;
                    }
                }
                if x.max(y) > MAX_COORDINATE {
                    return Err(past_limit());
                }
                count = None;
            }
        }
        if count.is_some() { Err(lone_count(unfinished)) } else { Ok(()) }
    }
}

fn lone_count(line: u64) -> Error {
    Error::at(line, "a count must be followed at once by b, o or $, with no space between")
}

fn state(line: u64, letter: u8) -> Result<i64, Error> {
    match letter {
        b'b' | b'.' => Ok(0),
        b'o' => Ok(1),
        b'A'..=b'F' => Ok(i64::from(letter - b'A' + 1)),
        _ => Err(Error::at(
            line,
            format!(
                "unexpected {}: a board is rows of 0, 1 and 2 with no title, or a pattern such as RLE, whose cells are b and o",
                quoted(&[letter])
            ),
        )),
    }
}

/// Writes the whole board with its position, so that Golly opens it as the same torus.
pub(crate) fn write(out: &mut dyn Write, board: &Board, generation: u64) -> Result<(), Error> {
    const LINE: usize = 70;
    let (width, height) = (board.width() as i64, board.height() as i64);
    let generation = if generation > 0 { format!(" Gen={generation}") } else { String::new() };
    writeln!(out, "#CXRLE Pos={},{}{generation}", -(width / 2), -(height / 2))?;
    writeln!(out, "x = {width}, y = {height}, rule = {}", RuleLine::of(board))?;

    let letters = if board.has_immortals() { b".AB" } else { b"bo-" };
    let (mut line, mut item) = (Vec::new(), Vec::new());
    let mut put = |count: i64, letter: u8| {
        item.clear();
        if count > 1 {
            write!(item, "{count}")?;
        }
        item.extend((count > 0).then_some(letter));
        if line.len() + item.len() > LINE {
            line.push(b'\n');
            out.write_all(&line)?;
            line.clear();
        }
        line.extend_from_slice(&item);
        Ok::<(), Error>(())
    };
    let (mut x, mut y) = (0, 0);
    board.runs(&mut |run| {
        put(run.y - y, b'$')?;
        put(run.x - if run.y == y { x } else { 0 }, letters[Cell::Dead as usize])?;
        (x, y) = (run.x + run.len, run.y);
        put(run.len, letters[run.cell as usize])
    })?;
    put(1, b'!')?;
    line.push(b'\n');
    Ok(out.write_all(&line)?)
}
