//! What a hunt found in one contender.

use std::path::{Path, PathBuf};

use gol_exec::Status;
use gol_exec::job::Fault;

use super::examiner::Trial;
use super::{Contender, Group};

/// An input with a longer side would not fit a terminal, so it is not drawn.
const MAX_DRAWN_SIDE: usize = 24;

/// The result of checking one contender.
pub struct Finding {
    pub contender: Contender,
    /// The trials that it was given, without the runs that confirm and shrink a failure.
    pub runs: usize,
    /// What was odd, but no failure.
    pub notes: Vec<String>,
    /// Its first failure. None, if it was right every time.
    pub counterexample: Option<Counterexample>,
    /// A wrong run beside other programs, which never came back alone. It may be a rare race.
    pub unconfirmed: Option<String>,
    /// Each group that had a case for it.
    pub groups: Vec<GroupResult>,
}

/// How a contender did in one group.
pub struct GroupResult {
    pub group: Group,
    pub outcome: GroupOutcome,
}

pub enum GroupOutcome {
    Passed,
    Failed(Box<Counterexample>),
    /// The hunt ended before the group did.
    Untried,
}

impl Finding {
    /// The finding before any trial.
    pub(super) fn of(contender: Contender) -> Self {
        Self {
            contender,
            runs: 0,
            notes: Vec::new(),
            counterexample: None,
            unconfirmed: None,
            groups: Vec::new(),
        }
    }

    pub(super) fn add_note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.into());
        }
    }

    /// The failure in each group that has one.
    pub fn failures(&self) -> Vec<&Counterexample> {
        let mut failures = Vec::new();
        for result in &self.groups {
            if let GroupOutcome::Failed(found) = &result.outcome {
                failures.push(&**found);
            }
        }
        failures
    }

    pub fn status(&self) -> Status {
        match &self.counterexample {
            Some(counterexample) => counterexample.fault.status,
            None => Status::Ok,
        }
    }
}

/// A trial that a contender fails, and how it fails.
#[derive(Clone)]
pub struct Counterexample {
    pub trial: Trial,
    pub fault: Fault,
    /// The input, the right answer and the wrong one, where both answers are boards.
    pub picture: Option<String>,
    /// The file that the board was saved to.
    pub saved: Option<PathBuf>,
}

impl Counterexample {
    /// A program that cannot be started fails on any board, so the board says nothing about it.
    pub fn depends_on_the_board(&self) -> bool {
        self.fault.status != Status::Missing
    }

    /// Saves the board and its right answer in `folder`, and gives the path of the board.
    pub fn save(&self, folder: &Path, stem: &str) -> Result<PathBuf, gol_exec::Error> {
        super::case_files::save(&self.trial, folder, stem)
    }

    /// A file that holds the board, if there is one.
    pub fn file(&self) -> Option<&Path> {
        self.saved.as_deref().or(self.trial.file.as_deref())
    }

    /// The input beside the right and the wrong answer, or else alone. Empty, if it is too large.
    pub(crate) fn drawing(&self) -> String {
        if let Some(picture) = &self.picture {
            return picture.clone();
        }
        let board = &self.trial.case.board;
        if board.width() > MAX_DRAWN_SIDE || board.height() > MAX_DRAWN_SIDE {
            return String::new();
        }
        let mut picture = String::from(" input\n");
        for row in board.to_rows() {
            let cells: Vec<String> = row.iter().map(u8::to_string).collect();
            picture += &format!(" {}\n", cells.join("  "));
        }
        picture
    }

    /// What went wrong and where, in one line.
    pub fn summary(&self) -> String {
        let Fault { status, detail } = &self.fault;
        if !self.depends_on_the_board() {
            return format!("{status}: {detail}");
        }
        let case = &self.trial.case;
        let board = match &self.trial.file {
            Some(file) => file.display().to_string(),
            None => format!("a {} board", case.board.size()),
        };
        format!(
            "{status} on {board}, {} generation(s), {} thread(s): {detail}",
            case.generations, case.threads
        )
    }
}
