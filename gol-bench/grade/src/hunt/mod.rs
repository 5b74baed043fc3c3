//! Hunting for a board on which a contender is wrong.
//!
//! Every contender faces the same trials, simplest first, up to the first that it fails, or the
//! first in each [`Group`]. A failure is repeated alone, and shrunk to a small counterexample. A
//! contender's fault is a [`Finding`], and never an error.

mod case_files;
mod cases;
mod examiner;
mod finding;
mod group;
mod inquiry;
mod parallel;
mod report;
mod scope;
mod shrinker;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use gol_core::Control;

use self::examiner::{Examiner, Trial};
pub use self::finding::{Counterexample, Finding};
pub(crate) use self::finding::{GroupOutcome, GroupResult};
pub(crate) use self::group::Group;
use self::inquiry::{Company, Inquiry};
pub(crate) use self::parallel::map_in_parallel;
pub use self::report::{Commands, render_findings};
pub use self::scope::{MinSide, Scope, is_square};
pub(crate) use self::scope::{Shapes, Sides};
use gol_exec::runner::Runner;
use gol_exec::{Error, Program};

/// How far a hunt goes with a contender that fails.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    FirstFailure,
    /// On to the first failure in each group, for partial credit.
    EveryGroup,
}

/// An engine or a program to check, and what its finding calls it.
#[derive(Clone)]
pub struct Contender {
    pub name: String,
    pub runner: Runner,
}

/// What to try contenders on, and where to keep what they fail.
pub struct Hunt {
    pub scope: Scope,
    /// A folder of `NAME.dat` and `NAME.dat.out` pairs, to try after our own cases.
    pub cases: Option<PathBuf>,
    /// The source of right answers, in place of our reference.
    pub reference: Option<Program>,
    /// A folder for each counterexample and its right answer.
    pub save_failures: Option<PathBuf>,
    /// How many contenders are checked at once.
    pub workers: usize,
    pub extent: Extent,
}

impl Hunt {
    /// Checks each contender, and tells `progress` the share of the whole that is done.
    ///
    /// The findings are in the contenders' order, with `None` for each that `control` cut short.
    /// Failures are repeated alone, so the caller must run no other program meanwhile.
    ///
    /// # Errors
    /// If a folder cannot be read or written, the reference program fails or is cut short, or the
    /// machine cannot run a contender.
    pub fn run(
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
        let screened = map_in_parallel(contenders, self.workers, |contender| {
            Inquiry::new(contender, &trials, &self.scope, &examiner).screen(&advance)
        });

        let company = self.company(contenders);
        let conclude = |inquiry: Inquiry<'_>| {
            let share_left = inquiry.share_left();
            let finding = inquiry.conclude(company, self.extent);
            advance(share_left);
            finding
        };
        let mut findings = Vec::new();
        for (index, inquiry) in screened.into_iter().enumerate() {
            match inquiry.and_then(conclude) {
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
            Some(folder) => case_files::read_folder(folder, &self.scope)?,
            None => Vec::new(),
        };

        let mut cases = cases::built_in(&self.scope)?;
        if let Some(case) = &self.scope.only_case {
            // They differ only in their threads, so one answer serves them all.
            let first = examiner.set_trial(case, Group::BuiltInStart)?;
            let with_case = |made: cases::Made| Trial { case: made.case, ..first.clone() };
            return Ok(cases.into_iter().map(with_case).collect());
        }
        let mut workers = self.workers;
        if let Some(program) = &self.reference {
            let reference = Runner::Program(program.clone());
            cases.retain(|made| self.scope.is_fair(&reference, &made.case));
            // Two runs of it might share a file, and a wrong answer here would blame everyone.
            workers = 1;
        }

        let mut trials = Vec::new();
        let set_trial = |made: &cases::Made| examiner.set_trial(&made.case, made.purpose);
        for trial in map_in_parallel(&cases, workers, set_trial) {
            trials.push(trial?);
        }
        trials.extend(from_files);
        Ok(trials)
    }

    /// What runs beside a program that is one of `contenders`.
    fn company(&self, contenders: &[Contender]) -> Company {
        let is_program = |contender: &&Contender| contender.runner.settings().is_none();
        if self.workers == 1 || contenders.len() == 1 {
            Company::Nothing
        } else if contenders.iter().filter(is_program).count() == 1 {
            Company::Engines
        } else {
            Company::Programs
        }
    }

    /// Saves the counterexamples of the `number`th contender, if that was asked for.
    fn save(&self, finding: &mut Finding, number: usize) -> Result<(), Error> {
        let Some(folder) = &self.save_failures else { return Ok(()) };
        let Some(first) = &finding.counterexample else { return Ok(()) };
        if !first.depends_on_the_board() {
            return Ok(());
        }
        let first_group = first.trial.group;
        let mut paths = Vec::new();
        for found in finding.failures() {
            let stem = self.stem_for(finding, found, folder, number);
            paths.push(case_files::save(&found.trial, folder, &stem)?);
        }

        let mut paths = paths.into_iter();
        for GroupResult { group, outcome } in &mut finding.groups {
            let GroupOutcome::Failed(found) = outcome else { continue };
            found.saved = paths.next();
            if *group == first_group
                && let Some(first) = &mut finding.counterexample
            {
                first.saved = found.saved.clone();
            }
        }
        Ok(())
    }

    /// Where in `folder` the board of `found` is saved, if `finding` is the `number`th contender's.
    pub fn path_for(
        &self,
        finding: &Finding,
        found: &Counterexample,
        folder: &Path,
        number: usize,
    ) -> PathBuf {
        case_files::board_path(&found.trial, folder, &self.stem_for(finding, found, folder, number))
    }

    /// How the names of all the files of `found` begin.
    fn stem_for(
        &self,
        finding: &Finding,
        found: &Counterexample,
        folder: &Path,
        number: usize,
    ) -> String {
        let group = found.trial.group;
        let mut stem = format!("{number}-{}", case_files::safe_name(&finding.contender.name));
        if finding.counterexample.as_ref().is_some_and(|first| first.trial.group != group) {
            stem += &format!("-{}", case_files::safe_name(group.name()));
        }
        self.sparing_the_cases(folder, stem)
    }

    /// `stem`, unless the cases are read from `folder` too and one of them has that name.
    fn sparing_the_cases(&self, folder: &Path, stem: String) -> String {
        match &self.cases {
            Some(cases) if cases.canonicalize().ok() == folder.canonicalize().ok() => {
                case_files::unused_stem(folder, &stem)
            }
            _ => stem,
        }
    }
}
