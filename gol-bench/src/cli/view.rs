//! `gol-bench view`: a board, animated in the terminal.

use std::io::IsTerminal;

use anyhow::ensure;
use clap::Args;
use gol_core::Kernel;

use super::console::{Exit, note_unused};
use super::input::BoardArgs;
use super::timing::{ProgramArgs, apply_reference};
use super::tuning::TuningArgs;
use super::values;
use crate::assignment::{Assignment, Stage};
use crate::running::{self, Subject, ViewEnd, ViewOptions};
use crate::{AnswerKind, NamedEngine};

/// A program's threads, unless a flag says otherwise: those of the assignment, on any machine.
const PROGRAM_THREADS: usize = 4;

/// Watch a board in the terminal, or see where a program goes wrong
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench view data/gosper_gun.dat
  gol-bench view --size 4096 --immortal 0.1%
  gol-bench view < data/original.dat
  gol-bench view data/original.dat --exec mine=./life

Press ? for the keys, and q to leave.")]
#[command(
    mut_arg("timeout", |arg| arg.help("The time allowed for each start of a program [default: 120]")),
    mut_arg("threads", |arg| arg.help(
        "Workers, up to one a row [default: as many as pay for this job; for a program, 4]"
    ))
)]
pub(super) struct ViewArgs {
    /// Pause after this many [default: the count that ends a course file, else never]
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = values::generations, allow_negative_numbers = true)]
    generations: Option<u64>,
    #[command(flatten)]
    board: BoardArgs,
    /// Who does the work
    #[arg(short, long, default_value = "threads", help_heading = "Engine")]
    #[arg(value_parser = values::engine())]
    engine: NamedEngine,
    #[command(flatten)]
    tuning: TuningArgs,
    /// A program to play; cells in which it differs from the right answer are marked
    #[arg(long, value_name = "NAME=COMMAND", help_heading = "Outside programs")]
    #[arg(value_parser = values::named_command)]
    exec: Option<(String, String)>,
    /// A program that gives the right answers, for a variant of your own
    #[arg(long, value_name = "COMMAND", help_heading = "Outside programs")]
    reference: Option<String>,
    #[command(flatten)]
    programs: ProgramArgs,
}

pub(super) fn view(args: &ViewArgs) -> anyhow::Result<Exit> {
    ensure!(
        std::io::stdout().is_terminal(),
        "view needs a terminal; to save pictures, use `run -o FILE.gif`"
    );
    let subject = args.subject()?;
    let boards_kept = match subject {
        Some(_) => ViewOptions::BOARDS_KEPT_WITH_PROGRAM,
        None => ViewOptions::BOARDS_KEPT,
    };
    let start = args.board.load(args.tuning.footprint(args.engine.kind, boards_kept))?;
    if let Some(subject) = &subject {
        subject.check_accepts(&start.board)?;
    }
    let options = ViewOptions {
        engine: args.engine.clone(),
        settings: args.tuning.settings(&args.engine),
        caption: format!("{} / {}", args.engine.name, args.tuning.kernel.name()),
        first_generation: start.generation,
        pause_at: args.generations.or(start.life_cycles),
        subject,
    };
    match running::view(start.board, &options)? {
        ViewEnd::Left => Ok(Exit::Done),
        ViewEnd::Interrupted => Ok(Exit::Interrupted),
    }
}

impl ViewArgs {
    /// The program to play, if there is one.
    fn subject(&self) -> anyhow::Result<Option<Subject>> {
        let mut assignment = Assignment::default();
        self.programs.apply(&mut assignment);
        apply_reference(self.reference.as_ref(), &mut assignment);
        let mut programs =
            self.programs.programs(self.exec.as_slice(), &assignment, Stage::Timing)?;
        let Some(program) = programs.pop() else {
            note_unused(&[("--reference", self.reference.is_some())], "without --exec");
            return Ok(None);
        };
        let reference = assignment.reference(Stage::Timing)?;
        ensure!(
            reference.is_none() || self.programs.answer != Some(AnswerKind::Count),
            "with --reference and --answer count, neither program gives a board to show"
        );
        let threads = self.tuning.threads.unwrap_or(PROGRAM_THREADS);
        Ok(Some(Subject { program, threads, reference, least_generations: 0 }))
    }
}
