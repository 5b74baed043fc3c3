//! Which of the columns for people a table shows: by default, by name, or all of them.

use std::fmt;
use std::str::FromStr;

use gol_exec::Error;
use gol_sheet::{Column, Priority, Tone, distinct};

use super::columns::{COLUMNS, CellMaker, ColumnSpec, STATUS};
use super::options::TableOptions;
use super::survey::{Survey, is_refused};
use crate::Row;

/// A column of a table for people, for [`TableOptions::columns`]. Parse it from its name.
///
/// ```
/// # use gol_measure as gol_bench;
/// use gol_bench::ColumnName;
///
/// let column: ColumnName = "karp-flatt".parse()?;
/// assert!(ColumnName::all().any(|known| known == column));
/// assert!("colour".parse::<ColumnName>().is_err());
/// # Ok::<(), gol_exec::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ColumnName(pub &'static str);

impl ColumnName {
    /// Every column, in the order of a verbose table.
    pub fn all() -> impl Iterator<Item = Self> {
        COLUMNS.iter().map(|spec| Self(spec.name))
    }
}

impl FromStr for ColumnName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::all().find(|name| name.0 == text).ok_or_else(|| {
            let names: Vec<&str> = Self::all().map(|name| name.0).collect();
            Error::Invalid(format!("{text:?} is no column; choose from {}", names.join(", ")))
        })
    }
}

impl fmt::Display for ColumnName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

/// The columns that `options` ask for.
pub(super) fn for_people<'a>(
    survey: &'a Survey<'_>,
    options: &TableOptions,
) -> Vec<Column<'a, Row>> {
    let mut columns = Vec::new();
    for spec in chosen(survey, options) {
        let priority = if spec.priority == Priority::Key && (spec.is_default)(survey) {
            Priority::Key
        } else if options.is_verbose {
            Priority::Whole
        } else if !options.columns.is_empty() {
            Priority::High
        } else {
            spec.priority
        };
        columns.push(spec.column(survey).with_priority(priority));
    }
    columns
}

fn chosen(survey: &Survey<'_>, options: &TableOptions) -> Vec<&'static ColumnSpec> {
    if options.columns.is_empty() {
        let is_shown = |spec: &&ColumnSpec| options.is_verbose || (spec.is_default)(survey);
        return COLUMNS.iter().filter(is_shown).collect();
    }
    let unasked = COLUMNS.iter().filter(|spec| {
        (spec.is_default)(survey) && !options.columns.contains(&ColumnName(spec.name))
    });
    let mut specs: Vec<_> = unasked.clone().filter(|spec| spec.priority == Priority::Key).collect();
    for name in distinct(&options.columns) {
        specs.extend(COLUMNS.iter().find(|spec| spec.name == name.0));
    }
    specs.extend(unasked.filter(|spec| spec.name == STATUS));
    specs
}

impl ColumnSpec {
    fn column<'a>(&self, survey: &'a Survey<'_>) -> Column<'a, Row> {
        let title = (self.title)(survey);
        let mut column = match self.cell {
            CellMaker::Words(cell) => Column::text(&title, move |row: &Row| cell(row, survey)),
            CellMaker::Count(cell) => Column::numbers(&title, cell),
            CellMaker::Figure(cell) => Column::numbers(&title, move |row: &Row| {
                if is_refused(row) { String::new() } else { cell(row, survey).unwrap_or_default() }
            }),
        };
        for legend in self.legends.iter().filter(|legend| survey.any(legend.applies_to)) {
            column = column.with_legend(legend.text);
        }
        if self.name == STATUS {
            column = column.with_tone(|row| row.status.is_failure().then_some(Tone::Bad));
        }
        column
    }
}
