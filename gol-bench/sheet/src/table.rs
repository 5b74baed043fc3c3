//! A table with its cells filled in, ready to be written in any format.
//!
//! From the top, people see: the heading, the grid, the legends of the columns that are
//! shown, the notes, and last the finding. Titles and cells are made printable here, and the lines
//! around them by each format.

use super::column::{Column, Content};
use super::{Priority, Remark, Tone, distinct, printable};

/// A title, and a cell for each row.
#[derive(Clone)]
pub(super) struct FilledColumn {
    pub title: String,
    pub content: Content,
    pub priority: Priority,
    pub legends: Vec<String>,
    pub intervals: &'static str,
    pub cells: Vec<String>,
    pub tones: Vec<Option<Tone>>,
}

impl FilledColumn {
    pub(super) fn has_intervals(&self) -> bool {
        self.content == Content::Numbers && self.cells.iter().any(|cell| cell.contains(" ["))
    }
}

/// The lines that explain `columns`, each once.
pub(super) fn legends<'a>(columns: impl IntoIterator<Item = &'a FilledColumn>) -> Vec<String> {
    let mut lines = Vec::new();
    let mut about_intervals = Vec::new();
    for column in columns {
        lines.extend(column.legends.iter().cloned());
        if column.has_intervals() {
            about_intervals.push(format!("In brackets: {}", column.intervals));
        }
    }
    lines.extend(about_intervals);
    distinct(lines)
}

/// What a document calls a table.
pub(super) struct Caption {
    /// What follows `tab:` in its label.
    pub label: &'static str,
    pub text: String,
}

/// Columns, with lines of text above and below them.
#[derive(Default)]
pub struct Table {
    pub(super) caption: Option<Caption>,
    pub(super) heading: Vec<String>,
    pub(super) columns: Vec<FilledColumn>,
    pub(super) notes: Vec<String>,
    pub(super) finding: Vec<Remark>,
}

impl Table {
    /// Fills each of `columns` from `rows`. The first column is always a [`Priority::Key`].
    pub fn new<'r, R: 'r>(
        rows: impl IntoIterator<Item = &'r R>,
        columns: Vec<Column<'_, R>>,
    ) -> Self {
        let rows: Vec<&R> = rows.into_iter().collect();
        let mut filled = Vec::new();
        for column in columns {
            filled.push(FilledColumn {
                title: printable(&column.title),
                content: column.content,
                priority: if filled.is_empty() { Priority::Key } else { column.priority },
                cells: rows.iter().map(|row| printable(&(column.cell)(row))).collect(),
                tones: rows.iter().map(|row| (column.tone)(row)).collect(),
                legends: column.legends,
                intervals: column.intervals,
            });
        }
        Self { columns: filled, ..Self::default() }
    }

    /// The same table with this caption in LaTeX, and the label `tab:LABEL`.
    pub fn with_caption(self, label: &'static str, text: String) -> Self {
        Self { caption: Some(Caption { label, text }), ..self }
    }

    /// The same table under these lines, each of which is wrapped if it does not fit.
    pub fn with_heading(self, heading: Vec<String>) -> Self {
        Self { heading, ..self }
    }

    /// The same table above these lines too.
    pub fn with_notes(mut self, notes: Vec<String>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// The same table, ending with these sentences.
    pub fn with_finding(self, finding: Vec<Remark>) -> Self {
        Self { finding, ..self }
    }

    /// The same table, with the rows at these indices marked as the best.
    pub fn with_best_rows(mut self, rows: &[usize]) -> Self {
        for column in &mut self.columns {
            for &row in rows {
                column.tones[row].get_or_insert(Tone::Best);
            }
        }
        self
    }

    /// The same table without the columns that have nothing in them.
    pub fn without_blank_columns(mut self) -> Self {
        self.columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
        self
    }

    pub(super) fn row_count(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    /// The notes, and then the finding.
    pub(super) fn closing_lines(&self) -> Vec<&String> {
        self.notes.iter().chain(self.finding.iter().map(|remark| &remark.text)).collect()
    }
}

/// The blocks of lines that are not empty, with a blank line between them.
pub(super) fn paragraphs(blocks: Vec<Vec<String>>) -> String {
    let mut texts = Vec::new();
    for lines in blocks {
        if !lines.is_empty() {
            texts.push(lines.join("\n") + "\n");
        }
    }
    texts.join("\n")
}
