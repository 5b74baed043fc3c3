//! Running a contender, be it an engine in this process or another program.

use gol_core::{Control, Settings};

use super::in_process;
use super::input::{Input, Output};
use super::job::{Answer, Attempt, Job, Watching};
use crate::{Error, NamedEngine, Program};

#[derive(Clone)]
pub enum Runner {
    Engine(NamedEngine, Settings),
    Program(Program),
}

impl Runner {
    /// Runs once, undisturbed.
    pub fn run(&self, job: Job<'_>) -> Result<Attempt, Error> {
        self.run_with(job, Watching::Off)
    }

    fn run_with(&self, job: Job<'_>, watching: Watching) -> Result<Attempt, Error> {
        let attempt = match self {
            Self::Engine(engine, settings) => in_process::run(engine, settings, job, watching)?
                .map(|it| it.wrapped(Answer::Board)),
            Self::Program(program) => program.run(job, watching)?,
        };
        unless_stopped(attempt, job.control)
    }

    /// Runs once, on an input that it [accepts](Self::check_accepts).
    pub fn run_on(
        &self,
        job: Job<'_, Input>,
        watching: Watching,
    ) -> Result<Attempt<Output>, Error> {
        match (job.board, self) {
            (Input::Board(board), _) => {
                Ok(self.run_with(job.on(board), watching)?.map(|run| run.wrapped(Output::Life)))
            }
            (Input::Own(state), Self::Engine(engine, settings)) => {
                let attempt = in_process::run(engine, settings, job.on(&**state), watching)?;
                unless_stopped(attempt.map(|run| run.wrapped(Output::Own)), job.control)
            }
            (Input::Own(_), Self::Program(_)) => unreachable!("a program accepts only boards"),
        }
    }

    /// Whether it is a user's code in this process, which no timeout can end.
    pub fn might_hang_us(&self) -> bool {
        matches!(self, Self::Engine(engine, _) if !engine.is_ours())
    }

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

    /// An engine's settings. A program has none.
    pub fn settings(&self) -> Option<&Settings> {
        match self {
            Self::Engine(_, settings) => Some(settings),
            Self::Program(_) => None,
        }
    }
}

/// A run that was cut short says nothing about its contender.
fn unless_stopped<T>(attempt: Attempt<T>, control: &Control) -> Result<Attempt<T>, Error> {
    if control.is_stopped() { Err(Error::Interrupted) } else { Ok(attempt) }
}
