//! Running a build command, in the same sandbox and limits as the program that it makes.

use gol_core::Control;
use gol_exec::Error;
use gol_exec::outside::command_line::take_variables;
use gol_exec::outside::launch::{COMMAND_NOT_FOUND, Home, is_installed, run_tool, was_killed};
use gol_exec::outside::process::Fate;
use gol_exec::outside::scratch::{Scratch, start_of};

use super::compilers;
use crate::assignment::Limits;

/// A compiler's first messages are the ones that matter.
const KEPT_OUTPUT_BYTES: u64 = 64 << 10;
/// How compilers and `make` say that the machine got in the way.
const SIGNS_OF_TROUBLE: [&str; 6] = [
    "No space left",
    "quota exceeded",
    "signal terminated",
    "] Killed",
    "] Terminated",
    "] Error 127",
];
/// And how they point at the first thing that is wrong with a program.
const SIGNS_OF_AN_ERROR: [&str; 3] = ["error", "multiple definition", "undefined reference"];

/// A build that failed.
pub(super) struct Failure {
    /// Whether it ran to its end, so that it would fail in the same way again.
    pub is_complete: bool,
    /// In one line.
    pub cause: String,
    /// The start of what it printed, on both outputs.
    pub output: String,
}

/// Runs the `words` of a build in its `home`, with the class's `flags` for any compiler.
///
/// # Errors
/// Only where no build could succeed: the command is not installed, the wrapper does not work, the
/// disk is full, or `control` asks for a stop.
pub(super) fn run(
    mut words: Vec<String>,
    home: &Home,
    flags: &[String],
    limits: &Limits,
    control: &Control,
) -> Result<Option<Failure>, Error> {
    let mut variables = vec![compilers::install(&home.folder, flags)?];
    variables.extend(take_variables(&mut words));
    let Some(tool) = words.first() else {
        return Err(Error::Invalid("the build command is empty".into()));
    };
    let scratch = Scratch::new()?;
    let command = home.command(&words, &variables, &home.folder);
    let fate = run_tool(command, &scratch, limits.build, limits.memory_bytes, control)?;
    if matches!(&fate, Fate::Ended(ended) if ended.status.success()) {
        return Ok(None);
    }

    scratch.check_room()?;
    home.check_wrapper(control)?;
    // A tool with a path, such as ./configure, is the submission's to bring.
    if !tool.contains('/') && !is_installed(tool) {
        return Err(Error::Invalid(format!("a build needs {tool:?}; install it")));
    }
    let output = start_of(&scratch.stderr(), KEPT_OUTPUT_BYTES)?;

    let line_with =
        |signs: &[&str]| output.lines().find(|line| signs.iter().any(|it| line.contains(it)));
    let trouble = line_with(&SIGNS_OF_TROUBLE);
    let (is_complete, cause) = match fate {
        Fate::NotStarted(error) => (false, format!("{tool:?} cannot be started: {error}")),
        Fate::Stopped(fault) => (false, fault.detail),
        Fate::Ended(ended) if was_killed(ended.status) => (false, "it was killed".into()),
        Fate::Ended(ended) => {
            let line = line_with(&SIGNS_OF_AN_ERROR).or(trouble).or(output.lines().next());
            let cause = line.map_or(format!("it ended with {}", ended.status), str::to_owned);
            (trouble.is_none() && ended.status.code() != Some(COMMAND_NOT_FOUND), cause)
        }
    };
    Ok(Some(Failure { is_complete, cause, output }))
}
