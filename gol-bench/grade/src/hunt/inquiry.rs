//! Taking one contender through the trials.
//!
//! It is first *screened*, beside other contenders, up to its first failure. It is then
//! *concluded*, with nothing else running. Programs that run at once can spoil each other's files
//! or time, so only what a program does alone is held against it.

use std::time::{Duration, Instant};

use gol_exec::runner::Runner;
use gol_exec::{Error, Status};

use super::examiner::{Examiner, Judgement, Trial};
use super::finding::{Counterexample, Finding, GroupOutcome, GroupResult};
use super::group::Group;
use super::parallel::while_cpus_are_busy;
use super::scope::{Scope, is_square};
use super::shrinker::Shrinker;
use super::{Contender, Extent};

/// All of a contender's shrinking stops after this long, with the smallest counterexample so far.
const SHRINK_TIME: Duration = Duration::from_secs(20);
/// How often a failure is tried again alone: on quiet CPUs, and then on busy ones.
const QUIET_RETRIES: usize = 10;
const BUSY_RETRIES: usize = 20;
/// A program that hangs this often would hang in every group, and each takes a whole timeout.
const MOST_TIMEOUTS: usize = 2;

/// What else was running while a contender was screened.
#[derive(Clone, Copy)]
pub(super) enum Company {
    Nothing,
    /// They can only slow it.
    Engines,
    Programs,
}

pub(super) struct Inquiry<'a> {
    examiner: &'a Examiner<'a>,
    scope: &'a Scope,
    trials: Vec<&'a Trial>,
    finding: Finding,
    /// The index of the next trial.
    next: usize,
    /// How that trial failed, if it has been run already.
    suspect: Option<Box<Counterexample>>,
    failures: Vec<Counterexample>,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(
        contender: &Contender,
        all_trials: &'a [Trial],
        scope: &'a Scope,
        examiner: &'a Examiner<'a>,
    ) -> Self {
        let runner = &contender.runner;
        let mut finding = Finding::of(contender.clone());
        let mut trials = Vec::new();
        for trial in all_trials {
            let board = &trial.case.board;
            match &trial.file {
                None if !scope.is_fair(runner, &trial.case) => {}
                Some(file) if !is_square(board) && !scope.can_be_told(runner, board) => {
                    let file = file.display();
                    finding.add_note(&format!("{file} is not square, so it was left out"));
                }
                // The user chose the files, so the scope does not leave those out.
                _ => trials.push(trial),
            }
        }
        Self { examiner, scope, trials, finding, next: 0, suspect: None, failures: Vec::new() }
    }

    /// Runs the trials up to the first failure. `advance` hears the share of each that is passed.
    pub(super) fn screen(mut self, advance: &dyn Fn(f64)) -> Result<Self, Error> {
        while self.next < self.trials.len() {
            self.suspect = self.judge(self.trials[self.next])?;
            if self.suspect.is_some() {
                break;
            }
            self.next += 1;
            advance(1.0 / self.trials.len() as f64);
        }
        Ok(self)
    }

    /// The share of the trials that screening left to do.
    pub(super) fn share_left(&self) -> f64 {
        1.0 - self.next as f64 / self.trials.len().max(1) as f64
    }

    /// Confirms and shrinks the failure, if there was one, and goes on as far as `extent` asks.
    pub(super) fn conclude(mut self, company: Company, extent: Extent) -> Result<Finding, Error> {
        if let Some(suspect) = self.suspect.take() {
            self.suspect = self.confirm(suspect, company)?;
        }
        let mut shrink_time = SHRINK_TIME;
        while self.next < self.trials.len() && !self.has_seen_enough(extent) {
            let trial = self.trials[self.next];
            self.next += 1;
            let failure = match self.suspect.take() {
                Some(suspect) => Some(suspect),
                None if self.adds_nothing(trial) => None,
                None => self.judge(trial)?,
            };
            if let Some(found) = failure {
                let start = Instant::now();
                let shrinker = Shrinker {
                    examiner: self.examiner,
                    scope: self.scope,
                    runner: self.runner(),
                    extent,
                    deadline: start + shrink_time,
                };
                let smallest = shrinker.shrink(*found)?;
                self.failures.push(smallest);
                shrink_time = shrink_time.saturating_sub(start.elapsed());
            }
        }

        self.finding.groups = self.group_results();
        self.finding.counterexample = self.failures.into_iter().next();
        Ok(self.finding)
    }

    fn runner(&self) -> &Runner {
        &self.finding.contender.runner
    }

    /// Runs one trial, and gives the failure, if any.
    fn judge(&mut self, trial: &Trial) -> Result<Option<Box<Counterexample>>, Error> {
        self.finding.runs += 1;
        match self.examiner.judge(self.runner(), trial)? {
            Judgement::Failed(found) => return Ok(Some(found)),
            Judgement::Right { note: Some(note) } => self.finding.add_note(note),
            Judgement::Right { note: None } => {}
        }
        Ok(None)
    }

    /// The failure, if it is the contender's own. If not, the trials start again, alone.
    fn confirm(
        &mut self,
        suspect: Box<Counterexample>,
        company: Company,
    ) -> Result<Option<Box<Counterexample>>, Error> {
        let is_slow = suspect.fault.status == Status::Timeout;
        let is_beyond_doubt = match (self.runner(), company) {
            (Runner::Engine(..), _) | (_, Company::Nothing) => true,
            (_, Company::Engines) => !is_slow,
            (_, Company::Programs) => !suspect.depends_on_the_board(),
        };
        if is_beyond_doubt {
            return Ok(Some(suspect));
        }

        let mut again = self.retry(&suspect.trial, if is_slow { 1 } else { QUIET_RETRIES })?;
        if again.is_none() && !is_slow {
            // A race may show only when threads are interrupted. Our own threads do that as well as
            // another program does, and share no file.
            again = while_cpus_are_busy(|| self.retry(&suspect.trial, BUSY_RETRIES))?;
            again = again.filter(|found| found.fault.status != Status::Timeout);
        }
        if again.is_none() {
            let advice = if is_slow {
                "the machine was busy"
            } else {
                "suspect a file that they share, or a rare race"
            };
            self.finding.add_note(&format!(
                "it failed a case beside other programs, and passed it alone ({advice}): {}",
                suspect.summary()
            ));
            if !is_slow {
                self.finding.unconfirmed = Some(suspect.summary());
            }
            self.next = 0;
            self.finding.runs = 0;
        }
        Ok(again)
    }

    /// The first failure in up to `tries` more runs of `trial`.
    fn retry(&self, trial: &Trial, tries: usize) -> Result<Option<Box<Counterexample>>, Error> {
        for _ in 0..tries {
            if let Judgement::Failed(found) = self.examiner.judge(self.runner(), trial)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn has_seen_enough(&self, extent: Extent) -> bool {
        let is_missing = self.failures.iter().any(|it| it.fault.status == Status::Missing);
        // A hang in a corner case says nothing of the other groups.
        let hangs = self.failures.iter().filter(|it| {
            it.fault.status == Status::Timeout
                && !matches!(it.trial.group, Group::NoGenerations | Group::TinyBoards)
        });
        match extent {
            Extent::FirstFailure => !self.failures.is_empty(),
            Extent::EveryGroup => is_missing || hangs.count() >= MOST_TIMEOUTS,
        }
    }

    fn failure_in(&self, group: Group) -> Option<&Counterexample> {
        self.failures.iter().find(|failure| failure.trial.group == group)
    }

    /// Whether the group of `trial` has failed, or it would only show a known fault again, with
    /// immortals. Those on small boards are always tried, so that the group is never passed unseen.
    fn adds_nothing(&self, trial: &Trial) -> bool {
        let shape = trial.made_for.by_shape(&trial.case);
        self.failure_in(trial.group).is_some()
            || (shape != Group::SmallBoards && self.failure_in(shape).is_some())
    }

    fn group_results(&self) -> Vec<GroupResult> {
        let mut groups: Vec<Group> = self.trials.iter().map(|trial| trial.group).collect();
        groups.sort();
        groups.dedup();

        let not_reached = &self.trials[self.next..];
        let mut results = Vec::new();
        for group in groups {
            let outcome = match self.failure_in(group) {
                Some(failure) => GroupOutcome::Failed(Box::new(failure.clone())),
                None if not_reached.iter().any(|it| it.group == group) => GroupOutcome::Untried,
                None => GroupOutcome::Passed,
            };
            results.push(GroupResult { group, outcome });
        }
        results
    }
}

#[cfg(test)]
mod tests {
    use gol_core::{Control, Settings};
    use gol_exec::NamedEngine;
    use gol_exec::job::Fault;

    use super::super::{MinSide, Sides, cases};
    use super::*;

    /// The groups that a right engine is not tried in, once it is taken to have hung in `hung`.
    fn untried_after_hangs_in(hung: &[Group]) -> Vec<Group> {
        let sides = Sides::Between { least: MinSide::ANY, most: 6 };
        let scope = Scope { sides, ..Scope::default() };
        let control = Control::default();
        let examiner = Examiner { reference: None, control: &control };
        let mut trials = Vec::new();
        for made in cases::built_in(&scope).unwrap() {
            trials.push(examiner.set_trial(&made.case, made.purpose).unwrap());
        }

        let engine = NamedEngine::builtins().remove(0);
        let runner = Runner::Engine(engine, Settings::new());
        let contender = Contender { name: "right".into(), runner };
        let mut inquiry = Inquiry::new(&contender, &trials, &scope, &examiner);
        for &group in hung {
            let trial = trials.iter().find(|trial| trial.group == group).unwrap().clone();
            let fault = Fault { status: Status::Timeout, detail: String::new() };
            inquiry.failures.push(Counterexample { trial, fault, picture: None, saved: None });
        }

        let mut groups = inquiry.conclude(Company::Nothing, Extent::EveryGroup).unwrap().groups;
        groups.retain(|result| matches!(result.outcome, GroupOutcome::Untried));
        groups.iter().map(|result| result.group).collect()
    }

    #[test]
    fn hangs_in_corner_cases_do_not_stop_the_other_groups() {
        let corners_and_one = [Group::NoGenerations, Group::TinyBoards, Group::SmallBoards];
        assert_eq!(untried_after_hangs_in(&corners_and_one), []);

        let two_ordinary = [Group::SmallBoards, Group::RepeatingPatterns];
        assert!(untried_after_hangs_in(&two_ordinary).contains(&Group::Immortals));
    }
}
