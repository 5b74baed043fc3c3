//! The shell command that shows a failure again, for a user to paste.
//!
//! Where it can, it starts the program itself on the failing board, ready for a debugger. Otherwise
//! it is a `gol-bench check` that finds the failure anew, and saves it. On Windows it is always
//! that, since the two shells there agree neither on variables nor on redirection.

use std::path::Path;

use gol_core::conformance::Case;
use gol_exec::Program;
use gol_exec::outside::command_line::{quote, quote_variable};
use gol_exec::outside::placeholders::{FOLDER, SCRATCH, Values};
use gol_exec::outside::protocol::Input;
use gol_exec::outside::run::THREAD_VARIABLES;
use gol_exec::outside::shell::Shell;
use gol_exec::runner::Runner;
use gol_grade::check::{Counterexample, is_square};
use gol_io::{Format, FormatChoice, WriteOptions};

use crate::cli::rule_args::rule_as_words;

/// A longer board would bury the rest of the command. This holds any course file of 16 x 16.
const MAX_INLINE_BYTES: usize = 1100;
/// Where a check that is run again saves its boards.
pub(super) const FAILURES_FOLDER: &str = "failures";

/// The command for `found`. `check_flags` are the flags that shaped the check.
pub(in crate::cli) fn command(
    runner: &Runner,
    found: &Counterexample,
    check_flags: &[String],
) -> String {
    if let Runner::Program(program) = runner
        && Shell::HERE == Shell::Posix
        && let Some(command) = start_program(program, found)
    {
        return command;
    }
    check_again(runner, check_flags)
}

/// Checks one contender as before, and saves what it fails.
pub(super) fn check_again(runner: &Runner, check_flags: &[String]) -> String {
    let contender = match runner {
        Runner::Engine(engine, settings) => {
            format!("-e {} -k {}", engine.name, settings.kernel().name())
        }
        Runner::Program(program) => exec_flag(program),
    };
    let mut words = vec![format!("{} check", crate::cli::console::this_program()), contender];
    words.extend(check_flags.iter().map(|word| quote(word)));
    words.push(format!("--save-failures {FAILURES_FOLDER}"));
    words.join(" ")
}

/// The flag that named `program`.
pub(super) fn exec_flag(program: &Program) -> String {
    format!("--exec {}", quote(&format!("{}={}", program.name, program.command.given)))
}

/// Runs `program` on the failing case, with any files of its own in the current folder.
///
/// None, if no course file can carry the case to it.
fn start_program(program: &Program, found: &Counterexample) -> Option<String> {
    let case = &found.test.case;
    if !is_square(&case.board) && !matches!(program.protocol.input, Input::BuiltIn) {
        return None;
    }
    let mut values = Values::of_numbers(case.threads, case.board.size(), case.generations);
    program.protocol.name_files(&mut values, Path::new(""));
    values.set(FOLDER, ".");
    values.set(SCRATCH, ".");

    let mut start = String::new();
    for variable in THREAD_VARIABLES {
        start += &format!("{variable}={} ", case.threads);
    }
    for variable in &program.protocol.environment {
        start += &format!("{} ", quote_variable(&values.fill(variable)));
    }
    start += &values.fill(&program.command.text);

    let mut steps = Vec::new();
    let folders: Vec<String> =
        program.protocol.needed_folders(&values).iter().map(|folder| quote(folder)).collect();
    if !folders.is_empty() {
        steps.push(format!("mkdir -p {}", folders.join(" ")));
    }
    match &program.protocol.input {
        Input::BuiltIn => steps.push(start),
        Input::Standard(choice) if choice.format == Format::Course => {
            steps.push(feed(found, Format::Course, &start)?);
        }
        Input::Standard(choice) => {
            let name = format!("input.{}", choice.format.extension());
            steps.push(feed(found, Format::Course, &convert(case, &name, *choice))?);
            steps.push(format!("{start} < {name}"));
        }
        Input::File(name, choice) => {
            steps.push(feed(found, Format::Course, &convert(case, &values.fill(name), *choice))?);
            steps.push(start);
        }
    }
    Some(steps.join(" && "))
}

/// Writes the course file on its standard input to the file `name`, by a run of no generations.
fn convert(case: &Case, name: &str, choice: FormatChoice) -> String {
    let mut command = format!(
        "gol-bench run -g 0 {} --edges {} --print none -o {}",
        rule_as_words(case.board.rule()).join(" "),
        case.board.edges(),
        quote(name)
    );
    if Format::for_path(Path::new(name)).ok().map(FormatChoice::from) != Some(choice) {
        command += &format!(" --to {}", quote(&choice.to_string()));
    }
    if choice.format.keeps_life_cycles() {
        command += &format!(" --life-cycles {}", case.generations);
    }
    command
}

/// `command`, with the failing board on its standard input: from its file, or else written out in
/// `format`. None, if it has no file and that would be too long.
pub(super) fn feed(found: &Counterexample, format: Format, command: &str) -> Option<String> {
    if let Some(path) = found.file() {
        return Some(format!("{command} < {}", quote(&path.to_string_lossy())));
    }
    let mut options = WriteOptions::default();
    options.life_cycles = Some(found.test.case.generations);
    let mut bytes = Vec::new();
    gol_io::write(&mut bytes, &found.test.case.board, format, &options).ok()?;
    let text = String::from_utf8_lossy(&bytes).replace('\n', "\\n");
    (bytes.len() <= MAX_INLINE_BYTES).then(|| format!("printf '{text}' | {command}"))
}
