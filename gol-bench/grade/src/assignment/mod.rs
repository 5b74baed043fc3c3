//! What a course asks of its programs, said once in a file.
//!
//! An [`Assignment`] makes the [`Program`]s and the [`Hunt`] that follow from it. The default one
//! stands for no file at all: our own assignment, with programs that run in the current folder.

mod build;
mod part;
mod reader;
mod shipped;
pub mod starter;

use std::path::{Path, PathBuf};
use std::time::Duration;

use gol_core::{Size, Soup};

pub(crate) use self::part::Part;
pub use self::shipped::SHIPPED;
use gol_exec::machine::cpus;
use gol_exec::outside::launch::{Home, Wrapper};
use gol_exec::outside::process::Timeout;
use gol_exec::outside::protocol::Protocol;
use gol_exec::{Error, Program};
use gol_measure::Requirement;

use crate::hunt::{Extent, Hunt, Scope};

#[derive(Clone, Default)]
pub struct Assignment {
    /// The file, as the user named it.
    pub path: Option<PathBuf>,
    /// The file's folder, as an absolute path.
    folder: PathBuf,
    pub name: Option<String>,
    pub scope: Scope,
    pub protocol: Protocol,
    pub limits: Limits,
    pub wrapper: Option<Wrapper>,
    pub timing: TimingJob,
    /// The source of right answers, in place of our own reference.
    pub reference: Option<Reference>,
    /// A folder of the course's own cases.
    pub cases: Option<PathBuf>,
    pub parts: Vec<Part>,
}

/// The command of a reference program, and the folder that it is relative to.
#[derive(Clone)]
pub struct Reference {
    pub command: String,
    pub folder: PathBuf,
}

#[derive(Clone)]
pub struct Limits {
    pub checking: Timeout,
    pub timing: Timeout,
    pub build: Duration,
    /// For all the processes of one run or build.
    pub memory_bytes: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            // Far slower than an interpreter, so that only a program that hangs is stopped.
            checking: Timeout::Growing { least: Duration::from_secs(10), updates_a_second: 50_000 },
            timing: Program::TIMING_TIMEOUT,
            build: Duration::from_secs(120),
            memory_bytes: None,
        }
    }
}

/// What a program is run for, which decides the time that it is allowed.
#[derive(Clone, Copy)]
pub enum Stage {
    Checking,
    Timing,
}

/// What programs are timed on. Whatever is left open is chosen as it is without a file.
#[derive(Clone, Default)]
pub struct TimingJob {
    pub size: Option<Size>,
    pub generations: Option<u64>,
    pub soup: Option<Soup>,
    pub threads: Vec<usize>,
    pub require: Option<Requirement>,
    pub rounds: Option<usize>,
}

impl Assignment {
    /// The folder of the file, as an absolute path. Empty without a file.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The program that `command` starts, with the protocol's launcher and arguments around it.
    ///
    /// Paths in `command` are relative to `folder`. Without a file, that must be the current one.
    ///
    /// # Errors
    /// As for [`Program::new`].
    pub fn program(
        &self,
        name: &str,
        command: &str,
        folder: &Path,
        stage: Stage,
    ) -> Result<Program, Error> {
        let home = if self.path.is_some() { Some(self.home(folder)?) } else { None };
        self.program_at(name, command, home, stage)
    }

    /// The reference program, if there is one. It is trusted, so no wrapper goes around it.
    pub fn reference(&self, stage: Stage) -> Result<Option<Program>, Error> {
        let Some(Reference { command, folder }) = &self.reference else { return Ok(None) };
        let home = match self.path {
            Some(_) => Some(Home { wrapper: None, ..self.home(folder)? }),
            None => None,
        };
        Ok(Some(self.program_at("reference", command, home, stage)?))
    }

    /// A hunt within the scope, on every usable CPU, up to each contender's first failure.
    pub fn hunt(&self) -> Result<Hunt, Error> {
        Ok(Hunt {
            scope: self.scope.clone(),
            cases: self.cases.clone(),
            reference: self.reference(Stage::Checking)?,
            save_failures: None,
            workers: cpus::usable(),
            extent: Extent::FirstFailure,
        })
    }

    /// Where a program in `folder` lives, with the wrapper that goes around it.
    pub(crate) fn home(&self, folder: &Path) -> Result<Home, Error> {
        match folder.canonicalize() {
            Ok(folder) => Ok(Home { folder, wrapper: self.wrapper.clone() }),
            Err(error) => Err(gol_io::Error::from(error).in_file(folder).into()),
        }
    }

    fn program_at(
        &self,
        name: &str,
        command: &str,
        home: Option<Home>,
        stage: Stage,
    ) -> Result<Program, Error> {
        let mut program = Program::speaking(name, command, self.protocol.clone(), home)?;
        program.memory_bytes = self.limits.memory_bytes;
        program.timeout = match stage {
            Stage::Checking => self.limits.checking,
            Stage::Timing => self.limits.timing,
        };
        Ok(program)
    }
}
