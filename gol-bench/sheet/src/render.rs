//! Handing a table to the writer of its format.

use super::{Format, Sheet, Table, aligned, csv, json, latex, markdown};

impl Table {
    /// The table as text, on a [`Sheet`] or simply in a [`Format`].
    pub fn render(&self, sheet: impl Into<Sheet>) -> String {
        let sheet = sheet.into();
        match sheet.format {
            Format::Table => aligned::render(self, sheet),
            Format::Markdown => markdown::render(self),
            Format::Latex => latex::render(self),
            Format::Csv => csv::render(self),
            Format::Json => json::render(self),
        }
    }
}
