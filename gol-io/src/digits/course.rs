//! Course boards: `n`, then n x n cells, then the number of generations.
//!
//! A row of the wrong length shifts every number after it, and causes other faults further on. So
//! the [`LineWatch`] is asked before any of those is reported.

use std::io::BufRead;

use gol_core::Size;

use super::lexer::{Lexer, Token};
use super::line_watch::LineWatch;
use super::rows::PackedRows;
use super::word;
use crate::error::quoted;
use crate::{Error, Format, Loaded, ReadOptions};

/// A file has one count of its own. A second comes from appending a file that holds only a count.
const MAX_COUNTS: usize = 2;

/// Reads a course board, whose text starts on `first_line` of its file.
pub(crate) fn read(
    input: &mut dyn BufRead,
    first_line: u64,
    options: &ReadOptions,
) -> Result<Loaded, Error> {
    let mut lexer = Lexer::new(input, first_line, options.last_state());
    let size = read_size(&mut lexer)?;
    let side = size.width();
    options.check_fits(size)?;

    let mut reader = CourseReader { lexer, options, side, watch: LineWatch::new(side) };
    let mut cells = Vec::new();
    let mut rows = PackedRows::default();
    for y in 0..side {
        if let Err(error) = reader.read_row(y, &mut cells) {
            reader.watch.check()?;
            return Err(error);
        }
        rows.push(&cells, options)?;
    }
    let counts = reader.read_counts();
    reader.watch.check()?;
    let counts = counts?;

    let mut loaded = Loaded::new(rows.into_board()?, Format::Course);
    loaded.life_cycles = counts.first().copied();
    if let [first, _] = counts[..] {
        loaded.notes.push(format!("the file ends with two counts; the first, {first}, is its own"));
    }
    Ok(loaded)
}

/// Reads the first word, which is the length of both sides.
fn read_size(lexer: &mut Lexer<'_>) -> Result<Size, Error> {
    while lexer.next()? == Token::EndOfLine {}
    if let Some(number) = word::integer(lexer.word())
        && let Ok(side) = usize::try_from(number)
        && let Ok(size) = Size::new(side, side)
    {
        return Ok(size);
    }
    let cause = format!(
        "the board's size is {}; it must be from 1 to the limit of {}",
        quoted(lexer.word()),
        Size::MAX_SIDE
    );
    Err(Error::at(lexer.line(), cause))
}

/// Reads what follows the size.
struct CourseReader<'a> {
    lexer: Lexer<'a>,
    options: &'a ReadOptions,
    side: usize,
    watch: LineWatch,
}

impl CourseReader<'_> {
    /// Moves to the next word, on this line or a later one, and says whether there is one.
    fn next_word(&mut self) -> Result<bool, Error> {
        loop {
            match self.lexer.next()? {
                Token::Word => return Ok(true),
                Token::EndOfLine => self.watch.end_line(self.lexer.line()),
                Token::End => {
                    self.watch.end_line(self.lexer.line());
                    return Ok(false);
                }
            }
        }
    }

    /// Replaces `cells` with row `y`.
    fn read_row(&mut self, y: usize, cells: &mut Vec<u8>) -> Result<(), Error> {
        cells.clear();
        while cells.len() < self.side {
            let x = cells.len();
            if !self.next_word()? {
                return Err(Error::at(self.lexer.line(), self.too_few_cells(x, y)));
            }
            let Some(cell) = self.lexer.state() else {
                return Err(self.bad_cell(x, y));
            };
            cells.push(cell);
            let wanted = self.side - cells.len();
            let more = self.lexer.take_cells(cells, wanted)?;
            self.watch.add_cells(1 + more);
        }
        Ok(())
    }

    /// What to say if the cells end before column `x` of row `y`.
    fn too_few_cells(&self, x: usize, y: usize) -> String {
        let side = self.side as u64;
        let needed = side * side;
        let found = y as u64 * side + x as u64;
        format!(
            "too few cells: a board of size {side} needs {needed}, \
             but they end after {found}, in row {}",
            y + 1
        )
    }

    /// The error when the last word, in column `x` of row `y`, is no cell.
    fn bad_cell(&mut self, x: usize, y: usize) -> Error {
        let line = self.lexer.line();
        let cause = word::not_a_cell(self.lexer.word(), x, y, self.options);

        // Looking ahead must not end this line, which would then seem short.
        let watch = self.watch.clone();
        let is_last_word = matches!(self.next_word(), Ok(false));
        self.watch = watch;

        if is_last_word {
            let too_few = self.too_few_cells(x, y);
            return Error::at(line, format!("{cause}; if it is the count, there are {too_few}"));
        }
        Error::at(line, cause)
    }

    /// Reads the numbers after the cells: up to [`MAX_COUNTS`].
    fn read_counts(&mut self) -> Result<Vec<u64>, Error> {
        let mut counts = Vec::new();
        // A state on the last row's line is a count only if none follows on a later line.
        // Otherwise it is a cell too many.
        let mut line_of_spare_cell: Option<u64> = None;
        let mut line_of_comma: Option<u64> = None;

        while self.next_word()? {
            let line = self.lexer.line();
            let text = self.lexer.word();

            let follows_spare_cell = line_of_spare_cell.is_some_and(|earlier| earlier < line);
            if counts.len() == MAX_COUNTS || follows_spare_cell {
                return Err(self.too_many_numbers(line_of_spare_cell.unwrap_or(line)));
            }
            // `1,500` and `1 000` are one count each, though the lexer finds two words.
            let follows_comma = line_of_comma == Some(line);
            if !counts.is_empty() && text.len() == 3 && (follows_comma || text[0] == b'0') {
                let cause = "the count seems to have a thousands separator; write its digits alone";
                return Err(Error::at(line, cause));
            }

            line_of_comma = (self.lexer.byte_after_word() == b',').then_some(line);
            if self.watch.is_on_a_rows_line() && self.lexer.state().is_some() {
                line_of_spare_cell = Some(line);
            }
            counts.push(parse_count(line, text)?);
        }
        Ok(counts)
    }

    fn too_many_numbers(&self, line: u64) -> Error {
        let side = self.side;
        let cause = format!(
            "too many numbers: a board of size {side} has {side} rows of {side} cells, \
             and then a count"
        );
        Error::at(line, cause)
    }
}

/// The number of generations that `text` stands for.
fn parse_count(line: u64, text: &[u8]) -> Result<u64, Error> {
    if let Some(number) = word::integer(text)
        && let Ok(count) = u64::try_from(number)
    {
        return Ok(count);
    }
    let fault = if text.starts_with(b"-") { "is negative" } else { "is no count" };
    let cause = format!(
        "the number of generations, {}, {fault}; write a whole number from 0 to {}",
        quoted(text),
        u64::MAX
    );
    Err(Error::at(line, cause))
}
