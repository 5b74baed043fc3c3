//! Bare grids: a row of cells to a line, with or without separators.

use std::io::BufRead;

use gol_core::{Board, Row, Size};

use super::lexer::{self, Lexer, Token};
use super::word;
use crate::row_buffer::RowBuffer;
use crate::{Error, Format, Loaded, ReadOptions};

/// Reads a grid, whose text starts on `first_line` of its file. Blank lines mean nothing.
pub(crate) fn read(
    input: &mut dyn BufRead,
    first_line: u64,
    options: &ReadOptions,
) -> Result<Loaded, Error> {
    let mut lexer = Lexer::new(input, first_line);
    let mut rows = WaitingRows::default();
    let mut cells = Vec::new();
    loop {
        let end = read_line(&mut lexer, rows.height(), &mut cells)?;
        if !cells.is_empty() {
            rows.push(&cells, lexer.line(), options)?;
        }
        if end == Token::End {
            return Ok(Loaded::new(rows.into_board()?, Format::Grid));
        }
    }
}

/// Replaces `cells` with those of one line, which is row `y`. Gives the token that ended it.
fn read_line(lexer: &mut Lexer<'_>, y: usize, cells: &mut Vec<u8>) -> Result<Token, Error> {
    cells.clear();
    loop {
        let token = lexer.next()?;
        if token != Token::Word {
            return Ok(token);
        }
        let text = lexer.word();
        if let Some(cell) = word::cell(text) {
            cells.push(cell);
            lexer.take_cells(cells, Size::MAX_SIDE)?;
        } else if cells.is_empty() && text.iter().all(u8::is_ascii_digit) {
            return read_unparted_row(lexer, y, cells);
        } else {
            return Err(Error::at(lexer.line(), word::not_a_cell(text, cells.len(), y)));
        }
        if cells.len() > Size::MAX_SIDE {
            return Err(lexer::too_wide(lexer.line()));
        }
    }
}

/// Takes the last word for the whole of row `y`, as in `0110`. It must have the line to itself.
/// Gives the token that ended the line.
fn read_unparted_row(lexer: &mut Lexer<'_>, y: usize, cells: &mut Vec<u8>) -> Result<Token, Error> {
    let line = lexer.line();
    let digits = lexer.word().to_vec();
    let end = lexer.next()?;
    if end == Token::Word {
        return Err(Error::at(line, word::not_a_cell(&digits, 0, y)));
    }
    if let Some(x) = digits.iter().position(|&digit| digit > b'2') {
        return Err(Error::at(line, word::not_a_cell(&digits[x..=x], x, y)));
    }
    cells.extend(digits.iter().map(|digit| digit - b'0'));
    Ok(end)
}

/// Packed rows that wait for their board, whose height is not known until the file ends.
#[derive(Default)]
struct WaitingRows {
    /// The size so far, once there is a row.
    size: Option<Size>,
    live: Vec<u64>,
    /// It ends at the last row that has an immortal, so most grids need none of it.
    immortal: Vec<u64>,
    packed: RowBuffer,
}

impl WaitingRows {
    fn height(&self) -> usize {
        self.size.map_or(0, Size::height)
    }

    /// Adds the row of `cells` that was found on `line`.
    fn push(&mut self, cells: &[u8], line: u64, options: &ReadOptions) -> Result<(), Error> {
        let y = self.height();
        let width = self.size.map_or(cells.len(), Size::width);
        if cells.len() != width {
            let cause = format!(
                "row {} has {} cells, but the first has {width}; rows must be of one length",
                y + 1,
                cells.len()
            );
            return Err(Error::at(line, cause));
        }
        let size = Size::new(width, y + 1)?;
        options.check_fits(size)?;
        self.size = Some(size);

        let row = self.packed.pack(cells);
        append_row(&mut self.live, y, row.live)?;
        if let Some(words) = row.immortal {
            append_row(&mut self.immortal, y, words)?;
        }
        Ok(())
    }

    fn into_board(self) -> Result<Board, Error> {
        let Some(size) = self.size else {
            return Err(Error::refused("the input is empty: it holds no cells"));
        };
        let mut board = Board::new(size)?;
        let mut immortal_rows = self.immortal.chunks_exact(size.words_per_row());
        for (y, live) in self.live.chunks_exact(size.words_per_row()).enumerate() {
            board.set_row(y, Row { live, immortal: immortal_rows.next() })?;
        }
        Ok(board)
    }
}

/// Makes `words` row `y` of `plane`, after any empty rows that are missing.
fn append_row(plane: &mut Vec<u64>, y: usize, words: &[u64]) -> Result<(), Error> {
    let start = y * words.len();
    let end = start + words.len();
    // Growing in the usual way would abort the program if memory ran out.
    if plane.try_reserve(end - plane.len()).is_err() {
        let bytes = end as u64 * size_of::<u64>() as u64;
        return Err(gol_core::Error::OutOfMemory { bytes }.into());
    }
    plane.resize(start, 0);
    plane.extend_from_slice(words);
    Ok(())
}
