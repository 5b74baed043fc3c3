//! The grid itself.

use std::fmt::{self, Debug};

use super::edges::{self, GridEdges};
use super::rule::GridRule;
use super::state::{State, is_same};
use crate::cells::board::AROUND;
use crate::cells::digest::{GOLDEN, mix};
use crate::cells::text::MOST_CELLS_DRAWN;
use crate::{Error, Size, memory};

/// Cells of any kind, with the rule and the edges under which they advance.
///
/// It is to a variant what a [`Board`](crate::Board) is to Life. A cell is found by its column `x`
/// and its row `y`, counted from 0 at the top left. A [`GridEngine`](crate::GridEngine)
/// advances it, as all of our engines do but gol-sparse and gol-mpi.
///
/// ```
/// use gol_core::{Grid, GridEdges, GridRule, reference};
///
/// // Each cell becomes the greatest of itself and its neighbours.
/// let flood = GridRule::new("flood", |cell: u8, around| around.into_iter().fold(cell, u8::max));
/// let mut grid = Grid::from_rows(flood, &[[7, 0, 0, 0], [0, 0, 0, 0]])?
///     .with_edges(GridEdges::Fixed(0));
///
/// reference::advance_grid(&mut grid, 1)?;
/// assert_eq!(grid.row(1), [7, 7, 0, 0]);
/// # Ok::<(), gol_core::Error>(())
/// ```
///
/// Two grids are equal if their size, cells and edges are, and their rules have one name. Here a
/// NaN equals a NaN.
///
/// # Errors
/// A method that allocates gives [`Error::OutOfMemory`] if it cannot. Only `clone` aborts instead.
#[derive(Clone)]
pub struct Grid<S> {
    size: Size,
    rule: GridRule<S>,
    edges: GridEdges<S>,
    /// Row after row.
    cells: Vec<S>,
}

impl<S: State> Grid<S> {
    /// A torus of `size`, with `cell(x, y)` in column `x` of row `y`.
    pub fn from_fn(
        rule: GridRule<S>,
        size: Size,
        mut cell: impl FnMut(usize, usize) -> S,
    ) -> Result<Self, Error> {
        let mut cells = memory::with_room_for(size.width().saturating_mul(size.height()))?;
        for y in 0..size.height() {
            cells.extend((0..size.width()).map(|x| cell(x, y)));
        }
        Ok(Self { size, rule, edges: GridEdges::Torus, cells })
    }

    /// A torus of these rows. It is an [`Error::Invalid`] if they differ in length, or are empty.
    pub fn from_rows(rule: GridRule<S>, rows: &[impl AsRef<[S]>]) -> Result<Self, Error> {
        Self::from_fn(rule, Size::of_rows(rows)?, |x, y| rows[y].as_ref()[x])
    }

    /// A torus on which each cell is any one of `states`. List a state twice to make it twice as
    /// common. A `seed` gives the same grid on every platform and in every release.
    ///
    /// It is an [`Error::Invalid`] if there are no states.
    pub fn random(rule: GridRule<S>, size: Size, seed: u64, states: &[S]) -> Result<Self, Error> {
        if states.is_empty() {
            return Err(Error::Invalid("a random grid needs a state to choose from".into()));
        }
        let mut key = mix(seed);
        Self::from_fn(rule, size, |_, _| {
            key = key.wrapping_add(GOLDEN);
            states[(mix(key) % states.len() as u64) as usize]
        })
    }

    /// A copy, or an error where `clone` would abort.
    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self { cells: memory::copied(&self.cells)?, rule: self.rule.clone(), ..*self })
    }

    /// The same cells under another rule.
    #[must_use]
    pub fn with_rule(self, rule: GridRule<S>) -> Self {
        Self { rule, ..self }
    }

    /// The same cells within other edges.
    #[must_use]
    pub fn with_edges(self, edges: GridEdges<S>) -> Self {
        Self { edges, ..self }
    }

    /// The number of columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.size.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.size.height()
    }

    /// The rule.
    pub fn rule(&self) -> &GridRule<S> {
        &self.rule
    }

    /// What lies past the edges.
    pub fn edges(&self) -> GridEdges<S> {
        self.edges
    }

    /// The cell in column `x` of row `y`. Panics if there is none.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> S {
        self.cells[self.index(x, y)]
    }

    /// Overwrites the cell in column `x` of row `y`. Panics if there is none.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, cell: S) {
        let index = self.index(x, y);
        self.cells[index] = cell;
    }

    /// The cell at any position, also past the [edges](GridEdges).
    #[inline]
    pub fn at(&self, x: isize, y: isize) -> S {
        let width = self.width() as isize;
        let height = self.height() as isize;
        if (0..width).contains(&x) && (0..height).contains(&y) {
            return self.cells[(y * width + x) as usize];
        }
        self.past_the_edges(x, y)
    }

    /// The eight neighbours of a cell, in reading order: NW, N, NE, W, E, SW, S, SE.
    #[inline]
    pub fn neighbours(&self, x: usize, y: usize) -> [S; 8] {
        AROUND.map(|(dx, dy)| self.at(x as isize + dx, y as isize + dy))
    }

    /// Row `y`. Panics if there is none.
    pub fn row(&self, y: usize) -> &[S] {
        &self.cells[self.index(0, y)..][..self.width()]
    }

    /// All the cells, row after row.
    pub fn cells(&self) -> &[S] {
        &self.cells
    }

    /// All the cells, row after row, to change them or to share them out among threads.
    pub fn cells_mut(&mut self) -> &mut [S] {
        &mut self.cells
    }

    /// The column and row of the first cell that `other` has too, but in another state.
    pub fn first_difference(&self, other: &Self) -> Option<(usize, usize)> {
        for y in 0..self.height().min(other.height()) {
            let mut pairs = self.row(y).iter().zip(other.row(y));
            if let Some(x) = pairs.position(|(&own, &other)| !is_same(own, other)) {
                return Some((x, y));
            }
        }
        None
    }

    #[inline]
    fn index(&self, x: usize, y: usize) -> usize {
        assert!(x < self.width() && y < self.height(), "({x}, {y}) is outside {}", self.size);
        y * self.width() + x
    }

    #[cold]
    fn past_the_edges(&self, x: isize, y: isize) -> S {
        let fold = match self.edges {
            GridEdges::Torus => edges::wrapped,
            GridEdges::Mirrored => edges::reflected,
            GridEdges::Fixed(outside) => return outside,
        };
        self.get(fold(x, self.width()), fold(y, self.height()))
    }
}

impl<S: State> PartialEq for Grid<S> {
    fn eq(&self, other: &Self) -> bool {
        let has_same_edges = match (self.edges, other.edges) {
            (GridEdges::Fixed(one), GridEdges::Fixed(other)) => is_same(one, other),
            (one, other) => one == other,
        };
        self.size == other.size
            && self.rule.name() == other.rule.name()
            && has_same_edges
            && self.first_difference(other).is_none()
    }
}

impl<S: State> Debug for Grid<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {} {} {}", self.size, self.rule.name(), self.edges)?;
        if self.size.cells() <= MOST_CELLS_DRAWN {
            for y in 0..self.height() {
                write!(f, "\n{:?}", self.row(y))?;
            }
        }
        Ok(())
    }
}
