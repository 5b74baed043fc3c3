//! Wildfire: a tree catches fire from two burning neighbours, burns to ash, and grows again.

pub mod engine;

use gol_core::{Error, Grid, GridEdges, GridRule, Size};

// The states, as the numbers that board files hold.
pub const ASH: u8 = 0;
pub const TREE: u8 = 1;
pub const FIRE: u8 = 2;
pub const WATER: u8 = 3;
pub const STATES: usize = 4;

/// The next state of `cell`, when so many of its eight neighbours are `fires`.
fn next(cell: u8, fires: usize) -> u8 {
    match cell {
        TREE if fires >= 2 => FIRE,
        FIRE => ASH,
        ASH => TREE,
        _ => cell,
    }
}

/// The rule, with the name that `--rule` and tables give it.
///
/// For one that needs more than a count, `GridRule::new` hands over all eight neighbours.
pub fn rule() -> GridRule<u8> {
    GridRule::counting("Wildfire", STATES, FIRE, next)
}

/// A random square to start from. It has every state, so that the tests meet them all.
pub fn soup(side: usize) -> Result<Grid<u8>, Error> {
    let states = [ASH, TREE, TREE, TREE, TREE, FIRE, WATER];
    let seed = 1;
    let grid = Grid::random(rule(), Size::new(side, side)?, seed, &states)?;
    Ok(grid.with_edges(GridEdges::Torus))
}

/// The red, green and blue of a cell in a picture.
pub fn colour(cell: u8) -> [u8; 3] {
    match cell {
        TREE => [30, 100, 50],
        FIRE => [255, 150, 30],
        WATER => [70, 130, 220],
        _ => [50, 45, 45],
    }
}
