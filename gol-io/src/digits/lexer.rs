//! Words and line ends, streamed.
//!
//! Words are parted by blanks, or by one comma, semicolon or tab, and may be in quotes. Two such
//! separators before a word leave an empty field, which is an error: dropping it would shift the
//! row. Separators at the end of a line are padding, and lines before the first word may be
//! `# comments` or a spreadsheet's `sep=`.
//!
//! [`Lexer::next`] knows all of that, and is slow. [`Lexer::take_cells`] knows only the usual
//! case, and reads nearly all of a large file.

use std::io::BufRead;

use gol_core::Size;

use super::word;
use crate::Error;

/// How many cells the fast path checks at once. They are 32 bytes of text, a vector or two.
const BLOCK_CELLS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token {
    /// Its text is [`Lexer::word`].
    Word,
    EndOfLine,
    End,
}

pub(super) struct Lexer<'a> {
    input: &'a mut dyn BufRead,
    word: Vec<u8>,
    /// The highest state that the rule has.
    last_state: u8,
    line: u64,
    /// The line end just read. It counts only when the next token is read, so that an error found
    /// at the end of a line names that line.
    line_end: Option<u8>,
    line_has_word: bool,
    file_has_word: bool,
    /// The commas, semicolons and tabs since the last word on this line.
    field_ends: u32,
    byte_after_word: u8,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(input: &'a mut dyn BufRead, first_line: u64, last_state: u8) -> Self {
        Self {
            input,
            word: Vec::new(),
            last_state,
            line: first_line,
            line_end: None,
            line_has_word: false,
            file_has_word: false,
            field_ends: 0,
            byte_after_word: b' ',
        }
    }

    /// The line of the last token.
    pub(super) fn line(&self) -> u64 {
        self.line
    }

    /// The text of the last word, without its quotes.
    pub(super) fn word(&self) -> &[u8] {
        &self.word
    }

    /// The state that the last word stands for, if any.
    pub(super) fn state(&self) -> Option<u8> {
        word::state(&self.word, self.last_state)
    }

    /// The byte after the last word. The end of the input counts as a line end.
    pub(super) fn byte_after_word(&self) -> u8 {
        self.byte_after_word
    }

    /// Reads one token.
    pub(super) fn next(&mut self) -> Result<Token, Error> {
        if let Some(line_end) = self.line_end.take() {
            self.start_line_after(line_end)?;
        }
        self.skip_separators()?;
        if !self.file_has_word {
            self.skip_comment()?;
        }
        match self.peek()? {
            None => Ok(Token::End),
            Some(byte) if is_line_end(byte) => {
                self.input.consume(1);
                self.line_end = Some(byte);
                Ok(Token::EndOfLine)
            }
            Some(_) => self.next_word(),
        }
    }

    /// The fast path, after a word: appends up to `most` more cells, and gives their number. It may
    /// stop early, and [`Self::next`] goes on from there.
    ///
    /// It takes only single digits that are parted as the last word was from the next. The buffer
    /// then starts with that separator, and the rest is read as pairs of a digit and a separator:
    ///
    /// ```text
    /// buffer   , 0 , 1 , 2 , 1 0 ,
    /// pairs      └─┘ └─┘ └─┘ └─┘
    /// numbers     0   1   2  large: stop
    /// ```
    ///
    /// Read as a `u16`, a pair less the pair for 0 is the cell's number, and anything else comes
    /// out above the last state. So one comparison checks both the digit and that its word ends
    /// there. The last separator stays in the input, just as after [`Self::next`].
    pub(super) fn take_cells(&mut self, cells: &mut Vec<u8>, most: usize) -> Result<usize, Error> {
        let separator = self.byte_after_word;
        let Some(text) = self.input.fill_buf()?.strip_prefix(&[separator]) else {
            return Ok(0);
        };
        if is_line_end(separator) {
            return Ok(0);
        }
        let (pairs, _) = text.as_chunks::<2>();
        let pairs = &pairs[..pairs.len().min(most)];
        let zero = u16::from_le_bytes([b'0', separator]);
        let last = self.last_state.min(9).into();

        // Count first and copy afterwards, so that neither loop has a branch for each cell.
        let (blocks, _) = pairs.as_chunks::<BLOCK_CELLS>();
        let in_blocks =
            BLOCK_CELLS * blocks.iter().take_while(|b| all_are_cells(b, zero, last)).count();
        let rest = pairs[in_blocks..].iter().take_while(|&&pair| is_cell(pair, zero, last)).count();
        let taken = in_blocks + rest;

        cells.extend(pairs[..taken].iter().map(|&pair| number(pair, zero) as u8));
        self.input.consume(2 * taken);
        Ok(taken)
    }

    fn peek(&mut self) -> Result<Option<u8>, Error> {
        Ok(self.input.fill_buf()?.first().copied())
    }

    fn start_line_after(&mut self, line_end: u8) -> Result<(), Error> {
        if line_end == b'\r' && self.peek()? == Some(b'\n') {
            self.input.consume(1);
        }
        self.line += 1;
        self.line_has_word = false;
        self.field_ends = 0;
        Ok(())
    }

    /// Moves past separators, and counts those that end a field.
    fn skip_separators(&mut self) -> Result<(), Error> {
        loop {
            let buffer = self.input.fill_buf()?;
            let gap = buffer.iter().take_while(|&&byte| is_separator(byte)).count();
            if gap == 0 {
                return Ok(());
            }
            for &byte in &buffer[..gap] {
                // A tab before the first word only indents it.
                let is_blank = byte == b' ' || (byte == b'\t' && !self.line_has_word);
                self.field_ends = self.field_ends.saturating_add(u32::from(!is_blank));
            }
            self.input.consume(gap);
        }
    }

    /// Moves to the end of the line, if a comment or a spreadsheet's `sep=` starts here.
    fn skip_comment(&mut self) -> Result<(), Error> {
        let buffer = self.input.fill_buf()?;
        if buffer.starts_with(b"# ") || buffer.starts_with(b"sep=") {
            self.take_while(|byte| !is_line_end(byte))?;
        }
        Ok(())
    }

    /// Reads the word that starts here.
    fn next_word(&mut self) -> Result<Token, Error> {
        let fields_with_words = u32::from(self.line_has_word);
        if self.field_ends > fields_with_words {
            return Err(Error::at(self.line, "a field is empty; write 0 for a dead cell"));
        }
        self.byte_after_word = self.take_while(|byte| !is_separator(byte) && !is_line_end(byte))?;
        if let [b'"', inner @ .., b'"'] = self.word.as_slice() {
            self.word = inner.to_vec();
        }
        self.line_has_word = true;
        self.file_has_word = true;
        self.field_ends = 0;
        if self.word.is_empty() {
            return self.next_after_empty_quotes();
        }
        Ok(Token::Word)
    }

    /// `""` is how some spreadsheets pad a line. Only more padding may follow it.
    fn next_after_empty_quotes(&mut self) -> Result<Token, Error> {
        self.take_while(|byte| is_separator(byte) || byte == b'"')?;
        // As after two commas, a word on this line would now leave an empty field.
        self.field_ends = 2;
        self.next()
    }

    /// Reads the bytes that are `wanted` into `word`, and gives the byte after them.
    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> Result<u8, Error> {
        self.word.clear();
        loop {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() {
                return Ok(b'\n');
            }
            let len = buffer.iter().take_while(|&&byte| wanted(byte)).count();
            let after = buffer.get(len).copied();
            self.word.extend_from_slice(&buffer[..len]);
            self.input.consume(len);
            // The longest word is a whole row without separators.
            if self.word.len() > Size::MAX_SIDE {
                return Err(too_wide(self.line));
            }
            if let Some(after) = after {
                return Ok(after);
            }
        }
    }
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';')
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// How far a pair of bytes lies above `zero`, which is the digit 0 and the separator.
#[inline]
fn number(pair: [u8; 2], zero: u16) -> u16 {
    u16::from_le_bytes(pair).wrapping_sub(zero)
}

#[inline]
fn is_cell(pair: [u8; 2], zero: u16, last: u16) -> bool {
    number(pair, zero) <= last
}

/// It does not stop at the first failure, so that the compiler can check the block as a vector.
#[inline]
fn all_are_cells(block: &[[u8; 2]; BLOCK_CELLS], zero: u16, last: u16) -> bool {
    let mut all = true;
    for &pair in block {
        all &= is_cell(pair, zero, last);
    }
    all
}

/// The error for a row that no board is wide enough for.
pub(super) fn too_wide(line: u64) -> Error {
    Error::at(line, format!("the row is longer than the limit of {} cells", Size::MAX_SIDE))
}
