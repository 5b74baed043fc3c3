//! Making sense of what a program wrote.
//!
//! It may have written anything, so whatever cannot be read is its fault, and never our error.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use gol_core::Board;
use gol_io::{Format, ReadOptions};

use crate::Status;
use crate::contender::job::{Answer, Fault};

/// How much of the end of a file is searched for a count, a time or a last message.
const TAIL_BYTES: i64 = 64 << 10;
/// How much of a program's own message is quoted.
const EXCERPT_LETTERS: usize = 160;
/// Room to read a somewhat larger board than was asked for, so that its size can be reported.
const SPARE_BYTES: u64 = 1 << 20;
/// A row takes at least one word, however narrow it is.
const LEAST_ROW_BYTES: u64 = 8;
/// A reported time outside this range, which ends at about thirty years, is no time.
const PLAUSIBLE_SECONDS: Range<f64> = 0.0..1e9;

const SPACING_NOTE: &str = "the cells are right, but the white space differs from the course's: \
                            a space after every cell, then a newline";

/// What a program prints.
///
/// A whole board is the better evidence, since a count can be right by chance. A count is for a
/// program that cannot be made to print its board.
///
/// ```
/// use gol_bench::{AnswerKind, Program};
///
/// let program = Program::new("counter", "./life")?.with_answer(AnswerKind::Count);
/// # Ok::<(), gol_bench::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum AnswerKind {
    /// The grid.
    #[default]
    Board,
    /// Anything, as long as the last integer is the live count.
    Count,
}

/// Reads the answer to a run on `input`, and gives it with a note on anything odd but harmless.
///
/// With no `format`, the file is what the program printed.
pub(super) fn read(
    kind: AnswerKind,
    path: &Path,
    format: Option<Format>,
    input: &Board,
) -> Result<(Answer, Option<&'static str>), Fault> {
    let Ok(file) = File::open(path) else {
        return Err(unreadable("it did not write its output file"));
    };
    match kind {
        AnswerKind::Count => match last_integer(&tail(path)) {
            Some(count) => Ok((Answer::Count(count), None)),
            None => Err(unreadable("it printed no integer to take for the live count")),
        },
        AnswerKind::Board => {
            let board = read_board(file, path, format.unwrap_or(Format::Grid), input)?;
            let is_odd = format.is_none() && !has_course_spacing(path, &board).unwrap_or(false);
            Ok((Answer::Board(board), is_odd.then_some(SPACING_NOTE)))
        }
    }
}

/// The board in `file`, which was opened from `path`, with the rule and edges of `input`.
fn read_board(file: File, path: &Path, format: Format, input: &Board) -> Result<Board, Fault> {
    let board = match gol_io::read(file, &read_options(format, input)) {
        Ok(loaded) => loaded.board,
        Err(_) if tail(path).trim().is_empty() => return Err(unreadable("it wrote nothing")),
        Err(error) => return Err(unreadable(&format!("its output is no board: {error}"))),
    };
    if board.size() != input.size() {
        let detail = format!("it gave a {} board for one of {}", board.size(), input.size());
        return Err(Fault { status: Status::Wrong, detail });
    }
    Ok(board.with_rule(input.rule()).with_edges(input.edges()))
}

fn read_options(format: Format, input: &Board) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.bare_grid = format == Format::Grid;
    // A pattern may leave out the dead cells around it, so it cannot give the size itself.
    if matches!(format, Format::Rle | Format::Plaintext) {
        options.size = Some(input.size());
    }
    // A wrong header must not make us allocate a huge board.
    let board_bytes = input.size().cells().max(LEAST_ROW_BYTES * input.height() as u64);
    options.memory = Some(board_bytes + SPARE_BYTES);
    options
}

/// Given that the file holds the board's cells, its length and first line show its spacing.
fn has_course_spacing(path: &Path, board: &Board) -> io::Result<bool> {
    let file = File::open(path)?;
    let bytes = file.metadata()?.len();
    let mut first_line = Vec::new();
    BufReader::new(file).read_until(b'\n', &mut first_line)?;

    // A digit and a space for each cell, and a newline for each row.
    let course_bytes = 2 * board.size().cells() + board.height() as u64;
    Ok(bytes == course_bytes && first_line.ends_with(b" \n"))
}

fn unreadable(detail: &str) -> Fault {
    Fault { status: Status::Unreadable, detail: detail.into() }
}

/// The end of a file, as text. It is empty if the file cannot be read.
pub(super) fn tail(path: &Path) -> String {
    let mut bytes = Vec::new();
    if let Ok(mut file) = File::open(path) {
        // In a shorter file this fails, and changes nothing.
        let _ = file.seek(SeekFrom::End(-TAIL_BYTES));
        let _ = file.read_to_end(&mut bytes);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// As much of `line` as is worth quoting.
pub(super) fn excerpt(line: &str) -> String {
    line.chars().take(EXCERPT_LETTERS).collect()
}

/// The last whole number. The halves of `0.25` are none, so a time may follow the count.
fn last_integer(text: &str) -> Option<u64> {
    for word in text.rsplit(ends_a_word) {
        // A negative count is a wrong answer, and no reason to take an earlier number.
        if let Ok(count) = word.trim_end_matches('.').parse::<i128>() {
            return Some(count as u64);
        }
    }
    None
}

/// Signs and points do not, so that `3e-05` stays in one piece.
fn ends_a_word(letter: char) -> bool {
    !letter.is_ascii_alphanumeric() && !".-+".contains(letter)
}

/// The last `seconds: X` on standard error.
pub(super) fn reported_seconds(stderr: &str) -> Option<f64> {
    let last = stderr.lines().rev().find_map(|line| line.trim().strip_prefix("seconds:"))?;
    last.trim().parse().ok().filter(|seconds| PLAUSIBLE_SECONDS.contains(seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_is_the_last_integer() {
        assert_eq!(last_integer("Number of live cells = 1886\n"), Some(1886));
        assert_eq!(
            last_integer("after 500 steps, live=12.\ntook 0.25 s, 3e-05 on x86\n"),
            Some(12)
        );
        assert_eq!(last_integer("done"), None);
    }

    #[test]
    fn only_a_plausible_time_is_believed() {
        assert_eq!(reported_seconds("seconds: 9\nhello\nseconds: 2.5e-1\r\n"), Some(0.25));
        for text in ["seconds: nan", "seconds: -1", "seconds: inf", "milliseconds: 4"] {
            assert_eq!(reported_seconds(text), None, "{text}");
        }
    }
}
