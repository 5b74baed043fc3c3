//! What a program said as it failed: the little that is worth quoting.

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use super::scratch::{Scratch, open_plain};

/// How much of the end of a file is searched for a count, a time or a last message.
const TAIL_BYTES: i64 = 64 << 10;
/// How much of a program's own message is quoted.
const EXCERPT_LETTERS: usize = 160;
const MOST_LINES: usize = 8;
/// These mark the line with the cause, in the long reports of Open MPI and of Go.
const CAUSES: [&str; 3] = ["MPI_ERR_", "] Signal: ", "panic: "];

/// `detail`, and after it what the program in `scratch` said, if anything.
pub(super) fn added_to(detail: String, scratch: &Scratch) -> String {
    match telling_line(&tail(&scratch.stderr()), &tail(&scratch.stdout())) {
        Some(line) => format!("{detail}; it said: {line}"),
        None => detail,
    }
}

/// The last lines in which the program in `scratch` said anything, if there are several.
pub(super) fn last_lines(scratch: &Scratch) -> String {
    let (stdout, stderr) = (tail(&scratch.stdout()), tail(&scratch.stderr()));
    let lines: Vec<&str> =
        stdout.lines().filter(|line| is_sentence(line)).chain(stderr.lines()).collect();
    let last = lines[lines.len().saturating_sub(MOST_LINES)..].iter().filter(|_| lines.len() > 1);
    last.map(|line| format!("> {}\n", excerpt(line))).collect()
}

pub(super) fn excerpt(line: &str) -> String {
    line.trim_end().chars().take(EXCERPT_LETTERS).collect()
}

/// The end of a file, as text. It is empty if the file cannot be read.
pub(super) fn tail(path: &Path) -> String {
    let mut bytes = Vec::new();
    if let Ok(mut file) = open_plain(path) {
        // In a shorter file this fails, and changes nothing.
        let _ = file.seek(SeekFrom::End(-TAIL_BYTES));
        let _ = file.read_to_end(&mut bytes);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Many programs complain on standard output, so that is searched if standard error has nothing.
fn telling_line(stderr: &str, stdout: &str) -> Option<String> {
    let line = last_words(stderr).or_else(|| complaint(stdout))?;
    Some(excerpt(line.trim()))
}

/// The cause, or else the last line with words in it. A launcher may end with a rule of dashes.
fn last_words(stderr: &str) -> Option<&str> {
    let cause = stderr.lines().find(|line| CAUSES.iter().any(|sign| line.contains(sign)));
    cause.or_else(|| stderr.lines().rfind(|line| line.chars().any(char::is_alphanumeric)))
}

/// The line that says how to call it, or else the last that is a sentence and no row of a board.
fn complaint(stdout: &str) -> Option<&str> {
    let usage = stdout.lines().find(|line| line.to_lowercase().starts_with("usage"));
    usage.or_else(|| stdout.lines().rfind(|line| is_sentence(line)))
}

/// A board is drawn in at most three marks, so more different letters than that make words.
fn is_sentence(line: &str) -> bool {
    const MOST_MARKS: usize = 3;
    let mut letters: Vec<char> = line.chars().filter(char::is_ascii_alphabetic).collect();
    letters.sort_unstable();
    letters.dedup();
    letters.len() > MOST_MARKS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_picked_from_a_long_report() {
        let report = "[a:1] *** An error\n[a:1] *** MPI_ERR_RANK: bad\n[a:1] *** and so on\n----\n";
        assert_eq!(telling_line(report, "hello").unwrap(), "[a:1] *** MPI_ERR_RANK: bad");
        assert_eq!(telling_line("first\nlast\n----\n", "hello").unwrap(), "last");
    }

    #[test]
    fn standard_output_is_quoted_only_for_its_words() {
        assert_eq!(telling_line("", "Usage: life N\nN is a size\n").unwrap(), "Usage: life N");
        assert_eq!(telling_line("\n", "too few rows\no x o\n0 1 0\n").unwrap(), "too few rows");
        assert_eq!(telling_line("", "o x o\n0 1 0\n"), None);
    }
}
