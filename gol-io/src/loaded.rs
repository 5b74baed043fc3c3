//! What a reader gives back.

use gol_core::Board;

use crate::Format;

/// A board, and what else its file said.
///
/// [`open`](crate::open) and [`read`](crate::read()) give one. Where a file leaves something open,
/// such as the size of the board under a pattern, the reader chooses and says so in
/// [`Loaded::notes`]. It prints nothing, so the caller should show them.
///
/// ```
/// use gol_io::{Format, ReadOptions};
///
/// let course_file = "3\n0 1 0\n0 1 0\n0 1 0\n20\n";
/// let loaded = gol_io::read(course_file.as_bytes(), &ReadOptions::default())?;
/// assert_eq!(loaded.format, Format::Course);
/// assert_eq!(loaded.board.population(), 3);
/// assert_eq!(loaded.life_cycles, Some(20));
/// assert!(loaded.notes.is_empty());
/// # Ok::<(), gol_io::Error>(())
/// ```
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
