//! A board spread over the ranks.

use std::ops::Range;

use gol_core::{Board, Digest, Edges, Plan, Rule, Size, Soup};

use crate::{Error, World};

/// This rank's rows of a board that is spread over all the ranks, rank 0's at the top.
///
/// The ranks share the rows as evenly as they can. A slab comes from a [soup](Self::soup) or a
/// [snapshot](Self::open), of which each rank makes or reads only its own part, or is
/// [scattered](Self::scatter) from rank 0. Its size, population and digest are the whole board's.
///
/// ```
/// use gol_core::Board;
/// use gol_mpi::{Slab, World};
///
/// let world = World::join()?;
/// let glider: Board = "01000 00100 11100 00000 00000".parse()?;
/// let on_this_rank = if world.rank() == 0 { Some(&glider) } else { None };
///
/// let slab = Slab::scatter(&world, on_this_rank)?;
/// assert_eq!(slab.population(), 5);
/// assert_eq!(slab.gather()?.as_ref(), on_this_rank);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If one rank runs out of memory for its rows, every rank gets that error.
pub struct Slab<'w> {
    pub(crate) world: &'w World,
    /// The size of the whole board.
    pub(crate) size: Size,
    /// The rows of the whole board that this rank owns.
    pub(crate) rows: Range<usize>,
    /// Their cells. With more ranks than rows, a rank that has none holds one dead row, which only
    /// records the width, the rule and the edges.
    pub(crate) board: Board,
}

impl<'w> Slab<'w> {
    /// Has each rank make its own rows of a board of `size`, with `make`.
    pub(crate) fn from_rows(
        world: &'w World,
        size: Size,
        make: impl FnOnce(Range<usize>) -> Result<Board, gol_io::Error>,
    ) -> Result<Self, Error> {
        let rows = Plan::share(size.height(), world.size(), world.rank());
        let board = if rows.is_empty() { dead_rows(size.width(), 1) } else { make(rows.clone()) };
        Ok(Self { world, size, rows, board: world.agree(board)? })
    }

    /// Has each rank make its own rows of `soup`.
    pub fn soup(world: &'w World, soup: &Soup, size: Size) -> Result<Self, Error> {
        Self::from_rows(world, size, |rows| Ok(soup.rows(size.width(), rows)?))
    }

    /// The same cells under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { board: self.board.with_rule(rule), ..self }
    }

    /// The same cells within other edges.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { board: self.board.with_edges(edges), ..self }
    }

    /// The size of the whole board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.board.rule()
    }

    /// What lies past the edges of the whole board.
    pub fn edges(&self) -> Edges {
        self.board.edges()
    }

    /// The live cells of the whole board.
    pub fn population(&self) -> u64 {
        self.world.sum(self.board.population())
    }

    /// The digest of the whole board.
    pub fn digest(&self) -> Digest {
        let own_part = self.board.digest_part(self.rows.start);
        Digest::from_parts(self.size, [self.world.sum(own_part)])
    }

    /// The rows of the whole board that `rank` owns.
    pub(crate) fn rows_of(&self, rank: usize) -> Range<usize> {
        Plan::share(self.size.height(), self.world.size(), rank)
    }

    /// Whether the whole board has any immortals.
    pub(crate) fn has_immortals(&self) -> bool {
        self.world.any(self.board.has_immortals())
    }
}

/// A board of so many dead `rows`.
pub(crate) fn dead_rows(width: usize, rows: usize) -> Result<Board, gol_io::Error> {
    let size = Size::new(width, rows)?;
    Ok(Board::new(size)?)
}
