//! What a run starts from.

use gol_core::Board;

/// A board, and what its file said. Under MPI, `B` is one rank's part of the board.
pub(crate) struct Start<B = Board> {
    pub board: B,
    /// The count that ends a course file.
    pub life_cycles: Option<u64>,
    /// The generation that the board shows.
    pub generation: u64,
}

impl<B> Start<B> {
    /// A board that came from no file, such as a soup.
    pub(crate) fn fresh(board: B) -> Self {
        Self { board, life_cycles: None, generation: 0 }
    }
}
