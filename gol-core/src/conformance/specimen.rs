//! What the suite needs of a board or a grid, so that it can run, shrink and draw either.

use crate::{Automaton, Board, Error, Grid, GridEdges, Size, State};

/// A board or a grid. Only the suite calls this, so the crate does not export it.
pub trait Specimen: Automaton + Clone + PartialEq {
    type Cell: State;

    fn cell(&self, x: usize, y: usize) -> Self::Cell;

    /// The state that says least. Shrinking leaves as many cells in it as it can.
    fn blank(&self) -> Self::Cell;

    /// Other cells, under the same rule and edges.
    fn with_cells(
        &self,
        size: Size,
        cell: impl Fn(usize, usize) -> Self::Cell,
    ) -> Result<Self, Error>;

    /// The size, the rule and the edges.
    fn describe(&self) -> String;
}

impl Specimen for Board {
    type Cell = u8;

    fn cell(&self, x: usize, y: usize) -> u8 {
        self.state(x, y)
    }

    fn blank(&self) -> u8 {
        0
    }

    fn with_cells(&self, size: Size, cell: impl Fn(usize, usize) -> u8) -> Result<Self, Error> {
        Ok(Self::from_states(self.rule(), size, cell)?.with_edges(self.edges()))
    }

    fn describe(&self) -> String {
        format!("{}, rule {}, edges {}", self.size(), self.rule(), self.edges())
    }
}

impl<S: State> Specimen for Grid<S> {
    type Cell = S;

    fn cell(&self, x: usize, y: usize) -> S {
        self.get(x, y)
    }

    fn blank(&self) -> S {
        match self.edges() {
            GridEdges::Fixed(outside) => outside,
            GridEdges::Torus | GridEdges::Mirrored => self.get(0, 0),
        }
    }

    fn with_cells(&self, size: Size, cell: impl Fn(usize, usize) -> S) -> Result<Self, Error> {
        Ok(Self::from_fn(self.rule().clone(), size, cell)?.with_edges(self.edges()))
    }

    fn describe(&self) -> String {
        format!("{}, rule {}, edges {}", self.size(), self.rule().name(), self.edges())
    }
}
