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
        let Input::Own(state) = input else { return None };
        if state.grid.is_some() {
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

    /// Refuses a rule of the user's own whose first generation differs from run to run. Every
    /// contender would be blamed for that.
    pub(super) fn check_is_repeatable(&self, job: Job<'_, Input>) -> Result<(), Error> {
        let Input::Own(_) = job.board else { return Ok(()) };
        let job = Job { generations: job.generations.min(1), ..job };
        let (Output::Own(one), Output::Own(other)) = (self.run(job)?.answer, self.run(job)?.answer)
        else {
            return Ok(());
        };
        if one.difference_from(&other).is_none() {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "{} gives another answer each time, or one with a NaN, so nothing can be checked; if \
             the rule needs chance, keep a seed in the state",
            self.name
        )))
    }

    /// Does `job`. A failure leaves nothing to check against, and so ends the experiment.
    pub(super) fn run(&self, job: Job<'_, Input>) -> Result<Finished<Output>, Error> {
        match self.runner.run_on(job, Watching::Off)? {
            Ok(run) => Ok(run),
            Err(fault) => Err(fault.in_reference(&self.name, job.board.size())),
        }
    }
}
