//! The whole class's points: a row for each submission, and for each student of the roster.

use gol_measure::{Grade, Record, Requirement, TableOptions};
use gol_sheet::{Column, Priority, Remark, Table};

use super::roster::Roster;
use super::scorecard::{PartCard, Scorecard};
use crate::assignment::{Assignment, Part};
use crate::grading::gradebook;
use crate::grading::gradebook::{Gradebook, columns_for_programs};
use crate::grading::mark::{Mark, Standing};

/// A class's grades, as far as they are known.
pub struct Grades<'a> {
    assignment: &'a Assignment,
    roster: Option<&'a Roster>,
    /// Those of the submissions come first, in their order.
    lines: Vec<Line>,
}

/// One student's row.
struct Line {
    mark: Mark,
    card: Option<Scorecard>,
    has_submitted: bool,
    /// The student's index in the roster.
    in_roster: Option<usize>,
}

impl<'a> Grades<'a> {
    /// Grades for the submissions of these `names`, none of which has a scorecard yet.
    pub fn new(assignment: &'a Assignment, names: &[&str], roster: Option<&'a Roster>) -> Self {
        let mut lines: Vec<Line> = names.iter().map(|name| Line::blank(name)).collect();
        if let Some(roster) = roster {
            let mut has_submitted = vec![false; roster.students.len()];
            for (line, owner) in lines.iter_mut().zip(roster.owners(names)) {
                line.in_roster = owner;
                if let Some(index) = owner {
                    has_submitted[index] = true;
                }
            }
            for index in (0..roster.students.len()).filter(|&index| !has_submitted[index]) {
                let blank = Line::blank(&roster.name(index));
                lines.push(Line { has_submitted: false, in_roster: Some(index), ..blank });
            }
        }
        Self { assignment, roster, lines }
    }

    /// Whether there is a roster, and `line` matches no one student of it.
    fn is_a_stranger(&self, line: &Line) -> bool {
        self.roster.is_some() && line.in_roster.is_none()
    }

    /// The scorecard of the submission at `index`.
    pub(super) fn card(&self, index: usize) -> Option<&Scorecard> {
        self.lines[index].card.as_ref()
    }

    pub(super) fn set(&mut self, index: usize, card: Option<Scorecard>) {
        let line = &mut self.lines[index];
        line.mark.standing = card.as_ref().map_or(Standing::Unchecked, |card| card.mark().standing);
        line.card = card;
    }

    /// The grade of each submission. That of one that has none yet is inconclusive.
    pub fn grades(&self) -> impl Iterator<Item = Grade> {
        let submitted = self.lines.iter().filter(|line| line.has_submitted);
        submitted.map(|line| line.card.as_ref().map_or(Grade::Inconclusive, Scorecard::grade))
    }

    /// Whether a part that is right still has no verdict on its efficiency.
    pub fn has_timings_to_review(&self) -> bool {
        let cards = self.lines.iter().filter_map(|line| line.card.as_ref());
        let mut parts = cards.flat_map(|card| &card.parts);
        parts.any(|part| part.record().is_some() && part.review().is_some())
    }

    /// All the timed programs in one record, to be plotted side by side.
    pub fn everyone(&self, requirement: Requirement) -> Record {
        let cards = self.lines.iter().filter_map(|line| line.card.as_ref());
        Gradebook { requirement, marks: cards.map(Scorecard::mark).collect() }.everyone()
    }

    pub fn render(&self, options: &TableOptions) -> String {
        let sheet = options.sheet;
        if sheet.format.is_for_programs() {
            return Table::new(&self.lines, self.columns_for_programs()).render(sheet);
        }
        let mut notes = Vec::new();
        for line in &self.lines {
            for review in self.reviews(line) {
                notes.push(format!("Review {}: {review}", line.mark.name));
            }
        }
        Table::new(&self.lines, self.columns_for_people(options))
            .without_blank_columns()
            .with_caption("grades", "Points by part.".into())
            .with_summary(self.assignment.name.iter().cloned().collect())
            .with_notes(notes)
            .with_finding(vec![self.tally()])
            .render(sheet)
    }

    fn tally(&self) -> Remark {
        let for_review = self.lines.iter().filter(|line| !self.reviews(line).is_empty()).count();
        let count = self.lines.len();
        let settled = count - for_review;
        Remark::plain(format!("Of {count} in the class: {settled} final, {for_review} to review."))
    }

    fn reviews(&self, line: &Line) -> Vec<String> {
        let mut reviews = match &line.card {
            Some(card) => card.reviews(),
            None if line.has_submitted => vec!["not graded yet".into()],
            None => vec!["no submission was found".into()],
        };
        if self.is_a_stranger(line) {
            reviews.push("the name matches no one student of the roster".into());
        }
        reviews
    }

    /// Scripts rely on these titles and their order, so a new one goes at the end.
    fn columns_for_programs(&self) -> Vec<Column<'_, Line>> {
        let mut own = vec![name_column(), score_column()];
        for part in &self.assignment.parts {
            own.push(part_column(&format!("{}_points", part.name), part));
        }
        own.extend([
            Column::exact("max_score", |line: &Line| Some(line.card.as_ref()?.score().most)),
            Column::exact("undecided", |line: &Line| Some(line.card.as_ref()?.score().undecided)),
            Column::text("review", |line: &Line| self.reviews(line).join(" | ")),
        ]);
        // The first of these is the name again.
        own.extend(columns_for_programs().into_iter().skip(1).map(of_mark));
        own.push(Column::text("files", Line::files));

        // A course's site knows its own export by the columns that it starts with.
        let mut columns = self.roster_columns(&own);
        columns.extend(own);
        columns
    }

    /// The roster's columns. One that has the title of any of `own` gets `roster_` before it.
    fn roster_columns(&self, own: &[Column<'_, Line>]) -> Vec<Column<'a, Line>> {
        let Some(roster) = self.roster else { return Vec::new() };
        let mut columns = Vec::new();
        for (place, title) in roster.titles.iter().enumerate() {
            let cell = move |line: &Line| match line.in_roster {
                Some(index) => roster.students[index][place].clone(),
                None => String::new(),
            };
            if own.iter().any(|column| column.title() == title) {
                columns.push(Column::text(&format!("roster_{title}"), cell));
            } else {
                columns.push(Column::text(title, cell));
            }
        }
        columns
    }

    fn columns_for_people(&self, options: &TableOptions) -> Vec<Column<'_, Line>> {
        let mut columns = vec![name_column(), score_column()];
        columns.extend(self.assignment.parts.iter().map(|part| part_column(&part.name, part)));
        columns.push(Column::exact("undecided", |line: &Line| {
            let undecided = line.card.as_ref()?.score().undecided;
            (undecided > 0.0).then_some(undecided)
        }));
        columns.extend(gradebook::efficiency_columns().into_iter().map(of_mark));
        if options.is_verbose {
            columns.extend(gradebook::further_columns().into_iter().map(of_mark));
            columns.push(Column::text("files", Line::files));
            return columns.into_iter().map(|it| it.with_priority(Priority::Whole)).collect();
        }
        columns
    }
}

fn name_column<'a>() -> Column<'a, Line> {
    Column::text("name", |line: &Line| line.mark.name.clone())
}

fn score_column<'a>() -> Column<'a, Line> {
    Column::exact("score", |line: &Line| Some(line.card.as_ref()?.score().earned))
}

fn part_column<'a>(title: &str, part: &'a Part) -> Column<'a, Line> {
    Column::exact(title, |line: &Line| Some(line.part(&part.name)?.score().earned))
}

fn of_mark<'a>(column: Column<'a, Mark>) -> Column<'a, Line> {
    column.within(|line: &Line| &line.mark)
}

impl Line {
    fn blank(name: &str) -> Self {
        let mark = Mark { name: name.into(), standing: Standing::Unchecked };
        Self { mark, card: None, has_submitted: true, in_roster: None }
    }

    fn part(&self, name: &str) -> Option<&PartCard> {
        self.card.as_ref()?.parts.iter().find(|part| part.name == name)
    }

    /// The file that was graded for each part.
    fn files(&self) -> String {
        let mut files = Vec::new();
        for part in self.card.iter().flat_map(|card| &card.parts) {
            files.extend(part.file.as_ref().map(|file| format!("{}: {file}", part.name)));
        }
        files.join(" | ")
    }
}
