//! Results on standard output, everything else on standard error, and the exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Context;

use crate::text::printable;
use crate::{Grade, Record};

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

    pub(super) fn of_grades(grades: impl IntoIterator<Item = Grade>) -> Self {
        match grades.into_iter().max() {
            None | Some(Grade::Pass) => Self::Done,
            Some(Grade::Inconclusive) => Self::Inconclusive,
            Some(Grade::Fail) => Self::Failed,
        }
    }

    pub(super) fn of_record(record: &Record) -> Self {
        let wrong = (!record.all_right()).then_some(Grade::Fail);
        Self::of_grades(record.verdicts.iter().map(|verdict| verdict.grade).chain(wrong))
    }
}

/// Set on every MPI rank but the first, which speaks for all. The others also exit with 0, or
/// `mpirun` would kill the first before it has spoken.
static QUIET: AtomicBool = AtomicBool::new(false);

pub(super) fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Relaxed);
}

/// Bad usage is found before MPI starts, when only the launcher's variables give the rank.
pub(super) fn quieten_other_ranks() {
    let args: Vec<_> = std::env::args_os().collect();
    let names_mpi = |pair: &[std::ffi::OsString]| {
        ((pair[0] == "-e" || pair[0] == "--engine") && pair[1] == "mpi")
            || pair[1] == "-empi"
            || pair[1] == "--engine=mpi"
    };
    let asks_for_mpi = args.windows(2).any(names_mpi);
    let rank =
        ["OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"].into_iter().find_map(std::env::var_os);
    set_quiet(asks_for_mpi && rank.is_some_and(|rank| rank != "0"));
}

/// Writes a line to standard error, on which it stays text.
pub(super) fn say(line: impl Display) {
    if !QUIET.load(Relaxed) {
        let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
    }
}

pub(super) fn note(line: impl Display) {
    say(format_args!("note: {line}"));
}

/// Notes that each flag that was given has no effect, and why.
pub(super) fn note_unused(flags: &[(&str, bool)], because: &str) {
    for (flag, _) in flags.iter().filter(|(_, given)| *given) {
        note(format_args!("{flag} has no effect {because}"));
    }
}

pub(super) fn print(text: &str) -> anyhow::Result<()> {
    print_with(|out| Ok(out.write_all(text.as_bytes()).and_then(|()| out.flush())?))
}

/// A reader that has gone, as `head` does, is no error.
pub(super) fn print_with(
    write: impl FnOnce(&mut dyn Write) -> Result<(), gol_io::Error>,
) -> anyhow::Result<()> {
    if QUIET.load(Relaxed) {
        return Ok(());
    }
    match write(&mut io::stdout().lock()) {
        Err(gol_io::Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub(super) fn finish(result: anyhow::Result<Exit>) -> ExitCode {
    let exit = result.unwrap_or_else(|error| {
        if let Some(crate::Error::Interrupted) = error.downcast_ref() {
            say("interrupted");
            return Exit::Interrupted;
        }
        say(format_args!("error: {error:#}"));
        Exit::Refused
    });
    if QUIET.load(Relaxed) { ExitCode::SUCCESS } else { exit.code().into() }
}

/// Shows help, the version, or what is wrong with the command line.
pub(super) fn finish_with_usage(error: &clap::Error) -> ExitCode {
    if !QUIET.load(Relaxed) {
        let _ = error.print();
    }
    finish(Ok(if error.use_stderr() { Exit::Refused } else { Exit::Done }))
}
