//! A class list, as a spreadsheet saves it.
//!
//! Anything may come before the header, columns may be in any order, and others are ignored. A row
//! that could be read in two ways is refused by its line, since a guess could cost someone marks.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use csv::StringRecord;

use crate::Error;

/// Far more than any class, so that a wrong file is refused before it fills the memory.
const MAX_MEBIBYTES: usize = 16;
const MAX_BYTES: usize = MAX_MEBIBYTES << 20;
/// What spreadsheets put between cells, by their locale and the chosen format.
const SEPARATORS: [u8; 3] = *b",;\t";

/// A row of the list: a name, and the commands that start the two programs.
#[derive(Debug, PartialEq)]
pub(crate) struct Student {
    pub name: String,
    pub sequential: String,
    pub parallel: String,
}

/// Reads a CSV file with the columns `name`, `sequential` and `parallel`.
///
/// # Errors
/// If the file cannot be read, has no such header or no students, or has a doubtful row.
pub(crate) fn read_class(path: &Path) -> Result<Vec<Student>, Error> {
    let invalid = |cause: String| Error::Invalid(format!("{}: {cause}", path.display()));
    let bytes = read_to_just_past_the_limit(path).map_err(|error| invalid(error.to_string()))?;
    parse(&bytes).map_err(invalid)
}

fn read_to_just_past_the_limit(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    gol_io::text(File::open(path)?).take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn parse(bytes: &[u8]) -> Result<Vec<Student>, String> {
    if bytes.len() > MAX_BYTES {
        return Err(format!("a class list may not pass the limit of {MAX_MEBIBYTES} MiB"));
    }
    if bytes.trim_ascii().is_empty() {
        return Err("the class list is empty".into());
    }
    if let Err(error) = str::from_utf8(bytes) {
        let line = line_at(bytes, error.valid_up_to());
        return Err(format!("line {line}: this is not UTF-8 text; save the list as \"CSV UTF-8\""));
    }

    // The header is the first row with all three titles, and it shows which separator is in use.
    for separator in SEPARATORS {
        let mut rows = split_rows(bytes, separator);
        if let Some(header) = rows.find_map(|row| ClassHeader::in_row(&row)) {
            return read_students(rows, &header, bytes);
        }
    }
    Err("no row has the column titles `name`, `sequential` and `parallel`; \
         add that header, and save the list as CSV"
        .into())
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

/// The students in the `rows` after the header. `bytes` is the whole list, for counting lines.
fn read_students(
    rows: impl Iterator<Item = StringRecord>,
    header: &ClassHeader,
    bytes: &[u8],
) -> Result<Vec<Student>, String> {
    let mut students = Vec::new();
    for row in rows {
        let is_blank = row.iter().all(str::is_empty);
        // Lists that were joined together have their header more than once.
        if is_blank || ClassHeader::in_row(&row).is_some() {
            continue;
        }
        match read_student(&row, header, &students) {
            Ok(student) => students.push(student),
            Err(cause) => {
                let offset = row.position().map_or(0, |position| position.byte() as usize);
                return Err(format!("line {}: {cause}", line_at(bytes, offset)));
            }
        }
    }
    if students.is_empty() {
        return Err("the list has a header, but no students".into());
    }
    Ok(students)
}

fn read_student(
    row: &StringRecord,
    header: &ClassHeader,
    earlier: &[Student],
) -> Result<Student, String> {
    if row.iter().skip(header.width).any(|cell| !cell.is_empty()) {
        return Err("the row has more cells than the header; \
                    put quotes around a cell that holds the separator"
            .into());
    }
    let name = read_cell(row, header.name)?;
    let sequential = read_cell(row, header.sequential)?;
    let parallel = read_cell(row, header.parallel)?;
    if name.is_empty() {
        return Err("the row has no name".into());
    }
    if earlier.iter().any(|student| student.name == name) {
        return Err(format!("the name {name:?} is there twice; make each name different"));
    }
    Ok(Student { name, sequential, parallel })
}

/// The text in `column`, which is empty if the row ends before it.
fn read_cell(row: &StringRecord, column: usize) -> Result<String, String> {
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

/// Which column has each of the three titles.
struct ClassHeader {
    name: usize,
    sequential: usize,
    parallel: usize,
    /// How many columns there are in all.
    width: usize,
}

impl ClassHeader {
    /// The header, if `row` is one.
    fn in_row(row: &StringRecord) -> Option<Self> {
        let column = |title: &str| row.iter().position(|cell| cell.eq_ignore_ascii_case(title));
        Some(Self {
            name: column("name")?,
            sequential: column("sequential")?,
            parallel: column("parallel")?,
            width: row.len(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_as_spreadsheets_save_them() {
        let expected = [Student {
            name: "Team 1, é".into(),
            sequential: "./s".into(),
            parallel: "./p \"a b\"".into(),
        }];
        for text in [
            "name,sequential,parallel\n\"Team 1, é\",./s,\"./p \"\"a b\"\"\"",
            "sep=;\r\nLab 3;;\r\n\r\nID;Parallel; Name ;SEQUENTIAL\r\n\
             7;./p \"a b\";Team 1, é ;./s;;\r\n;;;\r\n",
            "name\tsequential\tparallel\rTeam 1, é\t./s\t./p \"a b\"\r",
        ] {
            assert_eq!(parse(text.as_bytes()).unwrap(), expected, "{text:?}");
        }
    }

    #[test]
    fn doubtful_lists_name_the_line() {
        for (rows, words) in [
            (&b"a,b,c\r\na,d,e"[..], "line 3: the name \"a\" is there twice"),
            (b"Team, 1,b,c", "line 2: the row has more cells"),
            (b"a,\"b,c\nd,e,f", "unclosed quote"),
            (b"\n,b,c", "line 3: the row has no name"),
            (b"\xE9,b,c", "line 2: this is not UTF-8"),
            (b"", "no students"),
        ] {
            let message = parse(&[b"name,sequential,parallel\r\n", rows].concat()).unwrap_err();
            assert!(message.contains(words), "{message}");
        }
        assert!(parse(b"a,b,c").unwrap_err().contains("column titles"));
    }
}
