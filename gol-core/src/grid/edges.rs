//! What lies past the edges of a grid.

use std::fmt;

/// What lies past the edges of a [`Grid`](crate::Grid).
///
/// ```
/// use gol_core::{Grid, GridEdges, GridRule};
///
/// let grid = Grid::from_rows(GridRule::new("still", |cell, _| cell), &[[1, 2, 3]])?;
/// let left_of_the_first = |edges| grid.clone().with_edges(edges).at(-1, 0);
/// assert_eq!(left_of_the_first(GridEdges::Torus), 3);
/// assert_eq!(left_of_the_first(GridEdges::Fixed(9)), 9);
/// assert_eq!(left_of_the_first(GridEdges::Mirrored), 1);
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GridEdges<S> {
    /// The opposite edge.
    Torus,
    /// Cells that have this state for ever.
    Fixed(S),
    /// The grid's reflection: just past an outermost cell lies that same cell. Heat cannot leave.
    Mirrored,
}

impl<S: fmt::Debug> fmt::Display for GridEdges<S> {
    /// `torus`, `mirrored`, or `fixed at` and the state.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Torus => f.write_str("torus"),
            Self::Fixed(outside) => write!(f, "fixed at {outside:?}"),
            Self::Mirrored => f.write_str("mirrored"),
        }
    }
}

/// Where `position` falls on a side of `len` cells that wraps round.
pub(super) fn wrapped(position: isize, len: usize) -> usize {
    position.rem_euclid(len as isize) as usize
}

/// Where `position` falls on a side of `len` cells between two mirrors.
pub(super) fn reflected(position: isize, len: usize) -> usize {
    // The side and its reflection repeat together.
    let place = wrapped(position, 2 * len);
    if place < len { place } else { 2 * len - 1 - place }
}
