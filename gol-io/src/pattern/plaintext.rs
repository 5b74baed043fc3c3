//! Plaintext (`.cells`): a picture in `.` and `O`, with `!` comments.

use std::io::Write;

use gol_core::{Board, Cell};

use super::runs::{Anchor, Header, Pattern, Run, Visit};
use super::text::Text;
use crate::Error;
use crate::error::quoted;
use crate::row_buffer::unpack;

pub(super) struct Plaintext<'a> {
    text: Text<'a>,
    size: [i64; 2],
}

impl<'a> Plaintext<'a> {
    pub(super) fn parse(text: Text<'a>) -> Self {
        let size = rows(text)
            .fold([0, 0], |[width, height], (_, row)| [width.max(row.len() as i64), height + 1]);
        Self { text, size }
    }
}

/// Between two rows, a blank line is an empty row. Before the first, it is nothing.
fn rows(text: Text<'_>) -> impl Iterator<Item = (u64, &[u8])> {
    text.lines().filter(|(_, line)| !line.starts_with(b"!")).skip_while(|(_, line)| line.is_empty())
}

impl Pattern for Plaintext<'_> {
    fn header(&self) -> Header {
        Header { anchor: Anchor::Centred(self.size), ..Header::default() }
    }

    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error> {
        rows(self.text)
            .zip(0..)
            .try_for_each(|((number, row), y)| picture_row(number, row, [0, y], visit))
    }
}

/// Visits the live cells of one row of a picture, which starts at (`x`, `y`).
pub(super) fn picture_row(
    line: u64,
    row: &[u8],
    [mut x, y]: [i64; 2],
    visit: &mut Visit<'_>,
) -> Result<(), Error> {
    for run in row.chunk_by(u8::eq) {
        let len = run.len() as i64;
        match run[0] {
            b'.' => {}
            b'O' | b'o' | b'*' => visit(Run { x, y, len, cell: Cell::Alive })?,
            _ => {
                return Err(Error::at(
                    line,
                    format!(
                        "a cell is `.` (dead), or `O` or `*` (alive), not {}",
                        quoted(&run[..1])
                    ),
                ));
            }
        }
        x += len;
    }
    Ok(())
}

/// Writes every cell, so that the picture is centred on a board of the same size as it was.
pub(crate) fn write(out: &mut dyn Write, board: &Board) -> Result<(), Error> {
    writeln!(out, "!A {} board", board.size())?;
    let mut cells = Vec::new();
    for y in 0..board.height() {
        unpack(board.row(y), board.width(), &mut cells);
        cells.iter_mut().for_each(|cell| *cell = if *cell == 0 { b'.' } else { b'O' });
        cells.push(b'\n');
        out.write_all(&cells)?;
    }
    Ok(())
}
