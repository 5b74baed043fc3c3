//! Checking programs that have been built, and putting what was found on their cards.

use std::path::Path;

use gol_core::Control;
use gol_exec::Error;
use gol_exec::files::make_folder;
use gol_exec::runner::Runner;

use crate::assignment::Stage;
use crate::building::{Built, BuiltPart};
use crate::check::{self, Check, Contender, Counterexample, Finding, Group};
use crate::marks::{BOARDS, GroupCard, GroupVerdict, MarksFolder, PartCard, PartOutcome};

/// A board up to this size is written out in the command that repeats it, which then needs no file.
const SMALL_SIDE: usize = 16;

/// Words the command that shows a program's failure again.
pub type Replay<'a> = &'a dyn Fn(&Runner, &Counterexample) -> String;

/// Checks each of the `parts` that has a program, under its student's name. Nothing else may run
/// meanwhile.
pub(super) fn check_all(
    check: &Check,
    parts: &[(&str, Built)],
    control: &Control,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Vec<Option<Finding>>, Error> {
    let mut contenders = Vec::new();
    for (student, Built { card, program }) in parts {
        let Some(program) = program else { continue };
        let runner = Runner::Program(program.program(Stage::Checking)?);
        contenders.push(Contender { name: format!("{student} {}", card.name), runner });
    }
    // The findings are in the contenders' order, so each program takes the next.
    let mut findings = check.run(&contenders, control, progress)?.into_iter();
    let mut next = |_: &BuiltPart| findings.next().flatten().ok_or(Error::Interrupted);
    parts.iter().map(|(_, built)| built.program.as_ref().map(&mut next).transpose()).collect()
}

/// Puts a finding on the card of a student's part, with its failing boards beside the feedback.
pub(super) struct Recorder<'a> {
    pub student: &'a str,
    pub part: &'a PartCard,
    pub program: &'a BuiltPart,
    pub finding: &'a Finding,
    pub marks: &'a MarksFolder,
    pub replay: Replay<'a>,
}

impl Recorder<'_> {
    pub(super) fn outcome(&self) -> Result<PartOutcome, Error> {
        let Self { program, finding, .. } = self;
        if finding.groups.is_empty() {
            return Ok(PartOutcome::undecided(
                "no check lies within the assignment's scope".into(),
            ));
        }
        if let Some(found) = finding.failures.iter().find(|found| !found.depends_on_the_board()) {
            return Ok(PartOutcome::undecided(program.for_the_student(&found.summary())));
        }

        let seen_once =
            finding.unconfirmed.as_ref().map(|it| program.for_the_student(&it.summary()));
        let seen_once = seen_once.or(self.part.seen_once.clone());
        let mut groups = Vec::new();
        for &group in &finding.groups {
            let unconfirmed = seen_once.clone().filter(|_| group == Group::Races);
            let result = match (finding.failure_in(group), unconfirmed) {
                (Some(found), _) => self.failure(found, group)?,
                (None, Some(summary)) => GroupVerdict::Unconfirmed { summary },
                (None, None) if finding.untried.contains(&group) => GroupVerdict::Untried,
                (None, None) => GroupVerdict::Passed,
            };
            groups.push(GroupCard { name: group.name().into(), result });
        }
        let notes = finding.notes.iter().map(|note| program.for_the_student(note)).collect();
        Ok(PartOutcome::Checked { groups, notes })
    }

    fn failure(&self, found: &Counterexample, group: Group) -> Result<GroupVerdict, Error> {
        let folder = self.marks.of_student(self.student).join(BOARDS);
        make_folder(&folder)?;
        let stem = format!("{}--{}", self.part.name, group.name().replace(' ', "-"));
        let path = check::save(&found.test, &folder, &stem)?;

        let board = &found.test.case.board;
        let is_small = board.width() <= SMALL_SIDE && board.width() == board.height();
        let mut replayed = found.clone();
        replayed.saved =
            (!is_small).then(|| Path::new(BOARDS).join(path.file_name().unwrap_or_default()));
        replayed.test.file = None;
        let replay = (self.replay)(&self.finding.contender.runner, &replayed);

        let [summary, drawing, replay] = [found.summary(), found.drawing(), replay]
            .map(|text| self.program.for_the_student(&text));
        Ok(GroupVerdict::Failed {
            status: found.fault.status,
            varies: found.varies,
            summary,
            drawing,
            replay,
        })
    }
}
