//! The engine against the reference, and when things go wrong.

use gol_core::conformance::testing;
use gol_seq::GameOfLife;

#[test]
fn conforms() {
    testing::conforms(GameOfLife::new);
}

#[test]
fn conforms_on_grids() {
    testing::conforms_on_grids(GameOfLife::new);
}

#[test]
fn runs_a_function_that_makes_immortals() {
    testing::runs_a_function_that_makes_immortals(GameOfLife::new);
}

#[test]
fn a_panic_is_an_error() {
    testing::a_panic_is_an_error(GameOfLife::new);
}

#[test]
fn a_failed_load_is_an_error() {
    testing::a_failed_load_is_an_error(GameOfLife::new);
}

#[test]
fn a_stop_leaves_a_whole_board() {
    testing::a_stop_leaves_a_whole_board(GameOfLife::new);
}

#[test]
fn accounts_for_its_time() {
    testing::accounts_for_its_time(GameOfLife::new);
}

#[test]
fn counts_every_generation() {
    testing::counts_every_generation(GameOfLife::new);
}
