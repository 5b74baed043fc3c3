//! Words and line ends, streamed.
//!
//! Words are parted by blanks, or by one comma, semicolon or tab, and may be in quotes. Two such
//! separators before a word leave an empty field, which is an error: dropping it would shift the
//! row. Separators at the end of a line are padding, and lines before the first word may be
//! `# comments` or a spreadsheet's `sep=`.

use std::io::BufRead;

use gol_core::Size;

use crate::Error;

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
    line: u64,
    /// The line end just read, which counts when the next token is.
    line_end: Option<u8>,
    line_has_word: bool,
    file_has_word: bool,
    /// The separators since the last word, and the last byte that followed a word.
    separators: u32,
    usual_separator: u8,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(input: &'a mut dyn BufRead, line: u64) -> Self {
        Self {
            input,
            word: Vec::new(),
            line,
            line_end: None,
            line_has_word: false,
            file_has_word: false,
            separators: 0,
            usual_separator: b' ',
        }
    }

    /// The line of the last token.
    pub(super) fn line(&self) -> u64 {
        self.line
    }

    /// The byte after the last word.
    pub(super) fn separator(&self) -> u8 {
        self.usual_separator
    }

    pub(super) fn word(&self) -> &[u8] {
        &self.word
    }

    pub(super) fn next(&mut self) -> Result<Token, Error> {
        if let Some(end) = self.line_end.take() {
            if end == b'\r' && self.input.fill_buf()?.first() == Some(&b'\n') {
                self.input.consume(1);
            }
            (self.line, self.line_has_word, self.separators) = (self.line + 1, false, 0);
        }
        self.skip_separators()?;
        let start = self.input.fill_buf()?;
        if !self.file_has_word && (start.starts_with(b"# ") || start.starts_with(b"sep=")) {
            self.take_while(|byte| !matches!(byte, b'\r' | b'\n'))?;
        }
        match self.input.fill_buf()?.first() {
            None => Ok(Token::End),
            Some(&end @ (b'\r' | b'\n')) => {
                self.input.consume(1);
                self.line_end = Some(end);
                Ok(Token::EndOfLine)
            }
            Some(_) if self.separators > u32::from(self.line_has_word) => {
                Err(Error::at(self.line, "a field is empty; write 0 for a dead cell"))
            }
            Some(_) => {
                self.usual_separator = self.take_while(|byte| !b" \t,;\r\n".contains(&byte))?;
                if let [b'"', inner @ .., b'"'] = &self.word[..] {
                    self.word = inner.to_vec();
                }
                (self.line_has_word, self.file_has_word, self.separators) = (true, true, 0);
                if self.word.is_empty() { self.next_after_empty_quotes() } else { Ok(Token::Word) }
            }
        }
    }

    /// `""` is how some spreadsheets pad a line.
    fn next_after_empty_quotes(&mut self) -> Result<Token, Error> {
        self.take_while(|byte| b" \t,;\"".contains(&byte))?;
        self.separators = 2;
        self.next()
    }

    /// The fast path, after a word: takes up to `most` more one-digit cells that are parted as the
    /// last ones were. It may stop early, and [`Self::next`] goes on from there.
    pub(super) fn take_cells(&mut self, cells: &mut Vec<u8>, most: usize) -> Result<usize, Error> {
        const RUN: usize = 16;
        let (separator, before) = (self.usual_separator, cells.len());
        let zero = u16::from_le_bytes([b'0', separator]);
        // Pairs of a digit and the separator after it, so that no digit is the start of a longer word.
        let Some(text) = self.input.fill_buf()?.strip_prefix(&[separator]) else { return Ok(0) };
        if matches!(separator, b'\r' | b'\n') {
            return Ok(0);
        }
        let pairs = text.as_chunks::<2>().0;
        let pairs = &pairs[..pairs.len().min(most)];
        let number = |&pair: &[u8; 2]| u16::from_le_bytes(pair).wrapping_sub(zero);
        let all_cells =
            |run: &&[[u8; 2]; RUN]| run.iter().fold(true, |all, pair| all & (number(pair) <= 2));
        let quick = RUN * pairs.as_chunks::<RUN>().0.iter().take_while(all_cells).count();
        let taken = quick + pairs[quick..].iter().take_while(|pair| number(pair) <= 2).count();
        cells.extend(pairs[..taken].iter().map(|pair| number(pair) as u8));
        self.input.consume(2 * taken);
        Ok(cells.len() - before)
    }

    fn skip_separators(&mut self) -> Result<(), Error> {
        loop {
            let buffer = self.input.fill_buf()?;
            let gap = buffer.iter().take_while(|byte| b" \t,;".contains(byte)).count();
            // A tab before the first word only indents it.
            let parts_fields = |&&byte: &&u8| byte != b' ' && (byte != b'\t' || self.line_has_word);
            self.separators = self
                .separators
                .saturating_add(buffer[..gap].iter().filter(parts_fields).count() as u32);
            if gap == 0 {
                return Ok(());
            }
            self.input.consume(gap);
        }
    }

    /// Reads into `word`, and gives the byte that ended it.
    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> Result<u8, Error> {
        self.word.clear();
        loop {
            let buffer = self.input.fill_buf()?;
            let len = buffer.iter().take_while(|&&byte| wanted(byte)).count();
            let after = buffer.get(len).copied().or(buffer.is_empty().then_some(b'\n'));
            self.word.extend_from_slice(&buffer[..len]);
            self.input.consume(len);
            if self.word.len() > Size::MAX_SIDE {
                return Err(too_wide(self.line));
            } else if let Some(after) = after {
                return Ok(after);
            }
        }
    }
}

pub(super) fn too_wide(line: u64) -> Error {
    Error::at(line, format!("the row is longer than the limit of {} cells", Size::MAX_SIDE))
}

/// A whole number, also as scripts print one: `1.0` or `1.000000000000000000e+00`.
pub(super) fn integer(word: &[u8]) -> Option<i128> {
    let text = str::from_utf8(word).ok()?;
    let decimal = || {
        // `1.000` might be a thousand, with a separator.
        let thousands =
            text.len() > 4 && text.find('.') == Some(text.len() - 4) && !text.starts_with('0');
        let number =
            text.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
        number.filter(|_| text.contains('.') && !thousands).map(|number| number as i128)
    };
    text.parse().ok().or_else(decimal)
}

/// The cell that a word stands for. `01` is none: it may be two cells.
pub(super) fn cell(word: &[u8]) -> Option<u8> {
    match word {
        [digit @ b'0'..=b'2'] => Some(digit - b'0'),
        [digit @ b'0'..=b'2', rest @ ..] if b".eE".contains(&rest[0]) => {
            let fraction =
                rest.strip_suffix(b"e+00").or(rest.strip_suffix(b"E+00")).unwrap_or(rest);
            fraction
                .strip_prefix(b".")
                .unwrap_or(fraction)
                .iter()
                .all(|&zero| zero == b'0')
                .then_some(digit - b'0')
        }
        _ => None,
    }
}
