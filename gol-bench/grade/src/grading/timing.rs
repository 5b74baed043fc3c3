//! Timing a part that is right, for its points for efficiency.

use gol_core::Control;
use gol_exec::machine::cpus;
use gol_exec::{Error, Program, Status};
use gol_measure::{Experiment, Record, Requirement};

use crate::assignment::{Assignment, Stage};
use crate::building::BuiltPart;
use crate::marks::{TimingState, failure_in};

/// What parts are timed on, and held to.
pub struct Timer<'a> {
    /// The job and its requirement, with no contenders yet.
    pub experiment: &'a Experiment,
    /// What passes.
    pub requirement: Requirement,
    /// The words of the command line that choose the job. A timing of another does not hold good.
    pub flags: Vec<String>,
}

/// One part to time, and whom to tell how it is going.
pub(super) struct Turn<'a> {
    pub assignment: &'a Assignment,
    pub program: &'a BuiltPart,
    /// The program to measure against, or else why there is none. The reason is `None` for a part
    /// that asks for none.
    pub baseline: Result<&'a BuiltPart, Option<String>>,
    pub control: &'a Control,
    pub progress: &'a dyn Fn(&str, f64),
}

impl Timer<'_> {
    /// Why no timing here could have a verdict, if none could.
    pub(super) fn hindrance(&self) -> Option<String> {
        let threads = self.requirement.threads;
        let cpus = cpus::usable();
        (cpus < threads).then(|| format!("{threads} CPUs are needed, and only {cpus} were usable"))
    }

    /// Times a part. A failure counts only if a second timing has one too.
    pub(super) fn time(&self, turn: &Turn<'_>) -> Result<TimingState, Error> {
        let failure = |state: &TimingState| match state {
            TimingState::Timed { record, .. } => failure_in(record),
            _ => None,
        };
        let first = self.time_once(turn)?;
        let Some(summary) = failure(&first) else { return Ok(first) };
        let second = self.time_once(turn)?;
        if failure(&second).is_some() {
            return Ok(second);
        }
        Ok(TimingState::Unconfirmed { summary: turn.program.for_the_student(&summary) })
    }

    fn time_once(&self, turn: &Turn<'_>) -> Result<TimingState, Error> {
        match self.against_the_best_baseline(turn) {
            // Its formats cannot hold this board, say. That is no reason to stop the class.
            Err(Error::Invalid(why)) => {
                Ok(TimingState::Hindered { why: turn.program.for_the_student(&why) })
            }
            other => other,
        }
    }

    /// Times it against its baseline if that is right, and else against itself on one CPU.
    fn against_the_best_baseline(&self, turn: &Turn<'_>) -> Result<TimingState, Error> {
        let alone_because = match turn.baseline.clone() {
            Ok(baseline) => {
                let record = self.measure(baseline.program(Stage::Timing)?, turn)?;
                match record.rows().first().filter(|row| row.failure.is_some()) {
                    Some(row) => Some(format!("{} failed when timed: {}", row.engine, row.status)),
                    None => return Ok(TimingState::Timed { alone_because: None, record }),
                }
            }
            Err(why) => why,
        };
        let mut itself = turn.program.program(Stage::Timing)?;
        itself.name += " alone";
        Ok(TimingState::Timed { alone_because, record: self.measure(itself, turn)? })
    }

    fn measure(&self, baseline: Program, turn: &Turn<'_>) -> Result<Box<Record>, Error> {
        let mut experiment = self
            .experiment
            .clone()
            .baseline(&baseline.name)
            .program(baseline)
            .program(turn.program.program(Stage::Timing)?);
        if let Some(reference) = turn.assignment.reference(Stage::Timing)? {
            experiment = experiment.reference(reference);
        }
        let record = experiment.run_watched(turn.control, turn.progress)?;
        if record.samples().interrupted {
            // A mark from fewer repeats than the others had would not be fair.
            return Err(Error::Interrupted);
        }
        if record.rows().iter().any(|row| matches!(row.status, Status::Killed | Status::Missing)) {
            return Err(Error::Invalid(failure_in(&record).unwrap_or_default()));
        }
        Ok(Box::new(record))
    }
}
