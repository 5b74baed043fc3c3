//! A shell command that runs a program on one case again.

use std::path::Path;

use gol_core::conformance::Case;
use gol_io::Format;

use super::Program;
use super::command_line::Numbers;
use super::program::THREAD_VARIABLES;
use super::shell::Source;

impl Program {
    /// A shell command that runs it on the course file `source`, with its files in the current
    /// folder.
    pub(crate) fn shell_command(&self, source: Source<'_>, case: &Case) -> String {
        let Case { board, generations, threads } = case;
        let numbers = Numbers { threads: *threads, size: board.size(), generations: *generations };
        let mut command = String::new();
        for variable in THREAD_VARIABLES {
            command += &format!("{variable}={threads} ");
        }
        command += &self.command.fill(&self.command.text, numbers, Path::new(""));

        let Some(input) = &self.command.input else { return source.feed(&command) };
        let mut convert = format!(
            "gol-bench run -g 0 --rule {} --edges {} --print none -o {}",
            board.rule(),
            board.edges(),
            input.name
        );
        if input.format == Format::Course {
            convert += &format!(" --life-cycles {generations}");
        }
        format!("{} && {command}", source.feed(&convert))
    }
}
