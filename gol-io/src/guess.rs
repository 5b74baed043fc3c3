//! Telling a file's format from its content. Every such guess is made here.
//!
//! There are up to three questions, in the order of this file. Each is a list of tests, and the
//! first test that passes decides, so their order matters.
//!
//! 1. [`from_head`] knows the formats that are streamed, from the start of the file alone.
//! 2. [`from_whole_text`] sorts the rest, which is mostly patterns.
//! 3. [`is_course`] serves both: it tells the two formats that are made of numbers apart.
//!
//! The input is already unpacked and decoded, and starts with a byte that is not white space. A
//! guess only chooses a reader. It is that reader which checks the file, and says what is wrong.

use crate::digits::{Lexer, Token, word};
use crate::pattern::{LifeVersion, Text};
use crate::{Error, ReadOptions, snapshot};

/// How much of a file's start [`from_head`] is shown.
pub(crate) const HEAD_BYTES: usize = 64 << 10;

/// What the head of a file shows it to be.
pub(crate) enum HeadKind {
    Course,
    Grid,
    /// One of Netpbm's formats, which name themselves in their first two bytes.
    Image,
    Snapshot,
    /// Ask [`from_whole_text`].
    OtherText,
}

/// Files that people mistake for boards: their first bytes, and what to say.
const FOREIGN: [(&[u8], &str); 4] = [
    (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"),
    (b"\x89PNG", "a PNG picture; convert it to PBM or PGM"),
    (b"GIF8", "a GIF picture; convert it to PBM or PGM"),
    (b"#MCell", "an MCell pattern; open it in Golly, and save it as RLE"),
];

/// Tells a file's kind from its first [`HEAD_BYTES`], or refuses one that is plainly no board.
pub(crate) fn from_head(head: &[u8], options: &ReadOptions) -> Result<HeadKind, Error> {
    for (magic, kind) in FOREIGN {
        if head.starts_with(magic) {
            return Err(Error::Refused(format!("this cannot be read: it is {kind}")));
        }
    }
    if head.is_empty() {
        return Err(Error::refused("the input is empty: it holds no board"));
    }
    if options.bare_grid {
        return Ok(HeadKind::Grid);
    }
    if head.starts_with(snapshot::SIGNATURE) {
        return Ok(HeadKind::Snapshot);
    }
    if let [b'P', b'1'..=b'7', ..] = head {
        return Ok(HeadKind::Image);
    }
    if starts_like_numbers(head) {
        return Ok(if is_course(head) { HeadKind::Course } else { HeadKind::Grid });
    }
    // Text has no zero bytes, though a pattern's comments may hold anything.
    if head.contains(&0) && !head.starts_with(b"#") {
        return Err(Error::refused(
            "this is no board that can be read: it is neither text, PBM, PGM nor a snapshot",
        ));
    }
    Ok(HeadKind::OtherText)
}

/// Whether `text` starts like rows of numbers, as a person or a spreadsheet writes them.
fn starts_like_numbers(text: &[u8]) -> bool {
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

fn contains_any(text: &[u8], marks: &[u8]) -> bool {
    text.iter().any(|byte| marks.contains(byte))
}

/// What the whole of a text shows it to be.
pub(crate) enum TextKind {
    Course,
    Grid,
    Rle,
    Plaintext,
    Life(LifeVersion),
    Macrocell,
}

/// Tells the kind of a text that does not start with a number.
pub(crate) fn from_whole_text(text: Text<'_>) -> TextKind {
    // Either is empty if there is no such line.
    let first_line = filled_lines(text).next().unwrap_or_default();
    let first_of_body = body_lines(text).next().unwrap_or_default();

    if first_line.starts_with(b"[M2]") {
        return TextKind::Macrocell;
    }
    if first_line.starts_with(b"#Life 1.06") {
        return TextKind::Life(LifeVersion::V106);
    }
    // `!` starts a comment in plaintext. Alone, it is the end of an empty RLE pattern.
    if first_line.starts_with(b"!") && text.bytes.trim_ascii() != b"!" {
        return TextKind::Plaintext;
    }
    // Of the two formats that are pictures, only Life 1.05 has `#` lines.
    if is_picture_row(first_of_body) && first_line.starts_with(b"#") {
        return TextKind::Life(LifeVersion::V105);
    }
    if is_picture_row(first_of_body) {
        return TextKind::Plaintext;
    }
    // RLE's `x = ` header outweighs this title.
    if first_line.starts_with(b"#Life 1.05") && !first_of_body.starts_with(b"x") {
        return TextKind::Life(LifeVersion::V105);
    }
    // Numbers under a comment, unless RLE's closing `!` follows.
    if starts_like_numbers(first_of_body) && !body_lines(text).any(|line| line.contains(&b'!')) {
        return if is_course(text.bytes) { TextKind::Course } else { TextKind::Grid };
    }
    // A picture with other marks in its first row, unless it is RLE whose dead cell is `.`.
    if first_line.starts_with(b".") && !contains_any(text.bytes, b"$!AB") {
        return TextKind::Plaintext;
    }
    TextKind::Rle
}

/// The lines that are not blank.
fn filled_lines(text: Text<'_>) -> impl Iterator<Item = &[u8]> {
    text.lines().map(|line| line.bytes).filter(|line| !line.is_empty())
}

/// The lines that are not blank, and do not start with `#`.
fn body_lines(text: Text<'_>) -> impl Iterator<Item = &[u8]> {
    filled_lines(text).filter(|line| !line.starts_with(b"#"))
}

fn is_picture_row(line: &[u8]) -> bool {
    !line.is_empty() && line.iter().all(|byte| b".*O".contains(byte))
}

/// A number of this many digits is past the largest size, so is more likely a row of cells.
const DIGITS_OF_NO_SIZE: usize = 9;

/// Whether a text of numbers is a course board, rather than a bare grid.
///
/// A course board starts with its size, and a grid with a cell or a whole row of them. A file that
/// seems to start with a bad size counts as a course board, so that the error speaks of its size.
fn is_course(text: &[u8]) -> bool {
    let Some(opening) = Opening::of(text) else {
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

/// The first words of a text of numbers, and how they fall into lines. There is at least one.
struct Opening {
    words: Vec<Vec<u8>>,
    /// How many of the words each line has. Blank lines are left out.
    line_lengths: Vec<usize>,
}

impl Opening {
    /// One more than a course board of size 2 can have: its size, four cells and two counts.
    const MAX_WORDS: usize = 8;

    /// `None` if there are no words, or if the first line of them has a fault.
    fn of(mut text: &[u8]) -> Option<Self> {
        let mut lexer = Lexer::new(&mut text, 1);
        let mut words = Vec::new();
        let mut line_lengths = Vec::new();
        let mut on_this_line = 0;
        while words.len() < Self::MAX_WORDS {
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
