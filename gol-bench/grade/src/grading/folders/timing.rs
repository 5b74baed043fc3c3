//! Timing a part that is right, for its points for efficiency.

use gol_core::Control;
use gol_exec::machine::cpus;
use gol_exec::{Error, Program};
use gol_measure::{Experiment, Record, Requirement};

use super::scorecard::TimingState;
use super::workshop::{BuiltPart, Prepared, fingerprint};
use crate::assignment::{Assignment, Stage};

/// What parts are timed on, and held to.
pub struct Timer<'a> {
    /// Makes an experiment that has no contenders yet.
    pub experiment: &'a dyn Fn() -> Experiment,
    pub requirement: Requirement,
    /// Stands for the board and the generations. A timing of another job does not hold good.
    pub job: String,
}

/// One part to time, and whom to tell how it is going.
pub(super) struct Turn<'a> {
    pub assignment: &'a Assignment,
    pub prepared: &'a Prepared,
    pub part: usize,
    pub control: &'a Control,
    pub progress: &'a dyn Fn(&str, f64),
}

impl Timer<'_> {
    /// What a timing has, for as long as it holds good.
    pub(super) fn fingerprint(&self) -> String {
        fingerprint((self.requirement.to_string(), &self.job))
    }

    /// Why no timing here could have a verdict, if none could.
    pub(super) fn hindrance(&self) -> Option<String> {
        let threads = self.requirement.threads;
        let cpus = cpus::usable();
        (cpus < threads).then(|| format!("{threads} CPUs are needed, and only {cpus} were usable"))
    }

    /// Times a part against its baseline if that is right, and else against itself on one CPU.
    pub(super) fn time(&self, turn: &Turn<'_>) -> Result<TimingState, Error> {
        let Some(built) = &turn.prepared.programs[turn.part] else {
            return Ok(TimingState::Hindered { why: "it no longer builds".into() });
        };
        match self.time_built(built, turn) {
            // Its formats cannot hold this board, say. That is no reason to stop the class.
            Err(Error::Invalid(why)) => {
                Ok(TimingState::Hindered { why: built.for_the_student(&why) })
            }
            other => other,
        }
    }

    fn time_built(&self, built: &BuiltPart, turn: &Turn<'_>) -> Result<TimingState, Error> {
        let part = &turn.assignment.parts[turn.part];
        let program = built.program(&part.name, Stage::Timing)?;
        let mut alone_because = None;
        if let Some(name) = &part.baseline {
            alone_because = Some(format!("the {name} part did not pass every check"));
            if let Some(baseline) = turn.right_part(name) {
                let record =
                    self.measure(&program, baseline.program(name, Stage::Timing)?, turn)?;
                match record.rows().first().and_then(|row| row.failure.as_ref()) {
                    Some(how) => alone_because = Some(format!("{name} failed when timed: {how}")),
                    None => {
                        return Ok(TimingState::Timed { alone_because: None, record });
                    }
                }
            }
        }
        let itself = built.program(&format!("{} alone", part.name), Stage::Timing)?;
        Ok(TimingState::Timed { alone_because, record: self.measure(&program, itself, turn)? })
    }

    fn measure(
        &self,
        program: &Program,
        baseline: Program,
        turn: &Turn<'_>,
    ) -> Result<Box<Record>, Error> {
        let mut experiment = (self.experiment)()
            .require(self.requirement)
            .baseline(&baseline.name)
            .program(baseline)
            .program(program.clone());
        if let Some(reference) = turn.assignment.reference(Stage::Timing)? {
            experiment = experiment.reference(reference);
        }
        let record = experiment.run_watched(turn.control, turn.progress)?;
        if record.samples().interrupted {
            // A mark from fewer repeats than the others had would not be fair.
            return Err(Error::Interrupted);
        }
        let mut samples = record.samples().clone();
        for built in turn.prepared.programs.iter().flatten() {
            samples.rewrite_texts(|text| built.for_the_student(text));
        }
        Ok(Box::new(Record::new(record.spec().clone(), samples)))
    }
}

impl Turn<'_> {
    /// The program of the part called `name`, if it passed every check.
    fn right_part(&self, name: &str) -> Option<&BuiltPart> {
        let parts = &self.prepared.card.parts;
        let index = parts.iter().position(|part| part.name == name && part.is_right())?;
        self.prepared.programs[index].as_ref()
    }
}
