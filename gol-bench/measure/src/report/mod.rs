//! From a record to text and pictures. Nothing here works out a figure that a script could want.
//!
//! | File | Job |
//! |---|---|
//! | `options`, `survey` | What the caller chose, and which rows people see |
//! | `columns` | Each column, for people and for programs |
//! | `heading`, `finding` | The lines above and below them |
//! | `classic`, `breakdown`, `changes` | The efficiency table, the losses, and before and after |
//! | `overview`, `break_even` | The tables of a bare `compare`, and of a break-even |
//! | `plot` | Pictures |

mod break_even;
mod breakdown;
mod changes;
mod classic;
mod columns;
mod finding;
mod heading;
mod options;
mod overview;
pub(crate) mod plot;
mod survey;
#[cfg(test)]
mod tests;

use gol_sheet::{Format, Table, json};

pub use self::columns::legends;
pub use self::options::{ColumnName, TableLayout, TableOptions};
use self::survey::Survey;
use crate::record::Record;
use crate::spec::Sweep;

impl Record {
    /// The record as text. [`Format::Json`] holds all of it, and [`Record::open`] reads that back.
    pub fn render(&self, format: Format) -> String {
        self.render_with(&TableOptions::new(format))
    }

    /// The record as text, in the layout and with the columns of `options`. See [`TableOptions`]
    /// for an example.
    pub fn render_with(&self, options: &TableOptions) -> String {
        let sheet = options.sheet;
        let survey = Survey::of(self, options);
        let mut tables = match (options.layout, sheet.format) {
            (TableLayout::Rows, Format::Json) => return json(self),
            (TableLayout::Rows, Format::Csv) => {
                let rows = self.rows().iter().chain(&self.analysis.estimates);
                let summary = break_even::table(&survey, options).filter(|_| survey.is_brief);
                let all = || Table::new(rows, columns::for_programs(self));
                return summary.unwrap_or_else(all).render(sheet);
            }
            (TableLayout::Rows, _) if survey.is_overview => overview::tables(&survey),
            (TableLayout::Rows, _) => match break_even::table(&survey, options) {
                Some(summary) if survey.is_brief => vec![summary],
                summary => [table_of_rows(&survey, options)].into_iter().chain(summary).collect(),
            },
            (TableLayout::Classic, _) => vec![classic::table(&survey, options)],
        };
        if options.has_losses && !sheet.format.is_for_programs() {
            tables.push(self.losses_table());
        }
        // The finding stands under the last of them.
        let table = tables.pop().expect("there is a table");
        let text: String = tables.iter().map(|table| table.render(sheet) + "\n").collect();
        let table = table.with_notes(finding::notes(&survey, options));
        text + &table.with_finding(finding::remarks(&survey, options)).render(sheet)
    }

    /// What CSV has no place for: the warnings, reasons, failures and verdicts.
    pub fn notes(&self, options: &TableOptions) -> Vec<String> {
        let options = options.clone().verbose();
        let survey = Survey::of(self, &options);
        let remarks = finding::remarks(&survey, &options).into_iter().map(|remark| remark.text);
        finding::notes(&survey, &options).into_iter().chain(remarks).collect()
    }
}

fn table_of_rows(survey: &Survey<'_>, options: &TableOptions) -> Table {
    let record = survey.record;
    let (label, title) = match record.spec.sweep {
        Sweep::Compare => ("comparison", "Speeds side by side"),
        Sweep::Scale => ("scaling", "Strong scaling"),
        Sweep::Weak => ("weak-scaling", "Weak scaling"),
    };
    Table::new(survey.rows.iter().copied(), columns::for_people(survey, options))
        .without_blank_columns()
        .with_best_rows(&survey.best_rows())
        .with_caption(label, heading::caption(record, title))
        .with_heading(if options.is_verbose {
            heading::in_full(record)
        } else {
            heading::in_brief(record)
        })
}
