//! Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io;
use std::io::Write;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Context;
use gol_sheet::printable;

static QUIET: AtomicBool = AtomicBool::new(false);

/// Silences this process: for every MPI rank but the first, which speaks for all.
pub(crate) fn set_quiet(quiet: bool) {
    QUIET.store(quiet, Relaxed);
}

pub(crate) fn is_quiet() -> bool {
    QUIET.load(Relaxed)
}

/// Writes a line to standard error, with any terminal escapes in it spelled out.
pub(crate) fn say(line: impl Display) {
    if !is_quiet() {
        // If standard error fails, there is nowhere left to report that.
        let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
    }
}

/// Says something that the user should know, but that is no error.
pub(crate) fn note(line: impl Display) {
    say(format_args!("note: {line}"));
}

/// Writes a result to standard output.
pub(crate) fn print(text: &str) -> anyhow::Result<()> {
    print_with(|out| {
        out.write_all(text.as_bytes())?;
        out.flush()?;
        Ok(())
    })
}

/// Lets `write` use standard output. A reader that has gone, as `head` does, is no error.
pub(crate) fn print_with(
    write: impl FnOnce(&mut dyn Write) -> Result<(), gol_io::Error>,
) -> anyhow::Result<()> {
    if is_quiet() {
        return Ok(());
    }
    match write(&mut io::stdout().lock()) {
        Err(gol_io::Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}
