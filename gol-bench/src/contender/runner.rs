//! Running a contender, be it an engine in this process or another program.

use std::time::Instant;

use gol_core::Settings;

use crate::contender::job::{Answer, Attempt, Fault, Finished, Job};
use crate::contender::outside::Program;
use crate::machine::cpus;
use crate::{Error, NamedEngine, Status};

#[derive(Clone)]
pub(crate) enum Runner {
    Engine(NamedEngine, Settings),
    Program(Program),
}

impl Runner {
    pub(crate) fn run(&self, job: Job<'_>) -> Result<Attempt, Error> {
        let attempt = match self {
            Self::Engine(engine, settings) => run_engine(engine, settings, job)?,
            Self::Program(program) => program.run(job)?,
        };
        if job.control.is_stopped() { Err(Error::Interrupted) } else { Ok(attempt) }
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Engine(engine, _) => &engine.name,
            Self::Program(program) => &program.name,
        }
    }

    pub(crate) fn settings(&self) -> Option<&Settings> {
        match self {
            Self::Engine(_, settings) => Some(settings),
            Self::Program(_) => None,
        }
    }
}

fn run_engine(engine: &NamedEngine, settings: &Settings, job: Job<'_>) -> Result<Attempt, Error> {
    let mut settings = settings.clone().with_threads(job.threads);
    if !job.cpus.is_empty() {
        let cpus = job.cpus.to_vec();
        settings = settings
            .with_worker_setup(move |worker| _ = cpus::confine(&[cpus[worker % cpus.len()]]));
    }
    let (engine, mut board) = (engine.build(settings), job.board.try_clone()?);
    let (result, wall) = cpus::confined(job.cpus, || {
        let start = Instant::now();
        let result =
            gol_core::catch_panic(|| engine.advance(&mut board, job.generations, job.control));
        (result, start.elapsed().as_secs_f64())
    });
    match result {
        Ok(outcome) => Ok(Ok(Finished {
            answer: Answer::Board(board),
            wall,
            outcome: Some(outcome),
            reported: None,
            cpu: None,
            note: None,
        })),
        Err(gol_core::Error::Panicked(detail)) => {
            Ok(Err(Fault { status: Status::Crashed, detail }))
        }
        Err(error) => Err(error.into()),
    }
}
