//! The command line: one module for each command, and what they share.

mod advice;
mod assignment;
mod check;
mod console;
mod files;
mod grade;
mod help;
mod input;
mod launcher;
mod like;
mod measure;
mod plot;
mod programs;
mod report;
mod rule_args;
mod run;
mod table;
mod timeline;
mod timing;
mod tuning;
mod values;
mod view;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use gol_core::{GridRule, Rule};
use gol_exec::NamedEngine;

use self::console::Exit;
use crate::terminal::catch_signals;

/// Conway's Life on a torus, with immortal cells: run it, watch it, time it, and check other
/// programs.
#[derive(Parser)]
#[command(
    name = "gol-bench",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  gol-bench run < data/original.dat          Advance a course board, and print it
  gol-bench compare                          Put the engines side by side
  gol-bench scale --require 75%@4            The efficiency table, with a verdict
  gol-bench view data/gosper_gun.dat         Watch a board
  gol-bench check --exec mine=./life         Look for faults in a program

Exit codes: 0 done or passed; 1 wrong or failed; 2 bad usage or input; 3 inconclusive;
130 interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::RunArgs),
    Compare(measure::CompareArgs),
    Scale(measure::ScaleArgs),
    Report(report::ReportArgs),
    Check(check::CheckArgs),
    Grade(grade::GradeArgs),
    Assignment(assignment::AssignmentCommand),
    View(view::ViewArgs),
    /// Print a shell's completions
    #[command(after_help = "\
Examples:
  source <(gol-bench completions bash)
  gol-bench completions fish > ~/.config/fish/completions/gol-bench.fish")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// The `gol-bench` program, to which a crate of your own can add its engines and rules.
///
/// Each is then a name for `--engine` or `--rule` in `run`, `view`, `compare`, `scale` and `check`.
///
/// ```no_run
/// use gol_bench::{CommandLine, NamedEngine};
///
/// fn main() -> std::process::ExitCode {
///     CommandLine::new().engine(NamedEngine::strategy("mine", gol_threads::Team)).main()
/// }
/// ```
#[derive(Default)]
pub struct CommandLine {
    engines: Vec<NamedEngine>,
    rules: Vec<(GridRule<u8>, usize)>,
}

impl CommandLine {
    /// The program as we ship it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `engine`, whose name must be a new one.
    #[must_use]
    pub fn engine(mut self, engine: NamedEngine) -> Self {
        self.engines.push(engine);
        self
    }

    /// Adds `rule`, whose cells are the numbers below `states`, and whose name must be a new one.
    /// Files and assignments may then name it too.
    #[must_use]
    pub fn rule(mut self, rule: GridRule<u8>, states: usize) -> Self {
        self.rules.push((rule, states));
        self
    }

    /// Does what the process's arguments ask, and gives the exit code.
    pub fn main(self) -> ExitCode {
        launcher::quieten_other_ranks();
        if let Err(error) = self.register() {
            return console::finish(Err(error));
        }
        let result = match command().try_get_matches().and_then(|it| Cli::from_arg_matches(&it)) {
            Ok(cli) => catch_signals(Exit::Interrupted.code()).and_then(|()| dispatch(cli.command)),
            Err(error) => return console::finish_with_usage(&error),
        };
        console::finish(result)
    }

    fn register(self) -> anyhow::Result<()> {
        for (rule, states) in self.rules {
            Rule::register(rule, states)?;
        }
        Ok(self.engines.into_iter().try_for_each(NamedEngine::register)?)
    }
}

fn command() -> clap::Command {
    help::in_layers(Cli::command())
}

fn dispatch(command: Command) -> anyhow::Result<Exit> {
    launcher::note_whole_copies();
    match command {
        Command::Run(args) => run::run(args),
        Command::Compare(args) => measure::compare(args),
        Command::Scale(args) => measure::scale(&args),
        Command::Report(args) => report::report(&args),
        Command::Check(args) => check::check(&args),
        Command::Grade(args) => grade::grade(&args),
        Command::Assignment(command) => assignment::assignment(&command),
        Command::View(args) => view::view(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut self::command(), "gol-bench", &mut script);
            console::print(&String::from_utf8_lossy(&script)).map(|()| Exit::Done)
        }
    }
}
