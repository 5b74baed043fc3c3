//! A roster: the course's own list of its students, whose columns are carried into the grades.

use csv::StringRecord;

use super::spreadsheet::{POINTS_POSSIBLE, Spreadsheet, cell, has_a_separator, is_a_label};
use crate::words::words;

/// The titles, run together, of columns that hold a whole name.
pub(super) const NAME_TITLES: [&str; 5] = ["name", "student", "studentname", "fullname", "team"];
/// Likewise, where a name is split over two columns.
const FIRST_NAME_TITLES: [&str; 3] = ["first", "firstname", "givenname"];
const LAST_NAME_TITLES: [&str; 4] = ["last", "lastname", "surname", "familyname"];
/// Likewise for the other usual ways of telling students apart.
const IDENTIFIER_TITLES: [&str; 11] = [
    "identifier",
    "folder",
    "username",
    "githubusername",
    "login",
    "email",
    "emailaddress",
    "studentid",
    "idnumber",
    "sid",
    "id",
];

/// The columns and the students of a roster.
#[derive(Debug)]
pub(crate) struct Roster {
    pub titles: Vec<String>,
    /// Each has a cell for each title.
    pub students: Vec<Vec<String>>,
    /// The row in which Canvas gives the most for each assignment.
    pub points_possible: Option<Vec<String>>,
}

impl Roster {
    /// The roster, and a note on the rows that were passed over.
    pub(super) fn parse(text: &str) -> Result<(Self, Option<String>), String> {
        let is_header = |row: &StringRecord| !Self::titled(row).naming_columns().is_empty();
        let Some(sheet) = Spreadsheet::parse(text, is_header)? else {
            return Err("no row has a column title like `name`, `Student`, `username` or `ID`; \
                        add that header, and save the roster as CSV"
                .into());
        };

        let mut roster = Self::titled(&sheet.header);
        let naming_columns = roster.naming_columns();
        let mut passed_over = Vec::new();
        for row in &sheet.rows {
            let cells: Vec<String> = (0..roster.titles.len()).map(|it| cell(row, it)).collect();
            let label = naming_columns.iter().map(|&it| &cells[it]).find(|it| !it.is_empty());
            if label.is_some_and(|label| !is_a_label(label)) {
                roster.students.push(cells);
                continue;
            }
            passed_over.push(row);
            if label.is_some_and(|label| label.eq_ignore_ascii_case(POINTS_POSSIBLE)) {
                roster.points_possible = Some(cells);
            }
        }
        if roster.students.is_empty() {
            return Err("the roster has a header, but no students".into());
        }
        Ok((roster, sheet.passed_over_note(&passed_over)))
    }

    fn titled(header: &StringRecord) -> Self {
        let titles = header.iter().map(String::from).collect();
        Self { titles, students: Vec::new(), points_possible: None }
    }

    /// The columns that a student could be called by, the best first.
    fn naming_columns(&self) -> Vec<usize> {
        let titles = NAME_TITLES.iter().chain(&LAST_NAME_TITLES).chain(&IDENTIFIER_TITLES);
        titles.filter_map(|title| self.column(&[title])).collect()
    }

    /// The column that has any of the titles `wanted`. `Student ID` is `studentid`, but
    /// `Student;ID` is two titles.
    pub(crate) fn column(&self, wanted: &[&str]) -> Option<usize> {
        let is_wanted = |title: &String| wanted.contains(&words(title).concat().as_str());
        self.titles.iter().position(|title| !has_a_separator(title) && is_wanted(title))
    }

    /// What to call each student.
    pub(crate) fn names(&self) -> Vec<String> {
        let split = self.column(&LAST_NAME_TITLES).zip(self.column(&FIRST_NAME_TITLES));
        let columns = self.naming_columns();
        let name = |cells: &Vec<String>| match split {
            Some((last, first)) if !cells[last].is_empty() => {
                format!("{}, {}", cells[last], cells[first])
            }
            _ => columns
                .iter()
                .map(|&it| &cells[it])
                .find(|it| !it.is_empty())
                .cloned()
                .unwrap_or_default(),
        };
        self.students.iter().map(name).collect()
    }

    /// The columns that say who a student is, if this is a gradebook from Canvas. Those after them
    /// are assignments.
    pub(crate) fn canvas_columns(&self) -> Option<usize> {
        let (id, section) = (self.column(&["id"])?, self.column(&["section"])?);
        let starts_as_canvas = ["Student", "LastName"].contains(&self.titles[0].as_str());
        (starts_as_canvas && id < section).then_some(section + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exported_gradebook_keeps_its_students_as_text() {
        let text = "Student,ID,SIS Login ID,Section\n,,,Manual Posting\n\
            \x20   Points Possible,,,\n\"Lovelace, Ada\",007,al1,\"A\nB\"\n\"Student, Test\",10,x,A\n```";
        let (roster, note) = Roster::parse(text).unwrap();
        assert_eq!(roster.students, [["Lovelace, Ada", "007", "al1", "A\nB"]]);
        assert!(note.unwrap().ends_with("(Points Possible), line 6 (Student, Test), line 7 (```)"));
    }

    #[test]
    fn a_student_is_called_by_the_best_cell_that_is_filled() {
        let names = |text| Roster::parse(text).unwrap().0.names();
        assert_eq!(
            names("identifier,github_username,name\nQ,tq,Tessa Q\n,vw,\n"),
            ["Tessa Q", "vw"]
        );
        assert_eq!(names("First name,Last name,ID\nKim,Lee,9\n"), ["Lee, Kim"]);
    }

    #[test]
    fn two_titles_are_not_taken_for_one() {
        for text in ["Student;ID\nLovelace, Ada;7", "Student\tID\nLovelace, Ada\t7"] {
            let text = format!("{text}\nStudent, Test");
            assert_eq!(Roster::parse(&text).unwrap().0.students, [["Lovelace, Ada", "7"]]);
        }
    }

    #[test]
    fn doubtful_rosters_are_refused() {
        let refusal = |text: &str| Roster::parse(text).unwrap_err();
        assert!(refusal("name,id\nLovelace, Ada,7").starts_with("line 2: the row has more cells"));
        assert!(refusal("ada,7").contains("column title"));
        assert!(refusal("name\nPoints Possible").contains("no students"));
        assert!(
            refusal(&format!("name{}\n{}", ",c".repeat(2000), "a\n".repeat(2000)))
                .contains("limit")
        );
    }
}
