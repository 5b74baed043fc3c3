//! Plaintext (`.cells`): a picture in `.` and `O`, with `!` comments.

use gol_core::Size;

use super::geometry::{BoxSize, Position};
use super::placement::place;
use super::runs::{LiveRun, Preamble, Visit};
use crate::answer::Answer;
use crate::error::quoted;
use crate::text::{Text, TextLine};
use crate::{Error, Format, Loaded, ReadOptions};

pub(crate) fn answer(text: Text<'_>, options: &ReadOptions) -> Answer {
    // Alone, `!` is the end of an empty RLE pattern.
    let has_comment = text.starts_with(b"!") && text.bytes.trim_ascii() != b"!";
    let first = rows(text).next().map_or(&[][..], |row| row.bytes);
    // One bare line may hold all the rows of a board, and `o` alone may be RLE's live cell.
    let is_bare_picture =
        rows(text).nth(1).is_some() && (first.starts_with(b".") || !first.contains(&b'o'));
    if (has_comment || is_bare_picture) && is_drawn_as_standard(text, is_comment) {
        return Answer::of(read(text, options));
    }
    Answer::NotThisKind
}

/// Whether every row is in `.` and the standard live marks. Without a `.`, a second mark or a
/// blank that shifts a row must be the dead cell, and the standard formats know neither.
pub(super) fn is_drawn_as_standard(text: Text<'_>, is_comment: fn(&[u8]) -> bool) -> bool {
    let mut has_dot = false;
    let mut first_row = None;
    let mut has_other_dead = false;
    for line in text.filled_lines().filter(|line| !is_comment(line.bytes)) {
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

pub(crate) fn read(text: Text<'_>, options: &ReadOptions) -> Result<Loaded, Error> {
    // Rows may stop short of the width.
    let mut extent = BoxSize::default();
    for row in rows(text) {
        extent.width = extent.width.max(row.bytes.len() as i64);
        extent.height += 1;
    }
    let runs = |visit: &mut Visit<'_>| {
        for (y, row) in (0..).zip(rows(text)) {
            picture_row(row, Position { x: 0, y }, visit)?;
        }
        Ok(())
    };
    let mut loaded = place(&runs, Preamble::centred(extent), Format::Plaintext, options)?;
    loaded.keep(text.lines().filter(|line| is_comment(line.bytes) && !is_our_size(line.bytes)));
    Ok(loaded)
}

fn is_comment(line: &[u8]) -> bool {
    line.starts_with(b"!")
}

/// Whether `line` is the comment that [`crate::write()`] adds anew to every file.
fn is_our_size(line: &[u8]) -> bool {
    let size = line.strip_prefix(b"!A ").and_then(|rest| rest.strip_suffix(b" board"));
    size.is_some_and(|size| String::from_utf8_lossy(size).parse::<Size>().is_ok())
}

/// Between two rows, a blank line is an empty row. Before the first, it is nothing.
fn rows(text: Text<'_>) -> impl Iterator<Item = TextLine<'_>> {
    let without_comments = text.lines().filter(|line| !is_comment(line.bytes));
    without_comments.skip_while(|line| line.bytes.is_empty())
}

/// Visits the live cells of one row of a picture, whose first mark lies at `start`.
pub(super) fn picture_row(
    row: TextLine<'_>,
    mut start: Position,
    visit: &mut Visit<'_>,
) -> Result<(), Error> {
    for equal_marks in row.bytes.chunk_by(u8::eq) {
        let len = equal_marks.len() as i64;
        match equal_marks[0] {
            b'.' => {}
            b'O' | b'o' | b'*' => visit(LiveRun { start, len, state: 1 })?,
            other => {
                let mark = quoted(&[other]);
                let cause = format!("a cell is `.` (dead), or `O` or `*` (alive), not {mark}");
                return Err(Error::at(row.number, cause));
            }
        }
        start.x += len;
    }
    Ok(())
}
