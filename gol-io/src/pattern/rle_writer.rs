//! Writing run-length encoding, which [`super::rle`] describes.

use std::io::Write;

use gol_core::Board;

use super::geometry::{BoxSize, Position};
use super::rle::LETTERS;
use super::rule_line;
use super::runs::Pattern;
use crate::Error;

/// The longest line that the format allows in a body.
const MAX_LINE_BYTES: usize = 70;

/// Writes the whole board with its position, so that Golly opens it as the same torus.
pub(crate) fn write(
    out: &mut dyn Write,
    board: &Board,
    generation: u64,
    comments: &[u8],
) -> Result<(), Error> {
    let rule = rule_line::spell(board)?;
    let Position { x, y } = BoxSize::from(board.size()).centred_corner();
    write!(out, "#CXRLE Pos={x},{y}")?;
    if generation > 0 {
        write!(out, " Gen={generation}")?;
    }
    writeln!(out)?;
    out.write_all(comments)?;
    writeln!(out, "x = {}, y = {}, rule = {rule}", board.width(), board.height())?;
    write_body(out, board)
}

/// Writes each run of live cells, after the row ends and dead cells that lead to it.
fn write_body(out: &mut dyn Write, board: &Board) -> Result<(), Error> {
    // Immortals are a third state, and rules of more than two have tags of their own.
    let has_letters = board.has_immortals() || !board.rule().is_life_like();
    let dead = if has_letters { b"." } else { b"b" };

    let mut body = BodyWriter { out, line: Vec::new(), item: Vec::new() };
    let mut pen = Position::ZERO;
    board.runs(&mut |run| {
        if run.start.y > pen.y {
            body.put(run.start.y - pen.y, b"$")?;
            pen = Position { x: 0, y: run.start.y };
        }
        if run.start.x > pen.x {
            body.put(run.start.x - pen.x, dead)?;
        }
        pen.x = run.start.x + run.len;
        let letter = b'A' + (run.state - 1) % LETTERS;
        match (run.state - 1) / LETTERS {
            _ if !has_letters => body.put(run.len, b"o"),
            0 => body.put(run.len, &[letter]),
            prefix => body.put(run.len, &[b'o' + prefix, letter]),
        }
    })?;
    body.put(1, b"!")?;
    body.end_line()
}

/// Fills lines with tags, and never parts one from its count.
struct BodyWriter<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
    /// Room for one count and its tag.
    item: Vec<u8>,
}

impl BodyWriter<'_> {
    fn put(&mut self, count: i64, tag: &[u8]) -> Result<(), Error> {
        self.item.clear();
        if count > 1 {
            write!(self.item, "{count}")?;
        }
        self.item.extend(tag);
        if self.line.len() + self.item.len() > MAX_LINE_BYTES {
            self.end_line()?;
        }
        self.line.extend_from_slice(&self.item);
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), Error> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }
}
