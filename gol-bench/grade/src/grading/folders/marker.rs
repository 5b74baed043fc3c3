//! The course of grading a folder: build and check everyone, and then time the right ones.
//!
//! A few students are built and checked at once, but only one program runs while it is timed. The
//! marks are saved after each step, and a step whose result still holds good is not done again.

use std::collections::HashMap;

use gol_core::Control;
use gol_exec::Error;
use gol_measure::TableOptions;
use gol_sheet::{Format, printable};

use super::checks::{Checker, Replay};
use super::grades::Grades;
use super::marks_folder;
use super::marks_folder::MarksFolder;
use super::scorecard::{PartCard, Scorecard, TimingState};
use super::submission::Submissions;
use super::timing::{Timer, Turn};
use super::workshop::{Prepared, Workshop};
use crate::hunt::{Hunt, map_in_parallel};

/// The students in a batch, for each worker. More would keep the workers busier, but a stop would
/// lose more.
const BATCH_PER_WORKER: usize = 2;

/// Whom to grade. Everyone else keeps the marks that they have.
pub enum Selection {
    /// Those who have no marks that still hold good.
    Unfinished,
    /// Those too, and those who have undecided points. An inconclusive timing is done again.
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
}

/// How a folder of submissions is to be graded.
pub struct Marker<'a> {
    pub submissions: &'a Submissions,
    pub selection: Selection,
    pub workshop: Workshop<'a>,
    pub hunt: Hunt,
    pub replay: Replay<'a>,
    pub timer: Timer<'a>,
    pub marks: &'a MarksFolder,
    pub observer: &'a dyn Observer,
}

impl Marker<'_> {
    /// Fills in `grades`, and keeps the folder of marks up to date with them.
    ///
    /// # Errors
    /// If `control` asks for a stop, the marks cannot be written, or the machine or the reference
    /// program fails. `grades` and the folder then have all that was finished.
    pub fn grade(&self, grades: &mut Grades<'_>, control: &Control) -> Result<(), Error> {
        let chosen = self.take_up_earlier_marks(grades);
        self.save_grades(grades)?;

        let mut unchecked = chosen.clone();
        unchecked.retain(|&index| grades.card(index).is_none());
        let kept = self.submissions.all.len() - unchecked.len();
        if kept > 0 {
            self.observer.finished(&format!("{kept} submission(s) are not checked again"));
        }
        let built = self.check_all(&unchecked, grades, control)?;

        let mut untimed = chosen;
        untimed.retain(|&index| {
            grades.card(index).is_some_and(|card| card.parts.iter().any(|it| self.needs_timing(it)))
        });
        self.time_all(&untimed, built, grades, control)
    }

    /// Loads the marks that are kept, and gives the indices of the students who are to be graded.
    fn take_up_earlier_marks(&self, grades: &mut Grades<'_>) -> Vec<usize> {
        let mut chosen = Vec::new();
        for (index, submission) in self.submissions.all.iter().enumerate() {
            let saved = self.marks.load(&submission.name);
            let fingerprint = self.workshop.fingerprint_of(submission);
            let mut current = saved.clone().filter(|card| card.fingerprint == fingerprint);
            for part in current.iter_mut().flat_map(|card| &mut card.parts) {
                part.drop_timing_unless(&self.timer.fingerprint());
            }
            let (card, is_chosen) = match &self.selection {
                Selection::Unfinished => (current, true),
                Selection::UnderReview => {
                    let is_open = current.as_ref().is_none_or(|card| !card.reviews().is_empty());
                    (current, is_open)
                }
                Selection::Named(names) if names.contains(&submission.name) => (None, true),
                Selection::Named(_) => {
                    let is_final = saved.as_ref().is_some_and(|card| card.reviews().is_empty());
                    if is_final && current.is_none_or(|card| !card.reviews().is_empty()) {
                        self.observer.finished(&format!(
                            "{} keeps marks that were given for other files or on other terms",
                            submission.name
                        ));
                    }
                    (saved, false)
                }
            };
            if is_chosen {
                chosen.push(index);
            }
            grades.set(index, card);
        }
        chosen
    }

    /// Builds and checks the students at `indices`, and gives their programs.
    fn check_all(
        &self,
        indices: &[usize],
        grades: &mut Grades<'_>,
        control: &Control,
    ) -> Result<HashMap<usize, Prepared>, Error> {
        let mut built = HashMap::new();
        let mut done = 0;
        for batch in indices.chunks(BATCH_PER_WORKER * self.hunt.workers) {
            let progress = |share: f64| {
                let students = done as f64 + share * batch.len() as f64;
                self.observer.progress("building and checking", students / indices.len() as f64);
            };
            for (&index, prepared) in batch.iter().zip(self.check(batch, control, &progress)?) {
                done += 1;
                self.keep(index, &prepared.card, grades)?;
                self.report("checked", done, indices.len(), &prepared.card);
                if prepared.card.parts.iter().any(|part| self.needs_timing(part)) {
                    built.insert(index, prepared);
                }
            }
        }
        Ok(built)
    }

    fn check(
        &self,
        batch: &[usize],
        control: &Control,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Vec<Prepared>, Error> {
        progress(0.0);
        let workshop = &self.workshop;
        let submissions = &self.submissions.all;
        let prepare = |&index: &usize| workshop.prepare(&submissions[index], control);
        let mut all = Vec::new();
        for prepared in map_in_parallel(batch, self.hunt.workers, prepare) {
            all.push(prepared?);
        }
        let checker = Checker { hunt: &self.hunt, replay: self.replay, marks: self.marks };
        checker.check(&mut all, control, progress)?;
        Ok(all)
    }

    fn needs_timing(&self, part: &PartCard) -> bool {
        let Some(efficiency) = &part.efficiency else { return false };
        if !part.is_right() {
            return false;
        }
        match efficiency.state {
            TimingState::Waiting | TimingState::Hindered { .. } => true,
            TimingState::Timed { .. } => {
                matches!(self.selection, Selection::UnderReview) && part.review().is_some()
            }
        }
    }

    /// Times the students at `indices`. Those that were checked in an earlier run are built again.
    fn time_all(
        &self,
        indices: &[usize],
        mut built: HashMap<usize, Prepared>,
        grades: &mut Grades<'_>,
        control: &Control,
    ) -> Result<(), Error> {
        for (done, &index) in indices.iter().enumerate() {
            let Some(mut card) = grades.card(index).cloned() else { continue };
            if let Some(why) = self.timer.hindrance() {
                for part in card.parts.iter_mut().filter(|part| self.needs_timing(part)) {
                    part.set_timing(TimingState::Hindered { why: why.clone() }, String::new());
                }
                self.keep(index, &card, grades)?;
                continue;
            }

            let turn = format!("{} ({} of {})", printable(&card.name), done + 1, indices.len());
            let progress = |stage: &str, share: f64| {
                self.observer.progress(&format!("{turn}: {stage}"), share);
            };
            let prepared = match built.remove(&index) {
                Some(prepared) => prepared,
                None => self.workshop.prepare(&self.submissions.all[index], control)?,
            };
            let card = self.time(Prepared { card, ..prepared }, control, &progress)?;
            self.keep(index, &card, grades)?;
            self.report("timed", done + 1, indices.len(), &card);
        }
        Ok(())
    }

    fn time(
        &self,
        mut prepared: Prepared,
        control: &Control,
        progress: &dyn Fn(&str, f64),
    ) -> Result<Scorecard, Error> {
        for part in 0..prepared.card.parts.len() {
            if self.needs_timing(&prepared.card.parts[part]) {
                let assignment = self.workshop.assignment;
                let turn = Turn { assignment, prepared: &prepared, part, control, progress };
                let state = self.timer.time(&turn)?;
                prepared.card.parts[part].set_timing(state, self.timer.fingerprint());
            }
        }
        Ok(prepared.card)
    }

    fn keep(&self, index: usize, card: &Scorecard, grades: &mut Grades<'_>) -> Result<(), Error> {
        self.marks.save(card)?;
        grades.set(index, Some(card.clone()));
        self.save_grades(grades)
    }

    fn save_grades(&self, grades: &Grades<'_>) -> Result<(), Error> {
        let text = grades.render(&TableOptions::new(Format::Csv));
        marks_folder::write(&self.marks.grades_path(), &text)
    }

    fn report(&self, step: &str, done: usize, count: usize, card: &Scorecard) {
        self.observer.finished(&format!("{step} {done}/{count}  {}: {}", card.name, card.score()));
    }
}
