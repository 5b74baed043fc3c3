//! The stages of grading, in order.
//!
//! A few students are built and checked at once, but only one program runs while it is timed. The
//! marks are saved after each step, so that a run that is stopped can go on.

use std::time::{Duration, Instant};

use gol_exec::Error;
use gol_exec::files::unless_stopped;
use gol_measure::Grade;
use gol_sheet::printable;

use super::checks::{Recorder, check_all};
use super::earlier::Conditions;
use super::grader::Grader;
use super::timing::Turn;
use crate::assignment::Part;
use crate::building::{Builder, Built};
use crate::marks::{Grades, Marks, PartCard, PartOutcome, Scorecard, TimingState};
use crate::parallel::map_in_parallel;

/// The students in a batch, for each worker. More would keep the workers busier, but a stop would
/// lose more.
const BATCH_PER_WORKER: usize = 2;
/// The grades take longer to write in a larger class, so they are not written after every student.
const TIME_BETWEEN_GRADES: Duration = Duration::from_secs(2);

/// Grading that has begun.
pub struct Grading<'a> {
    grader: &'a Grader<'a>,
    builder: Builder<'a>,
    /// For each submission.
    cards: Vec<Scorecard>,
    /// The marks whose submissions are gone.
    leftovers: Vec<String>,
    grades_saved_at: Instant,
}

impl<'a> Grading<'a> {
    /// Takes up the earlier marks that hold good, and tries the road that everyone else will take.
    /// It writes no marks.
    ///
    /// # Errors
    /// If the course's own solution does not pass, or a compiler cannot build an empty program.
    pub fn begin(grader: &'a Grader<'a>) -> Result<Self, Error> {
        let builder =
            Builder::new(grader.assignment, grader.sandbox, grader.decisions, grader.control)?;
        let conditions =
            Conditions::of(grader.assignment, &builder.given, &grader.check_flags, grader.control)?;
        let (mut cards, mut saved_cards) = (Vec::new(), Vec::new());
        for submission in &grader.class.submissions {
            let (mut card, other) =
                conditions.blank_card(submission, grader.assignment, grader.control)?;
            if let Some(saved) = grader.marks.load(&submission.name)? {
                grader.take_over(&mut card, &saved, &other);
                saved_cards.push(saved);
            }
            cards.push(card);
        }
        if !grader.marks.has_flags() && progress_of(&cards) < progress_of(&saved_cards) {
            return Err(Error::Invalid(
                "the marks in this folder were given on other terms, which it does not state; \
                 give the same flags as then, or create an empty flags.txt in it to start afresh"
                    .into(),
            ));
        }
        let leftovers = grader.marks.others_than(grader.class)?;
        let grading = Self { grader, builder, cards, leftovers, grades_saved_at: Instant::now() };
        if grading.cards.iter().any(|card| !grader.parts_to_check(card).is_empty()) {
            grading.try_the_solution()?;
        }
        Ok(grading)
    }

    /// Grades whoever is selected, and keeps the marks folder up to date.
    ///
    /// # Errors
    /// If a stop is requested, the marks cannot be written, or the machine or the reference program
    /// fails. The grades and the folder then have all that was finished.
    pub fn finish(&mut self) -> Result<(), Error> {
        let Grader { marks, decisions, control, .. } = self.grader;
        marks.save_grades(&self.grades())?;
        for card in &self.cards {
            unless_stopped(control)?;
            marks.save_feedback(&Marks::of(card, decisions))?;
            // One that was taken over from an earlier release now says what its timing was for.
            if card.parts.iter().any(|part| part.record().is_some()) {
                marks.save_card(card)?;
            }
        }
        let result = self.check_everyone().and_then(|()| self.time_everyone());
        self.save_grades()?;
        result
    }

    /// The grades so far.
    pub fn grades(&self) -> Grades<'_> {
        let Grader { assignment, class, decisions, timer, .. } = self.grader;
        Grades::new(assignment, class, decisions, timer.requirement, &self.cards, &self.leftovers)
    }

    /// Builds and checks the solution of each part, or without one tries the part's compilers.
    fn try_the_solution(&self) -> Result<(), Error> {
        let Grader { assignment, check, observer, control, .. } = self.grader;
        let stop = |cause: String| Err(Error::Invalid(format!("no one was marked, as {cause}")));
        let mut solutions = Vec::new();
        for (index, part) in assignment.parts.iter().enumerate() {
            observer.progress("trying the solution", 0.0);
            let solution = part.solution.as_ref().map(|path| assignment.folder.join(path));
            // A folder may hold another file for each part.
            let is_a_folder = solution.as_ref().is_some_and(|path| path.is_dir());
            let is_alike = |it: &Part| {
                it.is_made_like(part) && (&it.with, &it.solution) == (&part.with, &part.solution)
            };
            if !is_a_folder && assignment.parts[..index].iter().any(is_alike) {
                continue;
            }
            if let Some(path) = solution {
                let built = self.builder.build_solution(index, &path)?;
                solutions.push(("the solution for", built));
            } else if let Some(cause) = self.builder.try_compilers(index)? {
                return stop(cause);
            }
        }

        let progress = |share| observer.progress("trying the solution", share);
        let findings = check_all(check, &solutions, control, &progress)?;
        for ((_, built), finding) in solutions.iter().zip(findings) {
            let why = match (finding, &built.card.outcome) {
                (Some(finding), _) if finding.grade() == Grade::Pass => continue,
                (Some(finding), _) => finding
                    .first_failure()
                    .map_or("no check lies within the scope".into(), |it| it.summary()),
                (None, outcome) => outcome.why().unwrap_or_default().to_owned(),
            };
            return stop(format!(
                "the assignment's own solution for {} fails: {why}; mend the build, or the part's `solution`",
                built.card.name
            ));
        }
        Ok(())
    }

    fn check_everyone(&mut self) -> Result<(), Error> {
        let grader = self.grader;
        let Grader { class, check, decisions, marks, observer, control, replay, .. } = grader;
        let mut due: Vec<(usize, Vec<usize>)> =
            self.cards.iter().map(|card| grader.parts_to_check(card)).enumerate().collect();
        due.retain(|(_, parts)| !parts.is_empty());
        if due.len() < self.cards.len() {
            let kept = self.cards.len() - due.len();
            observer.finished(&format!("{kept} submission(s) are not checked again"));
        }

        let mut done = 0;
        for batch in due.chunks(BATCH_PER_WORKER * check.workers) {
            let progress = |share: f64| {
                let students = done as f64 + share * batch.len() as f64;
                observer.progress("building and checking", students / due.len() as f64);
            };
            progress(0.0);
            let builder = &self.builder;
            let build = |(index, parts): &(usize, Vec<usize>)| {
                builder.build(&class.submissions[*index], parts)
            };
            let mut all_built: Vec<(&str, Built)> = Vec::new();
            for ((index, _), built) in
                batch.iter().zip(map_in_parallel(batch, check.workers, build)?)
            {
                let student = class.submissions[*index].name.as_str();
                all_built.extend(built?.into_iter().map(|built| (student, built)));
            }
            let findings = check_all(check, &all_built, control, &progress)?;

            let mut results = all_built.into_iter().zip(findings);
            for (index, parts) in batch {
                for (&part, ((student, built), finding)) in parts.iter().zip(&mut results) {
                    let Built { mut card, program } = built;
                    marks.make_way_for(student, &card)?;
                    card.seen_once = self.cards[*index].parts[part].seen_once.take();
                    if let (Some(program), Some(finding)) = (&program, &finding) {
                        let recorder = Recorder {
                            student,
                            part: &card,
                            program,
                            finding,
                            marks,
                            replay: *replay,
                        };
                        card.outcome = recorder.outcome()?;
                    }
                    let built_with = decisions.on_the_build_of(student, &card.name);
                    self.cards[*index].parts[part] = PartCard { built_with, ..card };
                }
                grader.drop_stale_timings(&mut self.cards[*index]);
                done += 1;
                self.keep(*index, &format!("checked {done}/{}", due.len()))?;
            }
        }
        Ok(())
    }

    fn time_everyone(&mut self) -> Result<(), Error> {
        let grader = self.grader;
        let mut due: Vec<(usize, Vec<usize>)> =
            self.cards.iter().map(|card| grader.parts_to_time(card)).enumerate().collect();
        due.retain(|(_, parts)| !parts.is_empty());
        for (done, (index, parts)) in due.iter().enumerate() {
            let turn = format!("{}/{}", done + 1, due.len());
            let name = printable(&self.cards[*index].name);
            let progress = |stage: &str, share: f64| {
                grader.observer.progress(&format!("{name} ({turn}): {stage}"), share);
            };
            for &part in parts {
                let state = self.time(*index, part, &progress)?;
                let card = &mut self.cards[*index];
                card.parts[part].set_timing(state);
                grader.marks.save_timing(&card.name, &card.parts[part])?;
            }
            let step = if grader.timer.hindrance().is_some() { "not timed" } else { "timed" };
            self.keep(*index, &format!("{step} {turn}"))?;
        }
        Ok(())
    }

    /// Builds one `part` of the submission at `index` again, with its baseline, and times it.
    fn time(
        &self,
        index: usize,
        part: usize,
        progress: &dyn Fn(&str, f64),
    ) -> Result<TimingState, Error> {
        let Grader { assignment, class, timer, control, .. } = self.grader;
        unless_stopped(control)?;
        if let Some(why) = timer.hindrance() {
            return Ok(TimingState::Hindered { why });
        }
        let mut parts = vec![part];
        parts.extend(self.grader.right_baseline(&self.cards[index], part));
        let built = self.builder.build(&class.submissions[index], &parts)?;
        let programs: Option<Vec<_>> = built.iter().map(|built| built.program.as_ref()).collect();
        let Some(programs) = programs else {
            return Ok(TimingState::Hindered { why: "it no longer builds".into() });
        };
        let why_alone = assignment.parts[part].baseline.as_ref();
        let why_alone = why_alone.map(|name| format!("the {name} part did not pass every check"));
        let baseline = programs.get(1).copied().ok_or(why_alone);
        timer.time(&Turn { assignment, program: programs[0], baseline, control, progress })
    }

    /// Saves the marks of the submission at `index`, for which `step` is over.
    fn keep(&mut self, index: usize, step: &str) -> Result<(), Error> {
        let Grader { class, decisions, marks: folder, observer, .. } = self.grader;
        let marks = Marks::of(&self.cards[index], decisions);
        folder.save_feedback(&marks)?;
        folder.save_card(&self.cards[index])?;
        let score = if class.is_listed() { String::new() } else { format!(": {}", marks.score()) };
        observer.finished(&format!("{step}  {}{score}", marks.name));
        if self.grades_saved_at.elapsed() > TIME_BETWEEN_GRADES {
            self.save_grades()?;
        }
        Ok(())
    }

    fn save_grades(&mut self) -> Result<(), Error> {
        self.grades_saved_at = Instant::now();
        let grades = self.grades();
        self.grader.marks.save_grades(&grades)?;
        self.grader.observer.graded(&grades)
    }
}

/// Whether any of the `cards` has a part that was checked, and whether any has a timing.
fn progress_of(cards: &[Scorecard]) -> [bool; 2] {
    let parts = || cards.iter().flat_map(|card| &card.parts);
    let is_checked = |part: &PartCard| matches!(part.outcome, PartOutcome::Checked { .. });
    [parts().any(is_checked), parts().any(|part| part.record().is_some())]
}
