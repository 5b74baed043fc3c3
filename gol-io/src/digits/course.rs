//! Course boards: `n`, then n x n cells, then the number of generations.
//!
//! Line ends mean nothing to the course's harness, and a file may have none. But where rows have
//! their own lines, a short one is a mistake that the harness would fill from the next, so the
//! lines are watched as they pass.

use gol_core::Size;

use super::lexer::{self, Lexer, Token};
use crate::error::quoted;
use crate::row_buffer::RowBuffer;
use crate::{Error, Format, Loaded, ReadOptions};

pub(super) fn read(mut lexer: Lexer<'_>, options: &ReadOptions) -> Result<Loaded, Error> {
    while lexer.next()? == Token::EndOfLine {}
    let side = lexer::integer(lexer.word()).and_then(|n| usize::try_from(n).ok());
    let size = side.and_then(|n| Size::new(n, n).ok()).ok_or_else(|| {
        let (word, most) = (quoted(lexer.word()), Size::MAX_SIDE);
        Error::at(
            lexer.line(),
            format!("the board's size is {word}; it must be from 1 to the limit of {most}"),
        )
    })?;
    let (n, mut board) = (size.width(), options.new_board(size)?);

    let mut reader = Reader { lexer, lines: Lines { n, ..Lines::default() } };
    let (mut cells, mut packed) = (Vec::new(), RowBuffer::default());
    for y in 0..n {
        cells.clear();
        reader.row(y, &mut cells).map_err(|error| reader.lines.ragged().unwrap_or(error))?;
        board.set_row(y, packed.pack(&cells))?;
    }
    let counts = reader.counts();
    if let Some(error) = reader.lines.ragged() {
        return Err(error);
    }

    let mut loaded = Loaded::new(board, Format::Course);
    match counts?[..] {
        [] => {}
        [count] => loaded.life_cycles = Some(count),
        [first, ..] => {
            loaded.life_cycles = Some(first);
            loaded
                .notes
                .push(format!("the file ends with two counts; the first, {first}, is its own"));
        }
    }
    Ok(loaded)
}

struct Reader<'a> {
    lexer: Lexer<'a>,
    lines: Lines,
}

impl Reader<'_> {
    /// Moves to the next word, if there is one.
    fn next_word(&mut self) -> Result<bool, Error> {
        loop {
            match self.lexer.next()? {
                Token::Word => return Ok(true),
                Token::EndOfLine => self.lines.end(self.lexer.line()),
                Token::End => {
                    self.lines.end(self.lexer.line());
                    return Ok(false);
                }
            }
        }
    }

    fn row(&mut self, y: usize, cells: &mut Vec<u8>) -> Result<(), Error> {
        let n = self.lines.n;
        while cells.len() < n {
            let found = self.next_word()?;
            match lexer::cell(self.lexer.word()).filter(|_| found) {
                Some(cell) => cells.push(cell),
                None => return Err(self.no_cell(found, cells.len(), y)),
            }
            let wanted = n - cells.len();
            self.lines.cells += 1 + self.lexer.take_cells(cells, wanted)?;
        }
        Ok(())
    }

    /// The fault when column `x` of row `y` is missing, or is a word that is no cell.
    fn no_cell(&mut self, found: bool, x: usize, y: usize) -> Error {
        let (n, line, word) = (self.lines.n as u64, self.lexer.line(), quoted(self.lexer.word()));
        let (row, column, read) = (y + 1, x + 1, y as u64 * n + x as u64);
        let too_few = format!(
            "too few cells: a board of size {n} needs {}, but they end after {read}, in row {row}",
            n * n
        );
        if !found {
            return Error::at(line, too_few);
        }
        let cause = format!("row {row}, column {column} is {word}, but a cell is 0, 1 or 2");
        // Looking ahead must not end this line, which would then seem short.
        let lines = self.lines.clone();
        let is_last = matches!(self.next_word(), Ok(false));
        self.lines = lines;
        Error::at(
            line,
            if is_last {
                format!("{cause}; if it is the count, there are {too_few}")
            } else {
                cause
            },
        )
    }

    /// The counts after the cells. A second comes from appending a file of one.
    fn counts(&mut self) -> Result<Vec<u64>, Error> {
        let (mut counts, mut spare_cell, mut comma_on) = (Vec::new(), None, None);
        while self.next_word()? {
            let (line, word) = (self.lexer.line(), self.lexer.word());
            if counts.len() == 2 || spare_cell.is_some_and(|earlier| earlier < line) {
                let n = self.lines.n;
                let cause = format!(
                    "too many numbers: a board of size {n} has {n} rows of {n} cells, and then a count"
                );
                return Err(Error::at(spare_cell.unwrap_or(line), cause));
            }
            if !counts.is_empty() && word.len() == 3 && (word[0] == b'0' || comma_on == Some(line))
            {
                return Err(Error::at(
                    line,
                    "the count seems to have a thousands separator; write its digits alone",
                ));
            }
            comma_on = (self.lexer.separator() == b',').then_some(line);
            if self.lines.cells > 0 && self.lines.full > 0 && lexer::cell(word).is_some() {
                spare_cell = Some(line); // On the last row's line. It is a count only if none follows.
            }
            let count = lexer::integer(word).and_then(|count| u64::try_from(count).ok());
            counts.push(count.ok_or_else(|| {
                let cause = if word.starts_with(b"-") { "is negative" } else { "is no count" };
                let word = quoted(word);
                Error::at(line, format!("the number of generations, {word}, {cause}; write a whole number from 0 to {}", u64::MAX))
            })?);
        }
        Ok(counts)
    }
}

/// How the cells fall into lines.
#[derive(Clone, Default)]
struct Lines {
    n: usize,
    /// The cells so far on this line.
    cells: usize,
    /// The finished lines with cells, and those among them with exactly `n`.
    finished: usize,
    full: usize,
    /// The first that has another number: its line, its place among them, and its cells.
    odd: Option<(u64, usize, usize)>,
}

impl Lines {
    fn end(&mut self, line: u64) {
        let cells = std::mem::take(&mut self.cells);
        self.finished += usize::from(cells > 0);
        if cells == self.n {
            self.full += 1;
        } else if cells > 0 {
            self.odd.get_or_insert((line, self.finished, cells));
        }
    }

    /// The fault, if rows have their own lines and one of them has the wrong length.
    fn ragged(&self) -> Option<Error> {
        let (n, (line, row, cells)) = (self.n, self.odd?);
        let own_lines =
            (self.full > 0 && 2 * self.full + 1 >= self.finished) || (self.finished == n && n > 2);
        let cause = if cells < n { "too few" } else { "too many" };
        own_lines.then(|| {
            Error::at(
                line,
                format!("row {row} has {cause} cells: {cells}, where the board's size is {n}"),
            )
        })
    }
}
