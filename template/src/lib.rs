//! Brian's Brain: a cell fires if exactly two of its neighbours do, and must then rest.

pub mod engine;

use gol_core::{Error, Grid, GridEdges, GridRule, Size};

/// The state of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Neuron {
    /// It can fire.
    Ready,
    /// It counts as a neighbour.
    Firing,
    /// It has just fired.
    Resting,
}

/// The next state of `cell`. Its neighbours are NW, N, NE, W, E, SW, S and SE.
fn next(cell: Neuron, neighbours: [Neuron; 8]) -> Neuron {
    // With a count in a byte, and `if` in place of `match`, the compiler does many cells at once.
    let firing: u8 = neighbours.iter().map(|&it| u8::from(it == Neuron::Firing)).sum();
    if cell == Neuron::Firing {
        Neuron::Resting
    } else if cell == Neuron::Ready && firing == 2 {
        Neuron::Firing
    } else {
        Neuron::Ready
    }
}

/// The rule, with the name that tables give it.
pub fn rule() -> GridRule<Neuron> {
    GridRule::new("Brian's Brain", next)
}

/// A random square to start from. It has every state, so that the tests meet them all.
pub fn soup(side: usize) -> Result<Grid<Neuron>, Error> {
    let states = [Neuron::Ready, Neuron::Ready, Neuron::Firing, Neuron::Resting];
    let seed = 1;
    let grid = Grid::random(rule(), Size::new(side, side)?, seed, &states)?;
    Ok(grid.with_edges(GridEdges::Torus))
}

/// The red, green and blue of a cell in a picture.
pub fn colour(cell: Neuron) -> [u8; 3] {
    match cell {
        Neuron::Ready => [10, 10, 30],
        Neuron::Firing => [255, 255, 255],
        Neuron::Resting => [40, 110, 230],
    }
}
