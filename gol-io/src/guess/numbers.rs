//! The tests for texts that are made of numbers: course boards and bare grids.

use crate::digits::{Lexer, Token, word};

/// Whether `text` starts like rows of numbers, as a person or a spreadsheet writes them.
pub(super) fn starts_like_numbers(text: &[u8]) -> bool {
    match text.first() {
        Some(b'0'..=b'9') => !starts_like_rle_count(text),
        Some(b'-' | b'+' | b'"' | b',' | b';') => true,
        _ => text.starts_with(b"sep="),
    }
}

/// Whether the digits that start `text` are a count in RLE with no header, as in `3o!`.
fn starts_like_rle_count(text: &[u8]) -> bool {
    let after_count = text.iter().find(|b| !b.is_ascii_digit() && !b.is_ascii_whitespace());
    let tag_follows = after_count.is_some_and(|byte| b"bo$.AB".contains(byte));
    // The tag `.` may be a decimal point, so look for a mark that no number has.
    tag_follows && contains_any(text, b"bo$AB!")
}

pub(super) fn contains_any(text: &[u8], marks: &[u8]) -> bool {
    text.iter().any(|byte| marks.contains(byte))
}

/// A number of this many digits is past the largest size, so is more likely a row of cells.
const DIGITS_OF_NO_SIZE: usize = 9;

/// Whether a text of numbers is a course board, rather than a bare grid.
///
/// A course board starts with its size, and a grid with a cell or a whole row of them. A file that
/// seems to start with a bad size counts as a course board, so that the error speaks of its size.
pub(crate) fn is_course(text: &[u8]) -> bool {
    let Some(opening) = Opening::of(text, Opening::WORDS_OF_SMALL_COURSE) else {
        return false;
    };
    let first = opening.words[0].as_slice();
    let second = opening.words.get(1);

    match word::cell(first) {
        // No board has the size 0. It is meant as one if it has a line to itself, and does not
        // head a column of cells.
        Some(0) => opening.line_lengths[0] == 1 && !opening.is_column_of_cells(),
        // The sizes 1 and 2 look like cells.
        Some(side) => opening.first_is_alone_above_several() || opening.fills_course_board(side),
        // Either a size such as 100, with a cell after it, or a row without separators.
        None if first.iter().all(|digit| b"012".contains(digit)) => {
            first[0] != b'0' && second.is_some_and(|second| word::cell(second).is_some())
        }
        // Any other whole number is a size, unless it is long enough to be a row with a bad cell.
        None => {
            let digit_follows = second.is_some_and(|second| second.len() == 1);
            word::integer(first).is_some() && (first.len() < DIGITS_OF_NO_SIZE || digit_follows)
        }
    }
}

/// Whether `text` starts so much like a course board or a bare grid that it can be nothing else.
pub(super) fn is_plainly_digits(text: &[u8]) -> bool {
    let Some(opening) = Opening::of(text, Opening::WORDS_OF_NO_LIST) else {
        return false;
    };
    // A picture may have `0` for its dead cells, and the first live one far down.
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b" \t\r\n,;\".eE+".contains(byte);
    if !text.iter().all(is_numeric) {
        return false;
    }
    let first = &opening.words[0];
    if first.len() >= DIGITS_OF_NO_SIZE && first.iter().all(u8::is_ascii_digit) {
        return !contains_any(text, b".eE+");
    }
    let has_two_sides = match opening.line_lengths[..] {
        [2 | 3, ..] => word::cell(first).is_none(),
        [1, 1, third, ..] => third > 1,
        _ => false,
    };
    let cells = opening.words[1..].iter().filter(|text| word::cell(text).is_some()).count();
    !has_two_sides && cells + 1 == Opening::WORDS_OF_NO_LIST
}

/// Whether `text` is one line of cells with commas or semicolons, as a spreadsheet saves a row.
pub(super) fn is_one_row_of_fields(text: &[u8]) -> bool {
    let line = text.trim_ascii();
    if !contains_any(line, b",;") || contains_any(line, b"\r\n") {
        return false;
    }
    let mut fields = line.split(|byte| b",;".contains(byte));
    let is_one_word = |field: &[u8]| word::fields(field).nth(1).is_none();
    fields.all(is_one_word) && word::fields(line).all(|field| word::cell(field).is_some())
}

/// The first words of a text of numbers, and how they fall into lines. There is at least one.
struct Opening {
    words: Vec<Vec<u8>>,
    /// How many of the words each line has. Blank lines are left out.
    line_lengths: Vec<usize>,
}

impl Opening {
    /// One more than a course board of size 2 can have: its size, four cells and two counts.
    const WORDS_OF_SMALL_COURSE: usize = 8;
    /// More than any list has before a number above 2, unless it repeats a cell.
    const WORDS_OF_NO_LIST: usize = 32;

    /// `None` if there are no words, or if the first line of them has a fault.
    fn of(mut text: &[u8], most_words: usize) -> Option<Self> {
        let mut lexer = Lexer::new(&mut text, 1);
        let mut words = Vec::new();
        let mut line_lengths = Vec::new();
        let mut on_this_line = 0;
        while words.len() < most_words {
            match lexer.next() {
                Ok(Token::Word) => {
                    words.push(lexer.word().to_vec());
                    on_this_line += 1;
                }
                Ok(Token::EndOfLine) if on_this_line == 0 => {}
                Ok(Token::EndOfLine) => {
                    line_lengths.push(on_this_line);
                    on_this_line = 0;
                }
                Err(_) if line_lengths.is_empty() => return None,
                Ok(Token::End) | Err(_) => break,
            }
        }
        if on_this_line > 0 {
            line_lengths.push(on_this_line);
        }
        if words.is_empty() { None } else { Some(Self { words, line_lengths }) }
    }

    fn all_are_cells(&self) -> bool {
        self.words.iter().all(|text| word::cell(text).is_some())
    }

    /// Whether the first word has a line to itself, and a later line has several.
    fn first_is_alone_above_several(&self) -> bool {
        self.line_lengths[0] == 1 && self.line_lengths.iter().any(|&len| len > 1)
    }

    /// Whether the words are cells, one to a line, and more than a size and a count would be.
    fn is_column_of_cells(&self) -> bool {
        let one_to_a_line = self.line_lengths.iter().all(|&len| len == 1);
        one_to_a_line && self.words.len() > 2 && self.all_are_cells()
    }

    /// Whether the words are cells, in at least two rows and two columns.
    fn is_rectangle_of_cells(&self) -> bool {
        let width = self.line_lengths[0];
        let height = self.line_lengths.len();
        let is_even = self.line_lengths.iter().all(|&len| len == width);
        width > 1 && height > 1 && is_even && self.all_are_cells()
    }

    /// Whether the words number a size, `side` x `side` cells and up to two counts, and do not
    /// make a better grid.
    fn fills_course_board(&self, side: u8) -> bool {
        let without_counts = 1 + usize::from(side * side);
        let fills = (without_counts..=without_counts + 2).contains(&self.words.len());
        fills && !self.is_rectangle_of_cells()
    }
}
