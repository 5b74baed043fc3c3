//! How a command speaks, and how it ends: its last message and its exit code.

use std::process::ExitCode;

use crate::terminal::is_quiet;
pub(super) use crate::terminal::{note, print, say};
use gol_measure::{Grade, Record};

/// How a command ended. A later one outranks an earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Done,
    Inconclusive,
    Failed,
    Refused,
    Interrupted,
}

impl Exit {
    pub(super) fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Failed => 1,
            Self::Refused => 2,
            Self::Inconclusive => 3,
            Self::Interrupted => 130,
        }
    }

    /// The exit for the worst of `grades`.
    pub(super) fn of_grades(grades: impl IntoIterator<Item = Grade>) -> Self {
        match grades.into_iter().max() {
            None | Some(Grade::Pass) => Self::Done,
            Some(Grade::Inconclusive) => Self::Inconclusive,
            Some(Grade::Fail) => Self::Failed,
        }
    }

    /// A wrong answer fails, whatever the verdicts are, and a requirement needs a verdict.
    pub(super) fn of_record(record: &Record) -> Self {
        let failures = record.failures().map(|row| Grade::of_a_failure(row.status));
        let verdicts = record.verdicts().iter().map(|verdict| verdict.grade);
        let is_unjudged = record.spec().requirement.is_some() && record.verdicts().is_empty();
        Self::of_grades(failures.chain(verdicts).chain(is_unjudged.then_some(Grade::Inconclusive)))
    }
}

/// Notes that `flag` has no effect, and why, if it `is_unused`.
pub(super) fn note_if_unused(flag: &str, is_unused: bool, because: &str) {
    if is_unused {
        note(format_args!("{flag} has no effect {because}"));
    }
}

/// Fails if there are `errors`, of outputs that did not stop each other. It reports all but the
/// last, which it leaves to [`finish`].
pub(super) fn fail_with_all(mut errors: Vec<anyhow::Error>) -> anyhow::Result<()> {
    let Some(last) = errors.pop() else { return Ok(()) };
    for error in &errors {
        report(error);
    }
    Err(last)
}

/// Reports a command's error, if it had one, and gives the program's exit code.
pub(super) fn finish(result: anyhow::Result<Exit>) -> ExitCode {
    let exit = match result {
        Ok(exit) => exit,
        Err(error) => report(&error),
    };
    if is_quiet() {
        // If another rank failed, `mpirun` would kill the first before it had spoken.
        return ExitCode::SUCCESS;
    }
    exit.code().into()
}

fn report(error: &anyhow::Error) -> Exit {
    if let Some(crate::Error::Interrupted) = error.downcast_ref() {
        say("interrupted");
        return Exit::Interrupted;
    }
    say(format_args!("error: {error:#}"));
    Exit::Refused
}

/// Shows help, the version, or what is wrong with the command line.
pub(super) fn finish_with_usage(error: &clap::Error) -> ExitCode {
    if !is_quiet() {
        let _ = error.print();
    }
    let exit = if error.use_stderr() { Exit::Refused } else { Exit::Done };
    finish(Ok(exit))
}

/// This program, for a command that the user is told to type. Only their own has their engines.
pub(super) fn this_program() -> String {
    let has_own_engines = gol_exec::NamedEngine::all().iter().any(|engine| !engine.is_ours());
    match std::env::args_os().next().filter(|_| has_own_engines) {
        Some(as_typed) => gol_exec::outside::command_line::quote(&as_typed.to_string_lossy()),
        None => "gol-bench".into(),
    }
}
