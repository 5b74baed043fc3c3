//! A class, and what each of its students handed in.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use gol_exec::Error;
use tempfile::TempDir;

use super::commands::Command;
use super::roster::Roster;
use super::spreadsheet;
use crate::assignment::{Assignment, Part};
use crate::words::words;

/// The endings of reports, pictures and data, which are nobody's program.
const DOCUMENTS: [&str; 14] = [
    "txt", "md", "pdf", "doc", "docx", "odt", "png", "jpg", "csv", "xlsx", "yml", "dat", "out",
    "log",
];

/// The submissions of a class, and perhaps its roster.
#[derive(Default)]
pub struct Class {
    pub(crate) submissions: Vec<Submission>,
    pub(crate) roster: Option<Roster>,
    /// What was passed over in reading them.
    pub notes: Vec<String>,
    /// Where they lie, if they came in a zip file.
    pub(super) unpacked: Option<TempDir>,
}

/// What one student or team handed in.
pub(crate) struct Submission {
    pub name: String,
    pub author: Author,
    pub work: Work,
}

/// What a download says of whose a submission is, beyond the submission's name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Author {
    Unstated,
    /// The name is the last and the first, run together.
    Canvas {
        name: String,
        user: String,
    },
    Moodle {
        name: String,
        participant: String,
    },
    Gradescope {
        submission: String,
        submitters: Vec<Submitter>,
    },
}

/// One of those who made a submission on Gradescope.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Submitter {
    pub name: String,
    pub id: String,
    pub email: String,
}

pub(crate) enum Work {
    Files(Vec<Source>),
    /// For each part, the command of a program that is built already.
    Commands(Vec<Command>),
}

/// A file or a folder.
#[derive(Clone)]
pub(crate) struct Source {
    pub path: PathBuf,
    /// What the student called it.
    pub name: OsString,
}

impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        Self { name: path.file_name().unwrap_or_default().into(), path }
    }
}

impl Class {
    /// The same class, with the roster in the CSV file at `path`.
    ///
    /// # Errors
    /// If the file cannot be read, has no header or no students, or has a doubtful row.
    pub fn with_roster(mut self, path: &Path) -> Result<Self, Error> {
        self.roster = Some(spreadsheet::read_with(path, &mut self.notes, Roster::parse)?);
        Ok(self)
    }

    /// Whether each submission has the name of a part, as the folders inside one submission do.
    pub fn is_named_for_parts_of(&self, assignment: &Assignment) -> bool {
        let is_a_part = |name: &str| {
            let letters = words(name).concat();
            let mut phrases = assignment.parts.iter().flat_map(Part::names);
            phrases.any(|phrase| words(phrase).concat() == letters)
        };
        self.names().all(is_a_part)
    }

    /// The name of each submission. There is at least one.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.submissions.iter().map(|submission| submission.name.as_str())
    }

    /// Whether it came from a class list.
    pub(crate) fn is_listed(&self) -> bool {
        self.submissions.iter().any(|submission| matches!(submission.work, Work::Commands(_)))
    }
}

pub(crate) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

pub(crate) fn is_document(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    DOCUMENTS.iter().any(|document| ending.eq_ignore_ascii_case(document))
}
