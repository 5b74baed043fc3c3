//! The boards that contenders are given.

use gol_core::{Board, Edges, Rule, Size, Soup};

use crate::Error;

/// A board to time engines on.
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

    /// The board. In a weak sweep, a square with `weak_threads` times as many cells.
    pub(super) fn make(&self, weak_threads: Option<usize>) -> Result<Board, Error> {
        let board = match (&self.source, weak_threads) {
            (Source::Board(board), None) => board.try_clone()?,
            (Source::Soup(soup, size), None) => soup.board(*size)?,
            (Source::Soup(soup, size), Some(threads)) => {
                let side = (size.cells() as f64 * threads as f64).sqrt().round() as usize;
                soup.board(Size::new(side, side)?)?
            }
            (Source::Board(_), Some(_)) => {
                return Err(Error::Invalid(
                    "a weak sweep grows the board, so it needs a soup (--size), not a file".into(),
                ));
            }
        };
        Ok(board.with_rule(self.rule).with_edges(self.edges))
    }
}
