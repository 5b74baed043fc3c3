//! What a run starts from.

use gol_core::Board;
use gol_io::Format;

/// A board, and what its file said. Under MPI, `B` is one rank's part of the board.
pub(crate) struct Start<B = Board> {
    pub board: B,
    /// The count that ends a course file.
    pub life_cycles: Option<u64>,
    /// The generation that the board shows.
    pub generation: u64,
    /// `None` for a soup, and on a rank that did not read the file.
    pub source: Option<Source>,
}

/// What else the board's file held, which saving over it must keep.
pub(crate) struct Source {
    pub format: Format,
    /// Whether it named other than the default rule and edges.
    pub has_rule: bool,
    pub comments: Vec<Vec<u8>>,
}

impl<B> Start<B> {
    /// A board that came from no file, such as a soup.
    pub(crate) fn fresh(board: B) -> Self {
        Self { board, life_cycles: None, generation: 0, source: None }
    }
}
