//! The suite for grids.

use std::fmt;

use super::cases::{SMALL, extents};
use super::specimen::Trial;
use super::subject::{Finding, Subject};
use super::watchdog::PATIENCE;
use crate::{Control, Grid, GridEngine, Settings, State, reference};

/// Checks the engines that `make` builds, on grids like `sample`.
///
/// The cases have the sample's rule and edges, and cells drawn at random from its own, so give it
/// every state. Their sizes, threads and depths are those of [`check_engine`](super::check_engine),
/// and a deadlock ends the process as it does there.
///
/// The [reference](reference::advance_grid) runs the same rule, so this tests the engine. Test the
/// rule itself on a small grid that you have worked out by hand.
///
/// ```
/// use gol_core::{Control, Error, Grid, GridEngine, GridRule, Outcome, conformance};
///
/// struct InPlace; // It forgets that a cell needs its neighbours' old states.
///
/// impl GridEngine<u8> for InPlace {
///     fn advance_grid(&self, grid: &mut Grid<u8>, count: u64, _: &Control) -> Result<Outcome, Error> {
///         for _ in 0..count {
///             for y in 0..grid.height() {
///                 for x in 0..grid.width() {
///                     grid.set(x, y, grid.rule().next(grid.get(x, y), grid.neighbours(x, y)));
///                 }
///             }
///         }
///         Ok(Outcome::new(count, 1))
///     }
/// }
///
/// let wind = GridRule::new("wind", |_, [_, _, _, west, ..]| west);
/// let sample = Grid::from_rows(wind, &[[0, 1, 2]])?;
/// let failure = conformance::check_grid_engine(&sample, |_settings| InPlace).unwrap_err();
/// assert_eq!((failure.grid().cells().len(), failure.generations()), (2, 1));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// A [`GridFailure`] for the first case in which the engine is wrong, gives an error or panics.
pub fn check_grid_engine<S: State, E: GridEngine<S>>(
    sample: &Grid<S>,
    make: impl Fn(Settings) -> E,
) -> Result<(), GridFailure<S>> {
    let mut trials = Vec::new();
    for (seed, extent) in (0..).zip(extents()) {
        let grid = Grid::random(sample.rule().clone(), extent.size, seed, sample.cells());
        let board = grid.expect(SMALL).with_edges(sample.edges());
        trials.push(Trial { board, generations: extent.generations, threads: 1 });
    }

    let advance = |settings: Settings, grid: &mut Grid<S>, generations: u64| {
        make(settings).advance_grid(grid, generations, &Control::new())
    };
    match Subject::new(&advance, &reference::advance_grid, &[], PATIENCE).first_failure(trials) {
        Some(finding) => Err(GridFailure(Box::new(finding))),
        None => Ok(()),
    }
}

/// A grid's case that went wrong, shrunk. It prints the grid and the wrong cells, also through
/// `unwrap`.
pub struct GridFailure<S>(Box<Finding<Grid<S>>>);

impl<S> GridFailure<S> {
    /// The smallest input that was found to fail.
    pub fn grid(&self) -> &Grid<S> {
        &self.0.trial.board
    }

    /// How far it was advanced.
    pub fn generations(&self) -> u64 {
        self.0.trial.generations
    }

    /// The threads that were asked for.
    pub fn threads(&self) -> usize {
        self.0.trial.threads
    }
}

impl<S> fmt::Display for GridFailure<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.report)
    }
}

impl<S> fmt::Debug for GridFailure<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<S> std::error::Error for GridFailure<S> {}
