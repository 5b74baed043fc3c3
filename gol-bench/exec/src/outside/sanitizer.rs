//! The first report of a sanitizer that a program was built with.

use std::path::Path;

use super::said::excerpt;
use super::scratch::start_of;
use crate::Status;
use crate::job::Fault;

/// How much of the start of standard error is searched.
const SEARCHED_BYTES: u64 = 256 << 10;
/// What opens a report of the sanitizers of GCC and Clang, and of Go's race detector.
const OPENINGS: [&str; 6] = [
    "WARNING: ThreadSanitizer",
    "WARNING: MemorySanitizer",
    "ERROR: AddressSanitizer",
    "ERROR: ThreadSanitizer",
    "WARNING: DATA RACE",
    ": runtime error: ",
];
/// The frames of libraries, which say nothing to whoever wrote the program.
const NOT_THEIRS: [&str; 5] = [" /usr/", "libsanitizer", "compiler-rt", "<null>", ".so"];
const MOST_LINES: usize = 24;

/// The fault that the file `stderr` reports, if it has such a report.
pub(super) fn fault_in(stderr: &Path) -> Option<Fault> {
    let lines = first_report(&start_of(stderr, SEARCHED_BYTES).ok()?);
    let opening = lines.first()?.split(" (pid=").next()?;
    let detail = format!("a sanitizer reports: {opening}");
    Some(Fault { report: lines.join("\n") + "\n", ..Fault::new(Status::Crashed, detail) })
}

fn first_report(text: &str) -> Vec<String> {
    // Go says the same of a panic, which is no sanitizer's.
    let opens =
        |line: &&str| OPENINGS.iter().any(|it| line.contains(it)) && !line.starts_with("panic");
    let mut lines = text.lines().skip_while(|line| !opens(line));
    let opening = lines.next();
    let rest = lines.take_while(|line| !opens(line) && !line.starts_with(['=', 'S']));
    let is_telling = |line: &&str| !line.trim().is_empty() && !is_a_librarys_frame(line);
    opening.into_iter().chain(rest).filter(is_telling).take(MOST_LINES).map(shortened).collect()
}

fn is_a_librarys_frame(line: &str) -> bool {
    line.trim_start().starts_with('#') && NOT_THEIRS.iter().any(|sign| line.contains(sign))
}

/// A frame keeps its number and its place in the source, since the names of C++ run on for lines.
fn shortened(line: &str) -> String {
    let has_a_line_number =
        |word: &&str| word.rsplit_once(':').is_some_and(|(_, it)| it.parse::<u32>().is_ok());
    let mut words = line.split_whitespace();
    match (words.next(), words.rfind(has_a_line_number)) {
        (Some(number), Some(place)) if number.starts_with('#') => format!("    {number} {place}"),
        _ => excerpt(line),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_keeps_the_programs_own_lines() {
        let text = "hello\n====\nWARNING: ThreadSanitizer: data race (pid=7)\n  Write by T2:\n\
            \x20   #0 Life::step(std::vector<int>&) life.h:21 (life+0x1)\n\
            \x20   #1 invoke /usr/include/c++/12/bits/invoke.h:61 (life+0x2)\n\n\
            SUMMARY: data race\n====\nWARNING: ThreadSanitizer: another\n";
        let expected =
            ["WARNING: ThreadSanitizer: data race (pid=7)", "  Write by T2:", "    #0 life.h:21"];
        assert_eq!(first_report(text), expected);
        assert_eq!(
            first_report("a.c:3:9: runtime error: one\na.c:4:9: runtime error: two").len(),
            1
        );
        assert!(first_report("panic: runtime error: index out of range").is_empty());
    }
}
