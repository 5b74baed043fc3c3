//! Running a contender, be it an engine in this process or another program.

use gol_core::Settings;

use super::in_process;
use super::input::{Input, Output};
use super::job::{Attempt, Job, Watching};
use crate::files::unless_stopped;
use crate::machine::load::stolen_seconds;
use crate::{Error, NamedEngine, Program};

/// A contender that is ready to run.
#[derive(Clone)]
pub enum Runner {
    /// An engine, with all its settings but the threads, which each job gives.
    Engine(NamedEngine, Settings),
    /// An outside program.
    Program(Program),
}

impl Runner {
    /// Runs once, on an input that it [accepts](Self::check_accepts).
    pub fn run_on(
        &self,
        job: Job<'_, Input>,
        watching: Watching,
    ) -> Result<Attempt<Output>, Error> {
        let stolen_before = stolen_seconds(job.cpus);
        let mut attempt = match (self, job.board) {
            (Self::Engine(engine, settings), _) => {
                in_process::run(engine, settings, job, watching)?
            }
            (Self::Program(program), Input::Board(board)) => {
                program.run(job.on(board), watching)?.map(|run| run.wrapped(Output::Life))
            }
            (Self::Program(_), Input::Own(_)) => unreachable!("a program accepts only boards"),
        };
        if let Ok(run) = &mut attempt {
            run.sample.stolen = stolen_seconds(job.cpus) - stolen_before;
        }
        // A run that was cut short says nothing about its contender.
        unless_stopped(job.control)?;
        Ok(attempt)
    }

    /// Checks that `input` is of a kind that it can advance.
    pub fn check_accepts(&self, input: &Input) -> Result<(), Error> {
        match (self, input) {
            (Self::Engine(engine, _), _) => engine.check_accepts(input),
            (Self::Program(program), Input::Board(board)) => program.check_accepts(board),
            (Self::Program(program), Input::Own(_)) => Err(Error::Invalid(format!(
                "the program {:?} can be given only a board, since no file format holds a {}",
                program.name,
                input.state_type().name
            ))),
        }
    }

    /// What tables call it.
    pub fn name(&self) -> &str {
        match self {
            Self::Engine(engine, _) => &engine.name,
            Self::Program(program) => &program.name,
        }
    }

    /// The fewest generations that it can be asked for.
    pub fn min_generations(&self) -> u64 {
        match self {
            Self::Engine(..) => 0,
            Self::Program(program) => program.protocol.min_generations,
        }
    }

    /// The generations of a run that shows its start-up, if that is to be taken off its wall time.
    pub fn start_up_generations(&self) -> Option<u64> {
        match self {
            Self::Engine(..) => None,
            Self::Program(program) => program.protocol.start_up_generations(),
        }
    }

    /// An engine's settings. A program has none.
    pub fn settings(&self) -> Option<&Settings> {
        match self {
            Self::Engine(_, settings) => Some(settings),
            Self::Program(_) => None,
        }
    }

    /// A program's command. An engine has none.
    pub fn command(&self) -> Option<&str> {
        match self {
            Self::Engine(..) => None,
            Self::Program(program) => Some(&program.command.text),
        }
    }
}
