//! The folder that grading writes, and goes on from.
//!
//! ```text
//!   decisions.toml           the teacher's, which we never change
//!   flags.txt                what the command line asked for
//!   grades.csv, import.csv
//!   NAME/feedback.md
//!   NAME/results.json
//!   NAME/PART-timing.json    a saved run
//!   NAME/boards/             those that a part failed on
//!   NAME/scorecard.json      written last, so that what it speaks of is there
//! ```
//!
//! A timing, or a file that someone has edited, is moved aside before it is replaced.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use gol_exec::Error;
use gol_exec::files::{fingerprint, invalid, make_folder, write_text};
use gol_measure::Record;
use gol_sheet::{Format, json};
use serde::Deserialize;

use super::decisions::{self, Decisions};
use super::edits::{move_aside, replace_keeping_edits};
use super::grades::Grades;
use super::ruling::Marks;
use super::scorecard::{PartCard, Scorecard, TimingState, VERSION};
use super::{feedback, gradescope, migration};
use crate::assignment::Assignment;
use crate::class::Class;

const DECISIONS: &str = "decisions.toml";
const FLAGS: &str = "flags.txt";
const GRADES: &str = "grades.csv";
const IMPORT: &str = "import.csv";
const SCORECARD: &str = "scorecard.json";
/// The folder of failing boards, within a student's.
pub(crate) const BOARDS: &str = "boards";
/// File systems allow 255.
const MOST_NAME_BYTES: usize = 200;

/// Where the marks go. While it is open, no other grader can open it.
pub struct MarksFolder {
    path: PathBuf,
    /// The edited files that have been moved aside.
    edits: RefCell<Vec<PathBuf>>,
    _lock: File,
}

/// The one key that a scorecard of any version has.
#[derive(Deserialize)]
struct VersionKey {
    version: u32,
}

impl MarksFolder {
    /// Opens the folder at `path`, which is made if it is not there.
    ///
    /// # Errors
    /// If it cannot be written, or another grader has it open.
    pub fn open(path: &Path) -> Result<Self, Error> {
        make_folder(path)?;
        let lock = File::create(path.join(".lock")).map_err(|error| invalid(path, error))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.into(), edits: RefCell::default(), _lock: lock }),
            Err(TryLockError::WouldBlock) => {
                Err(invalid(path, "another grader is at work on it; wait until that has ended"))
            }
            Err(TryLockError::Error(error)) => {
                Err(invalid(path, format!("it cannot be locked: {error}")))
            }
        }
    }

    /// The files that a marks folder at `path` has for the whole class, and that we write.
    pub fn files_in(path: &Path) -> [PathBuf; 2] {
        [GRADES, IMPORT].map(|name| path.join(name))
    }

    /// The file that keeps the flags of a marks folder at `path`.
    pub fn flags_in(path: &Path) -> PathBuf {
        path.join(FLAGS)
    }

    /// Keeps `text` there.
    pub fn save_flags(&self, text: &str) -> Result<(), Error> {
        write_text(&Self::flags_in(&self.path), text)
    }

    /// The file of the teacher's decisions.
    pub fn decisions_path(&self) -> PathBuf {
        self.path.join(DECISIONS)
    }

    /// Reads that file. If there is none, it writes one that shows what can be decided.
    ///
    /// # Errors
    /// If it has a mistake. The message then starts with `FILE:LINE`.
    pub fn decisions(&self, class: &Class, assignment: &Assignment) -> Result<Decisions, Error> {
        let path = self.decisions_path();
        if path.symlink_metadata().is_err() {
            write_text(&path, decisions::TEMPLATE)?;
        }
        Decisions::read(&path, class, assignment)
    }

    /// The folders of the marks of those who are not in `class`.
    pub fn others_than(&self, class: &Class) -> Result<Vec<String>, Error> {
        let own: HashSet<PathBuf> = class.names().map(|name| self.of_student(name)).collect();
        let mut others = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            if entry.path().join(SCORECARD).is_file() && !own.contains(&entry.path()) {
                others.push(entry.file_name().to_string_lossy().into_owned());
            }
        }
        others.sort();
        Ok(others)
    }

    /// Whether it says which flags its marks were given with.
    pub(crate) fn has_flags(&self) -> bool {
        Self::flags_in(&self.path).exists()
    }

    /// Where the edited files are that were in the way.
    pub fn edits_moved_aside(&self) -> Vec<PathBuf> {
        self.edits.borrow().clone()
    }

    /// A student's folder. It has the student's name, wherever a folder here can.
    pub(crate) fn of_student(&self, name: &str) -> PathBuf {
        let is_ours =
            [DECISIONS, FLAGS, GRADES, IMPORT].iter().any(|it| name.eq_ignore_ascii_case(it));
        let is_a_path = name.starts_with('.') || name.contains(['/', '\0']);
        if is_ours || is_a_path || name.len() > MOST_NAME_BYTES {
            return self.path.join(format!("student-{}", fingerprint(name)));
        }
        self.path.join(name)
    }

    fn timing_path(&self, name: &str, part: &str) -> PathBuf {
        self.of_student(name).join(format!("{part}-timing.json"))
    }

    /// What an earlier run left for `name`. Whatever is damaged is left out, and so is done again.
    ///
    /// # Errors
    /// If a later release wrote it.
    pub(crate) fn load(&self, name: &str) -> Result<Option<Scorecard>, Error> {
        let path = self.of_student(name).join(SCORECARD);
        let bytes = fs::read(&path).unwrap_or_default();
        let version = serde_json::from_slice(&bytes).map_or(0, |key: VersionKey| key.version);
        if version > VERSION {
            let cause = format!(
                "it is of version {version}, and this gol-bench reads up to {VERSION}; upgrade it"
            );
            return Err(invalid(&path, cause));
        }
        let Ok(mut card) = serde_json::from_slice::<Scorecard>(&bytes) else { return Ok(None) };
        if version == 0 {
            migration::from_unnumbered(&mut card);
        }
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
        Ok(Some(card))
    }

    /// Removes the boards that a student's `part` failed on, and moves its timing aside.
    pub(crate) fn make_way_for(&self, name: &str, part: &PartCard) -> Result<(), Error> {
        let boards = self.of_student(name).join(BOARDS);
        for entry in fs::read_dir(boards).into_iter().flatten() {
            let path = entry?.path();
            let stem = path.file_prefix().unwrap_or_default().to_string_lossy();
            if stem.rsplit_once("--").is_some_and(|(owner, _)| owner == part.name) {
                fs::remove_file(path)?;
            }
        }
        Ok(move_aside(&self.timing_path(name, &part.name)).map(drop)?)
    }

    /// Saves the new timing of a student's `part`, if it has one.
    pub(crate) fn save_timing(&self, name: &str, part: &PartCard) -> Result<(), Error> {
        let Some(record) = part.record() else { return Ok(()) };
        let path = self.timing_path(name, &part.name);
        move_aside(&path)?;
        write_text(&path, &record.render(Format::Json))
    }

    pub(crate) fn save_card(&self, card: &Scorecard) -> Result<(), Error> {
        let folder = self.of_student(&card.name);
        make_folder(&folder)?;
        write_text(&folder.join(SCORECARD), &json(card))
    }

    pub(crate) fn save_feedback(&self, marks: &Marks<'_>) -> Result<(), Error> {
        let folder = self.of_student(marks.name);
        make_folder(&folder)?;
        self.replace(&folder.join("feedback.md"), Some(&feedback::markdown(marks)))?;
        self.replace(&folder.join("results.json"), Some(&gradescope::results(marks)))
    }

    pub(crate) fn save_grades(&self, grades: &Grades<'_>) -> Result<(), Error> {
        self.replace(&self.path.join(GRADES), Some(&grades.for_a_spreadsheet()))?;
        self.replace(&self.path.join(IMPORT), grades.import().and_then(|it| it.text).as_deref())
    }

    fn replace(&self, path: &Path, text: Option<&str>) -> Result<(), Error> {
        self.edits.borrow_mut().extend(replace_keeping_edits(path, text)?);
        Ok(())
    }
}
