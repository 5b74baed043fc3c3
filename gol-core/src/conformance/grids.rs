//! The suite for grids.

use std::time::Duration;

use super::cases::{SMALL, extents, size_to_disturb};
use super::subject::Subject;
use super::{Case, Failure};
use crate::grid::state::is_same;
use crate::{Grid, GridEngine, Settings, State, reference};

/// Floats may all differ, and each cell is compared with every state that was found before it.
const MOST_STATES: usize = 64;

pub(super) fn check<S: State, E: GridEngine<S>>(
    sample: &Grid<S>,
    make: impl Fn(Settings) -> E + Send + 'static,
    time_limit: Duration,
) -> Result<(), Failure<Grid<S>>> {
    let states = first_states(sample);
    let mut cases = Vec::new();
    for (seed, extent) in (0..).zip(extents()) {
        // Drawn from the cells of a sample that is nearly blank, a case would show nothing.
        let choices = if seed % 2 == 0 { &states } else { sample.cells() };
        let grid = Grid::random(sample.rule().clone(), extent.size, seed, choices);
        let board = grid.expect(SMALL).with_edges(sample.edges());
        cases.push(Case { board, generations: extent.generations, threads: 1 });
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
    subject.check(cases, small, time_limit)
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
