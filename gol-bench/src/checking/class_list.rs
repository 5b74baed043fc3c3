//! A class list, as a spreadsheet saves it.

use std::io::Read;
use std::path::Path;

use crate::Error;

const COLUMNS: [&str; 3] = ["name", "sequential", "parallel"];
const MAX_BYTES: u64 = 16 << 20;

#[derive(Debug, PartialEq)]
pub(crate) struct Student {
    pub name: String,
    /// The sequential command, and the parallel one.
    pub commands: [String; 2],
}

pub(crate) fn read_class(path: &Path) -> Result<Vec<Student>, Error> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| gol_io::text(file).take(MAX_BYTES + 1).read_to_end(&mut bytes));
    let students = read.map_err(|error| error.to_string()).and_then(|_| parse(&bytes));
    students.map_err(|cause| Error::Invalid(format!("{}: {cause}", path.display())))
}

fn parse(bytes: &[u8]) -> Result<Vec<Student>, String> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("a class list may not pass the limit of {} MiB", MAX_BYTES >> 20));
    }
    if bytes.trim_ascii().is_empty() {
        return Err("the class list is empty".into());
    }
    let line_at = |offset: usize| {
        let start = bytes.len() - bytes[offset..].trim_ascii_start().len();
        1 + String::from_utf8_lossy(&bytes[..start])
            .replace("\r\n", "\n")
            .matches(['\r', '\n'])
            .count()
    };
    let text = str::from_utf8(bytes).map_err(|error| {
        format!(
            "line {}: this is not UTF-8 text; save the list as \"CSV UTF-8\"",
            line_at(error.valid_up_to())
        )
    })?;

    // The header is the first row that has all three titles, and it shows which separator is in use.
    for separator in *b",;\t" {
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes());
        let mut rows = reader.into_records().flatten();
        let places = |row: &csv::StringRecord| {
            let [name, sequential, parallel] =
                COLUMNS.map(|title| row.iter().position(|cell| cell.eq_ignore_ascii_case(title)));
            Some((row.len(), [name?, sequential?, parallel?]))
        };
        let Some((width, columns)) = rows.find_map(|row| places(&row)) else { continue };

        let mut students: Vec<Student> = Vec::new();
        for row in
            rows.filter(|row| row.iter().any(|cell| !cell.is_empty()) && places(row).is_none())
        {
            let fault = |cause: &str| {
                Err(format!(
                    "line {}: {cause}",
                    line_at(row.position().map_or(0, |at| at.byte() as usize))
                ))
            };
            let [name, sequential, parallel] =
                columns.map(|column| row.get(column).unwrap_or_default().to_owned());
            if row.iter().skip(width).any(|cell| !cell.is_empty()) {
                return fault(
                    "the row has more cells than the header; put quotes around a cell that holds the separator",
                );
            } else if [&name, &sequential, &parallel].iter().any(|cell| cell.contains(['\r', '\n']))
            {
                return fault("a cell runs over several lines; look for an unclosed quote");
            } else if name.is_empty() {
                return fault("the row has no name");
            } else if students.iter().any(|student| student.name == name) {
                return fault(&format!(
                    "the name {name:?} is there twice; make each name different"
                ));
            }
            students.push(Student { name, commands: [sequential, parallel] });
        }
        return if students.is_empty() {
            Err("the list has a header, but no students".into())
        } else {
            Ok(students)
        };
    }
    Err("no row has the column titles `name`, `sequential` and `parallel`; add that header, and save the list as CSV".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_as_spreadsheets_save_them() {
        let expected =
            [Student { name: "Team 1, é".into(), commands: ["./s".into(), "./p \"a b\"".into()] }];
        for text in [
            "name,sequential,parallel\n\"Team 1, é\",./s,\"./p \"\"a b\"\"\"",
            "sep=;\r\nLab 3;;\r\n\r\nID;Parallel; Name ;SEQUENTIAL\r\n7;./p \"a b\";Team 1, é ;./s;;\r\n;;;\r\n",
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
