//! Making a steady failure small enough to work through by hand.

use std::time::Instant;

use gol_core::conformance::Case;
use gol_exec::files::unless_stopped;
use gol_exec::runner::Runner;
use gol_exec::{Error, Status};

use super::finding::Extent;
use super::scope::Scope;
use super::test::{Counterexample, Test};
use super::tester::{Outcome, Tester};

/// Shrinks the counterexamples of one contender.
pub(super) struct Shrinker<'a> {
    pub tester: &'a Tester<'a>,
    pub scope: &'a Scope,
    pub runner: &'a Runner,
    /// Where each group has its own failure, that must stay within the group.
    pub extent: Extent,
    /// The search stops then, with the smallest counterexample so far.
    pub deadline: Instant,
}

impl Shrinker<'_> {
    /// The smallest counterexample in the scope that has the same kind of fault as `found`.
    pub(super) fn shrink(&self, found: Counterexample) -> Result<Counterexample, Error> {
        // A user's file has the right answer to its own board, and to no smaller one.
        if found.test.file.is_some() {
            return Ok(found);
        }
        let first = found.test.clone();
        let status = found.fault.status;
        let mut smallest = found;
        // This gives back the last case that failed, which `smallest` holds with its fault.
        let _ = first.case.clone().shrink(|case| {
            if Instant::now() > self.deadline || self.tester.control.is_stopped() {
                return false;
            }
            let Some(smaller) = self.fails_with(status, case, &first) else { return false };
            smallest = smaller;
            true
        });
        unless_stopped(self.tester.control)?;
        Ok(smallest)
    }

    /// The counterexample, if the contender fails `case` with `status`. A fault of another kind is
    /// another fault, and a case that cannot be run shows nothing.
    fn fails_with(&self, status: Status, case: &Case, first: &Test) -> Option<Counterexample> {
        if self.extent == Extent::EveryGroup && !is_of_the_same_kind(case, first) {
            return None;
        }
        if !self.scope.is_fair(self.runner, case) {
            return None;
        }
        // However small it gets, it stands for the group in which it was found.
        let smaller = Test::new(case, self.tester.right_answer(case).ok()?, first.made_for);
        let test = Test { group: first.group, ..smaller };
        match self.tester.try_once(self.runner, &test).ok()? {
            Outcome::Failed(found) if found.fault.status == status => Some(*found),
            _ => None,
        }
    }
}

/// Whether `case` is like `first` in being tiny, having immortals and having generations. If it is
/// not, its failure may be another group's fault.
fn is_of_the_same_kind(case: &Case, first: &Test) -> bool {
    let purpose = first.made_for;
    purpose.of(case) == first.group && purpose.by_shape(case) == purpose.by_shape(&first.case)
}
