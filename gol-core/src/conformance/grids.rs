//! The suite for grids.

use std::fmt;
use std::time::Duration;

use super::Suite;
use super::cases::{SMALL, extents};
use super::specimen::Trial;
use super::subject::{Finding, Subject};
use crate::grid::cells::is_same;
use crate::{Control, Grid, GridEngine, Settings, State, reference};

/// Floats may all differ, and each cell is compared with every state that was found before it.
const MOST_STATES: usize = 64;

/// Checks the engines that `make` builds, on grids like `sample`.
///
/// The cases have the sample's rule and edges, and cells drawn at random from its own, so give it
/// every state. In half of them a rare state is as likely as a common one. Their sizes, threads and
/// depths are those of [`check_engine`](super::check_engine), and a deadlock ends the process as it
/// does there.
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
    Suite::new().check_grid(sample, make)
}

pub(super) fn check<S: State, E: GridEngine<S>>(
    sample: &Grid<S>,
    make: impl Fn(Settings) -> E,
    patience: Duration,
) -> Result<(), GridFailure<S>> {
    let states = first_states(sample);
    let mut trials = Vec::new();
    for (seed, extent) in (0..).zip(extents()) {
        // Drawn from the cells of a sample that is nearly blank, a case would show nothing.
        let choices = if seed % 2 == 0 { &states } else { sample.cells() };
        let grid = Grid::random(sample.rule().clone(), extent.size, seed, choices);
        let board = grid.expect(SMALL).with_edges(sample.edges());
        trials.push(Trial { board, generations: extent.generations, threads: 1 });
    }

    let advance = |settings: Settings, grid: &mut Grid<S>, generations: u64| {
        make(settings).advance_grid(grid, generations, &Control::new())
    };
    match Subject::new(&advance, &reference::advance_grid, &[], patience).first_failure(trials) {
        Some(finding) => Err(GridFailure(Box::new(finding))),
        None => Ok(()),
    }
}

/// The different states in `sample`, up to [`MOST_STATES`].
fn first_states<S: State>(sample: &Grid<S>) -> Vec<S> {
    let mut states = Vec::new();
    for &cell in sample.cells() {
        if !states.iter().any(|&state| is_same(state, cell)) {
            states.push(cell);
        }
        if states.len() == MOST_STATES {
            break;
        }
    }
    states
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
