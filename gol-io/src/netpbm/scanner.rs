//! The pieces of an image file: numbers and digits among blanks and `#` comments, and raw bytes.

use std::io::{self, BufRead};

use crate::Error;
use crate::error::quoted;

/// The digits in the largest `u64`. No more are read as one number.
const MAX_DIGITS: usize = 20;

pub(super) struct Scanner<'a> {
    input: &'a mut dyn BufRead,
    /// The line of the next byte.
    pub line: u64,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(input: &'a mut dyn BufRead) -> Self {
        Self { input, line: 1 }
    }

    /// Reads `len` bytes as they are.
    pub(super) fn bytes(&mut self, len: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; len];
        self.input.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// Reads a pixel of a PBM in text. It is one digit, and needs no blank after it.
    pub(super) fn bit(&mut self) -> Result<usize, Error> {
        let digit = self.start_of_sample()?;
        self.take(digit);
        match digit {
            b'0' => Ok(0),
            b'1' => Ok(1),
            _ => {
                let cause = format!("a PBM pixel is 0 or 1, not {}", quoted(&[digit]));
                Err(Error::at(self.line, cause))
            }
        }
    }

    /// Reads a pixel of a PGM in text.
    pub(super) fn grey(&mut self) -> Result<usize, Error> {
        self.start_of_sample()?;
        self.number("a grey value")
    }

    /// Reads a number, which an error calls `what`, and just one blank after it. Binary samples may
    /// start with what looks like another.
    pub(super) fn number(&mut self, what: &str) -> Result<usize, Error> {
        self.skip_blanks()?;
        let line = self.line;
        let mut word = Vec::new();
        while let Some(byte) = self.peek()?
            && word.len() < MAX_DIGITS
        {
            if byte == b'#' {
                self.skip_comment()?;
                continue;
            }
            self.take(byte);
            if byte.is_ascii_whitespace() {
                break;
            }
            word.push(byte);
        }

        if let Ok(digits) = str::from_utf8(&word)
            && let Ok(number) = digits.parse()
        {
            return Ok(number);
        }
        let found = quoted(&word);
        let cause = format!("expected {what}, a whole number within the limits, but found {found}");
        Err(Error::at(line, cause))
    }

    /// Skips blanks and comments, and gives the byte after them, which is left unread.
    pub(super) fn skip_blanks(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(b'#') => self.skip_comment()?,
                Some(byte) if byte.is_ascii_whitespace() => self.take(byte),
                other => return Ok(other),
            }
        }
    }

    /// Like [`Self::skip_blanks`], but at the end of the input it fails as [`Self::bytes`] does.
    fn start_of_sample(&mut self) -> io::Result<u8> {
        self.skip_blanks()?.ok_or(io::ErrorKind::UnexpectedEof.into())
    }

    fn skip_comment(&mut self) -> io::Result<()> {
        while let Some(byte) = self.peek()?
            && !matches!(byte, b'\r' | b'\n')
        {
            self.take(byte);
        }
        Ok(())
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.input.fill_buf()?.first().copied())
    }

    /// Moves past the `byte` that [`Self::peek`] gave.
    fn take(&mut self, byte: u8) {
        self.line += u64::from(byte == b'\n');
        self.input.consume(1);
    }
}
