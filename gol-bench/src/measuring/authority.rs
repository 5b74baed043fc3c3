//! Who has the last word on a workload, where no kernel of ours can.

use gol_core::Settings;

use super::Experiment;
use super::oracle::SAME_FUNCTION;
use super::record::Kind;
use crate::contender::input::{Input, Output};
use crate::contender::job::{Finished, Job, Watching};
use crate::contender::runner::Runner;
use crate::{Error, NamedEngine, Program};

/// A contender whose answers count as right.
pub(super) struct Authority {
    pub runner: Runner,
    /// What rows are said to be checked against.
    pub name: String,
}

impl Authority {
    /// The experiment's own reference, if it has one. Or else, for a grid, the plain reference; and
    /// for any other state, the baseline on one thread. A board needs none.
    pub(super) fn over(input: &Input, experiment: &Experiment) -> Option<Self> {
        if let Some(runner) = &experiment.reference {
            let name = match runner {
                Runner::Program(_) => Program::AS_REFERENCE.into(),
                Runner::Engine(engine, _) => format!("the reference {:?}", engine.name),
            };
            return Some(Self { runner: runner.clone(), name });
        }
        let Input::Own(_) = input else { return None };
        if input.is_grid() {
            return Some(Self::engine(&NamedEngine::plain_reference(), SAME_FUNCTION.into()));
        }

        let engines = &experiment.engines;
        let named = engines.iter().find(|it| Some(&it.name) == experiment.baseline.as_ref());
        let sequential = engines.iter().find(|engine| engine.kind == Kind::Sequential);
        let engine = named.or(sequential).or(engines.first())?;
        Some(Self::engine(engine, format!("{} on one thread", engine.name)))
    }

    fn engine(engine: &NamedEngine, name: String) -> Self {
        Self { runner: Runner::Engine(engine.clone(), Settings::new()), name }
    }

    /// The answer to `job`. One that could not be given twice is refused, since every contender
    /// would be blamed for that.
    pub(super) fn answer(&self, job: Job<'_, Input>) -> Result<Output, Error> {
        if let Input::Own(_) = job.board {
            let first = Job { generations: job.generations.min(1), ..job };
            self.check_same(&self.run(first)?.answer, &self.run(first)?.answer)?;
        }
        let answer = self.run(job)?.answer;
        // A NaN may appear in any generation, and is not equal even to itself.
        self.check_same(&answer, &answer)?;
        Ok(answer)
    }

    fn check_same(&self, one: &Output, other: &Output) -> Result<(), Error> {
        if let (Output::Own(one), Output::Own(other)) = (one, other)
            && one.difference_from(other).is_some()
        {
            return Err(Error::Invalid(format!(
                "{} gives another answer each time, or one with a NaN, so nothing can be checked; \
                 if the rule needs chance, keep a seed in the state",
                self.name
            )));
        }
        Ok(())
    }

    /// Does `job`. A failure leaves nothing to check against, and so ends the experiment.
    pub(super) fn run(&self, job: Job<'_, Input>) -> Result<Finished<Output>, Error> {
        match self.runner.run_on(job, Watching::Off)? {
            Ok(run) => Ok(run),
            Err(fault) => Err(fault.in_reference(&self.name, job.board.size())),
        }
    }
}
