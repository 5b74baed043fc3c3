//! A list of people, as a spreadsheet or a course's web site saves it.
//!
//! Anything may come before the header. A row that could be read in two ways is refused by its
//! line, since a guess could cost someone marks. Reading takes time in proportion to the size.

use std::path::Path;

use csv::StringRecord;
use gol_exec::Error;
use gol_exec::files::{invalid, line_at, read_text};

/// Far more than any class, so that a wrong file is refused before it fills the memory.
const MOST_MEBIBYTES: usize = 16;
const MOST_CELLS: usize = 2_000_000;
/// What spreadsheets put between cells, by their locale and the chosen format.
const SEPARATORS: [u8; 3] = *b",;\t";
pub(super) const POINTS_POSSIBLE: &str = "points possible";
/// What exported gradebooks have where a student's name would be, and the fences around a list
/// that was copied from Markdown.
const NOT_STUDENTS: [&str; 11] = [
    POINTS_POSSIBLE,
    "test student",
    "student, test",
    "manual posting",
    "muted",
    "total",
    "average",
    "overall average",
    "median",
    "```",
    "~~~",
];
/// A note lists no more rows than this.
const MOST_LISTED_ROWS: usize = 5;

/// A header, and the rows under it that are neither blank nor the header again.
pub(super) struct Spreadsheet<'a> {
    pub header: StringRecord,
    pub rows: Vec<StringRecord>,
    /// The whole file, for counting lines.
    text: &'a str,
}

/// Gives the text of the file at `path` to `parse`, and names the file in any error or note.
pub(super) fn read_with<T>(
    path: &Path,
    notes: &mut Vec<String>,
    parse: impl FnOnce(&str) -> Result<(T, Option<String>), String>,
) -> Result<T, Error> {
    let text = read_text(path, MOST_MEBIBYTES)?;
    let (list, note) = parse(&text).map_err(|cause| invalid(path, cause))?;
    notes.extend(note.map(|note| format!("{}: {note}", path.display())));
    Ok(list)
}

/// Whether `cell` is one of the labels that gradebooks put on rows of their own.
pub(super) fn is_a_label(cell: &str) -> bool {
    NOT_STUDENTS.iter().any(|label| cell.eq_ignore_ascii_case(label))
}

/// Whether `cell` may be several, in a file that has another separator than was tried.
pub(super) fn has_a_separator(cell: &str) -> bool {
    cell.bytes().any(|byte| SEPARATORS.contains(&byte))
}

impl<'a> Spreadsheet<'a> {
    /// Splits `text` into cells. It is `None` if no row is a header.
    pub(super) fn parse(
        text: &'a str,
        is_header: fn(&StringRecord) -> bool,
    ) -> Result<Option<Self>, String> {
        // The separator is the one that finds a header first.
        let headed = SEPARATORS.into_iter().filter_map(|separator| {
            let mut rows = split_rows(text, separator);
            Some((rows.find(is_header)?, rows))
        });
        let first = headed.min_by_key(|(header, _)| header.position().map(csv::Position::byte));
        let Some((header, rows)) = first else { return Ok(None) };
        let rows = rows.filter(|row| !row.iter().all(str::is_empty) && *row != header);
        let sheet = Self { rows: rows.collect(), header, text };
        sheet.check()?;
        Ok(Some(sheet))
    }

    fn check(&self) -> Result<(), String> {
        if self.rows.len() * self.header.len() > MOST_CELLS {
            return Err(format!("it passes the limit of {MOST_CELLS} cells; remove some columns"));
        }
        let has_an_unclosed_quote = self.text.matches('"').count() % 2 == 1;
        for row in &self.rows {
            if row.iter().skip(self.header.len()).any(|cell| !cell.is_empty()) {
                let cause = "the row has more cells than the header; \
                             put quotes around a cell that holds the separator";
                return Err(self.in_row(row, cause));
            }
            if has_an_unclosed_quote && row.iter().any(|cell| cell.contains(['\r', '\n'])) {
                let cause = "a cell runs over several lines; look for an unclosed quote";
                return Err(self.in_row(row, cause));
            }
        }
        Ok(())
    }

    /// `cause`, after the number of the line that `row` starts on.
    pub(super) fn in_row(&self, row: &StringRecord, cause: &str) -> String {
        format!("line {}: {cause}", self.line_of(row))
    }

    /// Says that `rows` were passed over, unless there are none.
    pub(super) fn passed_over_note(&self, rows: &[&StringRecord]) -> Option<String> {
        if rows.is_empty() {
            return None;
        }
        let mut listed = Vec::new();
        for row in rows.iter().take(MOST_LISTED_ROWS) {
            let label = row.iter().find(|cell| !cell.is_empty()).unwrap_or_default();
            listed.push(format!("line {} ({label})", self.line_of(row)));
        }
        if rows.len() > MOST_LISTED_ROWS {
            listed.push(format!("{} more", rows.len() - MOST_LISTED_ROWS));
        }
        Some(format!("rows that are not students are passed over: {}", listed.join(", ")))
    }

    fn line_of(&self, row: &StringRecord) -> usize {
        let bytes = self.text.as_bytes();
        // A row's offset may lie at the line ends before it.
        let rest = &bytes[row.position().map_or(0, |position| position.byte() as usize)..];
        line_at(bytes, bytes.len() - rest.trim_ascii_start().len())
    }
}

fn split_rows(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    reader.into_records().flatten()
}

/// The text in `column`, which is empty if the row ends before it.
pub(super) fn cell(row: &StringRecord, column: usize) -> String {
    row.get(column).unwrap_or_default().to_owned()
}
