//! The shell command that opens a program's failure in the viewer, for a user to paste.
//!
//! The board comes from its file, or is written into the command. If it has no file and is too
//! large for that, the command first checks the program again, to save it. On Windows only a file
//! will do, which the command that repeats the failure saves.

use std::path::Path;

use gol_exec::outside::command_line::quote;
use gol_exec::outside::shell::Shell;
use gol_exec::runner::Runner;
use gol_exec::{AnswerKind, Program};
use gol_grade::check::{Check, Counterexample, Finding};
use gol_io::Format;

use super::replay;
use super::replay::FAILURES_FOLDER;

/// The flags of a check that the viewer needs too. Each takes one value.
const SHARED_FLAGS: [&str; 7] =
    ["--assignment", "--reference", "--answer", "--timeout", "--rule", "--states", "--edges"];

/// The command for `found`, if the viewer can show it. `check_flags` are the flags of `check`.
pub(super) fn command(
    finding: &Finding,
    found: &Counterexample,
    check: &Check,
    check_flags: &[String],
) -> Option<String> {
    let runner = &finding.contender.runner;
    let Runner::Program(program) = runner else { return None };
    if !found.depends_on_the_board() || !can_be_viewed(program, check) {
        return None;
    }
    let case = &found.test.case;
    let mut flags =
        format!("{} -g {} -t {}", replay::exec_flag(program), case.generations, case.threads);
    for pair in check_flags.windows(2) {
        if SHARED_FLAGS.contains(&pair[0].as_str()) {
            flags += &format!(" {} {}", pair[0], quote(&pair[1]));
        }
    }

    if Shell::HERE == Shell::Windows {
        return Some(format!("gol-bench view {} {flags}", quote(&found.file()?.to_string_lossy())));
    }
    let view = format!("gol-bench view {flags}");
    let feed = |format| replay::feed(found, format, &view);
    if let Some(command) = feed(Format::Course).or_else(|| feed(Format::Rle)) {
        return Some(command);
    }
    // The program is checked alone, and so is the first. That check fails, so `&&` would not do.
    let path = check.path_for(finding, found, Path::new(FAILURES_FOLDER), 1);
    let again = replay::check_again(runner, check_flags);
    Some(format!("{again}; {view} < {}", quote(&path.to_string_lossy())))
}

/// The viewer must be able to ask for any generation, and to get a right board.
fn can_be_viewed(program: &Program, check: &Check) -> bool {
    let has_only_counts =
        check.reference.is_some() && program.protocol.output.kind == AnswerKind::Count;
    check.scope.only_case.is_none() && !has_only_counts
}
