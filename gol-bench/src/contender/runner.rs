//! Running a contender, be it an engine in this process or another program.

use gol_core::Settings;

use super::in_process;
use super::job::{Attempt, Job, Watching};
use crate::{Error, NamedEngine, Program};

#[derive(Clone)]
pub(crate) enum Runner {
    Engine(NamedEngine, Settings),
    Program(Program),
}

impl Runner {
    /// Runs once, undisturbed.
    pub(crate) fn run(&self, job: Job<'_>) -> Result<Attempt, Error> {
        self.run_with(job, Watching::Off)
    }

    pub(crate) fn run_with(&self, job: Job<'_>, watching: Watching) -> Result<Attempt, Error> {
        let attempt = match self {
            Self::Engine(engine, settings) => in_process::run(engine, settings, job, watching)?,
            Self::Program(program) => program.run(job, watching)?,
        };
        if job.control.is_stopped() { Err(Error::Interrupted) } else { Ok(attempt) }
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Engine(engine, _) => &engine.name,
            Self::Program(program) => &program.name,
        }
    }

    /// The fewest generations that it can be asked for.
    pub(crate) fn min_generations(&self) -> u64 {
        match self {
            Self::Engine(..) => 0,
            Self::Program(program) => program.protocol.min_generations,
        }
    }

    /// An engine's settings. A program has none.
    pub(crate) fn settings(&self) -> Option<&Settings> {
        match self {
            Self::Engine(_, settings) => Some(settings),
            Self::Program(_) => None,
        }
    }
}
