//! The boards that contenders are given.

use gol_core::{Board, Edges, Rule, Size, Soup};

use crate::Error;

/// A board to time contenders on.
///
/// It is a soup, which is made when it is needed and can grow in a weak sweep, or a board of your
/// own.
///
/// ```
/// use gol_bench::Workload;
/// use gol_core::{Edges, Size, Soup};
///
/// let soup = Workload::soup(Soup::new(1), Size::new(1024, 1024)?).with_edges(Edges::Dead);
/// let glider = Workload::board("a glider", "01000 00100 11100 00000 00000".parse()?);
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Workload {
    pub(super) description: String,
    source: Source,
    rule: Rule,
    edges: Edges,
}

#[derive(Clone, Debug)]
enum Source {
    Board(Board),
    Soup(Soup, Size),
}

impl Workload {
    /// A soup of `size`, under Conway's rule on a torus.
    pub fn soup(soup: Soup, size: Size) -> Self {
        Self {
            description: soup.to_string(),
            source: Source::Soup(soup, size),
            rule: Rule::CONWAY,
            edges: Edges::Torus,
        }
    }

    /// `board`, under its own rule and edges. Headings call it `name`.
    pub fn board(name: &str, board: Board) -> Self {
        Self {
            description: name.into(),
            rule: board.rule(),
            edges: board.edges(),
            source: Source::Board(board),
        }
    }

    /// The same cells under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The same cells within other edges.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    pub(super) fn make(&self) -> Result<Board, Error> {
        let board = match &self.source {
            Source::Board(board) => board.try_clone()?,
            Source::Soup(soup, size) => soup.board(*size)?,
        };
        Ok(board.with_rule(self.rule).with_edges(self.edges))
    }

    pub(super) fn size(&self) -> Size {
        match &self.source {
            Source::Board(board) => board.size(),
            Source::Soup(_, size) => *size,
        }
    }

    pub(super) fn has_immortals(&self) -> bool {
        match &self.source {
            Source::Board(board) => board.has_immortals(),
            Source::Soup(soup, _) => soup.with_immortals(0.0).is_ok_and(|mortal| mortal != *soup),
        }
    }

    /// For a weak sweep: a square with `threads` times as many cells.
    pub(super) fn grown_size(&self, threads: usize) -> Result<Size, Error> {
        let side = (self.size().cells() as f64 * threads as f64).sqrt().round() as usize;
        Ok(Size::new(side, side)?)
    }

    /// A soup of that size.
    pub(super) fn grown(&self, threads: usize) -> Result<Board, Error> {
        let Source::Soup(soup, _) = self.source else {
            let cause = "a weak sweep grows the board, so it needs a soup, not a file";
            return Err(Error::Invalid(cause.into()));
        };
        Ok(soup.board(self.grown_size(threads)?)?.with_rule(self.rule).with_edges(self.edges))
    }
}
