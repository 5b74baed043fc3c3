//! The rule against a case worked by hand, and the engines against the reference.

use gol_core::conformance::{check_engine, check_grid_engine};
use gol_core::strategy::BandEngine;
use gol_core::{Grid, reference};
use my_variant::engine::Mine;
use my_variant::{ASH as A, FIRE as F, TREE as T, WATER as W, rule, soup};

/// The reference runs your own function, so only a test like this one can show that it is right.
#[test]
fn a_fire_moves_east_and_stops_at_water() {
    let before = [
        [T, T, T, T, T], //
        [T, A, F, T, T],
        [T, A, F, W, T],
        [T, T, T, T, T],
    ];
    let after = [
        [T, T, T, T, T], //
        [T, T, A, F, T],
        [T, T, A, W, T],
        [T, T, T, T, T],
    ];
    let mut grid = Grid::from_rows(rule(), &before).unwrap();
    reference::advance_grid(&mut grid, 1).unwrap();
    assert_eq!(grid, Grid::from_rows(rule(), &after).unwrap());
}

#[test]
fn every_engine_agrees_with_the_reference() {
    let sample = soup(32).unwrap();
    check_grid_engine(&sample, gol_seq::GameOfLife::new).unwrap();
    check_grid_engine(&sample, gol_threads::GameOfLife::new).unwrap();
    check_grid_engine(&sample, gol_rayon::GameOfLife::new).unwrap();
}

#[test]
fn my_engine_agrees_with_the_reference_on_grids_and_on_boards() {
    check_grid_engine(&soup(32).unwrap(), BandEngine::<Mine>::new).unwrap();
    check_engine(BandEngine::<Mine>::new).unwrap();
}
