//! The flags that say how outside programs are called and judged.

use std::path::PathBuf;

use clap::Args;
use gol_exec::outside::placeholders::NUMBERS;
use gol_exec::outside::process::{Seconds, Timeout};
use gol_exec::{AnswerKind, Error, Program};
use gol_grade::assignment::{Assignment, Reference, Stage};

use super::console::{note, note_if_unused};
use super::files::Files;

#[derive(Args)]
#[command(next_help_heading = "Outside programs")]
pub(super) struct ProgramArgs {
    /// What the course asks, and how its programs are called: a file, or one that is built in, like
    /// p1-arguments. Other flags override it
    #[arg(long, value_name = "FILE")]
    pub assignment: Option<PathBuf>,
    /// A program that gives the right answers, for a variant of your own
    #[arg(long, value_name = "COMMAND")]
    pub reference: Option<String>,
    /// What a program prints [default: board]
    #[arg(long)]
    pub answer: Option<AnswerKind>,
    /// The time allowed for each start of a program [default: 120 when it is timed, else 10, and
    /// more for a large job]
    #[arg(long, value_name = "SECONDS")]
    pub timeout: Option<Seconds>,
}

impl ProgramArgs {
    /// The assignment that is named, or else the default one, with what these flags change in it.
    pub(super) fn open_assignment(&self) -> Result<Assignment, Error> {
        let mut assignment = match &self.assignment {
            Some(path) => Assignment::open(path)?,
            None => Assignment::default(),
        };
        if let Some(command) = &self.reference {
            assignment.reference = Some(Reference { command: command.clone(), folder: ".".into() });
        }
        if let Some(kind) = self.answer {
            assignment.protocol.output.kind = kind;
        }
        if let Some(Seconds(time)) = self.timeout {
            assignment.limits.checking = Timeout::Fixed(time);
            assignment.limits.timing = Timeout::Fixed(time);
        }
        Ok(assignment)
    }

    /// Adds to `files` what these flags read or run.
    pub(super) fn add_files(&self, files: &mut Files) {
        files.reads("the assignment", self.assignment.as_deref());
        if let Some(command) = &self.reference {
            files.runs(command);
        }
    }

    /// The programs of `--exec`, with a note on whatever looks like a mistake.
    pub(super) fn programs(
        &self,
        execs: &[(String, String)],
        assignment: &Assignment,
        stage: Stage,
    ) -> Result<Vec<Program>, Error> {
        note_if_unused("--answer", self.answer.is_some() && execs.is_empty(), "without --exec");
        note_if_unused("--timeout", self.timeout.is_some() && execs.is_empty(), "without --exec");
        let mut programs = Vec::new();
        for (name, command) in execs {
            let program = assignment.program(name, command, stage)?;
            for word in program.command.near_placeholders() {
                note(format_args!(
                    "{word} is no placeholder, and is passed on as it is; there are {}",
                    NUMBERS.join(", ")
                ));
            }
            programs.push(program);
        }
        Ok(programs)
    }
}
