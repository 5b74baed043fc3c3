//! Taking one contender through the tests, and charging each failure to a group.
//!
//! It is first *screened*, beside other contenders, up to its first failure. It is then
//! *concluded*, with nothing else running, since programs that run at once can spoil each other's
//! files or time. There each failure is repeated:
//!
//! | It comes back | It is charged to |
//! |---|---|
//! | Every time, in the same way | The group of its test |
//! | Every time, in different ways | That group too, but marked as varying, since a race may be its whole cause |
//! | Sometimes, on this test or another | Races |
//! | Never | Nothing: it is unconfirmed, and the contender neither passes nor fails |

use std::time::{Duration, Instant};

use gol_exec::runner::Runner;
use gol_exec::{Error, Status};

use super::finding::{Contender, Extent, Finding};
use super::group::Group;
use super::repeat::{Question, Recurrence, repeat};
use super::scope::{Scope, is_square};
use super::shrinker::Shrinker;
use super::test::{Counterexample, Test};
use super::tester::{Outcome, Tester};

/// All of a contender's shrinking stops after this long, with the smallest counterexample so far.
const SHRINK_TIME: Duration = Duration::from_secs(20);
/// Each hang takes several timeouts to confirm, so after so many the other groups go untried.
const MOST_HANGS: usize = 3;

pub(super) struct OneContender<'a> {
    tester: &'a Tester<'a>,
    scope: &'a Scope,
    extent: Extent,
    tests: Vec<&'a Test>,
    finding: Finding,
    /// The index of the next test.
    next: usize,
    /// How that test failed, if it has been run already.
    suspect: Option<Box<Counterexample>>,
    has_raced: bool,
    /// The tests that it hung on, other than corner cases, which say nothing of the rest.
    hangs: usize,
    shrink_time: Duration,
}

impl<'a> OneContender<'a> {
    pub(super) fn new(
        contender: &Contender,
        all_tests: &'a [Test],
        scope: &'a Scope,
        extent: Extent,
        tester: &'a Tester<'a>,
    ) -> Self {
        let runner = &contender.runner;
        let mut finding = Finding::of(contender.clone());
        let mut tests = Vec::new();
        for test in all_tests {
            let board = &test.case.board;
            match &test.file {
                None if !scope.is_fair(runner, &test.case) => {}
                Some(file) if !is_square(board) && !scope.can_be_told(runner, board) => {
                    let file = file.display();
                    finding.add_note(&format!("{file} is not square, so it was left out"));
                }
                // The user chose the files, so the scope does not leave those out.
                _ => tests.push(test),
            }
        }
        Self {
            tester,
            scope,
            extent,
            tests,
            finding,
            next: 0,
            suspect: None,
            has_raced: false,
            hangs: 0,
            shrink_time: SHRINK_TIME,
        }
    }

    /// Runs the tests up to the first failure. `advance` hears the share of each that is passed.
    pub(super) fn screen(mut self, advance: &dyn Fn(f64)) -> Result<Self, Error> {
        while self.next < self.tests.len() {
            self.suspect = self.run(self.tests[self.next])?;
            if self.suspect.is_some() {
                break;
            }
            self.next += 1;
            advance(1.0 / self.tests.len() as f64);
        }
        Ok(self)
    }

    /// The share of the tests that screening left to do.
    pub(super) fn share_left(&self) -> f64 {
        1.0 - self.next as f64 / self.tests.len().max(1) as f64
    }

    /// Follows up the failure, if there was one, and goes on as far as the extent asks.
    pub(super) fn conclude(mut self) -> Result<Finding, Error> {
        while self.next < self.tests.len() && !self.has_seen_enough() {
            let test = self.tests[self.next];
            self.next += 1;
            let failure = match self.suspect.take() {
                Some(suspect) => Some(suspect),
                None if self.adds_nothing(test) => None,
                None => self.run(test)?,
            };
            if let Some(found) = failure {
                self.follow_up(*found)?;
            }
        }
        self.note_own_threads()?;

        let finding = &mut self.finding;
        finding.groups = self.tests.iter().map(|test| test.group).collect();
        if self.has_raced || finding.unconfirmed.is_some() {
            finding.groups.push(Group::Races);
        }
        finding.groups.sort();
        finding.groups.dedup();
        finding.untried = self.tests[self.next..].iter().map(|test| test.group).collect();
        Ok(self.finding)
    }

    fn runner(&self) -> &Runner {
        &self.finding.contender.runner
    }

    /// Runs one test, and gives the failure, if any.
    fn run(&mut self, test: &Test) -> Result<Option<Box<Counterexample>>, Error> {
        self.finding.runs += 1;
        self.finding.highest_state =
            self.finding.highest_state.max(test.case.board.highest_state());
        match self.tester.try_once(self.runner(), test)? {
            Outcome::Failed(found) => return Ok(Some(found)),
            Outcome::Right { note: Some(note) } => self.finding.add_note(note),
            Outcome::Right { note: None } => {}
        }
        Ok(None)
    }

    fn follow_up(&mut self, found: Counterexample) -> Result<(), Error> {
        let group = found.test.group;
        if !found.depends_on_the_board() {
            self.finding.failures.push(found);
            return Ok(());
        }
        if found.fault.is_data_race() {
            self.charge_to_races(found);
            return Ok(());
        }
        if found.fault.status == Status::Timeout
            && !matches!(group, Group::NoGenerations | Group::TinyBoards)
        {
            self.hangs += 1;
        }

        let question = if self.has_raced { Question::IsEverRight } else { Question::IsRace };
        match repeat(self.tester, self.runner(), &found.test, question)? {
            Recurrence::Steady => self.charge_to_its_group(found, false)?,
            Recurrence::Varying => self.charge_to_its_group(found, true)?,
            Recurrence::Never if !self.has_raced && self.finding.unconfirmed.is_none() => {
                self.finding.unconfirmed = Some(as_race(found, "it never failed again"));
                // Every test is run again, alone, to give it a chance to.
                self.next = 0;
                self.finding.runs = 0;
            }
            Recurrence::Sometimes | Recurrence::Never => {
                self.charge_to_races(as_race(found, "it does not fail every time"));
            }
        }
        Ok(())
    }

    fn charge_to_races(&mut self, mut found: Counterexample) {
        self.has_raced = true;
        self.finding.unconfirmed = None;
        found.test.group = Group::Races;
        if self.finding.failure_in(Group::Races).is_none() {
            self.finding.failures.push(found);
        }
    }

    fn charge_to_its_group(&mut self, found: Counterexample, varies: bool) -> Result<(), Error> {
        let start = Instant::now();
        let shrinker = Shrinker {
            tester: self.tester,
            scope: self.scope,
            runner: self.runner(),
            extent: self.extent,
            deadline: start + self.shrink_time,
        };
        let mut smallest = Counterexample { varies, ..shrinker.shrink(found)? };
        if varies {
            smallest.fault.detail += "; it fails in another way each time, so suspect a race or memory that was never set";
        }
        self.finding.failures.push(smallest);
        self.shrink_time = self.shrink_time.saturating_sub(start.elapsed());
        Ok(())
    }

    /// A failure names the threads that were asked for, which many programs ignore. Those that it
    /// really runs can be counted only on a long test.
    fn note_own_threads(&mut self) -> Result<(), Error> {
        let is_wrong = |found: &&Counterexample| found.fault.status == Status::Wrong;
        let updates = |test: &&&Test| test.case.board.size().cells() * test.case.generations;
        if let Runner::Program(program) = self.runner()
            && let Some(found) = self.finding.failures.iter().find(is_wrong)
            && let Some(longest) = self.tests.iter().max_by_key(updates)
        {
            let asked = found.test.case.threads;
            let seen = self.tester.threads_seen(program, &longest.case, asked)?;
            // One more may only wait for the others.
            if seen > asked + 1 {
                self.finding.add_note(&format!(
                    "it chooses its own threads: asked for {asked}, it ran {seen} at once"
                ));
            }
        }
        Ok(())
    }

    fn has_seen_enough(&self) -> bool {
        // A sanitizer that finds a race ends every run with it.
        let ends_every_run =
            |found: &Counterexample| !found.depends_on_the_board() || found.fault.is_data_race();
        let failures = &self.finding.failures;
        match self.extent {
            Extent::FirstFailure => !failures.is_empty(),
            Extent::EveryGroup => failures.iter().any(ends_every_run) || self.hangs >= MOST_HANGS,
        }
    }

    /// Whether the group of `test` has failed, or it would only show a known fault again, with
    /// immortals. Those on small boards are always tried, so that the group is never passed unseen.
    fn adds_nothing(&self, test: &Test) -> bool {
        let has_failed = |group| self.finding.failure_in(group).is_some();
        let shape = test.made_for.by_shape(&test.case);
        has_failed(test.group) || (shape != Group::SmallBoards && has_failed(shape))
    }
}

fn as_race(mut found: Counterexample, evidence: &str) -> Counterexample {
    found.test.group = Group::Races;
    found.fault.detail += &format!("; {evidence}, so suspect a race");
    found
}
