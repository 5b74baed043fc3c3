//! A table with its cells filled in, ready to be written in any format.

use super::column::{Column, Content};
use super::{aligned, csv, json, latex, markdown, printable};

/// How to write a table.
///
/// CSV and JSON are for programs, and keep their columns and keys in every release. The others are
/// for people, and their layout may change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// Aligned text, for a terminal.
    #[default]
    Table,
    /// Markdown, with a pipe table.
    Markdown,
    /// One header row, then data only.
    Csv,
    /// A fragment of LaTeX that needs no packages.
    Latex,
    /// For programs. That of a measurement has the raw samples.
    Json,
}

impl Format {
    /// Whether figures are written in full, under titles that never change.
    pub(crate) fn is_for_programs(self) -> bool {
        matches!(self, Self::Csv | Self::Json)
    }
}

/// A title, and a cell for each row.
pub(super) struct FilledColumn {
    pub title: String,
    pub content: Content,
    pub cells: Vec<String>,
}

/// Columns, with lines of text above and below them.
pub(crate) struct Table {
    pub(super) heading: Vec<String>,
    pub(super) columns: Vec<FilledColumn>,
    pub(super) notes: Vec<String>,
}

impl Table {
    /// Fills each of `columns` from `rows`.
    pub(crate) fn new<'r, R: 'r>(
        rows: impl IntoIterator<Item = &'r R>,
        columns: Vec<Column<'_, R>>,
    ) -> Self {
        let rows: Vec<&R> = rows.into_iter().collect();
        let mut filled = Vec::new();
        for Column { title, content, cell } in columns {
            let cells = rows.iter().map(|row| printable(&cell(row))).collect();
            filled.push(FilledColumn { title: printable(&title), content, cells });
        }
        Self { heading: Vec::new(), columns: filled, notes: Vec::new() }
    }

    /// The same table under these lines.
    pub(crate) fn with_heading(self, heading: Vec<String>) -> Self {
        Self { heading, ..self }
    }

    /// The same table above these lines.
    pub(crate) fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// The same table without the columns that have nothing in them.
    pub(crate) fn without_blank_columns(mut self) -> Self {
        self.columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
        self
    }

    pub(crate) fn render(&self, format: Format) -> String {
        match format {
            Format::Table => aligned::render(self),
            Format::Markdown => markdown::render(self),
            Format::Latex => latex::render(self),
            Format::Csv => csv::render(self),
            Format::Json => json::render(self),
        }
    }

    pub(super) fn row_count(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    /// The heading, `body` and the notes, with a blank line between. `line` writes one line of the
    /// heading or the notes.
    pub(super) fn around(&self, body: &str, line: impl Fn(&str) -> String) -> String {
        let block = |lines: &[String]| -> String {
            lines.iter().map(|text| line(&printable(text)) + "\n").collect()
        };
        let mut blocks = vec![block(&self.heading), format!("{body}\n"), block(&self.notes)];
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }
}
