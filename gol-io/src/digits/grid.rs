//! Bare grids: a row of cells to a line, with or without separators.

use gol_core::{Board, Row, Size};

use super::lexer::{self, Lexer, Token};
use crate::error::quoted;
use crate::row_buffer::RowBuffer;
use crate::{Error, Format, Loaded, ReadOptions};

pub(super) fn read(mut lexer: Lexer<'_>, options: &ReadOptions) -> Result<Loaded, Error> {
    // The height is not known until the end, so the packed rows wait here.
    let (mut live, mut immortal) = (Vec::new(), Vec::new());
    let (mut cells, mut packed) = (Vec::new(), RowBuffer::default());
    let mut size: Option<Size> = None;
    loop {
        let y = size.map_or(0, Size::height);
        let end = read_line(&mut lexer, y, &mut cells)?;
        if !cells.is_empty() {
            let width = size.map_or(cells.len(), Size::width);
            if cells.len() != width {
                let cause = format!(
                    "row {} has {} cells, but the first has {width}; rows must be of one length",
                    y + 1,
                    cells.len()
                );
                return Err(Error::at(lexer.line(), cause));
            }
            options.check_fits(*size.insert(Size::new(width, y + 1)?))?;
            let row = packed.pack(&cells);
            put(&mut live, y, row.live)?;
            row.immortal.map_or(Ok(()), |words| put(&mut immortal, y, words))?;
        }
        if end == Token::End {
            break;
        }
    }

    let size =
        size.ok_or_else(|| Error::Refused("the input is empty: it holds no cells".into()))?;
    let (mut board, mut immortal) =
        (Board::new(size)?, immortal.chunks_exact(size.words_per_row()));
    for (y, live) in live.chunks_exact(size.words_per_row()).enumerate() {
        board.set_row(y, Row { live, immortal: immortal.next() })?;
    }
    Ok(Loaded::new(board, Format::Grid))
}

/// Makes `words` row `y` of `plane`, after any empty rows that are missing.
fn put(plane: &mut Vec<u64>, y: usize, words: &[u64]) -> Result<(), Error> {
    let len = (y + 1) * words.len();
    plane
        .try_reserve(len - plane.len())
        .map_err(|_| gol_core::Error::OutOfMemory { bytes: 8 * len as u64 })?;
    plane.resize(len - words.len(), 0);
    plane.extend_from_slice(words);
    Ok(())
}

/// Reads the cells of one line, and gives the token that ended it.
fn read_line(lexer: &mut Lexer<'_>, y: usize, cells: &mut Vec<u8>) -> Result<Token, Error> {
    let not_a_cell = |line: u64, x: usize, word: &[u8]| {
        Error::at(
            line,
            format!("row {}, column {} is {}, but a cell is 0, 1 or 2", y + 1, x + 1, quoted(word)),
        )
    };
    cells.clear();
    loop {
        let token = lexer.next()?;
        if token != Token::Word {
            return Ok(token);
        }
        let (line, word) = (lexer.line(), lexer.word());
        if let Some(cell) = lexer::cell(word) {
            cells.push(cell);
            lexer.take_cells(cells, Size::MAX_SIDE)?;
        } else if cells.is_empty() && word.iter().all(u8::is_ascii_digit) {
            // A whole row without separators, which must have the line to itself.
            let word = word.to_vec();
            return match (word.iter().position(|&digit| digit > b'2'), lexer.next()?) {
                (_, Token::Word) => Err(not_a_cell(line, 0, &word)),
                (Some(x), _) => Err(not_a_cell(line, x, &word[x..=x])),
                (None, end) => {
                    cells.extend(word.iter().map(|digit| digit - b'0'));
                    Ok(end)
                }
            };
        } else {
            return Err(not_a_cell(line, cells.len(), word));
        }
        if cells.len() > Size::MAX_SIDE {
            return Err(lexer::too_wide(line));
        }
    }
}
