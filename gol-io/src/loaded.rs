//! What a reader is given, and what it gives back.

use gol_core::{Board, Size};

use crate::{Error, Format, Suggestion};

/// How to read a board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The board to place the file's cells on, in place of the one that the file names.
    pub size: Option<Size>,
    /// The memory that there is for a board, in bytes. A larger one is refused before allocating.
    pub memory: Option<u64>,
    /// Take the text for a bare grid, whatever it looks like. For a program's printed answer.
    pub bare_grid: bool,
    /// Gives the words for a [`Suggestion`] in a note or an error. By default they are plain words.
    pub spell_suggestion: fn(Suggestion) -> String,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            size: None,
            memory: None,
            bare_grid: false,
            spell_suggestion: |suggestion| suggestion.to_string(),
        }
    }
}

impl ReadOptions {
    /// Checks that a board of `size` fits in [`Self::memory`].
    pub(crate) fn check_fits(&self, size: Size) -> Result<(), Error> {
        let needed = size.words_per_row() as u64 * 8 * size.height() as u64;
        match self.memory {
            Some(memory) if needed > memory => Err(Error::Refused(format!(
                "a {size} board is too large for memory: it needs {} MiB, and the limit here is {} MiB",
                needed.div_ceil(1 << 20),
                memory >> 20
            ))),
            _ => Ok(()),
        }
    }

    pub(crate) fn new_board(&self, size: Size) -> Result<Board, Error> {
        self.check_fits(size)?;
        Ok(Board::new(size)?)
    }
}

/// A board, and what else its file said.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The cells, with the file's rule and edges, or else Conway's on a torus.
    pub board: Board,
    /// The format that was found.
    pub format: Format,
    /// The count that ends a course file.
    pub life_cycles: Option<u64>,
    /// The generation that the file says it shows, or else 0.
    pub generation: u64,
    /// Choices made for the user, who should be told.
    pub notes: Vec<String>,
}

impl Loaded {
    pub(crate) fn new(board: Board, format: Format) -> Self {
        Self { board, format, life_cycles: None, generation: 0, notes: Vec::new() }
    }
}
