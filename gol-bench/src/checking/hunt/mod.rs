//! Hunting for a board on which a contender is wrong.
//!
//! Every contender faces the same trials, simplest first, up to the first that it fails. That one
//! is shrunk to a small counterexample. A contender's fault is a [`Finding`], and never an error.

mod case_files;
mod cases;
mod examiner;
mod finding;
mod parallel;
mod report;
mod scope;
mod shrinker;

use std::path::PathBuf;
use std::sync::Mutex;

use gol_core::Control;

use self::examiner::{Examiner, Judgement, Trial};
pub(crate) use self::finding::{Counterexample, Finding};
use self::parallel::map_in_parallel;
pub(crate) use self::report::render_findings;
pub(crate) use self::scope::{MinSide, Scope, is_square};
use self::shrinker::Shrinker;
use crate::contender::runner::Runner;
use crate::{Error, Program};

/// An engine or a program to check, and what its finding calls it.
#[derive(Clone)]
pub(crate) struct Contender {
    pub name: String,
    pub runner: Runner,
}

/// What to try contenders on, and where to keep what they fail.
pub(crate) struct Hunt {
    pub scope: Scope,
    /// A folder of `NAME.dat` and `NAME.dat.out` pairs, to try after our own cases.
    pub cases: Option<PathBuf>,
    /// The source of right answers, in place of our reference.
    pub reference: Option<Program>,
    /// A folder for each counterexample and its right answer.
    pub save_failures: Option<PathBuf>,
    /// How many contenders are checked at once.
    pub workers: usize,
}

impl Hunt {
    /// Checks each contender, and tells `progress` the share of the whole that is done.
    ///
    /// The findings are in the contenders' order, with `None` for each that `control` cut short.
    ///
    /// # Errors
    /// If a folder cannot be read or written, the reference program fails or is cut short, or the
    /// machine cannot run a contender.
    pub(crate) fn run(
        &self,
        contenders: &[Contender],
        control: &Control,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Vec<Option<Finding>>, Error> {
        if let Some(folder) = &self.save_failures {
            case_files::prepare_folder(folder)?;
        }
        let examiner = Examiner { reference: self.reference.as_ref(), control };
        let trials = self.trials(&examiner)?;

        let share_done = Mutex::new(0.0);
        let advance = |share_of_one: f64| {
            if let Ok(mut share_done) = share_done.lock() {
                *share_done += share_of_one / contenders.len() as f64;
                progress(*share_done);
            }
        };
        let results = map_in_parallel(contenders, self.workers, |contender| {
            self.check(contender, &trials, &examiner, &advance)
        });

        let mut findings = Vec::new();
        for (index, result) in results.into_iter().enumerate() {
            match result {
                Ok(mut finding) => {
                    self.save(&mut finding, index + 1)?;
                    findings.push(Some(finding));
                }
                Err(Error::Interrupted) => findings.push(None),
                Err(error) => return Err(error),
            }
        }
        Ok(findings)
    }

    /// Our own cases with their right answers, and then the user's.
    fn trials(&self, examiner: &Examiner<'_>) -> Result<Vec<Trial>, Error> {
        // The files are read first, so that a mistake in one is told without a wait.
        let from_files = match &self.cases {
            Some(folder) => case_files::read_folder(folder, self.scope)?,
            None => Vec::new(),
        };

        let mut cases = cases::built_in(self.scope)?;
        if let Some(program) = &self.reference {
            let reference = Runner::Program(program.clone());
            cases.retain(|case| self.scope.is_fair(&reference, &case.board));
        }

        let mut trials = Vec::new();
        for trial in map_in_parallel(&cases, self.workers, |case| examiner.set_trial(case)) {
            trials.push(trial?);
        }
        trials.extend(from_files);
        Ok(trials)
    }

    /// Tries one contender, up to its first failure. The shares that `advance` hears add up to 1.
    fn check(
        &self,
        contender: &Contender,
        trials: &[Trial],
        examiner: &Examiner<'_>,
        advance: &dyn Fn(f64),
    ) -> Result<Finding, Error> {
        let runner = &contender.runner;
        // The user chose the files, so those are never left out.
        let trials: Vec<&Trial> = trials
            .iter()
            .filter(|trial| trial.file.is_some() || self.scope.is_fair(runner, &trial.case.board))
            .collect();
        let share_of_a_trial = 1.0 / trials.len() as f64;

        let mut finding =
            Finding { contender: contender.clone(), runs: 0, note: None, counterexample: None };
        for (index, trial) in trials.iter().enumerate() {
            finding.runs += 1;
            match examiner.judge(runner, trial)? {
                Judgement::Right { note } => {
                    finding.note = finding.note.or(note);
                    advance(share_of_a_trial);
                }
                Judgement::Failed(found) => {
                    let shrinker = Shrinker { examiner, scope: self.scope, runner };
                    finding.counterexample = Some(shrinker.shrink(*found)?);
                    let trials_left = trials.len() - index;
                    advance(trials_left as f64 * share_of_a_trial);
                    break;
                }
            }
        }
        Ok(finding)
    }

    /// Saves the counterexample of the `number`th contender, if it has one and that was asked for.
    fn save(&self, finding: &mut Finding, number: usize) -> Result<(), Error> {
        if let Some(folder) = &self.save_failures
            && let Some(found) = &mut finding.counterexample
            && found.depends_on_the_board()
        {
            let name = &finding.contender.name;
            found.saved = Some(case_files::save(&found.trial, folder, number, name)?);
        }
        Ok(())
    }
}
