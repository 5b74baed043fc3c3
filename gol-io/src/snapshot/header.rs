//! What a snapshot says beside its cells.

use gol_core::{Board, Digest, Edges, Rule, Size};

/// The first board of the job that a snapshot belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// That board's digest.
    pub digest: Digest,
    /// Its generation.
    pub generation: u64,
}

impl Origin {
    /// A job that starts from `board` at `generation`.
    pub fn of(board: &Board, generation: u64) -> Self {
        Self { digest: board.digest(), generation }
    }
}

/// Everything in a snapshot but the cells.
///
/// To save or load a whole board, [`save`](crate::save) and [`open`](crate::open) are enough. A
/// header is for looking at a snapshot without loading it, and for reading or writing some of its
/// rows, as each MPI rank does with its own. The [module](crate::snapshot) has an example of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The size of the whole board.
    pub size: Size,
    /// The board's rule.
    pub rule: Rule,
    /// The board's edges.
    pub edges: Edges,
    /// Under a Life-like rule, whether each record has a second plane, for immortals.
    pub immortals: bool,
    /// The generation shown.
    pub generation: u64,
    /// The job's first board.
    pub origin: Origin,
}

impl Header {
    /// The header for `board` at `generation`.
    pub fn new(board: &Board, generation: u64, origin: Origin) -> Self {
        Self {
            size: board.size(),
            rule: board.rule(),
            edges: board.edges(),
            immortals: board.has_immortals(),
            generation,
            origin,
        }
    }

    /// The planes of a record, beside that of the live cells.
    pub(super) fn upper_planes(&self) -> usize {
        if self.rule.is_life_like() { self.immortals.into() } else { self.rule.upper_planes() }
    }
}
