//! A roster: the course's own list of its students, whose columns are carried into the grades.
//!
//! One of its columns, or its first and last names together, says which folder is whose: whichever
//! accounts for the most folders. A folder that could be either of two students' is nobody's.

use std::collections::HashMap;
use std::path::Path;

use csv::StringRecord;
use gol_exec::Error;

use super::words::words;
use crate::grading::spreadsheet;
use crate::grading::spreadsheet::{Spreadsheet, has_a_separator, is_a_label, read_cell};

/// The titles, run together, of columns that tell students apart. Names come first.
const TITLES: [&str; 14] = [
    "name",
    "student",
    "studentname",
    "fullname",
    "lastname",
    "surname",
    "team",
    "folder",
    "username",
    "login",
    "email",
    "studentid",
    "sid",
    "id",
];
/// Likewise, where a name is split over two columns.
const FIRST_NAME_TITLES: [&str; 2] = ["firstname", "givenname"];
const LAST_NAME_TITLES: [&str; 3] = ["lastname", "surname", "familyname"];

/// The columns and the students of a roster.
#[derive(Debug)]
pub struct Roster {
    pub(super) titles: Vec<String>,
    /// Each has a cell for each title.
    pub(super) students: Vec<Vec<String>>,
    name_column: usize,
    /// Which rows were passed over, if any were.
    pub note: Option<String>,
}

impl Roster {
    /// Reads a CSV file that has a column like `name`, `Student` or `ID`.
    ///
    /// # Errors
    /// If the file cannot be read, has no such header or no students, or has a doubtful row.
    pub fn read(path: &Path) -> Result<Self, Error> {
        spreadsheet::read_with(path, Self::parse)
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        if let Some(sheet) = Spreadsheet::parse(bytes, |row| name_column(row).is_some())?
            && let Some(name_column) = name_column(&sheet.header)
        {
            return Self::of_sheet(&sheet, name_column);
        }
        Err("no row has a column title like `name`, `Student`, `username` or `ID`; \
             add that header, and save the roster as CSV"
            .into())
    }

    fn of_sheet(sheet: &Spreadsheet<'_>, name_column: usize) -> Result<Self, String> {
        let mut students = Vec::new();
        let mut passed_over = Vec::new();
        for row in sheet.rows.iter().filter(|row| **row != sheet.header) {
            let cells = read_cells(sheet, row).map_err(|cause| sheet.in_row(row, &cause))?;
            let name = &cells[name_column];
            if name.is_empty() || is_a_label(name) {
                passed_over.push(row);
            } else {
                students.push(cells);
            }
        }
        if students.is_empty() {
            return Err("the roster has a header, but no students".into());
        }
        let titles = sheet.header.iter().map(String::from).collect();
        Ok(Self { titles, students, name_column, note: sheet.passed_over_note(&passed_over) })
    }

    /// The name of the student at `index`.
    pub(super) fn name(&self, index: usize) -> String {
        let cells = &self.students[index];
        let first = column_titled(&FIRST_NAME_TITLES, &self.titles);
        let last = column_titled(&LAST_NAME_TITLES, &self.titles);
        match (first, last) {
            (Some(first), Some(last)) => format!("{}, {}", cells[last], cells[first]),
            _ => cells[self.name_column].clone(),
        }
    }

    /// For each of `folders`, the index of its student, if that is beyond doubt.
    pub(super) fn owners(&self, folders: &[&str]) -> Vec<Option<usize>> {
        let count = |owners: &[Option<usize>]| owners.iter().flatten().count();
        let mut best = self.owners_by(|index| self.name(index), folders);
        for column in 0..self.titles.len() {
            let owners = self.owners_by(|index| self.students[index][column].clone(), folders);
            if count(&owners) > count(&best) {
                best = owners;
            }
        }
        best
    }

    /// The owners, if a folder is named for the `label` of the student at an index.
    fn owners_by(&self, label: impl Fn(usize) -> String, folders: &[&str]) -> Vec<Option<usize>> {
        let mut students: HashMap<Likeness, Vec<usize>> = HashMap::new();
        for index in 0..self.students.len() {
            for likeness in Likeness::of_cell(&label(index)) {
                students.entry(likeness).or_default().push(index);
            }
        }

        let mut owners = Vec::new();
        let mut claims = vec![0; self.students.len()];
        for folder in folders {
            let closest = Likeness::of_folder(folder).iter().find_map(|it| students.get(it));
            if let Some(&[index]) = closest.map(Vec::as_slice) {
                claims[index] += 1;
                owners.push(Some(index));
            } else {
                owners.push(None);
            }
        }
        // Of two folders that claim one student, neither can be trusted.
        owners.into_iter().map(|owner| owner.filter(|&index| claims[index] == 1)).collect()
    }
}

/// The column of the students' names, if `row` is a header.
fn name_column(row: &StringRecord) -> Option<usize> {
    let titles: Vec<String> = row.iter().map(String::from).collect();
    column_titled(&TITLES, &titles)
}

/// The column of the first of `wanted` that is among `titles`.
fn column_titled(wanted: &[&str], titles: &[String]) -> Option<usize> {
    wanted.iter().find_map(|wanted| titles.iter().position(|title| spells(title, wanted)))
}

/// `Student ID` spells `studentid`, but `Student;ID` is two titles.
fn spells(title: &str, wanted: &str) -> bool {
    !has_a_separator(title) && words(title).concat() == wanted
}

fn read_cells(sheet: &Spreadsheet<'_>, row: &StringRecord) -> Result<Vec<String>, String> {
    sheet.check_width(row)?;
    (0..sheet.header.len()).map(|column| read_cell(row, column)).collect()
}

/// A way in which a folder's name can be that of a student.
#[derive(PartialEq, Eq, Hash)]
enum Likeness {
    Exact(String),
    /// `Ada Lovelace` and `Lovelace, Ada`.
    SameWords(Vec<String>),
    /// `lovelaceada` and `Lovelace, Ada`.
    SameLetters(String),
}

impl Likeness {
    /// The closest first.
    fn of_cell(cell: &str) -> Vec<Self> {
        let mut words = words(cell);
        if words.is_empty() {
            return Vec::new();
        }
        let letters = words.concat();
        words.sort();
        vec![Self::Exact(cell.into()), Self::SameWords(words), Self::SameLetters(letters)]
    }

    /// Course sites name a download like `lovelaceada_1815_77_life`.
    fn of_folder(name: &str) -> Vec<Self> {
        let mut likenesses = Self::of_cell(name);
        if let Some((student, _)) = name.split_once('_') {
            likenesses.extend(Self::of_cell(student));
        }
        likenesses
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXPORTED: &str = "Student,ID,SIS Login ID,Section\n,,,Manual Posting\n\
        \x20   Points Possible,,,\n\"Lovelace, Ada\",007,al1,A\n\"Lee, Sam\",8,sl1,A\n\
        \"Lee, Sam\",9,sl2,B\n\"Student, Test\",10,x,A\n";

    #[test]
    fn an_exported_gradebook_keeps_its_students_as_text() {
        let roster = Roster::parse(EXPORTED.as_bytes()).unwrap();
        assert_eq!(roster.students.len(), 3);
        assert_eq!(roster.students[0], ["Lovelace, Ada", "007", "al1", "A"]);
        assert!(roster.note.unwrap().contains("line 3 (Points Possible), line 7 (Student, Test)"));
    }

    #[test]
    fn a_markdown_fence_is_no_student() {
        for text in ["```csv\nname,id\nada,7\n```\n", "~~~\nname,id\nada,7\n~~~\n"] {
            let roster = Roster::parse(text.as_bytes()).unwrap();
            assert_eq!(roster.students, [["ada", "7"]]);
            assert!(roster.note.unwrap().contains("line 4"));
        }
    }

    #[test]
    fn a_folder_is_matched_only_beyond_doubt() {
        let roster = Roster::parse(EXPORTED.as_bytes()).unwrap();
        assert_eq!(roster.owners(&["Ada Lovelace", "Sam Lee"]), [Some(0), None]);
        assert_eq!(roster.owners(&["lovelaceada_7_55_life"]), [Some(0)]);
        assert_eq!(roster.owners(&["sl2", "SL1", "nobody"]), [Some(2), Some(1), None]);
        assert_eq!(roster.owners(&["al1", "al1_late", "sl1"]), [None, None, Some(1)]);
    }

    #[test]
    fn two_titles_are_not_taken_for_one() {
        for text in ["Student;ID\nLovelace, Ada;7", "Student\tID\nLovelace, Ada\t7"] {
            assert_eq!(Roster::parse(text.as_bytes()).unwrap().students, [["Lovelace, Ada", "7"]]);
        }
    }

    #[test]
    fn a_name_may_be_split_over_two_columns() {
        let text = "First name,Last name,ID number\nSam,Lee,8\nKim,Lee,9\nAda,Lovelace,7\n";
        let roster = Roster::parse(text.as_bytes()).unwrap();
        assert_eq!(roster.name(1), "Lee, Kim");
        let folders = ["Kim Lee_41_assignsubmission_file", "lovelaceada"];
        assert_eq!(roster.owners(&folders), [Some(1), Some(2)]);
    }

    #[test]
    fn doubtful_rosters_are_refused() {
        let refusal = |text: &str| Roster::parse(text.as_bytes()).unwrap_err();
        assert!(refusal("name,id\nLovelace, Ada,7").starts_with("line 2: the row has more cells"));
        assert!(refusal("ada,7").contains("column title"));
        assert!(refusal("name\nPoints Possible").contains("no students"));
    }
}
