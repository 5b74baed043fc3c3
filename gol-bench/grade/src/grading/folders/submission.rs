//! Who has handed something in.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use gol_exec::Error;

use super::tree::{is_clutter, is_zip};
use super::words::words;
use crate::assignment::Part;

/// What one student handed in.
pub(super) struct Submission {
    pub name: String,
    /// A folder, a zip file, or one of each.
    pub sources: Vec<PathBuf>,
}

/// The submissions of a class, in the order of their names.
pub struct Submissions {
    pub(super) all: Vec<Submission>,
    /// The names of the files among them that are nobody's.
    pub passed_over: Vec<String>,
}

impl Submissions {
    /// Each folder and each zip file in `folder` is a student's.
    ///
    /// # Errors
    /// If `folder` cannot be read, or has neither.
    pub fn in_folder(folder: &Path) -> Result<Self, Error> {
        let mut sources: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
        let mut passed_over = Vec::new();
        for entry in folder.read_dir().map_err(|error| invalid(folder, error))? {
            let path = entry.map_err(|error| invalid(folder, error))?.path();
            let file_name = path.file_name().unwrap_or_default();
            if is_clutter(file_name) {
                continue;
            }
            match student_name(&path) {
                Some(name) => sources.entry(name).or_default().push(path),
                None => passed_over.push(file_name.to_string_lossy().into_owned()),
            }
        }
        if sources.is_empty() {
            return Err(invalid(folder, "it has no folder or zip file for any student"));
        }

        let mut all = Vec::new();
        for (name, mut sources) in sources {
            sources.sort();
            all.push(Submission { name, sources });
        }
        passed_over.sort();
        Ok(Self { all, passed_over })
    }

    /// The folder or zip file at `path` is one student's.
    ///
    /// # Errors
    /// If it is neither.
    pub fn single(path: &Path) -> Result<Self, Error> {
        let whole = path.canonicalize().map_err(|error| invalid(path, error))?;
        let Some(name) = student_name(&whole) else {
            return Err(invalid(path, "a submission is a folder or a zip file"));
        };
        Ok(Self { all: vec![Submission { name, sources: vec![whole] }], passed_over: Vec::new() })
    }

    /// Whether each has the name of a part, as the folders inside one submission do.
    pub fn are_named_for(&self, parts: &[Part]) -> bool {
        let is_a_part = |name: &&str| {
            let letters = words(name).concat();
            let mut phrases = parts.iter().flat_map(Part::names);
            phrases.any(|phrase| words(phrase).concat() == letters)
        };
        self.names().iter().all(is_a_part)
    }

    pub fn names(&self) -> Vec<&str> {
        self.all.iter().map(|submission| submission.name.as_str()).collect()
    }
}

/// The name of a folder, or that of a zip file without its ending.
fn student_name(path: &Path) -> Option<String> {
    let name = if path.is_dir() {
        path.file_name()?
    } else if is_zip(path) && path.is_file() {
        path.file_stem()?
    } else {
        return None;
    };
    Some(as_text(name))
}

/// Bytes that are no text are spelled out, so that two such names stay apart.
fn as_text(name: &OsStr) -> String {
    match name.to_str() {
        Some(text) => text.to_owned(),
        None => name.as_encoded_bytes().escape_ascii().to_string(),
    }
}

fn invalid(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("{}: {cause}", path.display()))
}
