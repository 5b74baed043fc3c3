//! Plaintext (`.cells`): a picture in `.` and `O`, with `!` comments.

use std::io::Write;

use gol_core::{Board, Cell};

use super::geometry::{BoxSize, Position};
use super::runs::{Anchor, LiveRun, Pattern, Preamble, Visit};
use super::text::{Text, TextLine};
use crate::Error;
use crate::error::quoted;
use crate::row_buffer::unpack;

pub(crate) struct Plaintext<'a> {
    text: Text<'a>,
    /// The size of the picture, with its dead cells. Rows may stop short of the width.
    extent: BoxSize,
}

impl<'a> Plaintext<'a> {
    pub(crate) fn parse(text: Text<'a>) -> Self {
        let mut extent = BoxSize::default();
        for row in rows(text) {
            extent.width = extent.width.max(row.bytes.len() as i64);
            extent.height += 1;
        }
        Self { text, extent }
    }
}

/// Between two rows, a blank line is an empty row. Before the first, it is nothing.
fn rows(text: Text<'_>) -> impl Iterator<Item = TextLine<'_>> {
    let without_comments = text.lines().filter(|line| !line.bytes.starts_with(b"!"));
    without_comments.skip_while(|line| line.bytes.is_empty())
}

impl Pattern for Plaintext<'_> {
    fn preamble(&self) -> Preamble {
        Preamble { anchor: Anchor::Centred(self.extent), ..Preamble::default() }
    }

    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error> {
        for (y, row) in rows(self.text).enumerate() {
            picture_row(row, Position { x: 0, y: y as i64 }, visit)?;
        }
        Ok(())
    }
}

/// Visits the live cells of one row of a picture, whose first mark lies at `start`.
pub(super) fn picture_row(
    row: TextLine<'_>,
    mut start: Position,
    visit: &mut Visit<'_>,
) -> Result<(), Error> {
    for equal_marks in row.bytes.chunk_by(u8::eq) {
        let len = equal_marks.len() as i64;
        match equal_marks[0] {
            b'.' => {}
            b'O' | b'o' | b'*' => visit(LiveRun { start, len, cell: Cell::Alive })?,
            other => {
                let mark = quoted(&[other]);
                let cause = format!("a cell is `.` (dead), or `O` or `*` (alive), not {mark}");
                return Err(Error::at(row.number, cause));
            }
        }
        start.x += len;
    }
    Ok(())
}

/// Writes every cell, so that the picture is centred on a board of the same size as it was.
pub(crate) fn write(out: &mut dyn Write, board: &Board) -> Result<(), Error> {
    writeln!(out, "!A {} board", board.size())?;
    let mut line = Vec::new();
    for y in 0..board.height() {
        unpack(board.row(y), board.width(), &mut line);
        for cell in &mut line {
            *cell = if *cell == 0 { b'.' } else { b'O' };
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
