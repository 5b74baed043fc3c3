//! The rule of a grid.

use std::fmt;
use std::sync::Arc;

use fearless_simd::Level;

use super::stencil::step_each_cell;
use super::table::Table;
use crate::State;

/// The next state of a cell, as a function of it and its neighbours.
///
/// The neighbours come in reading order: NW, N, NE, W, E, SW, S, SE. The function must give the
/// same answer whenever it is asked, since a cell near a seam is computed by two workers. So a rule
/// that needs chance, or a cell's place, keeps a seed or that place in the state.
///
/// A rule that only counts the neighbours in one state is fastest as [`GridRule::counting`]. Any
/// other on bytes can be many times as fast if the compiler vectorises it. For that, count the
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
    /// Whether `step` looks up a table, and so has a speed that plans can count on.
    pub(crate) is_table: bool,
}

type GridRowStep<S> = dyn Fn(Level, [&[S]; 3], &mut [S]) + Send + Sync;

impl GridRule<u8> {
    /// The rule in which a cell's next state depends only on its own, and on how many of its eight
    /// neighbours are in the state `counted`.
    ///
    /// `next` is asked once about each number below `states` with each count, and its answers are
    /// looked up for a vector of cells at a time. So it is equally fast however it is written. A
    /// cell in any higher state stays as it is.
    ///
    /// ```
    /// use gol_core::GridRule;
    ///
    /// const TREE: u8 = 1;
    /// const FIRE: u8 = 2;
    /// let forest = GridRule::counting("Forest", 3, FIRE, |cell, fires| match cell {
    ///     TREE if fires > 0 => FIRE,
    ///     TREE => TREE,
    ///     _ => 0,
    /// });
    /// assert_eq!(forest.next(TREE, [0, 0, 0, FIRE, 0, 0, 0, 0]), FIRE);
    /// ```
    pub fn counting(
        name: &str,
        states: usize,
        counted: u8,
        next: impl Fn(u8, usize) -> u8,
    ) -> Self {
        let table = Arc::new(Table::new(states, counted, &next));
        let for_rows = Arc::clone(&table);
        Self {
            name: name.into(),
            next: Arc::new(move |cell, neighbours| table.next(cell, neighbours)),
            step: Arc::new(move |level, rows, row| for_rows.step_row(level, rows, row)),
            is_table: true,
        }
    }
}

impl<S: State> GridRule<S> {
    /// The rule that `next` computes. Tables and failures call it `name`.
    pub fn new(name: &str, next: impl Fn(S, [S; 8]) -> S + Send + Sync + 'static) -> Self {
        let next = Arc::new(next);
        let for_rows = Arc::clone(&next);
        let step = move |level, rows: [&[S]; 3], row: &mut [S]| {
            step_each_cell(level, rows, row, &*for_rows);
        };
        Self { name: name.into(), next, step: Arc::new(step), is_table: false }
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

    /// Computes `next` from the three rows around it, which have a ghost cell at each end. It uses
    /// no wider vectors than those of `level`.
    pub(crate) fn step_row(&self, level: Level, rows: [&[S]; 3], next: &mut [S]) {
        (self.step)(level, rows, next);
    }
}

impl<S> fmt::Debug for GridRule<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("GridRule").field(&self.name).finish()
    }
}
