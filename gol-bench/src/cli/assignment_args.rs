//! The flag that names an assignment file.

use std::path::PathBuf;

use clap::Args;
use gol_exec::Error;
use gol_grade::assignment::Assignment;

use super::files::Files;

#[derive(Args)]
pub(super) struct AssignmentArgs {
    /// What the course asks, and how its programs are called: a file, or one that is built in, like
    /// p1-arguments. Other flags override it
    #[arg(id = "assignment", long, value_name = "FILE", help_heading = "Outside programs")]
    pub path: Option<PathBuf>,
}

impl AssignmentArgs {
    /// The assignment in the file, or without the flag the one that stands for no file.
    pub(super) fn open(&self) -> Result<Assignment, Error> {
        match &self.path {
            Some(path) => Assignment::open(path),
            None => Ok(Assignment::default()),
        }
    }

    /// Adds the file to what a command reads.
    pub(super) fn add_file(&self, files: &mut Files) {
        if let Some(path) = &self.path {
            files.reads("the assignment", path);
        }
    }
}
