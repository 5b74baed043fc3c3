//! How a class is to be graded, and which of that work is still to do.

use gol_core::Control;
use gol_exec::Error;
use gol_exec::files::fingerprint;

use super::checks::Replay;
use super::timing::Timer;
use crate::assignment::Assignment;
use crate::building::Sandbox;
use crate::check::Check;
use crate::class::Class;
use crate::marks::{Decisions, Grades, Marks, MarksFolder, PartOutcome, Scorecard, TimingState};

/// Whom to grade. Everyone else keeps the marks that still hold good.
pub enum Selection {
    /// Those who have no marks that do.
    Unfinished,
    /// Those too, and a timing that had no verdict is done again.
    UnderReview,
    /// These, from the start.
    Named(Vec<String>),
}

/// Hears how the grading is going.
pub trait Observer: Sync {
    /// A `share` of `stage` is done, from 0 to 1.
    fn progress(&self, stage: &str, share: f64);
    /// A step is over, as `line` says.
    fn finished(&self, line: &str);
    /// The `grades` have been brought up to date. An error ends the grading.
    fn graded(&self, grades: &Grades<'_>) -> Result<(), Error>;
}

/// How a class is to be graded.
pub struct Grader<'a> {
    /// What it was asked for.
    pub assignment: &'a Assignment,
    /// What it handed in.
    pub class: &'a Class,
    /// Who of it is graded now.
    pub selection: Selection,
    /// Where its code runs.
    pub sandbox: &'a Sandbox,
    /// What its programs are checked on.
    pub check: Check,
    /// The words of the command line that shape that check.
    pub check_flags: Vec<String>,
    /// What words the command that repeats a failure.
    pub replay: Replay<'a>,
    /// What the right ones are timed on.
    pub timer: Timer<'a>,
    /// What the teacher has settled.
    pub decisions: &'a Decisions,
    /// Where the marks go.
    pub marks: &'a MarksFolder,
    /// Who hears of the progress.
    pub observer: &'a dyn Observer,
    /// What can stop the grading.
    pub control: &'a Control,
}

impl Grader<'_> {
    /// Puts on the blank `card` what the `saved` one has, unless that was for other files or on
    /// other terms. It may have the `other_fingerprint`.
    pub(super) fn take_over(
        &self,
        card: &mut Scorecard,
        saved: &Scorecard,
        other_fingerprint: &str,
    ) {
        if matches!(self.selection, Selection::Named(_)) && self.is_selected(&card.name) {
            return;
        }
        let holds_good =
            [&card.fingerprint, other_fingerprint].contains(&saved.fingerprint.as_str());
        for part in &mut card.parts {
            let Some(earlier) = saved.parts.iter().find(|it| it.name == part.name) else {
                continue;
            };
            if holds_good
                && earlier.built_with == self.decisions.on_the_build_of(&card.name, &part.name)
            {
                *part = earlier.clone();
            } else if holds_good || saved.files == card.files {
                part.seen_once = earlier.unconfirmed();
            }
        }
        self.drop_stale_timings(card);
    }

    pub(super) fn drop_stale_timings(&self, card: &mut Scorecard) {
        for index in 0..card.parts.len() {
            let current = self.timing_fingerprint(card, index);
            let part = &mut card.parts[index];
            let required = part.record().and_then(|record| record.spec().requirement);
            let Some(efficiency) = &mut part.efficiency else { continue };
            // A timing from a folder that had no version says only what it was held to.
            let is_taken_over =
                efficiency.fingerprint.is_empty() && required == Some(self.timer.requirement);
            if efficiency.fingerprint != current && !is_taken_over {
                efficiency.state = TimingState::Waiting;
            }
            efficiency.fingerprint = current;
        }
    }

    fn timing_fingerprint(&self, card: &Scorecard, part: usize) -> String {
        let baseline = self.right_baseline(card, part).map(|index| &card.parts[index].file);
        fingerprint((self.timer.requirement.to_string(), &self.timer.flags, baseline))
    }

    /// The index of the part that `part` is measured against, if it has one and that is right.
    pub(super) fn right_baseline(&self, card: &Scorecard, part: usize) -> Option<usize> {
        let name = self.assignment.parts[part].baseline.as_ref()?;
        let marks = Marks::of(card, self.decisions);
        marks.parts.iter().position(|part| part.card.name == *name && part.is_right())
    }

    fn is_selected(&self, name: &str) -> bool {
        match &self.selection {
            Selection::Named(names) => names.iter().any(|named| named == name),
            Selection::Unfinished | Selection::UnderReview => true,
        }
    }

    /// Whatever never got to its checks is tried again, since the machine may have been in the way.
    /// A failure that was seen once is kept, since another check would most likely miss it.
    pub(super) fn parts_to_check(&self, card: &Scorecard) -> Vec<usize> {
        let is_open = |&index: &usize| {
            let outcome = &card.parts[index].outcome;
            matches!(outcome, PartOutcome::Undecided { .. } | PartOutcome::Unbuilt { .. })
        };
        (0..card.parts.len()).filter(|_| self.is_selected(&card.name)).filter(is_open).collect()
    }

    pub(super) fn parts_to_time(&self, card: &Scorecard) -> Vec<usize> {
        let marks = Marks::of(card, self.decisions);
        // A class list has one verdict for both programs.
        let is_too_late = self.class.is_listed() && !marks.parts.iter().all(|part| part.is_right());
        if !self.is_selected(&card.name) || marks.decided.is_some() || is_too_late {
            return Vec::new();
        }
        let is_due = |&index: &usize| {
            let part = &marks.parts[index];
            let state = part.card.efficiency.as_ref().map(|efficiency| &efficiency.state);
            let is_untimed = match state {
                Some(TimingState::Waiting | TimingState::Hindered { .. }) => true,
                Some(TimingState::Timed { .. }) => matches!(self.selection, Selection::UnderReview),
                Some(TimingState::Unconfirmed { .. }) | None => false,
            };
            is_untimed && part.is_right() && part.review().is_some()
        };
        (0..card.parts.len()).filter(is_due).collect()
    }
}
