//! The folder that grading writes, and goes on from.
//!
//! ```text
//!   grades.csv
//!   NAME/feedback.md
//!   NAME/results.json
//!   NAME/PART-timing.json    a saved run
//!   NAME/boards/             those that a part failed on
//!   NAME/scorecard.json      written last, so that what it speaks of is there
//! ```

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use gol_exec::Error;
use gol_io::WholeFile;
use gol_measure::Record;
use gol_sheet::{Format, json};

use super::scorecard::{Scorecard, TimingState};
use super::{feedback, gradescope};

const GRADES: &str = "grades.csv";
const SCORECARD: &str = "scorecard.json";
/// The folder of failing boards, within a student's.
pub(super) const BOARDS: &str = "boards";

/// Where the marks go.
pub struct MarksFolder {
    path: PathBuf,
}

impl MarksFolder {
    /// Makes the folder for the students of these `names`, unless it is there.
    ///
    /// # Errors
    /// If it cannot be written, or if it or a student's folder in it lies within `submissions`.
    pub fn create(path: &Path, submissions: &Path, names: &[&str]) -> Result<Self, Error> {
        let folder = Self { path: path.into() };
        let submissions = submissions.canonicalize()?;
        for name in names {
            if resolved(&folder.of_student(name))?.starts_with(&submissions) {
                return Err(Error::Invalid(format!(
                    "the marks in {} would lie among the submissions; name a folder outside them",
                    path.display()
                )));
            }
            if name.eq_ignore_ascii_case(GRADES) {
                return Err(Error::Invalid(format!("no student may be called {name}; rename it")));
            }
        }
        make_folder(path)?;
        WholeFile::check(&folder.grades_path())?;
        Ok(folder)
    }

    /// Whether it has the marks of anyone who is not among `names`.
    pub fn has_others_than(&self, names: &[&str]) -> Result<bool, Error> {
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            let is_other = names.iter().all(|&name| entry.file_name() != name);
            if is_other && entry.path().join(SCORECARD).is_file() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The file of the grades, in a folder of marks at `path`.
    pub fn grades_in(path: &Path) -> PathBuf {
        path.join(GRADES)
    }

    pub fn grades_path(&self) -> PathBuf {
        Self::grades_in(&self.path)
    }

    pub(super) fn of_student(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    fn timing_path(&self, name: &str, part: &str) -> PathBuf {
        self.of_student(name).join(format!("{part}-timing.json"))
    }

    /// What an earlier run left for `name`. Whatever is damaged is left out, and so is done again.
    pub(super) fn load(&self, name: &str) -> Option<Scorecard> {
        let bytes = fs::read(self.of_student(name).join(SCORECARD)).ok()?;
        let mut card: Scorecard = serde_json::from_slice(&bytes).ok()?;
        card.name = name.into();
        for part in &mut card.parts {
            if let Some(efficiency) = &mut part.efficiency
                && let TimingState::Timed { record, .. } = &mut efficiency.state
            {
                match Record::open(&self.timing_path(name, &part.name)) {
                    Ok(saved) => **record = saved,
                    Err(_) => efficiency.state = TimingState::Waiting,
                }
            }
        }
        Some(card)
    }

    /// Removes the boards and timings of an earlier run, to make way for `card`.
    pub(super) fn forget(&self, card: &Scorecard) -> Result<(), Error> {
        let folder = self.of_student(&card.name);
        unless_absent(fs::remove_file(folder.join(SCORECARD)))?;
        unless_absent(fs::remove_dir_all(folder.join(BOARDS)))?;
        for part in &card.parts {
            unless_absent(fs::remove_file(self.timing_path(&card.name, &part.name)))?;
        }
        Ok(())
    }

    pub(super) fn save(&self, card: &Scorecard) -> Result<(), Error> {
        let folder = self.of_student(&card.name);
        make_folder(&folder)?;
        for part in &card.parts {
            if let Some(record) = part.record() {
                write(&self.timing_path(&card.name, &part.name), &record.render(Format::Json))?;
            }
        }
        write(&folder.join("feedback.md"), &feedback::markdown(card))?;
        write(&folder.join("results.json"), &gradescope::results(card))?;
        write(&folder.join(SCORECARD), &json(card))
    }
}

pub(super) fn write(path: &Path, text: &str) -> Result<(), Error> {
    Ok(WholeFile::write_with(path, |file| Ok(file.write_all(text.as_bytes())?))?)
}

pub(super) fn make_folder(path: &Path) -> Result<(), Error> {
    fs::create_dir_all(path)
        .map_err(|error| Error::Invalid(format!("{} cannot be written: {error}", path.display())))
}

fn unless_absent(removal: io::Result<()>) -> io::Result<()> {
    match removal {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

/// The nearest folder around `path` that exists, with its links followed.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let existing = path.ancestors().find(|folder| folder.exists()).unwrap_or(&path);
    existing.canonicalize()
}
