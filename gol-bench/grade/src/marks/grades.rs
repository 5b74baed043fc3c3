//! The whole class's marks: a row for each submission, and for each student of the roster.

use gol_measure::{Grade, Record, Requirement, TableOptions};
use gol_sheet::{Column, Format, Priority, Remark, Table};

use super::columns::{self, Line};
use super::decisions::{Decisions, Loss};
use super::import::{self, Import};
use super::ruling::{Marks, Score};
use super::scorecard::Scorecard;
use crate::assignment::Assignment;
use crate::class::{Class, Seat};

/// Tells Excel that a file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// A class's grades, as far as they are known.
pub struct Grades<'a> {
    assignment: &'a Assignment,
    class: &'a Class,
    decisions: &'a Decisions,
    requirement: Requirement,
    lines: Vec<Line<'a>>,
}

impl<'a> Grades<'a> {
    /// `cards` has one for each submission of `class`. `leftovers` are the folders of earlier marks
    /// whose submissions are not in it.
    pub(crate) fn new(
        assignment: &'a Assignment,
        class: &'a Class,
        decisions: &'a Decisions,
        requirement: Requirement,
        cards: &'a [Scorecard],
        leftovers: &'a [String],
    ) -> Self {
        let mut lines = Vec::new();
        for (card, seat) in cards.iter().zip(&decisions.seating.seats) {
            let line = |in_roster: Option<usize>, doubt: Option<&String>| {
                let marks = Marks::of(card, decisions);
                let reviews = marks.reviews().into_iter().chain(doubt.cloned()).collect();
                Line {
                    name: &card.name,
                    score: Some(marks.score()),
                    reviews,
                    in_roster,
                    parts: marks.parts,
                }
            };
            match seat {
                Seat::Of(students) if students.is_empty() => lines.push(line(None, None)),
                Seat::Of(students) => lines.extend(students.iter().map(|&it| line(Some(it), None))),
                Seat::Doubtful(why) => lines.push(line(None, Some(why))),
                Seat::Ignored => {}
            }
        }
        let without_a_submission = |name, in_roster, score: Option<Score>, why: &str| {
            let reviews = Vec::from_iter(score.is_none().then(|| why.into()));
            Line { name, score, reviews, in_roster, parts: Vec::new() }
        };
        let why = "it has marks from an earlier run, and its submission is gone; \
                   put that back, or delete its folder of marks";
        lines.extend(leftovers.iter().map(|name| without_a_submission(name, None, None, why)));

        // A submission that is nobody's may be from any of those who seem to have none.
        let is_nobodys = lines.iter().any(|line| line.in_roster.is_none());
        let accepted = (decisions.accepts(Loss::NoSubmission) && !is_nobodys).then_some(0.0);
        for (student, name) in &decisions.seating.absent {
            let earned = decisions.of_the_absent.get(student).copied().or(accepted);
            let score = earned.map(|earned| Score {
                earned,
                undecided: 0.0,
                most: assignment.most_points(),
            });
            lines.push(without_a_submission(
                name,
                Some(*student),
                score,
                "no submission was found",
            ));
        }
        Self { assignment, class, decisions, requirement, lines }
    }

    /// The worst grade: a FAIL if anyone lost points, and a PASS only if no one awaits review.
    pub fn grade(&self) -> Grade {
        if self.lines.iter().any(|line| line.score.is_some_and(Score::has_lost)) {
            Grade::Fail
        } else if self.has_reviews() {
            Grade::Inconclusive
        } else {
            Grade::Pass
        }
    }

    /// Whether any mark is not final.
    pub fn has_reviews(&self) -> bool {
        self.lines.iter().any(|line| !line.reviews.is_empty())
    }

    /// Whether a part that was timed still has no verdict.
    pub fn has_timings_to_review(&self) -> bool {
        let mut parts =
            self.lines.iter().filter(|it| !it.reviews.is_empty()).flat_map(|it| &it.parts);
        parts.any(|part| part.card.record().is_some() && part.review().is_some())
    }

    /// All the timed programs in one record, to be plotted side by side.
    pub fn everyone(&self) -> Record {
        Record::side_by_side(self.lines.iter().filter_map(|line| Some((line.name, line.record()?))))
    }

    /// The final marks as Canvas or Moodle imports them, if the roster is from either.
    pub fn import(&self) -> Option<Import> {
        let mut import =
            import::of(self.class.roster.as_ref()?, &self.lines, self.assignment, self.decisions)?;
        import.text = import.text.map(marked_as_utf8);
        Some(import)
    }

    /// As a CSV file, which opens rightly in Excel.
    pub fn for_a_spreadsheet(&self) -> String {
        marked_as_utf8(self.render(&TableOptions::new(Format::Csv)))
    }

    /// As a table. A class list's has verdicts, and no points.
    pub fn render(&self, options: &TableOptions) -> String {
        let sheet = options.sheet;
        let heading = columns::heading(&self.lines, self.requirement);
        if sheet.format.is_for_programs() {
            let table = Table::new(&self.lines, self.columns_for_programs());
            return table.with_heading(heading).render(sheet);
        }

        let mut notes = Vec::new();
        for line in &self.lines {
            if self.class.is_listed() {
                notes.extend(line.explanations().iter().map(|it| format!("{}: {it}", line.name)));
            } else {
                notes.extend(line.reviews.iter().map(|it| format!("Review {}: {it}", line.name)));
            }
        }
        let mut table = Table::new(&self.lines, self.columns_for_people(options))
            .without_blank_columns()
            .with_caption("grades", heading.join(". ") + ".")
            .with_heading(self.assignment.name.iter().cloned().chain(heading).collect());
        // The tally comes last, and so under the losses if they are shown.
        let mut text = String::new();
        if options.has_losses {
            text = table.render(sheet) + "\n";
            table = self.everyone().losses_table();
        }
        text + &table.with_notes(notes).with_finding(vec![self.tally()]).render(sheet)
    }

    fn tally(&self) -> Remark {
        let count = |is_counted: &dyn Fn(&Line<'_>) -> bool| {
            self.lines.iter().filter(|it| is_counted(it)).count()
        };
        let tally = if self.class.is_listed() {
            let [passed, failed, undecided] = [Grade::Pass, Grade::Fail, Grade::Inconclusive]
                .map(|grade| count(&|line| line.verdict() == Some(grade)));
            format!("{passed} passed, {failed} failed, {undecided} undecided")
        } else {
            let settled = count(&|line| line.reviews.is_empty());
            format!("{settled} final, {} to review", self.lines.len() - settled)
        };
        Remark::plain(format!("Of {} in the class: {tally}.", self.lines.len()))
    }

    /// Scripts rely on these titles and their order, so a new one goes at the end.
    fn columns_for_programs(&self) -> Vec<Column<'_, Line<'a>>> {
        let mut own = vec![columns::name()];
        if self.class.is_listed() {
            own.extend(columns::of_verdicts());
            return own;
        }
        own.extend(self.points_columns("_points"));
        own.extend([
            Column::exact("max_score", |line: &Line<'_>| Some(line.score?.most)),
            Column::exact("undecided", |line: &Line<'_>| Some(line.score?.undecided)),
            Column::text("review", |line: &Line<'_>| line.reviews.join(" | ")),
        ]);
        own.extend(columns::of_verdicts());
        own.push(Column::text("files", Line::files));

        let mut columns = self.roster_columns(&own);
        columns.extend(own);
        columns
    }

    /// The roster's columns. One that has the title of any of `own` gets `roster_` before it.
    fn roster_columns(&self, own: &[Column<'_, Line<'a>>]) -> Vec<Column<'a, Line<'a>>> {
        let Some(roster) = &self.class.roster else { return Vec::new() };
        let column = |(place, title): (usize, &String)| {
            let is_taken = own.iter().any(|column| column.title() == title);
            let title = if is_taken { &format!("roster_{title}") } else { title };
            Column::text(title, move |line: &Line<'_>| line.cell_of(roster, place))
        };
        roster.titles.iter().enumerate().map(column).collect()
    }

    /// The score, and the points of each part under its name and then `suffix`.
    fn points_columns(&self, suffix: &str) -> Vec<Column<'a, Line<'a>>> {
        let mut columns = vec![Column::exact("score", |line: &Line<'_>| Some(line.score?.earned))];
        for (index, part) in self.assignment.parts.iter().enumerate() {
            let earned = move |line: &Line<'_>| Some(line.parts.get(index)?.score().earned);
            columns.push(Column::exact(&format!("{}{suffix}", part.name), earned));
        }
        columns
    }

    fn columns_for_people(&self, options: &TableOptions) -> Vec<Column<'_, Line<'a>>> {
        let mut columns = vec![columns::name()];
        if self.class.is_listed() {
            columns.push(Column::text("correct", Line::correct));
            columns.extend(columns::of_efficiency());
            columns.push(columns::verdict().with_tone(|line| line.verdict().map(Grade::tone)));
        } else {
            columns.extend(self.points_columns(""));
            columns.push(Column::exact("undecided", |line: &Line<'_>| {
                Some(line.score?.undecided).filter(|&points| points > 0.0)
            }));
            columns.extend(columns::of_efficiency());
        }
        if !options.is_verbose {
            return columns;
        }
        columns.extend(columns::of_the_job());
        columns.push(Column::text("files", Line::files));
        columns.into_iter().map(|column| column.with_priority(Priority::Whole)).collect()
    }
}

/// `text`, with a mark in front if it needs one. Plain ASCII has none, which is easier on scripts.
fn marked_as_utf8(text: String) -> String {
    if text.is_ascii() { text } else { format!("{BYTE_ORDER_MARK}{text}") }
}
