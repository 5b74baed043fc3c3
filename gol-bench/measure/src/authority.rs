//! Who has the last word on a workload, where no kernel of ours can.

use gol_core::{Control, Settings};
use gol_exec::input::{Input, Output};
use gol_exec::job::{Finished, Job, Watching};
use gol_exec::runner::Runner;
use gol_exec::{Error, NamedEngine, Program};

use super::Experiment;
use super::oracle::SAME_FUNCTION;
use super::record::Kind;

/// A contender whose answers count as right.
pub(super) struct Authority {
    pub runner: Runner,
    /// What rows are said to be checked against.
    pub name: String,
}

impl Authority {
    /// The experiment's own reference, if it has one. Or else, for a grid, the plain reference; and
    /// for any other state, a contender on one thread. A board needs none.
    pub(super) fn over(
        input: &Input,
        experiment: &Experiment,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        if let Some(runner) = &experiment.reference {
            let name = match runner {
                Runner::Program(_) => Program::AS_REFERENCE.into(),
                Runner::Engine(engine, _) => format!("the reference {:?}", engine.name),
            };
            runner.check_accepts(input)?;
            return Ok(Some(Self { runner: runner.clone(), name }));
        }
        if input.as_board().is_some() {
            return Ok(None);
        }
        if input.is_grid() {
            return Ok(Some(Self::engine(&NamedEngine::plain_reference(), SAME_FUNCTION.into())));
        }
        Self::among_contenders(input, experiment, control)
    }

    /// The named baseline, or else the first sequential engine, or else the first of all. One that
    /// fails at once is passed over, so that it loses only its own rows.
    fn among_contenders(
        input: &Input,
        experiment: &Experiment,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        let mut engines: Vec<&NamedEngine> = experiment.engines.iter().collect();
        engines.sort_by_key(|engine| engine.kind != Kind::Sequential);
        engines.sort_by_key(|engine| Some(&engine.name) != experiment.baseline.as_ref());

        let trial = Job { board: input, generations: 1, threads: 1, cpus: &[], control };
        let mut first_to_fail = None;
        for engine in engines {
            engine.check_accepts(input)?;
            let candidate = Self::engine(engine, format!("{} on one thread", engine.name));
            if candidate.runner.run_on(trial, Watching::Off)?.is_ok() {
                return Ok(Some(candidate));
            }
            first_to_fail.get_or_insert(candidate);
        }
        Ok(first_to_fail)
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
