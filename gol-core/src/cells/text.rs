//! A board as text: rows of digits.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Board, Error};

/// `Debug` draws a board up to this size. A larger one would bury the message around it.
pub(crate) const MOST_CELLS_DRAWN: u64 = 10_000;

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = if self.highest_state() < 10 { 1 } else { " 255".len() };
        for y in 0..self.height() {
            for x in 0..self.width() {
                write!(f, "{:width$}", self.state(x, y))?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board {} {} {}", self.size(), self.rule(), self.edges())?;
        if self.size().cells() <= MOST_CELLS_DRAWN {
            write!(f, "\n{self}")?;
        }
        Ok(())
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut rows = Vec::new();
        for digits in text.split_whitespace() {
            rows.push(parse_row(digits)?);
        }
        Self::from_rows(&rows)
    }
}

/// The numbers of a row that is written like `0120`.
fn parse_row(digits: &str) -> Result<Vec<u8>, Error> {
    let mut numbers = Vec::new();
    for digit in digits.chars() {
        match digit {
            '0'..='2' => numbers.push(digit as u8 - b'0'),
            _ => return Err(Error::Invalid(format!("a cell is 0, 1 or 2, not {digit:?}"))),
        }
    }
    Ok(numbers)
}
