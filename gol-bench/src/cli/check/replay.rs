//! The shell command that shows a failure again, for a user to paste.
//!
//! Where it can, it starts the program itself on the failing board, ready for a debugger. Otherwise
//! it is a `gol-bench check` that finds the failure anew, and saves it.

use std::path::Path;

use gol_core::conformance::Case;
use gol_io::Format;

use crate::Program;
use crate::checking::hunt::{Counterexample, is_square};
use crate::contender::outside::command_line::Numbers;
use crate::contender::outside::program::THREAD_VARIABLES;
use crate::contender::runner::Runner;

/// A board with a longer side would make too long a command if it were written out.
const MAX_INLINE_SIDE: usize = 16;

/// The command for `found`. `hunt_words` are the flags that shaped the hunt.
pub(super) fn command(runner: &Runner, found: &Counterexample, hunt_words: &[String]) -> String {
    let contender = match runner {
        Runner::Engine(engine, settings) => {
            format!("-e {} -k {}", engine.name, settings.kernel().name())
        }
        Runner::Program(program) => {
            if let Some(input) = CourseInput::of(found) {
                return start_program(program, &found.trial.case, input);
            }
            format!("--exec {}", quote(&format!("{}={}", program.name, program.command.text)))
        }
    };
    let mut words = vec!["gol-bench check".to_owned(), contender];
    words.extend(hunt_words.iter().map(|word| quote(word)));
    words.push("--save-failures failures".into());
    words.join(" ")
}

/// Runs `program` on `case`, with any files of its own in the current folder.
fn start_program(program: &Program, case: &Case, input: CourseInput<'_>) -> String {
    let Case { board, generations, threads } = case;
    let numbers = Numbers { threads: *threads, size: board.size(), generations: *generations };
    let mut start = String::new();
    for variable in THREAD_VARIABLES {
        start += &format!("{variable}={threads} ");
    }
    start += &program.command.fill(&program.command.text, numbers, Path::new(""));

    let Some(file) = &program.command.input else { return input.feed(&start) };
    // It reads a file in a format of its choice, which a run of no generations writes.
    let mut convert = format!(
        "gol-bench run -g 0 --rule {} --edges {} --print none -o {}",
        board.rule(),
        board.edges(),
        file.name
    );
    if file.format == Format::Course {
        convert += &format!(" --life-cycles {generations}");
    }
    format!("{} && {start}", input.feed(&convert))
}

/// Where a command gets the failing case from, as a course file.
#[derive(Clone, Copy)]
enum CourseInput<'a> {
    File(&'a Path),
    /// It is small enough to write out.
    Inline(&'a Case),
}

impl<'a> CourseInput<'a> {
    /// None, if no course file holds the board and none can be written out.
    fn of(found: &'a Counterexample) -> Option<Self> {
        let case = &found.trial.case;
        if !is_square(&case.board) {
            return None;
        }
        match found.file() {
            Some(path) => Some(Self::File(path)),
            None if case.board.width() <= MAX_INLINE_SIDE => Some(Self::Inline(case)),
            None => None,
        }
    }

    /// `command`, with the course file on its standard input.
    fn feed(self, command: &str) -> String {
        match self {
            Self::File(path) => format!("{command} < {}", quote(&path.to_string_lossy())),
            Self::Inline(case) => format!("printf '{}' | {command}", printf_format(case)),
        }
    }
}

/// The course file of `case` on one line, with `\n` for each line end.
fn printf_format(case: &Case) -> String {
    let mut text = format!("{}\\n", case.board.width());
    for row in case.board.to_rows() {
        for cell in row {
            text += &format!("{cell} ");
        }
        text += "\\n";
    }
    text + &format!("{}\\n", case.generations)
}

/// `word`, as a shell must be given it.
fn quote(word: &str) -> String {
    match shlex::try_quote(word) {
        Ok(quoted) => quoted.into_owned(),
        // It holds a zero byte, which no shell can pass on. This at least shows it.
        Err(_) => format!("{word:?}"),
    }
}
