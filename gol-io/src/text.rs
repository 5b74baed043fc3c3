//! A text that is held in memory, as numbered lines.

/// The most lines above a board, with its comments.
pub(crate) const MAX_HEADING_LINES: usize = 200;
/// More lines of prose than this are a document, and no title.
pub(crate) const MAX_TITLES: usize = 8;

/// Some text. It stays bytes, because comments come in any encoding.
#[derive(Clone, Copy, Default)]
pub(crate) struct Text<'a> {
    pub bytes: &'a [u8],
    /// The number of its first line in the file.
    pub first_line: u64,
}

impl<'a> Text<'a> {
    /// Each line up to the last that is not blank. LF, CRLF or CR ends a line.
    pub(crate) fn lines(self) -> TextLines<'a> {
        TextLines { rest: self.bytes, number: self.first_line, spare: self.blanks_at_end() }
    }

    /// Each line, with the blank ones at the end.
    pub(crate) fn all_lines(self) -> TextLines<'a> {
        TextLines { rest: self.bytes, number: self.first_line, spare: 0 }
    }

    /// The lines that are not blank.
    pub(crate) fn filled_lines(self) -> impl Iterator<Item = TextLine<'a>> {
        self.lines().filter(|line| !line.bytes.is_empty())
    }

    /// The lines that are not blank, and do not start with `#`.
    pub(crate) fn lines_without_hash(self) -> impl Iterator<Item = TextLine<'a>> {
        self.filled_lines().filter(|line| !line.bytes.starts_with(b"#"))
    }

    /// Whether `opening` is the first thing after any white space.
    pub(crate) fn starts_with(self, opening: &[u8]) -> bool {
        self.bytes.trim_ascii_start().starts_with(opening)
    }

    fn blanks_at_end(self) -> usize {
        self.bytes.len() - self.bytes.trim_ascii_end().len()
    }

    /// The text from the start of the line with this number.
    pub(crate) fn starting_at(self, number: u64) -> Self {
        let mut lines = self.all_lines();
        while lines.number < number && lines.next().is_some() {}
        lines.rest()
    }

    /// The text above the line with this number.
    pub(crate) fn ending_before(self, number: u64) -> Self {
        let len = self.bytes.len() - self.starting_at(number).bytes.len();
        Self { bytes: &self.bytes[..len], ..self }
    }
}

/// One line.
#[derive(Clone, Copy)]
pub(crate) struct TextLine<'a> {
    pub number: u64,
    /// Without the blanks around it.
    pub bytes: &'a [u8],
    pub untrimmed: &'a [u8],
}

impl TextLine<'_> {
    /// The number of blanks that start the line.
    pub(crate) fn indent(self) -> usize {
        self.untrimmed.len() - self.untrimmed.trim_ascii_start().len()
    }
}

/// Whether `line` starts as comments do in homemade files.
pub(crate) fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b'#' | b'!' | b'%', ..] | [b'/', b'/', ..])
}

/// The iterator of [`Text::lines`].
pub(crate) struct TextLines<'a> {
    rest: &'a [u8],
    /// The number of the line that `rest` starts with.
    number: u64,
    /// No line starts in this many bytes at the end.
    spare: usize,
}

impl<'a> TextLines<'a> {
    /// The text of the lines that are still to come.
    pub(crate) fn rest(&self) -> Text<'a> {
        Text { bytes: self.rest, first_line: self.number }
    }
}

impl<'a> Iterator for TextLines<'a> {
    type Item = TextLine<'a>;

    fn next(&mut self) -> Option<TextLine<'a>> {
        if self.rest.len() <= self.spare {
            return None;
        }
        let len = memchr::memchr2(b'\r', b'\n', self.rest).unwrap_or(self.rest.len());
        let (bytes, from_line_end) = self.rest.split_at(len);
        let line = TextLine { number: self.number, bytes: bytes.trim_ascii(), untrimmed: bytes };

        self.number += 1;
        self.rest = match from_line_end {
            [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
            [] => &[],
        };
        Some(line)
    }
}
