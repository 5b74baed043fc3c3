//! `gol-bench assignment`.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};
use gol_exec::outside::command_line::quote;
use gol_grade::assignment::SHIPPED;
use gol_grade::assignment::starter::{ASSIGNMENT_NAME, Starter};

use super::console;
use super::console::Exit;

/// Start an assignment file, which says what a course asks
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench assignment new lab
  gol-bench assignment new lab --like p1-arguments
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
}

fn shipped_names() -> PossibleValuesParser {
    PossibleValuesParser::new(SHIPPED.map(|shipped| shipped.name))
}

pub(super) fn assignment(command: &AssignmentCommand) -> anyhow::Result<Exit> {
    let Action::New { folder, like } = &command.action;
    let starter = match SHIPPED.iter().find(|shipped| like.as_deref() == Some(shipped.name)) {
        Some(shipped) => Starter::like(shipped),
        None => Starter::ours(),
    };
    write_starter(&starter, folder)
}

fn write_starter(starter: &Starter, folder: &Path) -> anyhow::Result<Exit> {
    let names = starter.write(folder)?;
    let path = folder.join(ASSIGNMENT_NAME);
    console::print(&format!(
        "Wrote {}.\nNext: gol-bench grade SUBMISSIONS --assignment {} --out marks\n",
        names.join(", "),
        quote(&path.to_string_lossy())
    ))?;
    Ok(Exit::Done)
}
