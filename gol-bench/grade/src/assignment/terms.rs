//! An assignment, once it has been read.

use std::path::{Path, PathBuf};
use std::time::Duration;

use gol_core::{Size, Soup};
use gol_exec::files::invalid;
use gol_exec::machine::cpus;
use gol_exec::outside::launch::{Environment, Home, Wrapper};
use gol_exec::outside::process::Timeout;
use gol_exec::outside::protocol::Protocol;
use gol_exec::{Error, Program};
use gol_measure::Requirement;

use super::part::Part;
use crate::check::{Check, Extent, Scope};

/// What a course asks, and how its programs are called.
#[derive(Clone, Default)]
pub struct Assignment {
    /// The file, as the user named it.
    pub path: Option<PathBuf>,
    /// The file's folder, as an absolute path. Empty without a file.
    pub(crate) folder: PathBuf,
    pub(crate) name: Option<String>,
    /// What programs are expected to handle.
    pub scope: Scope,
    /// How they are called, and how they answer.
    pub protocol: Protocol,
    /// What they may take.
    pub limits: Limits,
    /// What goes before each command.
    pub wrapper: Option<Wrapper>,
    /// The names of further variables that students' builds and programs get.
    pub(crate) pass_environment: Vec<String>,
    /// What programs are timed on.
    pub timing: TimingJob,
    /// The source of right answers, in place of our own reference.
    pub reference: Option<Reference>,
    /// A folder of the course's own cases.
    pub cases: Option<PathBuf>,
    pub(crate) parts: Vec<Part>,
}

/// A program whose answers count as right.
#[derive(Clone)]
pub struct Reference {
    /// What starts it.
    pub command: String,
    /// The folder that the command is relative to.
    pub folder: PathBuf,
}

/// What a build or a run may take.
#[derive(Clone)]
pub struct Limits {
    /// The time of a run that is checked.
    pub checking: Timeout,
    /// The time of a run that is timed.
    pub timing: Timeout,
    pub(crate) build: Duration,
    /// For all the processes of one run or build.
    pub(crate) memory_bytes: Option<u64>,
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
    /// To see whether it is right.
    Checking,
    /// To see how fast it is.
    Timing,
}

/// What programs are timed on. Whatever is left open is chosen as it is without a file.
#[derive(Clone, Default)]
pub struct TimingJob {
    /// The size of the board.
    pub size: Option<Size>,
    /// The generations of each run.
    pub generations: Option<u64>,
    /// What fills the board.
    pub soup: Option<Soup>,
    /// The thread counts.
    pub threads: Vec<usize>,
    /// The efficiency that passes.
    pub require: Option<Requirement>,
    /// The timed repeats.
    pub rounds: Option<usize>,
}

impl Assignment {
    /// The program that `command` starts in the current folder, with the protocol's launcher and
    /// arguments around it.
    ///
    /// # Errors
    /// As for [`Program::new`].
    pub fn program(&self, name: &str, command: &str, stage: Stage) -> Result<Program, Error> {
        self.program_at(name, command, self.home(Path::new("."), self.wrapper.clone())?, stage)
    }

    /// The reference program, if there is one. It is trusted, so no wrapper goes around it.
    pub fn reference(&self, stage: Stage) -> Result<Option<Program>, Error> {
        let Some(Reference { command, folder }) = &self.reference else { return Ok(None) };
        Ok(Some(self.program_at("reference", command, self.home(folder, None)?, stage)?))
    }

    /// A check within the scope, on every usable CPU, up to each contender's first failure.
    pub fn check(&self) -> Result<Check, Error> {
        Ok(Check {
            scope: self.scope.clone(),
            cases: self.cases.clone(),
            reference: self.reference(Stage::Checking)?,
            save_failures: None,
            workers: cpus::usable(),
            extent: Extent::FirstFailure,
        })
    }

    /// Whether it says what students hand in.
    pub fn has_parts(&self) -> bool {
        !self.parts.is_empty()
    }

    /// Whether any part has points for its efficiency.
    pub fn is_timed(&self) -> bool {
        self.parts.iter().any(|part| part.efficiency_points.is_some())
    }

    /// What full marks are.
    pub(crate) fn most_points(&self) -> f64 {
        let each = self
            .parts
            .iter()
            .flat_map(|part| part.efficiency_points.into_iter().chain([part.points]));
        each.map(|points| points.0).sum()
    }

    /// Where a program in `folder` lives. Without a file, it simply runs in the current folder.
    fn home(&self, folder: &Path, wrapper: Option<Wrapper>) -> Result<Option<Home>, Error> {
        if self.path.is_none() {
            return Ok(None);
        }
        let folder = folder.canonicalize().map_err(|error| invalid(folder, error))?;
        Ok(Some(Home { shown: folder.clone(), folder, wrapper, environment: Environment::Whole }))
    }

    pub(crate) fn program_at(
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
