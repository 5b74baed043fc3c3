//! Who is checked, how far, and what is found.

use gol_core::Rule;
use gol_exec::runner::Runner;
use gol_measure::Grade;

use super::group::Group;
use super::test::Counterexample;

/// An engine or a program to check.
#[derive(Clone)]
pub struct Contender {
    /// What its finding calls it.
    pub name: String,
    /// What runs it.
    pub runner: Runner,
}

/// How far a check goes with a contender that fails.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// It stops there.
    FirstFailure,
    /// It goes on to the first failure in each group, for partial credit.
    EveryGroup,
}

/// The result of checking one contender.
pub struct Finding {
    /// Whose it is.
    pub contender: Contender,
    /// The tests that it was given, without the runs that repeat and shrink a failure.
    pub(super) runs: usize,
    /// The highest state on any board that it was given.
    pub(super) highest_state: usize,
    /// What was odd, but no failure.
    pub(crate) notes: Vec<String>,
    /// Each group that had a test for it, in order.
    pub(crate) groups: Vec<Group>,
    /// The groups that the check ended before.
    pub(crate) untried: Vec<Group>,
    /// At most one for each group, in the order in which they were found.
    pub(crate) failures: Vec<Counterexample>,
    /// A failure that was seen once, and never again. It may be a rare race.
    pub(crate) unconfirmed: Option<Counterexample>,
}

impl Finding {
    /// The finding before any test.
    pub(super) fn of(contender: Contender) -> Self {
        Self {
            contender,
            runs: 0,
            highest_state: 0,
            notes: Vec::new(),
            groups: Vec::new(),
            untried: Vec::new(),
            failures: Vec::new(),
            unconfirmed: None,
        }
    }

    /// It passes only if it was tested, and was never seen to fail.
    pub fn grade(&self) -> Grade {
        let worst = self.failures.iter().map(|found| Grade::of_a_failure(found.fault.status)).max();
        let is_clean = self.unconfirmed.is_none() && self.runs > 0;
        worst.unwrap_or(if is_clean { Grade::Pass } else { Grade::Inconclusive })
    }

    /// Notes which states it was tried on under `rule`. A reference program may know of more.
    pub(super) fn note_states(&mut self, rule: Rule) {
        let only = if rule.is_life_like() { " only" } else { "" };
        self.add_note(&format!("tried on the states 0 to {}{only}", self.highest_state));
    }

    pub(super) fn add_note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.into());
        }
    }

    pub(crate) fn failure_in(&self, group: Group) -> Option<&Counterexample> {
        self.failures.iter().find(|found| found.test.group == group)
    }

    /// The failure that speaks for the whole finding.
    pub(crate) fn first_failure(&self) -> Option<&Counterexample> {
        self.failures.first().or(self.unconfirmed.as_ref())
    }

    pub(super) fn passed_groups(&self) -> Vec<Group> {
        let is_in_doubt = |group| self.unconfirmed.iter().any(|found| found.test.group == group);
        let mut passed = self.groups.clone();
        passed.retain(|&group| {
            self.failure_in(group).is_none()
                && !self.untried.contains(&group)
                && !is_in_doubt(group)
        });
        passed
    }
}
