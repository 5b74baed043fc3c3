//! The suite for grids.

use std::fmt;
use std::time::Duration;

use super::cases::{SMALL, extents, size_to_disturb};
use super::specimen::Trial;
use super::subject::{Finding, Subject};
use crate::grid::state::is_same;
use crate::{Grid, GridEngine, Settings, State, reference};

/// Floats may all differ, and each cell is compared with every state that was found before it.
const MOST_STATES: usize = 64;

pub(super) fn check<S: State, E: GridEngine<S>>(
    sample: &Grid<S>,
    make: impl Fn(Settings) -> E + Send + 'static,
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

    let small = Grid::random(sample.rule().clone(), size_to_disturb(), 1, &states);
    let small = small.expect(SMALL).with_edges(sample.edges());

    let subject = Subject {
        build_and_advance: Box::new(move |settings, grid, generations, control| {
            make(settings).advance_grid(grid, generations, control)
        }),
        reference: Box::new(reference::advance_grid),
        kernels: Vec::new(),
    };
    match subject.first_failure(trials, small, patience) {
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
