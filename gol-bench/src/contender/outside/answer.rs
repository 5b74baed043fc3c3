//! Making sense of what a program wrote.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use gol_core::Board;
use gol_io::{Format, ReadOptions};

use crate::Status;
use crate::contender::job::{Answer, Fault};

/// What a program prints.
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

/// Reads the answer to a run on `input`. With no `format`, the file is what the program printed.
pub(super) fn read(
    kind: AnswerKind,
    path: &Path,
    format: Option<Format>,
    input: &Board,
) -> Result<(Answer, Option<&'static str>), Fault> {
    let unreadable = |detail: String| Fault { status: Status::Unreadable, detail };
    let file =
        File::open(path).map_err(|_| unreadable("it did not write its output file".into()))?;
    if kind == AnswerKind::Count {
        let count = last_integer(&tail(path))
            .ok_or_else(|| unreadable("it printed no integer to take for the live count".into()))?;
        return Ok((Answer::Count(count), None));
    }

    let mut options = ReadOptions::default();
    options.bare_grid = matches!(format, None | Some(Format::Grid));
    options.size = matches!(format, Some(Format::Rle | Format::Plaintext)).then_some(input.size());
    options.memory = Some((1 << 20) + input.size().cells().max(8 * input.height() as u64));
    let board = gol_io::read(file, &options).map_err(|error| {
        unreadable(match tail(path).trim() {
            "" => "it wrote nothing".into(),
            _ => format!("its output is no board: {error}"),
        })
    })?;
    let board = board.board.with_rule(input.rule()).with_edges(input.edges());
    if board.size() != input.size() {
        return Err(Fault {
            status: Status::Wrong,
            detail: format!("it gave a {} board for one of {}", board.size(), input.size()),
        });
    }
    let note = "the cells are right, but the white space differs from the course's: a space after every cell, then a newline";
    let note = (format.is_none() && !has_course_spacing(path, &board)).then_some(note);
    Ok((Answer::Board(board), note))
}

/// Given that the file holds the board's cells, its length and first line show its spacing.
fn has_course_spacing(path: &Path, board: &Board) -> bool {
    let check = |file: File| {
        let (len, mut first_line) = (file.metadata().ok()?.len(), Vec::new());
        BufReader::new(file).read_until(b'\n', &mut first_line).ok()?;
        Some(
            first_line.ends_with(b" \n") && len == 2 * board.size().cells() + board.height() as u64,
        )
    };
    File::open(path).ok().and_then(check).unwrap_or(false)
}

/// The end of a file, as text.
pub(super) fn tail(path: &Path) -> String {
    let mut bytes = Vec::new();
    if let Ok(mut file) = File::open(path) {
        let _ = file.seek(SeekFrom::End(-(64 << 10))); // In a shorter file this fails, and changes nothing.
        let _ = file.read_to_end(&mut bytes);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

pub(super) fn excerpt(line: &str) -> String {
    line.chars().take(160).collect()
}

/// The last whole number. The halves of `0.25` are none, so a time may follow the count.
fn last_integer(text: &str) -> Option<u64> {
    let words =
        text.rsplit(|letter: char| !letter.is_ascii_alphanumeric() && !".-+".contains(letter));
    words
        .map(|word| word.trim_end_matches('.'))
        .find_map(|word| word.parse::<i128>().ok())
        .map(|count| count as u64)
}

/// The last `seconds: X` on standard error.
pub(super) fn reported_seconds(stderr: &str) -> Option<f64> {
    let last = stderr.lines().rev().find_map(|line| line.trim().strip_prefix("seconds:"))?;
    last.trim().parse().ok().filter(|seconds| (0.0..1e9).contains(seconds))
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
