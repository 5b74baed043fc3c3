//! Making a counterexample small enough to work through by hand, and seeing whether it is steady.

use std::time::Instant;

use gol_core::conformance::Case;
use gol_exec::runner::Runner;
use gol_exec::{Error, Status};

use super::Extent;
use super::examiner::{Examiner, Judgement, Trial};
use super::finding::Counterexample;
use super::scope::Scope;

/// How often the smallest is tried again. Any pass among these suggests a race.
const RETRIES: usize = 10;

/// Shrinks the counterexamples of one contender.
pub(super) struct Shrinker<'a> {
    pub examiner: &'a Examiner<'a>,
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
        if found.trial.file.is_some() || !found.depends_on_the_board() {
            return Ok(found);
        }
        let mut smallest = self.search(found);
        if matches!(smallest.fault.status, Status::Wrong | Status::Crashed) {
            self.mention_any_race(&mut smallest)?;
        }
        if self.examiner.control.is_stopped() {
            return Err(Error::Interrupted);
        }
        Ok(smallest)
    }

    fn search(&self, found: Counterexample) -> Counterexample {
        let first = found.trial.clone();
        let status = found.fault.status;
        let mut smallest = found;
        // This gives back the last case that failed, which `smallest` holds with its fault.
        let _ = first.case.clone().shrink(|case| {
            if Instant::now() > self.deadline || self.examiner.control.is_stopped() {
                return false;
            }
            let Some(smaller) = self.fails_with(status, case, &first) else { return false };
            smallest = smaller;
            true
        });
        smallest
    }

    /// The counterexample, if the contender fails `case` with `status`. A fault of another kind is
    /// another fault, and a case that cannot be judged shows nothing.
    fn fails_with(&self, status: Status, case: &Case, first: &Trial) -> Option<Counterexample> {
        if self.extent == Extent::EveryGroup && !is_of_the_same_kind(case, first) {
            return None;
        }
        if !self.scope.is_fair(self.runner, case) {
            return None;
        }
        // However small it gets, it stands for the group in which it was found.
        let smaller = self.examiner.set_trial(case, first.made_for).ok()?;
        let trial = Trial { group: first.group, ..smaller };
        match self.examiner.judge(self.runner, &trial).ok()? {
            Judgement::Failed(found) if found.fault.status == status => Some(*found),
            _ => None,
        }
    }

    /// Tries the counterexample again, and adds to its detail if it fails only sometimes.
    fn mention_any_race(&self, found: &mut Counterexample) -> Result<(), Error> {
        let mut failures = 0;
        for _ in 0..RETRIES {
            if let Judgement::Failed(_) = self.examiner.judge(self.runner, &found.trial)? {
                failures += 1;
            }
        }
        if failures < RETRIES {
            found.fault.detail +=
                &format!("; it failed only {failures} of {RETRIES} more tries, so suspect a race");
        }
        Ok(())
    }
}

/// Whether `case` is like `first` in being tiny, having immortals and having generations. If it is
/// not, its failure may be another group's fault.
fn is_of_the_same_kind(case: &Case, first: &Trial) -> bool {
    let purpose = first.made_for;
    purpose.of(case) == first.group && purpose.by_shape(case) == purpose.by_shape(&first.case)
}
