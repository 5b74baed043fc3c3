//! A class list: each student's name, and the commands that start their two programs.
//!
//! The columns may be in any order, and others are ignored.

use std::collections::HashSet;
use std::path::Path;

use csv::StringRecord;
use gol_exec::Error;

use super::spreadsheet;
use super::spreadsheet::{Spreadsheet, is_a_label, read_cell};

/// A row of the list: a name, and the commands that start the two programs.
#[derive(Debug, PartialEq)]
pub struct Student {
    pub name: String,
    pub sequential: String,
    pub parallel: String,
}

/// The students of a list, in its order.
#[derive(Debug)]
pub struct ClassList {
    pub students: Vec<Student>,
    /// Which rows were passed over, if any were.
    pub note: Option<String>,
}

/// Reads a CSV file with the columns `name`, `sequential` and `parallel`.
///
/// # Errors
/// If the file cannot be read, has no such header or no students, or has a doubtful row.
pub fn read_class(path: &Path) -> Result<ClassList, Error> {
    spreadsheet::read_with(path, parse)
}

fn parse(bytes: &[u8]) -> Result<ClassList, String> {
    let is_header = |row: &StringRecord| ClassHeader::in_row(row).is_some();
    if let Some(sheet) = Spreadsheet::parse(bytes, is_header)?
        && let Some(header) = ClassHeader::in_row(&sheet.header)
    {
        return read_students(&sheet, &header);
    }
    Err("no row has the column titles `name`, `sequential` and `parallel`; \
         add that header, and save the list as CSV"
        .into())
}

fn read_students(sheet: &Spreadsheet<'_>, header: &ClassHeader) -> Result<ClassList, String> {
    let mut students = Vec::new();
    let mut names = HashSet::new();
    let mut passed_over = Vec::new();
    for row in &sheet.rows {
        // Lists that were joined together have their header more than once.
        if ClassHeader::in_row(row).is_some() {
            continue;
        }
        let refuse = |cause: String| sheet.in_row(row, &cause);
        sheet.check_width(row).map_err(refuse)?;
        let student = header.read_student(row).map_err(refuse)?;
        if student.is_nobody() {
            passed_over.push(row);
            continue;
        }
        let name = &student.name;
        if name.is_empty() {
            return Err(refuse("the row has no name".into()));
        }
        if !names.insert(name.clone()) {
            let cause = format!("the name {name:?} is there twice; make each name different");
            return Err(refuse(cause));
        }
        students.push(student);
    }
    if students.is_empty() {
        return Err("the list has a header, but no students".into());
    }
    Ok(ClassList { students, note: sheet.passed_over_note(&passed_over) })
}

impl Student {
    /// Whether this is a gradebook's row of its own. One with a command is someone's, whatever its
    /// name.
    fn is_nobody(&self) -> bool {
        let has_no_name = self.name.is_empty() || is_a_label(&self.name);
        has_no_name && !is_a_command(&self.sequential) && !is_a_command(&self.parallel)
    }
}

/// A gradebook's own rows have labels and figures, and a program's name has letters.
fn is_a_command(cell: &str) -> bool {
    cell.contains(|letter: char| letter.is_alphabetic() || letter == '/') && !is_a_label(cell)
}

/// Which column has each of the three titles.
struct ClassHeader {
    name: usize,
    sequential: usize,
    parallel: usize,
}

impl ClassHeader {
    /// The header, if `row` is one.
    fn in_row(row: &StringRecord) -> Option<Self> {
        let column = |title: &str| row.iter().position(|cell| cell.eq_ignore_ascii_case(title));
        Some(Self {
            name: column("name")?,
            sequential: column("sequential")?,
            parallel: column("parallel")?,
        })
    }

    fn read_student(&self, row: &StringRecord) -> Result<Student, String> {
        Ok(Student {
            name: read_cell(row, self.name)?,
            sequential: read_cell(row, self.sequential)?,
            parallel: read_cell(row, self.parallel)?,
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
            assert_eq!(parse(text.as_bytes()).unwrap().students, expected, "{text:?}");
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

    #[test]
    fn rows_that_are_not_students_are_passed_over_with_a_note() {
        let text = "name,id,sequential,parallel\n,,Manual Posting,\n    Points Possible,,20,30\n\
                    ada,1,./s,./p\nabsent,2,,\nTotal,3,./s,./p\n\"Student, Test\",4,,\n";
        let list = parse(text.as_bytes()).unwrap();
        let names: Vec<&str> = list.students.iter().map(|student| &*student.name).collect();
        assert_eq!(names, ["ada", "absent", "Total"]);
        let lines = "line 2 (Manual Posting), line 3 (Points Possible), line 7 (Student, Test)";
        assert!(list.note.unwrap().ends_with(lines));
    }

    #[test]
    fn a_markdown_fence_is_no_student() {
        let list = parse(b"```csv\nname,sequential,parallel\nada,./s,./p\n```\n").unwrap();
        assert_eq!(list.students.len(), 1);
        assert!(list.note.unwrap().ends_with("line 4 (```)"));
    }

    #[test]
    fn a_long_list_is_read_whole() {
        let mut text = String::from("name,sequential,parallel\n");
        for number in 0..100_000 {
            text += &format!("team-{number},./s,./p\nPoints Possible,20,30\n");
        }
        let list = parse(text.as_bytes()).unwrap();
        assert_eq!(list.students.len(), 100_000);
        assert!(list.note.unwrap().ends_with("99995 more"));
    }
}
