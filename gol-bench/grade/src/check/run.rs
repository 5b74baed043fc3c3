//! A whole check: its tests, its contenders, and the files of their failures.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use gol_core::Control;
use gol_exec::runner::Runner;
use gol_exec::{Error, Program};

use super::case_files;
use super::cases::{self, Made};
use super::finding::{Contender, Extent, Finding};
use super::one_contender::OneContender;
use super::scope::Scope;
use super::test::{Counterexample, Test};
use super::tester::Tester;
use crate::parallel::map_in_parallel;

/// What to try contenders on, and where to keep what they fail.
pub struct Check {
    /// What they are expected to handle.
    pub scope: Scope,
    /// A folder of `NAME.dat` and `NAME.dat.out` pairs, to try after our own cases.
    pub cases: Option<PathBuf>,
    /// The source of right answers, in place of our reference.
    pub reference: Option<Program>,
    /// A folder for each counterexample and its right answer.
    pub save_failures: Option<PathBuf>,
    /// How many contenders are checked at once.
    pub workers: usize,
    /// How far to go with one that fails.
    pub extent: Extent,
}

impl Check {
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
        if contenders.is_empty() {
            return Ok(Vec::new());
        }
        if let Some(folder) = &self.save_failures {
            case_files::prepare_folder(folder)?;
        }
        let tester = Tester::new(self.reference.as_ref(), control);
        let tests = self.tests(&tester)?;

        let share_done = Mutex::new(0.0);
        let advance = |share_of_one: f64| {
            if let Ok(mut share_done) = share_done.lock() {
                *share_done += share_of_one / contenders.len() as f64;
                progress(*share_done);
            }
        };
        let screened = map_in_parallel(contenders, self.workers, |contender| {
            OneContender::new(contender, &tests, &self.scope, self.extent, &tester).screen(&advance)
        })?;

        let conclude = |contender: OneContender<'_>| {
            let share_left = contender.share_left();
            let finding = contender.conclude();
            advance(share_left);
            finding
        };
        let mut findings = Vec::new();
        for (index, contender) in screened.into_iter().enumerate() {
            match contender.and_then(conclude) {
                Ok(mut finding) => {
                    if self.reference.is_some() {
                        finding.note_states(self.scope.rule);
                    }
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
    fn tests(&self, tester: &Tester<'_>) -> Result<Vec<Test>, Error> {
        // The files are read first, so that a mistake in one is told without a wait.
        let from_files = match &self.cases {
            Some(folder) => case_files::read_folder(folder, &self.scope)?,
            None => Vec::new(),
        };

        let mut cases = cases::built_in(&self.scope)?;
        let mut workers = self.workers;
        if let Some(program) = &self.reference {
            let reference = Runner::Program(program.clone());
            cases.retain(|made| self.scope.is_fair(&reference, &made.case));
            // Two runs of it might share a file, and a wrong answer here would blame everyone.
            workers = 1;
        }

        // Cases that differ only in their threads have one answer.
        let is_the_same_job = |one: &Made, other: &Made| {
            one.case.board == other.case.board && one.case.generations == other.case.generations
        };
        let jobs: Vec<&[Made]> = cases.chunk_by(is_the_same_job).collect();
        let answers = map_in_parallel(&jobs, workers, |job| tester.right_answer(&job[0].case))?;
        let mut tests = Vec::new();
        for (job, answer) in jobs.into_iter().zip(answers) {
            let answer = answer?;
            tests.extend(job.iter().map(|it| Test::new(&it.case, answer.clone(), it.purpose)));
        }
        tests.extend(from_files);
        Ok(tests)
    }

    /// Saves the counterexamples of the `number`th contender, if that was asked for.
    fn save(&self, finding: &mut Finding, number: usize) -> Result<(), Error> {
        let Some(folder) = &self.save_failures else { return Ok(()) };
        let all = finding.failures.iter().chain(&finding.unconfirmed);
        let stems: Vec<String> = all.map(|it| self.stem_for(finding, it, folder, number)).collect();
        for (found, stem) in finding.failures.iter_mut().chain(&mut finding.unconfirmed).zip(stems)
        {
            if found.depends_on_the_board() {
                found.saved = Some(case_files::save(&found.test, folder, &stem)?);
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
        case_files::board_path(&found.test, folder, &self.stem_for(finding, found, folder, number))
    }

    /// How the names of all the files of `found` begin. None of the user's cases has such a name.
    fn stem_for(
        &self,
        finding: &Finding,
        found: &Counterexample,
        folder: &Path,
        number: usize,
    ) -> String {
        let group = found.test.group;
        let mut stem = format!("{number}-{}", case_files::safe_name(&finding.contender.name));
        if finding.first_failure().is_some_and(|first| first.test.group != group) {
            stem += &format!("-{}", case_files::safe_name(group.name()));
        }
        match &self.cases {
            Some(cases) if cases.canonicalize().ok() == folder.canonicalize().ok() => {
                case_files::unused_stem(folder, &stem)
            }
            _ => stem,
        }
    }
}
