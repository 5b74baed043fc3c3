//! A list of people, as a spreadsheet or a course's web site saves it.
//!
//! Anything may come before the header. A row that could be read in two ways is refused by its
//! line, since a guess could cost someone marks. Reading takes time in proportion to the size.

use std::fs::File;
use std::io;
use std::io::Read;
use std::path::Path;

use csv::StringRecord;
use gol_exec::Error;

/// Far more than any class, so that a wrong file is refused before it fills the memory.
const MAX_MEBIBYTES: usize = 16;
const MAX_BYTES: usize = MAX_MEBIBYTES << 20;
/// What spreadsheets put between cells, by their locale and the chosen format.
const SEPARATORS: [u8; 3] = *b",;\t";
/// What exported gradebooks have where a student's name would be.
const NOT_STUDENTS: [&str; 9] = [
    "points possible",
    "test student",
    "student, test",
    "manual posting",
    "muted",
    "total",
    "average",
    "overall average",
    "median",
];
/// A note lists no more rows than this.
const MAX_LISTED_ROWS: usize = 5;

/// A header, and the rows under it that are not blank.
pub(super) struct Spreadsheet<'a> {
    pub header: StringRecord,
    pub rows: Vec<StringRecord>,
    /// The whole file, for counting lines.
    bytes: &'a [u8],
}

/// Gives the text of the file at `path` to `parse`, and names the file in any error.
pub(super) fn read_with<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, String>,
) -> Result<T, Error> {
    let invalid = |cause: String| Error::Invalid(format!("{}: {cause}", path.display()));
    let bytes = read_to_just_past_the_limit(path).map_err(|error| invalid(error.to_string()))?;
    parse(&bytes).map_err(invalid)
}

fn read_to_just_past_the_limit(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    gol_io::text(File::open(path)?).take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether `cell` is one of the labels that gradebooks put on rows of their own, or the fence
/// under a list that was copied from Markdown.
pub(super) fn is_a_label(cell: &str) -> bool {
    let is_a_fence = matches!(cell, "```" | "~~~");
    is_a_fence || NOT_STUDENTS.iter().any(|label| cell.eq_ignore_ascii_case(label))
}

/// Whether `cell` may be several, in a file that has another separator than was tried.
pub(super) fn has_a_separator(cell: &str) -> bool {
    cell.bytes().any(|byte| SEPARATORS.contains(&byte))
}

impl<'a> Spreadsheet<'a> {
    /// Splits `bytes` into cells. It is `None` if no row is a header.
    pub(super) fn parse(
        bytes: &'a [u8],
        is_header: fn(&StringRecord) -> bool,
    ) -> Result<Option<Self>, String> {
        check_is_text(bytes)?;
        // The header shows which separator is in use.
        for separator in SEPARATORS {
            let mut rows = split_rows(bytes, separator);
            if let Some(header) = rows.find(is_header) {
                let rows = rows.filter(|row| !row.iter().all(str::is_empty)).collect();
                return Ok(Some(Self { header, rows, bytes }));
            }
        }
        Ok(None)
    }

    /// Refuses a row whose cells cannot be matched with the header's.
    pub(super) fn check_width(&self, row: &StringRecord) -> Result<(), String> {
        if row.iter().skip(self.header.len()).any(|cell| !cell.is_empty()) {
            return Err("the row has more cells than the header; \
                        put quotes around a cell that holds the separator"
                .into());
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
        for row in rows.iter().take(MAX_LISTED_ROWS) {
            let label = row.iter().find(|cell| !cell.is_empty()).unwrap_or_default();
            listed.push(format!("line {} ({label})", self.line_of(row)));
        }
        if rows.len() > MAX_LISTED_ROWS {
            listed.push(format!("{} more", rows.len() - MAX_LISTED_ROWS));
        }
        Some(format!("rows that are not students are passed over: {}", listed.join(", ")))
    }

    fn line_of(&self, row: &StringRecord) -> usize {
        line_at(self.bytes, row.position().map_or(0, |position| position.byte() as usize))
    }
}

fn check_is_text(bytes: &[u8]) -> Result<(), String> {
    if bytes.len() > MAX_BYTES {
        return Err(format!("a list may not pass the limit of {MAX_MEBIBYTES} MiB"));
    }
    if bytes.trim_ascii().is_empty() {
        return Err("the list is empty".into());
    }
    if let Err(error) = str::from_utf8(bytes) {
        let line = line_at(bytes, error.valid_up_to());
        return Err(format!("line {line}: this is not UTF-8 text; save the list as \"CSV UTF-8\""));
    }
    Ok(())
}

fn split_rows(bytes: &[u8], separator: u8) -> impl Iterator<Item = StringRecord> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(bytes);
    reader.into_records().flatten()
}

/// The text in `column`, which is empty if the row ends before it.
pub(super) fn read_cell(row: &StringRecord, column: usize) -> Result<String, String> {
    let cell = row.get(column).unwrap_or_default();
    if cell.contains(['\r', '\n']) {
        return Err("a cell runs over several lines; look for an unclosed quote".into());
    }
    Ok(cell.to_owned())
}

/// The number of the line, from 1, that has the first text at or after `offset`.
fn line_at(bytes: &[u8], offset: usize) -> usize {
    // A row's offset may lie at the line ends before it.
    let rest = bytes[offset..].trim_ascii_start();
    let before = String::from_utf8_lossy(&bytes[..bytes.len() - rest.len()]);
    let line_ends = before.replace("\r\n", "\n").matches(['\r', '\n']).count();
    line_ends + 1
}
