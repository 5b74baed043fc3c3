//! The rule of a grid.

use std::fmt;
use std::sync::Arc;

use crate::State;
use crate::grid::stencil::step_each_cell;

/// The next state of a cell, as a function of it and its neighbours.
///
/// The neighbours come in reading order: NW, N, NE, W, E, SW, S, SE. The function must give the
/// same answer whenever it is asked, since a cell near a seam is computed by two workers. So a rule
/// that needs chance, or a cell's place, keeps a seed or that place in the state.
///
/// A rule on bytes can be many times as fast if the compiler vectorises it. For that, count the
/// neighbours in a `u8`, and choose among an enum's states with `if` and `==`. As of Rust 1.95,
/// both `count()`, which counts in 64 bits, and a `match` on an enum stand in its way.
///
/// ```
/// use gol_core::GridRule;
///
/// let heat = GridRule::new("heat", |cell: f32, [_, north, _, west, east, _, south, _]| {
///     cell + 0.25 * (north + west + east + south - 4.0 * cell)
/// });
/// assert_eq!(heat.next(0.0, [1.0; 8]), 1.0);
/// ```
#[derive(Clone)]
pub struct GridRule<S> {
    name: String,
    next: Arc<dyn Fn(S, [S; 8]) -> S + Send + Sync>,
    /// The same function, compiled into the loop over a row. A call for each cell would cost more
    /// than a simple rule does, and the compiler could not vectorise it.
    step: Arc<GridRowStep<S>>,
}

type GridRowStep<S> = dyn Fn([&[S]; 3], &mut [S]) + Send + Sync;

impl<S: State> GridRule<S> {
    /// The rule that `next` computes. Tables and failures call it `name`.
    pub fn new(name: &str, next: impl Fn(S, [S; 8]) -> S + Send + Sync + 'static) -> Self {
        let next = Arc::new(next);
        let for_rows = Arc::clone(&next);
        let step = move |rows: [&[S]; 3], row: &mut [S]| step_each_cell(rows, row, &*for_rows);
        Self { name: name.into(), next, step: Arc::new(step) }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The next state of `cell`.
    #[inline]
    pub fn next(&self, cell: S, neighbours: [S; 8]) -> S {
        (self.next)(cell, neighbours)
    }

    /// Computes `next` from the three rows around it, which have a ghost cell at each end.
    pub(crate) fn step_row(&self, rows: [&[S]; 3], next: &mut [S]) {
        (self.step)(rows, next);
    }
}

impl<S> fmt::Debug for GridRule<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("GridRule").field(&self.name).finish()
    }
}
