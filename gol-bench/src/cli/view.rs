//! `gol-bench view`: a board, animated in the terminal.

use std::io::IsTerminal;

use anyhow::ensure;
use clap::Args;
use gol_core::Kernel;
use gol_exec::{AnswerKind, NamedEngine};
use gol_grade::assignment::{Assignment, Stage};
use gol_grade::check::Scope;
use gol_view::{Subject, ViewEnd, ViewOptions};

use super::console::Exit;
use super::input::BoardArgs;
use super::programs::ProgramArgs;
use super::tuning::TuningArgs;
use super::values;
use crate::terminal::{DeferredExit, interrupted};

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
    #[command(flatten)]
    programs: ProgramArgs,
}

pub(super) fn view(mut args: ViewArgs) -> anyhow::Result<Exit> {
    args.tuning.choose_a_kernel_for(&args.engine);
    ensure!(
        std::io::stdout().is_terminal(),
        "view needs a terminal; to save pictures, use `run -o FILE.gif`"
    );
    let assignment = args.programs.open_assignment()?;
    if assignment.path.is_some() {
        let flags = &mut args.board.rule;
        flags.rule.get_or_insert(assignment.scope.rule);
        flags.edges.get_or_insert(assignment.scope.edges);
    }
    let subject = args.subject(&assignment)?;
    let boards_kept = match subject {
        Some(_) => ViewOptions::BOARDS_KEPT_WITH_PROGRAM,
        None => ViewOptions::BOARDS_KEPT,
    };
    let start = args.board.load(args.tuning.footprint(args.engine.kind, boards_kept))?;
    if subject.as_ref().is_none_or(|subject| subject.reference.is_none()) {
        args.engine.check_runs(start.board.rule())?;
    }
    let mut notice = None;
    if let Some(subject) = &subject {
        subject.check_accepts(&start.board)?;
        let scope = Scope { rule: start.board.rule(), ..assignment.scope };
        if !scope.admits(&start.board) {
            let text = "this board is outside the assignment's scope, so a right program may fail";
            notice = Some(text.into());
        }
    } else {
        // A program would take the threads, whatever the engine.
        args.tuning.note_unused_threads(&args.engine);
    }
    let options = ViewOptions {
        engine: args.engine.clone(),
        settings: args.tuning.settings(&args.engine),
        caption: format!("{} / {}", args.engine.name, args.tuning.kernel.name()),
        first_generation: start.generation,
        pause_at: args.generations.or(start.life_cycles),
        subject,
        notice,
    };
    let _deferred = DeferredExit::new(); // The terminal must be put back before the program ends.
    match gol_view::view(start.board, &options, interrupted)? {
        ViewEnd::Left => Ok(Exit::Done),
        ViewEnd::Interrupted => Ok(Exit::Interrupted),
    }
}

impl ViewArgs {
    /// The program to play, or else any reference. It has the time that a check would give it.
    fn subject(&self, assignment: &Assignment) -> anyhow::Result<Option<Subject>> {
        let mut programs =
            self.programs.programs(self.exec.as_slice(), assignment, Stage::Checking)?;
        let reference = assignment.reference(Stage::Checking)?;
        let Some(program) = programs.pop().or(reference.clone()) else { return Ok(None) };
        let scope = &assignment.scope;
        ensure!(
            scope.only_case.is_none(),
            "this assignment's programs have their start and their generations built in, so they \
             cannot be played; use `check`"
        );
        ensure!(
            reference.is_none() || assignment.protocol.output.kind != AnswerKind::Count,
            "the program and the reference both give only a count, so there is no board to show"
        );
        Ok(Some(Subject {
            program,
            threads: self.tuning.threads.unwrap_or(scope.nearest_threads(PROGRAM_THREADS)),
            reference,
            least_generations: scope.min_generations,
        }))
    }
}
