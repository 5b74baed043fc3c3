//! What the viewer is asked to play.

use gol_core::{Board, Settings};
use gol_exec::{Error, NamedEngine, Program};

/// How to play a board.
pub struct ViewOptions {
    /// What computes the right boards.
    pub engine: NamedEngine,
    /// The engine's settings.
    pub settings: Settings,
    /// What the status line calls the engine.
    pub caption: String,
    /// The generation that the first board shows.
    pub first_generation: u64,
    /// Playing pauses this many generations after the first.
    pub pause_at: Option<u64>,
    /// The program to play, if any.
    pub subject: Option<Subject>,
    /// What the user should read first. It is shown until a key is pressed.
    pub notice: Option<String>,
}

impl ViewOptions {
    /// The boards in memory, beside the history: the first, the player's, the one on the screen,
    /// and the next.
    pub const BOARDS_KEPT: usize = 4;
    /// A program adds its answer and the map of its wrong cells, on the screen and for the next.
    pub const BOARDS_KEPT_WITH_PROGRAM: usize = Self::BOARDS_KEPT + 4;
}

/// A program whose answers are shown, and held against the right ones.
pub struct Subject {
    /// The program itself.
    pub program: Program,
    /// The threads that it is asked for.
    pub threads: usize,
    /// The source of right answers, in place of the engine. It must give boards.
    pub reference: Option<Program>,
    /// Neither program is asked for fewer generations than this.
    pub least_generations: u64,
}

impl Subject {
    /// Checks that the formats of both programs can hold `board`.
    pub fn check_accepts(&self, board: &Board) -> Result<(), Error> {
        self.program.check_accepts(board)?;
        match &self.reference {
            Some(reference) => reference.check_accepts(board),
            None => Ok(()),
        }
    }
}
