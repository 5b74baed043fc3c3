//! The face of an engine for grids.

use super::observing;
use crate::{Control, Error, Grid, Outcome, State};

/// A way to advance a [`Grid`]: what an [`Engine`](crate::Engine) is to a board.
///
/// The `GameOfLife` of gol-seq, and every [`BandEngine`](crate::strategy::BandEngine), is one for
/// every kind of cell. Of its settings,
/// the kernel and the tally play no part. Hold one of your own to
/// [`check_grid_engine`](crate::conformance::check_grid_engine).
///
/// ```
/// use gol_core::{Control, Error, Grid, GridEngine, GridRule, Outcome, reference};
///
/// struct Plodder;
///
/// impl GridEngine<u8> for Plodder {
///     fn advance_grid(&self, grid: &mut Grid<u8>, count: u64, _: &Control) -> Result<Outcome, Error> {
///         reference::advance_grid(grid, count)?;
///         Ok(Outcome::new(count, 1))
///     }
/// }
///
/// let mut ages = Grid::from_rows(GridRule::new("ageing", |age, _| age + 1), &[[0, 10]])?;
/// let mut seen = Vec::new();
/// Plodder.observe_grid(&mut ages, 5, 2, &Control::new(), |_, grid| seen.push(grid.get(0, 0)))?;
/// assert_eq!(seen, [0, 2, 4]);
/// assert_eq!(ages.cells(), [5, 15]);
/// # Ok::<(), Error>(())
/// ```
pub trait GridEngine<S: State> {
    /// Advances `grid` in place, under its own rule and edges.
    ///
    /// A run that `control` stops is no error: it leaves a whole grid, and the outcome says how
    /// far it got. After an error, such as a panic in the rule, the cells are unspecified.
    fn advance_grid(
        &self,
        grid: &mut Grid<S>,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error>;

    /// Advances `grid`, and shows it to `observer` as [`Engine::observe`](crate::Engine::observe)
    /// shows a board.
    fn observe_grid(
        &self,
        grid: &mut Grid<S>,
        generations: u64,
        every: u64,
        control: &Control,
        observer: impl FnMut(u64, &Grid<S>),
    ) -> Result<Outcome, Error>
    where
        Self: Sized,
    {
        let advance = |grid: &mut Grid<S>, count: u64| self.advance_grid(grid, count, control);
        observing::run(grid, generations, every, control, advance, observer)
    }
}
