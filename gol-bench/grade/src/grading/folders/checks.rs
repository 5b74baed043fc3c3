//! Checking the programs of some submissions, and putting what was found on their scorecards.

use std::path::Path;

use gol_core::Control;
use gol_exec::runner::Runner;
use gol_exec::{Error, Status};

use super::marks_folder::{BOARDS, MarksFolder, make_folder};
use super::scorecard::{GroupCard, GroupVerdict, PartCard, PartOutcome};
use super::workshop::{BuiltPart, Prepared};
use crate::assignment::Stage;
use crate::hunt::{Contender, Counterexample, Finding, GroupOutcome, Hunt};

/// Words the command that shows a program's failure again.
pub(crate) type Replay<'a> = &'a dyn Fn(&Runner, &Counterexample) -> String;

pub(super) struct Checker<'a> {
    pub hunt: &'a Hunt,
    pub replay: Replay<'a>,
    pub marks: &'a MarksFolder,
}

/// Whose finding is being recorded.
struct Subject<'a> {
    student: &'a str,
    built: &'a BuiltPart,
    finding: &'a Finding,
}

impl Checker<'_> {
    /// Checks every part that was built. Nothing else may run meanwhile.
    pub(super) fn check(
        &self,
        batch: &mut [Prepared],
        control: &Control,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<(), Error> {
        let contenders = contenders(batch)?;
        let mut findings = Vec::new();
        if !contenders.is_empty() {
            findings = self.hunt.run(&contenders, control, progress)?;
        }
        // The findings are in the contenders' order, so each program takes the next.
        let mut findings = findings.into_iter();
        for Prepared { card, programs } in batch {
            self.marks.forget(card)?;
            for (part, built) in card.parts.iter_mut().zip(programs) {
                let Some(built) = built else { continue };
                let finding = findings.next().flatten().ok_or(Error::Interrupted)?;
                let subject = Subject { student: &card.name, built, finding: &finding };
                part.outcome = self.outcome(part, &subject)?;
                // What was missing may be there next time. A rare failure is kept, since another
                // check would most likely miss it.
                if finding.status() == Status::Missing {
                    card.fingerprint.clear();
                }
            }
        }
        Ok(())
    }

    fn outcome(&self, part: &PartCard, subject: &Subject<'_>) -> Result<PartOutcome, Error> {
        let Subject { built, finding, .. } = subject;
        if finding.groups.is_empty() {
            let why = "no check lies within the assignment's scope".into();
            return Ok(PartOutcome::Undecided { why });
        }
        // A missing interpreter or launcher is no fault of the student's.
        if let Some(found) = &finding.counterexample
            && found.fault.status == Status::Missing
        {
            return Ok(PartOutcome::Undecided { why: built.for_the_student(&found.summary()) });
        }
        if let (None, Some(failure)) = (&finding.counterexample, &finding.unconfirmed) {
            let why = format!("it failed once, and never again, so look for a race: {failure}");
            return Ok(PartOutcome::Undecided { why: built.for_the_student(&why) });
        }

        let mut groups = Vec::new();
        for result in &finding.groups {
            let name = result.group.name();
            let result = match &result.outcome {
                GroupOutcome::Passed => GroupVerdict::Passed,
                GroupOutcome::Untried => GroupVerdict::Untried,
                GroupOutcome::Failed(found) => {
                    let stem = format!("{}-{}", part.name, name.replace(' ', "-"));
                    self.failure(found, &stem, subject)?
                }
            };
            groups.push(GroupCard { name: name.into(), result });
        }
        let notes = finding.notes.iter().map(|note| built.for_the_student(note)).collect();
        Ok(PartOutcome::Checked { groups, notes })
    }

    /// Saves the board beside the feedback, in files whose names start with `stem`.
    fn failure(
        &self,
        found: &Counterexample,
        stem: &str,
        subject: &Subject<'_>,
    ) -> Result<GroupVerdict, Error> {
        /// A board up to this size is written out in the command, which then needs no file.
        const SMALL_SIDE: usize = 16;

        let folder = self.marks.of_student(subject.student).join(BOARDS);
        make_folder(&folder)?;
        let path = found.save(&folder, stem)?;

        let mut found = found.clone();
        let summary = subject.built.for_the_student(&found.summary());
        let board = &found.trial.case.board;
        let is_small = board.width() <= SMALL_SIDE && board.width() == board.height();
        let beside_feedback = Path::new(BOARDS).join(path.file_name().unwrap_or_default());
        found.saved = (!is_small).then_some(beside_feedback);
        found.trial.file = None;

        let replay = (self.replay)(&subject.finding.contender.runner, &found);
        let replay = subject.built.for_the_student(&replay);
        Ok(GroupVerdict::Failed { summary, drawing: found.drawing(), replay })
    }
}

fn contenders(batch: &[Prepared]) -> Result<Vec<Contender>, Error> {
    let mut contenders = Vec::new();
    for Prepared { card, programs } in batch {
        for (part, built) in card.parts.iter().zip(programs) {
            let Some(built) = built else { continue };
            contenders.push(Contender {
                name: format!("{} {}", card.name, part.name),
                runner: Runner::Program(built.program(&part.name, Stage::Checking)?),
            });
        }
    }
    Ok(contenders)
}
