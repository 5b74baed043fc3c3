//! A record as text: which table it makes, and what stands around that. Start here.

use gol_sheet::{Format, Table, json};

use super::options::{TableLayout, TableOptions};
use super::survey::Survey;
use super::{classic, csv_columns, finding, selection};
use crate::record::{Record, Sweep};

impl Record {
    /// The record as text. [`Format::Json`] holds all of it, and [`Record::open`] reads that back.
    pub fn render(&self, format: Format) -> String {
        self.render_with(&TableOptions::new(format))
    }

    /// The record as text, in the layout and with the columns of `options`. See [`TableOptions`]
    /// for an example.
    pub fn render_with(&self, options: &TableOptions) -> String {
        let sheet = options.sheet;
        if options.layout == TableLayout::Rows {
            if sheet.format == Format::Json {
                return json(self);
            }
            if sheet.format == Format::Csv {
                let rows = self.rows.iter().chain(&self.estimates);
                return Table::new(rows, csv_columns::for_programs()).render(sheet);
            }
        }

        let survey = Survey::of(self, options);
        let mut table = match options.layout {
            TableLayout::Rows => table_of_rows(&survey, options),
            TableLayout::Classic => classic::table(&survey, options),
        };
        // The finding comes last, and so under the losses if they are shown.
        let mut text = String::new();
        if options.has_losses && !sheet.format.is_for_programs() {
            text = table.render(sheet) + "\n";
            table = self.losses_table();
        }
        let table = table.with_notes(finding::notes(&survey, options));
        text + &table.with_finding(finding::remarks(&survey)).render(sheet)
    }

    /// What CSV has no place for: the warnings, reasons, failures and verdicts.
    pub fn notes(&self) -> Vec<String> {
        let options = TableOptions::default().verbose();
        let survey = Survey::of(self, &options);
        let mut lines = finding::notes(&survey, &options);
        lines.extend(finding::remarks(&survey).into_iter().map(|remark| remark.text));
        lines
    }
}

fn table_of_rows(survey: &Survey<'_>, options: &TableOptions) -> Table {
    let record = survey.record;
    let (label, title) = match record.sweep {
        Sweep::Compare => ("comparison", "Speeds side by side"),
        Sweep::Scale => ("scaling", "Strong scaling"),
        Sweep::Weak => ("weak-scaling", "Weak scaling"),
    };
    let table = Table::new(survey.rows.iter().copied(), selection::for_people(survey, options))
        .without_blank_columns()
        .with_best_rows(&survey.best_rows())
        .with_caption(label, record.caption(title));
    table.with_heading(if options.is_verbose { record.heading() } else { record.summary() })
}
