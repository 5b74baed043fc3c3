//! A test, and the way in which a contender failed one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gol_core::conformance::Case;
use gol_exec::Status;
use gol_exec::job::{Answer, Fault};

use super::group::Group;

/// An input with a longer side would not fit a terminal, so it is not drawn.
const MAX_DRAWN_SIDE: usize = 24;

/// A case, with its right answer.
#[derive(Clone)]
pub struct Test {
    /// The board, the generations and the threads.
    pub case: Case,
    pub(super) expected: Arc<Answer>,
    /// The user's file that both came from, if they did.
    pub(crate) file: Option<PathBuf>,
    /// The group that it counts in.
    pub(crate) group: Group,
    /// The group that it was made for, which its size or its immortals may have taken it out of.
    pub(super) made_for: Group,
}

/// A test that a contender fails, and how it fails.
#[derive(Clone)]
pub struct Counterexample {
    /// What it was asked.
    pub test: Test,
    /// What went wrong.
    pub fault: Fault,
    /// The input, the right answer and the wrong one, where both answers are boards.
    pub(super) picture: Option<String>,
    /// Whether it fails every time, but not always in the same way.
    pub(crate) varies: bool,
    /// The file that the board was saved to.
    pub(crate) saved: Option<PathBuf>,
}

impl Test {
    pub(super) fn new(case: &Case, expected: Arc<Answer>, made_for: Group) -> Self {
        Self { case: case.clone(), expected, file: None, group: made_for.of(case), made_for }
    }
}

impl Counterexample {
    /// Whether the program ran its course. If it could not be started, or was killed from outside,
    /// the failure says nothing of its code.
    pub fn depends_on_the_board(&self) -> bool {
        !matches!(self.fault.status, Status::Missing | Status::Killed)
    }

    /// A file that holds the board, if there is one.
    pub fn file(&self) -> Option<&Path> {
        self.saved.as_deref().or(self.test.file.as_deref())
    }

    /// The input beside the right and the wrong answer, or else alone if it is small. Under that
    /// is what the program reported.
    pub(crate) fn drawing(&self) -> String {
        let board = &self.test.case.board;
        let mut drawing = self.picture.clone().unwrap_or_default();
        if self.picture.is_none() && board.width().max(board.height()) <= MAX_DRAWN_SIDE {
            drawing += " input\n";
            for row in board.to_rows() {
                let cells: Vec<String> = row.iter().map(u8::to_string).collect();
                drawing += &format!(" {}\n", cells.join("  "));
            }
        }
        drawing + &self.fault.report
    }

    /// What went wrong and where, in one line.
    pub fn summary(&self) -> String {
        let Fault { status, detail, .. } = &self.fault;
        if !self.depends_on_the_board() {
            return format!("{status}: {detail}");
        }
        let case = &self.test.case;
        let board = match &self.test.file {
            Some(file) => file.display().to_string(),
            None => format!("a {} board", case.board.size()),
        };
        format!(
            "{status} on {board}, {} generation(s), {} thread(s) asked for: {detail}",
            case.generations, case.threads
        )
    }
}
