//! `gol-bench assignment`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::advice::for_a_shell;
use super::console::{self, Exit};
use super::watch::watched;
use crate::assignment::{Assignment, starter};
use crate::checking::grading::wrapper_fault;

/// Start an assignment file, which says what a course asks
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench assignment new lab
  gol-bench grade submissions --assignment lab/assignment.toml --out marks")]
pub(super) struct AssignmentCommand {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Write a starter: the assignment file, the C++ harness, a sandbox, and Gradescope's scripts
    New {
        /// The folder to write them into
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

pub(super) fn assignment(command: &AssignmentCommand) -> anyhow::Result<Exit> {
    match &command.action {
        Action::New { folder } => write_starter(folder),
    }
}

fn write_starter(folder: &Path) -> anyhow::Result<Exit> {
    let names = starter::write(folder)?;
    let path = folder.join(starter::ASSIGNMENT_NAME);
    let assignment = Assignment::open(&path)?;
    if let Some(fault) = watched(|_| false, |control| wrapper_fault(&assignment, control))?? {
        starter::turn_off_sandbox(folder)?;
        console::note(format_args!(
            "there is no sandbox, as {fault}; \
             install bubblewrap, and take the # off `wrapper` in {}",
            path.display()
        ));
    }
    console::print(&format!(
        "Wrote {}.\nNext: gol-bench grade SUBMISSIONS --assignment {} --out marks\n",
        names.join(", "),
        for_a_shell(&path.to_string_lossy())
    ))?;
    Ok(Exit::Done)
}
