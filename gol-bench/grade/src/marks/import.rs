//! The final marks, as a file that Canvas or Moodle imports as it is.
//!
//! A student who is under review has no row, since Canvas takes an empty cell for a mark to erase.

use gol_sheet::{Column, Format, Table};

use super::columns::Line;
use super::decisions::Decisions;
use super::ruling::in_hundredths;
use crate::assignment::Assignment;
use crate::class::Roster;
use crate::words::words;

/// A file for a course's site.
pub struct Import {
    pub(super) text: Option<String>,
    /// What follows its name in a sentence on what it has, or on why there is none.
    pub description: String,
}

/// The file for the `lines` of `assignment`, if `roster` is from either site.
pub(super) fn of(
    roster: &Roster,
    lines: &[Line<'_>],
    assignment: &Assignment,
    decisions: &Decisions,
) -> Option<Import> {
    let title = assignment.name.as_deref().unwrap_or("Life");
    let (site, kept, target, most_there) = match roster.canvas_columns() {
        Some(count) => {
            let target = decisions.column.or_else(|| canvas_column(roster, count, title));
            let most =
                roster.points_possible.as_ref().zip(target).map(|(row, column)| &row[column]);
            ("Canvas", Vec::from_iter(0..count), target, most)
        }
        None => {
            let needed = ["identifier", "lastmodifiedgrade"].map(|title| roster.column(&[title]));
            let mut kept = vec![needed[0]?];
            kept.extend(roster.column(&["fullname"]).into_iter().chain(needed[1]));
            let most = roster.column(&["maximumgrade"]).map(|column| &roster.students[0][column]);
            ("Moodle", kept, Some(roster.column(&["grade"])?), most)
        }
    };
    let title = target.map_or(title, |column| &roster.titles[column]);
    let most_here = assignment.most_points();
    // A comma may be a decimal point, and a most of 0 is one that was never set.
    let most_there = most_there.filter(|cell| !cell.is_empty()).map(|cell| cell.replace(',', "."));
    let out_of = match (decisions.out_of, most_there.map(|cell| cell.parse::<f64>())) {
        (Some(most), _) => most,
        (None, None | Some(Ok(0.0))) => most_here,
        (None, Some(Ok(most))) if most.is_finite() && most > 0.0 => most,
        (None, Some(_)) => {
            let description =
                format!("is not written: the most for {title:?} is unclear, so decide `out_of`");
            return Some(Import { text: None, description });
        }
    };

    let mut columns = Vec::new();
    for place in kept {
        let cell = move |line: &Line<'_>| line.cell_of(roster, place);
        // Moodle's dash for no date must come back as it was, with no guard against a formula.
        let is_a_date = roster.column(&["lastmodifiedgrade"]) == Some(place);
        let title = &roster.titles[place];
        columns.push(if is_a_date {
            Column::numbers(title, cell)
        } else {
            Column::text(title, cell)
        });
    }
    columns.push(Column::exact(title, |line: &Line<'_>| {
        let share = line.score?.earned / most_here;
        share.is_finite().then(|| in_hundredths(share * out_of))
    }));
    let settled: Vec<&Line<'_>> = lines.iter().filter(|line| line.reviews.is_empty()).collect();
    let description =
        format!("has {} final mark(s) for {site}'s {title:?}, out of {out_of}", settled.len());
    Some(Import { text: Some(Table::new(settled, columns).render(Format::Csv)), description })
}

/// The one column after the first `count` that is called `TITLE (NUMBER)`.
fn canvas_column(roster: &Roster, count: usize, title: &str) -> Option<usize> {
    let is_it = |&column: &usize| {
        roster.titles[column].rsplit_once(" (").is_some_and(|(name, _)| words(name) == words(title))
    };
    let columns: Vec<usize> = (count..roster.titles.len()).filter(is_it).collect();
    (columns.len() == 1).then(|| columns[0])
}
