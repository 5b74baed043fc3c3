//! Making sense of what a program wrote.
//!
//! It may have written anything, so whatever cannot be read is its fault, and never our error.

use std::fs::File;
use std::io;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gol_core::Board;
use gol_io::{Format, FormatChoice, ReadOptions};

use super::pattern::Pattern;
use super::placeholders::Values;
use super::protocol::{AnswerKind, Clock, Protocol, WILDCARD};
use super::said;
use super::said::tail;
use super::scratch::{Scratch, open_plain, start_of};
use crate::Status;
use crate::job::{Answer, Fault};

/// The input is dated so, to tell it from the files that the program wrote.
pub(super) const UNTOUCHED: SystemTime = SystemTime::UNIX_EPOCH;
/// So many of the newest files are looked at, where the answer may have any of several names.
const MOST_CANDIDATES: usize = 8;
/// Room to read a somewhat larger board than was asked for, so that its size can be reported.
const SPARE_BYTES: u64 = 1 << 20;
/// A row takes at least one word, however narrow it is.
const LEAST_ROW_BYTES: u64 = 8;
/// A reported time outside this range, which ends at about thirty years, is no time.
const PLAUSIBLE_SECONDS: Range<f64> = 0.0..1e9;

const SPACING_NOTE: &str = "the cells are right, but the white space differs from the course's: \
                            a space after every cell, then a newline";

/// An answer, with a note on anything odd but harmless.
type Noted = (Answer, Option<&'static str>);

/// What is needed to read the outputs of a run that has ended.
pub(super) struct Outputs<'a> {
    pub protocol: &'a Protocol,
    pub scratch: &'a Scratch,
    pub values: &'a Values,
    /// The board that it was given.
    pub input: &'a Board,
    /// No longer file is read.
    pub most_bytes: u64,
    /// If so, a link must not make us read, and quote, a file that the program could not.
    pub is_sandboxed: bool,
}

impl Outputs<'_> {
    pub(super) fn answer(&self) -> Result<Noted, Fault> {
        let Some(name) = &self.protocol.output.file else {
            return self.answer_in(&self.scratch.stdout());
        };
        let name = self.values.fill(name);
        if !name.contains(WILDCARD) {
            return self.answer_in(&self.scratch.work().join(name));
        }

        // The newest may be a log, so the newest that holds an answer is taken.
        let mut first_fault = None;
        for path in self.newest_first(&name).iter().take(MOST_CANDIDATES) {
            match self.answer_in(path) {
                Ok(answer) => return Ok(answer),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        Err(first_fault.unwrap_or_else(|| self.not_written(&name)))
    }

    /// The seconds that it says that it took.
    pub(super) fn seconds(&self) -> Option<f64> {
        match &self.protocol.clock {
            Clock::Usual => reported_seconds(&tail(&self.scratch.stderr())),
            Clock::Printed(pattern) => {
                plausible_seconds(&self.find(pattern, &self.scratch.stdout())?)
            }
            Clock::Wall => None,
        }
    }

    /// The files that the program wrote, and whose names fit `wanted`.
    fn newest_first(&self, wanted: &str) -> Vec<PathBuf> {
        let work = self.scratch.work();
        let Ok(wanted) = names_like(wanted) else { return Vec::new() };
        let mut files = self.scratch.files();
        files.retain(|file| {
            // One that lies further up keeps its whole path, which only a leading wildcard fits.
            let name = file.path.strip_prefix(&work).unwrap_or(&file.path);
            file.modified != UNTOUCHED && wanted.is_match(&name.to_string_lossy())
        });
        // The clock of files is coarse. Among numbered ones, a longer name has a higher number.
        files.sort_by_key(|file| (file.modified, file.path.as_os_str().len(), file.path.clone()));
        files.into_iter().rev().map(|file| file.path).collect()
    }

    fn answer_in(&self, path: &Path) -> Result<Noted, Fault> {
        let file = self.open(path)?;
        let output = &self.protocol.output;
        if output.kind == AnswerKind::Count {
            return Ok((Answer::Count(self.count_in(path)?), None));
        }
        let board = self.board_in(file, path)?;
        let is_odd = output.format.is_none() && !has_course_spacing(path, &board).unwrap_or(false);
        Ok((Answer::Board(board), is_odd.then_some(SPACING_NOTE)))
    }

    fn open(&self, path: &Path) -> Result<File, Fault> {
        let Ok(facts) = path.metadata() else {
            let name = path.strip_prefix(self.scratch.work()).unwrap_or(path);
            return Err(self.not_written(&name.to_string_lossy()));
        };
        if self.is_sandboxed && !self.scratch.holds(path) {
            return Err(unreadable("its output is a link that leads out of its folder"));
        }
        if facts.len() > self.most_bytes {
            return Err(unreadable("its output is far too long for this board"));
        }
        open_plain(path).map_err(|error| unreadable(&format!("its output cannot be read: {error}")))
    }

    /// Some programs say what is wrong, and then exit as if nothing were.
    fn not_written(&self, name: &str) -> Fault {
        let detail = format!("it did not write its output file, {name}");
        unreadable(&said::added_to(detail, self.scratch))
    }

    fn count_in(&self, path: &Path) -> Result<u64, Fault> {
        let Some(pattern) = &self.protocol.output.count else {
            let count = last_integer(&tail(path));
            return count
                .ok_or_else(|| unreadable("it printed no integer to take for the live count"));
        };
        let count = self.find(pattern, path).and_then(|number| last_integer(&number));
        count.ok_or_else(|| {
            let detail = format!("it printed no count that fits '{}'", pattern.as_str());
            unreadable(&said::added_to(detail, self.scratch))
        })
    }

    /// What `pattern` finds in the file at `path`, or else on standard error.
    fn find(&self, pattern: &Pattern, path: &Path) -> Option<String> {
        for path in [path, &self.scratch.stderr()] {
            self.open(path).ok()?;
            if let Some(number) = pattern.last_in(&start_of(path, self.most_bytes).ok()?) {
                return Some(number.into());
            }
        }
        None
    }

    /// The board in `file`, which was opened from `path`, with the rule and edges of the input.
    fn board_in(&self, file: File, path: &Path) -> Result<Board, Fault> {
        let input = self.input;
        let choice = self.protocol.output.format.unwrap_or(Format::Grid.into());
        let options = read_options(choice, input);
        let loaded = if choice.format.is_bare_list() && self.protocol.output.file.is_none() {
            gol_io::read(without_words(file).as_slice(), &options)
        } else {
            gol_io::read(file, &options)
        };
        let board = match loaded {
            Ok(loaded) => loaded.board,
            Err(_) if tail(path).trim().is_empty() => return Err(unreadable("it wrote nothing")),
            Err(error) => return Err(unreadable(&format!("its output is no board: {error}"))),
        };
        if board.size() != input.size() {
            let detail = format!("it gave a {} board for one of {}", board.size(), input.size());
            return Err(Fault::new(Status::Wrong, detail));
        }
        Ok(board.with_edges(input.edges()))
    }
}

fn read_options(choice: FormatChoice, input: &Board) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.rule = Some(input.rule());
    match choice.format {
        // These say what they are, and a program may write any of them under any extension.
        Format::Course | Format::Pbm | Format::Pgm | Format::Snapshot => {}
        // A pattern may leave out the dead cells around it, so it cannot give the size itself.
        Format::Rle | Format::Plaintext | Format::Life105 | Format::Life106 | Format::Macrocell => {
            options.size = Some(input.size());
        }
        _ => {
            options.from = Some(choice);
            // Nor can a list, or a picture whose dead cells are blanks.
            options.size = choice.may_be_blank().then(|| input.size());
        }
    }
    // A wrong header must not make us allocate a huge board.
    let board_bytes = input.size().cells().max(LEAST_ROW_BYTES * input.height() as u64);
    options.memory = Some(board_bytes * (1 + input.rule().upper_planes() as u64) + SPARE_BYTES);
    options
}

/// The text of `file`, with each line blanked that has words in it, such as a time after a list.
fn without_words(file: File) -> Vec<u8> {
    let mut kept = Vec::new();
    for line in BufReader::new(file).split(b'\n').map_while(Result::ok) {
        if !line.iter().any(u8::is_ascii_alphabetic) {
            kept.extend(line);
        }
        kept.push(b'\n');
    }
    kept
}

/// Matches the names that fit `wanted`, in which a [`WILDCARD`] stands for anything.
fn names_like(wanted: &str) -> Result<regex_lite::Regex, regex_lite::Error> {
    let pieces: Vec<String> = wanted.split(WILDCARD).map(regex_lite::escape).collect();
    regex_lite::Regex::new(&format!("(?s)^{}$", pieces.join(".*")))
}

/// Given that the file holds the board's cells, its length and first line show its spacing.
fn has_course_spacing(path: &Path, board: &Board) -> io::Result<bool> {
    let file = open_plain(path)?;
    let bytes = file.metadata()?.len();
    let mut first_line = Vec::new();
    BufReader::new(file).read_until(b'\n', &mut first_line)?;

    // A digit and a space for each cell. A right program on Windows ends each row in CRLF.
    let line_end = if first_line.ends_with(b"\r\n") { "\r\n" } else { "\n" };
    let course_bytes = 2 * board.size().cells() + (board.height() * line_end.len()) as u64;
    let has_long_numbers = board.highest_state() > 9;
    Ok((bytes == course_bytes || has_long_numbers)
        && first_line.ends_with(format!(" {line_end}").as_bytes()))
}

fn unreadable(detail: &str) -> Fault {
    Fault::new(Status::Unreadable, detail)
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
fn reported_seconds(stderr: &str) -> Option<f64> {
    let last = stderr.lines().rev().find_map(|line| line.trim().strip_prefix("seconds:"))?;
    plausible_seconds(last)
}

fn plausible_seconds(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|seconds| PLAUSIBLE_SECONDS.contains(seconds))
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
    fn either_line_end_is_the_spacing_of_the_course() {
        let board = Board::from_rows(&[vec![0, 1], vec![1, 0]]).unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        for (text, is_usual) in
            [("0 1 \n1 0 \n", true), ("0 1 \r\n1 0 \r\n", true), ("0 1\r\n1 0\r\n", false)]
        {
            std::fs::write(&file, text).unwrap();
            assert_eq!(has_course_spacing(file.path(), &board).unwrap(), is_usual, "{text:?}");
        }
    }

    #[test]
    fn a_wildcard_stands_for_letters_and_folders() {
        let fits = |name, wanted| names_like(wanted).unwrap().is_match(name);
        assert!(fits("files/static/snapshot_00010.pgm", "*snap*.pgm"));
        assert!(fits("out", "out*"));
        assert!(!fits("snapshot.csv", "*snap*.pgm"));
        assert!(!fits("aba", "ab*ba"));
    }

    #[test]
    fn only_a_plausible_time_is_believed() {
        assert_eq!(reported_seconds("seconds: 9\nhello\nseconds: 2.5e-1\r\n"), Some(0.25));
        for text in ["seconds: nan", "seconds: -1", "seconds: inf", "milliseconds: 4"] {
            assert_eq!(reported_seconds(text), None, "{text}");
        }
    }
}
