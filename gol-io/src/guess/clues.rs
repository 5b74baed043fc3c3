//! The tests that [`super::TESTS`] puts to a whole text.

use std::cell::OnceCell;

use super::numbers::{self, contains_any, starts_like_numbers};
use crate::homemade::{Heading, List, Picture, is_comment};
use crate::pattern::{Text, is_life_comment, is_rle_header};
use crate::{ReadOptions, read_text};

/// A text, with its readings as a picture and as a list. Each is found once, if it is asked for.
pub(crate) struct Clues<'a> {
    /// The whole file. Blanks at its start may be the dead cells of a picture.
    whole: Text<'a>,
    /// From the first byte that is not white space.
    pub text: Text<'a>,
    options: &'a ReadOptions,
    picture: OnceCell<Option<Picture<'a>>>,
    list: OnceCell<List<'a>>,
}

impl<'a> Clues<'a> {
    pub(crate) fn new(whole: Text<'a>, text: Text<'a>, options: &'a ReadOptions) -> Self {
        Self { whole, text, options, picture: OnceCell::new(), list: OnceCell::new() }
    }

    pub(crate) fn picture(&self) -> Option<&Picture<'a>> {
        self.picture.get_or_init(|| Picture::find(self.whole, self.options)).as_ref()
    }

    pub(crate) fn list(&self) -> &List<'a> {
        self.list.get_or_init(|| List::find(self.text, self.options))
    }

    /// The titles above rows of numbers, and those rows.
    pub(crate) fn titled_digits(&self) -> Option<(Heading<'a>, Text<'a>)> {
        Heading::split_titles(self.text, |line| {
            line.iter().all(|byte| b"0123456789 \t,;\".e+".contains(byte))
                && line.iter().any(u8::is_ascii_digit)
        })
    }

    /// The titles above RLE, and all that follows them.
    pub(crate) fn titled_rle(&self) -> Option<(Heading<'a>, Text<'a>)> {
        let (heading, from_header) = Heading::split_titles(self.text, is_rle_header)?;
        let rest = self.text.starting_at(heading.last_title()? + 1);
        contains_any(from_header.bytes, b"$!").then_some((heading, rest))
    }

    pub(super) fn starts_with(&self, opening: &[u8]) -> bool {
        self.text.bytes.starts_with(opening)
    }

    /// Of the two standard formats that are pictures, only Life 1.05 has `#` lines. RLE's header
    /// outweighs its title.
    pub(super) fn is_life_105(&self) -> bool {
        let first = first_of_body(self.text);
        if self.starts_with(b"#Life 1.05") {
            return !first.starts_with(b"x");
        }
        if !self.starts_with(b"#") || !is_picture_row(first) {
            return false;
        }
        let has_blocks = filled_lines(self.text).any(|line| line.starts_with(b"#P"));
        has_blocks || self.is_drawn_as_standard(is_life_comment)
    }

    pub(super) fn is_plaintext(&self) -> bool {
        // `!` starts a comment in plaintext. Alone, it is the end of an empty RLE pattern.
        let has_comment = self.starts_with(b"!") && self.text.bytes.trim_ascii() != b"!";
        // RLE's dead cell may be `.` too.
        let starts_dead = self.starts_with(b".") && !contains_any(self.text.bytes, b"$!AB");
        let is_like = has_comment || starts_dead || is_picture_row(first_of_body(self.text));
        is_like && self.is_drawn_as_standard(|line| line.starts_with(b"!"))
    }

    /// Whether every row is in `.` and the standard live marks. Without a `.`, a second mark or a
    /// blank that shifts a row must be the dead cell, and the standard readers know neither.
    fn is_drawn_as_standard(&self, is_comment: fn(&[u8]) -> bool) -> bool {
        let mut has_dot = false;
        let mut first_row = None;
        let mut has_other_dead = false;
        for line in self.whole.lines() {
            if line.bytes.is_empty() || is_comment(line.bytes) {
                continue;
            }
            if !line.bytes.iter().all(|byte| b".*Oo".contains(byte)) {
                return false;
            }
            let first = *first_row.get_or_insert(line);
            has_dot |= line.bytes.contains(&b'.');
            has_other_dead |= line.indent() != first.indent();
            has_other_dead |= line.bytes.iter().any(|&mark| mark != first.bytes[0]);
        }
        has_dot || !has_other_dead
    }

    /// Such as `xs6_696`: a still life, an oscillator or a spaceship, a number, and a code.
    pub(super) fn is_apgcode(&self) -> bool {
        let [b'x', b's' | b'p' | b'q', rest @ ..] = first_of_body(self.text) else {
            return false;
        };
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        digits > 0 && rest[digits..].starts_with(b"_") && body_lines(self.text).count() == 1
    }

    pub(super) fn is_list_of_named_order(&self) -> bool {
        // Finding a list is a pass over the text, which a large pattern is spared.
        let may_be_list = !starts_like_numbers(self.text.bytes) && !self.has_rle_ends();
        may_be_list && self.list().names_its_order() && self.list().is_sound()
    }

    pub(super) fn is_likely_list(&self) -> bool {
        self.list().is_likely()
    }

    pub(super) fn is_one_row_of_fields(&self) -> bool {
        numbers::is_one_row_of_fields(self.text.bytes)
    }

    /// Whether it is all ones and blanks, in rows that differ in both length and indent.
    pub(super) fn is_picture_in_ones(&self) -> bool {
        if !self.text.bytes.iter().all(|byte| b"1 \r\n".contains(byte)) {
            return false;
        }
        let rows = || self.whole.lines().filter(|line| !line.bytes.is_empty());
        let Some(first) = rows().next() else { return false };
        rows().any(|row| row.indent() != first.indent())
            && rows().any(|row| row.bytes != first.bytes)
            && self.is_sound_picture()
    }

    /// Whether the first line counts 0, 1, 2 and on, so far that it is no row of cells.
    pub(super) fn has_numbered_columns(&self) -> bool {
        let first = String::from_utf8_lossy(first_of_body(self.text));
        let titles: Vec<&str> = first.strip_prefix(',').unwrap_or(&first).split(',').collect();
        let counts = titles.iter().enumerate().all(|(index, title)| title.parse() == Ok(index));
        counts && (titles.len() > 3 || first.starts_with(','))
    }

    pub(super) fn has_several_generations(&self) -> bool {
        let is_title = |line: &&[u8]| line.to_ascii_lowercase().starts_with(b"generation");
        filled_lines(self.text).filter(is_title).count() > 1
    }

    /// Whether numbers start the text, or follow its comments.
    pub(super) fn starts_like_digits(&self) -> bool {
        let is_drawn = |byte: &u8| b"-+".contains(byte) || byte.is_ascii_whitespace();
        let first = first_of_body(self.text);
        starts_like_numbers(first) && !first.iter().all(is_drawn)
    }

    pub(super) fn reads_as_digits(&self) -> bool {
        self.starts_like_digits() && are_sound_digits(self.text)
    }

    pub(super) fn reads_as_titled_digits(&self) -> bool {
        self.titled_digits().is_some_and(|(_, rows)| are_sound_digits(rows))
    }

    pub(super) fn has_title_above_digits(&self) -> bool {
        self.titled_digits().is_some()
    }

    /// Whether `x = 3, y = 3` stands above that many rows, and none of RLE's row ends.
    pub(super) fn is_picture_under_rle_header(&self) -> bool {
        is_rle_header(first_of_body(self.text))
            && !self.has_rle_ends()
            && self.picture().is_some_and(Picture::matches_its_labels)
    }

    /// Without a header, RLE must have something that a picture in `o` and `.` has not.
    pub(super) fn is_rle(&self) -> bool {
        if is_rle_header(first_of_body(self.text)) {
            return true;
        }
        let mut lines = 0;
        let mut has_letter = false;
        let mut has_count_or_row_end = false;
        for line in body_lines(self.text) {
            let end = line.iter().position(|&byte| byte == b'!');
            let tags = &line[..end.unwrap_or(line.len())];
            if !tags.iter().all(|byte| b"0123456789bo$.ABCDEF \t".contains(byte)) {
                return false;
            }
            if end.is_some() {
                // After a lone `!` at the very top, the rest is a comment's picture.
                return lines > 0
                    || !tags.is_empty()
                    || self.text.bytes.trim_ascii().ends_with(b"!");
            }
            lines += 1;
            has_letter |= contains_any(tags, b"boABCE");
            has_count_or_row_end |= tags.contains(&b'$') || has_count(tags);
        }
        let is_rle_comment = |line: &[u8]| line.starts_with(b"#r ") || line.starts_with(b"#C");
        let is_one_line = lines == 1 && (has_letter || filled_lines(self.text).any(is_rle_comment));
        is_one_line || (has_letter && has_count_or_row_end)
    }

    pub(super) fn is_titled_rle(&self) -> bool {
        self.titled_rle().is_some()
    }

    /// Whether some line is like RLE in having a `$`, or a `!` after a cell.
    pub(super) fn has_rle_ends(&self) -> bool {
        let ends = |two: &[u8]| b"bo.AB".contains(&two[0]) && b"$!".contains(&two[1]);
        let mut lines = body_lines(self.text).filter(|line| !is_comment(line));
        lines.any(|line| line.windows(2).any(ends))
    }

    pub(super) fn has_only_comments(&self) -> bool {
        first_of_body(self.text).is_empty()
    }

    pub(super) fn is_picture(&self) -> bool {
        self.picture().is_some()
    }

    pub(super) fn is_sound_picture(&self) -> bool {
        self.picture().is_some_and(Picture::is_sound)
    }

    pub(super) fn is_picture_under_size(&self) -> bool {
        self.picture().is_some_and(Picture::has_size)
    }
}

/// Whether `text` is a course board or a bare grid with no fault.
fn are_sound_digits(text: Text<'_>) -> bool {
    // A row takes a word of memory at least, and a byte of text. A first number that asks for more
    // is no size, and must not be allocated.
    let memory = Some((size_of::<u64>() * text.bytes.len()) as u64);
    read_text::digits(text, &ReadOptions { memory, ..ReadOptions::default() }).is_ok()
}

/// Whether a count of several cells stands before a tag. A picture may be drawn in 0 or 1.
fn has_count(tags: &[u8]) -> bool {
    tags.windows(2).any(|two| two[0].is_ascii_digit() && b"boAB".contains(&two[1]))
        && contains_any(tags, b"23456789")
}

/// The lines that are not blank.
fn filled_lines(text: Text<'_>) -> impl Iterator<Item = &[u8]> {
    text.lines().map(|line| line.bytes).filter(|line| !line.is_empty())
}

/// The lines that are not blank, and do not start with `#`.
fn body_lines(text: Text<'_>) -> impl Iterator<Item = &[u8]> {
    filled_lines(text).filter(|line| !line.starts_with(b"#"))
}

/// It is empty if there is no such line.
fn first_of_body(text: Text<'_>) -> &[u8] {
    body_lines(text).next().unwrap_or_default()
}

fn is_picture_row(line: &[u8]) -> bool {
    !line.is_empty() && line.iter().all(|byte| b".*O".contains(byte))
}
