//! `gol-bench assignment`.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};
use gol_exec::outside::command_line::quote;
use gol_grade::assignment::SHIPPED;
use gol_grade::assignment::starter::{self, ASSIGNMENT_NAME};
use gol_sheet::numbers::counted;

use super::console;
use super::console::Exit;
use super::programs::ProgramArgs;
use super::rule_args::RuleArgs;
use crate::terminal::watched;

/// Start an assignment file, which says what a course asks, or write its sample boards
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench assignment new lab
  gol-bench assignment new lab --like p1-arguments
  gol-bench assignment samples handout --assignment lab/assignment.toml
  gol-bench grade submissions --assignment lab/assignment.toml --out marks")]
pub(super) struct AssignmentCommand {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Write a starter: the assignment file, a solution, a build script, a sandbox, and Gradescope's scripts
    New {
        /// The folder to write them into
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Grade whole programs that are called as this built-in file says, in place of the C++
        /// class GameOfLife
        #[arg(long, value_name = "NAME", value_parser = shipped_names())]
        like: Option<String>,
    },
    /// Write sample boards with their expected outputs, to hand to students
    Samples(SamplesArgs),
}

#[derive(Args)]
struct SamplesArgs {
    /// The folder to write them into
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    rule: RuleArgs,
}

fn shipped_names() -> PossibleValuesParser {
    PossibleValuesParser::new(SHIPPED.map(|shipped| shipped.name))
}

pub(super) fn assignment(command: &AssignmentCommand) -> anyhow::Result<Exit> {
    match &command.action {
        Action::New { folder, like } => write_starter(folder, like.as_deref()),
        Action::Samples(args) => write_samples(args),
    }
}

fn write_starter(folder: &Path, like: Option<&str>) -> anyhow::Result<Exit> {
    let names = starter::write(folder, SHIPPED.iter().find(|it| like == Some(it.name)))?;
    let path = folder.join(ASSIGNMENT_NAME);
    console::print(&format!(
        "Wrote {}.\nNext: gol-bench grade SUBMISSIONS --assignment {} --out marks\n",
        names.join(", "),
        quote(&path.to_string_lossy())
    ))?;
    Ok(Exit::Done)
}

fn write_samples(args: &SamplesArgs) -> anyhow::Result<Exit> {
    let mut assignment = args.programs.open_assignment()?;
    assignment.scope.set_game(args.rule.named(), args.rule.edges);
    let check = assignment.check()?;
    let write = |control: &_| check.write_samples(&assignment.protocol, &args.folder, control);
    for (path, case) in watched(|_| false, write)?? {
        let (size, generations) = (case.board.size(), counted(case.generations, "generation"));
        console::print(&format!("{}: {size}, {generations}\n", path.display()))?;
    }
    Ok(Exit::Done)
}
