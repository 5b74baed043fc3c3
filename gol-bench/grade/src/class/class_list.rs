//! A class list: each student's name, and the commands that start their two programs.
//!
//! The columns may be in any order, and others are ignored.

use std::collections::HashSet;
use std::path::Path;

use csv::StringRecord;
use gol_exec::Error;
use gol_exec::files::invalid;

use super::commands::Command;
use super::spreadsheet::{self, Spreadsheet, cell, is_a_label};
use super::submission::{Author, Class, Submission, Work};
use crate::assignment::{Assignment, Part};

const TITLES: [&str; 3] = ["name", "sequential", "parallel"];

impl Class {
    /// Reads a CSV file with the columns `name`, `sequential` and `parallel`, and makes those two
    /// programs the parts of `assignment`.
    ///
    /// # Errors
    /// If the file cannot be read, has no such header or no students, or has a doubtful row.
    pub fn listed(path: &Path, assignment: &mut Assignment) -> Result<Self, Error> {
        let mut class = Self::default();
        let rows = spreadsheet::read_with(path, &mut class.notes, parse)?;
        let (names, texts): (Vec<_>, _) =
            rows.into_iter().map(|[name, one, other]| (name, vec![one, other])).unzip();
        let commands = Command::of_rows(texts, &Path::new(".").canonicalize()?);
        if commands.iter().all(|row| row.iter().all(|command| command.missing_program().is_some()))
        {
            return Err(invalid(
                path,
                "none of its programs is there; paths start from the current folder",
            ));
        }
        for (name, commands) in names.into_iter().zip(commands) {
            let work = Work::Commands(commands);
            class.submissions.push(Submission { name, author: Author::Unstated, work });
        }
        assignment.parts = Part::of_a_class_list();
        Ok(class)
    }
}

/// The column of each of the titles, if `row` is a header.
fn columns_in(row: &StringRecord) -> Option<[usize; 3]> {
    let [name, sequential, parallel] =
        TITLES.map(|title| row.iter().position(|cell| cell.eq_ignore_ascii_case(title)));
    Some([name?, sequential?, parallel?])
}

/// Each student's cells, and a note on the rows that were passed over.
fn parse(text: &str) -> Result<(Vec<[String; 3]>, Option<String>), String> {
    let sheet = Spreadsheet::parse(text, |row| columns_in(row).is_some())?;
    let Some((columns, sheet)) = sheet.and_then(|it| Some((columns_in(&it.header)?, it))) else {
        return Err("no row has the column titles `name`, `sequential` and `parallel`; \
                    add that header, and save the list as CSV"
            .into());
    };

    let mut students = Vec::new();
    let mut names = HashSet::new();
    let mut passed_over = Vec::new();
    // Lists that were joined together have their header more than once.
    for row in sheet.rows.iter().filter(|row| columns_in(row).is_none()) {
        let student = columns.map(|column| cell(row, column));
        let [name, commands @ ..] = &student;
        // A row with a command is someone's, whatever its name.
        if (name.is_empty() || is_a_label(name)) && !commands.iter().any(|it| is_a_command(it)) {
            passed_over.push(row);
        } else if name.is_empty() {
            return Err(sheet.in_row(row, "the row has no name"));
        } else if names.insert(name.clone()) {
            students.push(student);
        } else {
            let cause = format!("the name {name:?} is there twice; make each name different");
            return Err(sheet.in_row(row, &cause));
        }
    }
    if students.is_empty() {
        return Err("the list has a header, but no students".into());
    }
    Ok((students, sheet.passed_over_note(&passed_over)))
}

/// A gradebook's own rows have labels and figures, and a program's name has letters.
fn is_a_command(cell: &str) -> bool {
    cell.contains(|letter: char| letter.is_alphabetic() || letter == '/') && !is_a_label(cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_as_spreadsheets_save_them() {
        for text in [
            "name,sequential,parallel\n\"Team 1, é\",./s,\"./p \"\"a b\"\"\"",
            "sep=;\r\nLab 3;;\r\n\r\nID;Parallel; Name ;SEQUENTIAL\r\n\
             7;./p \"a b\";Team 1, é ;./s;;\r\n;;;\r\n",
            "name\tsequential\tparallel\rTeam 1, é\t./s\t./p \"a b\"\r",
        ] {
            assert_eq!(parse(text).unwrap().0, [["Team 1, é", "./s", "./p \"a b\""]], "{text:?}");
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
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, [b"name,sequential,parallel\r\n", rows].concat()).unwrap();
            let error = Class::listed(file.path(), &mut Assignment::default()).err().unwrap();
            assert!(error.to_string().contains(words), "{error}");
        }
        assert!(parse("a,b,c").unwrap_err().contains("column titles"));
    }

    #[test]
    fn rows_that_are_not_students_are_passed_over_with_a_note() {
        let text = "name,id,sequential,parallel\n,,Manual Posting,\n    Points Possible,,20,30\n\
                    ada,1,./s,./p\nabsent,2,,\nTotal,3,./s,./p\n\"Student, Test\",4,,\n```\n";
        let (students, note) = parse(text).unwrap();
        let names: Vec<&str> = students.iter().map(|[name, ..]| name.as_str()).collect();
        assert_eq!(names, ["ada", "absent", "Total"]);
        let lines = "line 2 (Manual Posting), line 3 (Points Possible), line 7 (Student, Test)";
        assert!(note.unwrap().ends_with(&format!("{lines}, line 8 (```)")));
    }

    #[test]
    fn a_long_list_is_read_whole() {
        let mut text = String::from("name,sequential,parallel\n");
        for number in 0..100_000 {
            text += &format!("team-{number},./s,./p\nPoints Possible,20,30\n");
        }
        let (students, note) = parse(&text).unwrap();
        assert_eq!(students.len(), 100_000);
        assert!(note.unwrap().ends_with("99995 more"));
    }
}
