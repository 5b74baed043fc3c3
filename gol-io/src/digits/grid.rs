//! Bare grids: a row of cells to a line, with or without separators.

use std::io::BufRead;

use gol_core::Size;

use super::lexer::{self, Lexer, Token};
use super::rows::PackedRows;
use super::word;
use crate::{Error, Format, Loaded, ReadOptions};

/// Reads a grid, whose text starts on `first_line` of its file. Blank lines mean nothing.
pub(crate) fn read(
    input: &mut dyn BufRead,
    first_line: u64,
    options: &ReadOptions,
) -> Result<Loaded, Error> {
    let mut lexer = Lexer::new(input, first_line, options.last_state());
    let mut rows = PackedRows::default();
    let mut cells = Vec::new();
    let mut first_is_packed = None;
    loop {
        let Line { end, is_packed } = read_line(&mut lexer, rows.height(), &mut cells, options)?;
        if !cells.is_empty() {
            if let Some(width) = rows.width().filter(|&width| width != cells.len()) {
                let cause = format!(
                    "row {} has {} cells, but the first has {width}; rows must be of one length",
                    rows.height() + 1,
                    cells.len()
                );
                return Err(Error::at(lexer.line(), cause));
            }
            // Below rows of three, `100` may be a number of generations.
            if *first_is_packed.get_or_insert(is_packed) != is_packed {
                let cause = "some rows have separators and some have none; write them all alike";
                return Err(Error::at(lexer.line(), cause));
            }
            rows.push(&cells, options)?;
        }
        if end == Token::End {
            return Ok(Loaded::new(rows.into_board()?, Format::Grid));
        }
    }
}

/// How a line was written.
struct Line {
    /// The token that ended it.
    end: Token,
    /// Whether it is several cells with nothing between them.
    is_packed: bool,
}

/// Replaces `cells` with those of one line, which is row `y`.
fn read_line(
    lexer: &mut Lexer<'_>,
    y: usize,
    cells: &mut Vec<u8>,
    options: &ReadOptions,
) -> Result<Line, Error> {
    // Where a state may have two digits, they cannot be two cells.
    let may_be_unparted = options.last_state() < 10;
    cells.clear();
    loop {
        let token = lexer.next()?;
        if token != Token::Word {
            return Ok(Line { end: token, is_packed: false });
        }
        let text = lexer.word();
        if let Some(cell) = lexer.state() {
            cells.push(cell);
            lexer.take_cells(cells, Size::MAX_SIDE)?;
        } else if cells.is_empty() && may_be_unparted && text.iter().all(u8::is_ascii_digit) {
            return Ok(Line { end: read_unparted_row(lexer, y, cells, options)?, is_packed: true });
        } else {
            return Err(Error::at(lexer.line(), word::not_a_cell(text, cells.len(), y, options)));
        }
        if cells.len() > Size::MAX_SIDE {
            return Err(lexer::too_wide(lexer.line()));
        }
    }
}

/// Takes the last word for the whole of row `y`, as in `0110`. It must have the line to itself.
/// Gives the token that ended the line.
fn read_unparted_row(
    lexer: &mut Lexer<'_>,
    y: usize,
    cells: &mut Vec<u8>,
    options: &ReadOptions,
) -> Result<Token, Error> {
    let line = lexer.line();
    let digits = lexer.word().to_vec();
    let end = lexer.next()?;
    if end == Token::Word {
        return Err(Error::at(line, word::not_a_cell(&digits, 0, y, options)));
    }
    if let Some(x) = digits.iter().position(|&digit| digit - b'0' > options.last_state()) {
        return Err(Error::at(line, word::not_a_cell(&digits[x..=x], x, y, options)));
    }
    cells.extend(digits.iter().map(|digit| digit - b'0'));
    Ok(end)
}
