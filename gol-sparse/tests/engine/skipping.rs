//! What only a skipping engine can get wrong.

use gol_core::conformance::{self, testing};
use gol_core::kernel::{self, Builtin};
use gol_core::{
    Board, Cell, Control, Edges, Engine, Kernel, Outcome, Plan, Settings, Size, Soup, Tally,
};
use gol_sparse::GameOfLife;

use crate::common::{GLIDER, board};

const BLOCK: &str = "11 11";
const BLINKER: &str = "111";
/// Its population changes, as a blinker's does not.
const BEACON: &str = "1100 1100 0011 0011";
const PENTADECATHLON: &str = "0010000100 1101111011 0010000100";

/// Checks `generations` against `dense_generations` of a dense run, with every kernel that can step
/// tiles. Gives their outcomes.
fn assert_as_dense(before: &Board, generations: u64, dense_generations: u64) -> Vec<Outcome> {
    let settings = Settings::new().with_threads(1);
    let plan = Plan::new(before, dense_generations, &settings).unwrap();
    let mut expected = before.clone();
    plan.run_in_turn(&mut expected, &Control::new()).unwrap();

    let mut outcomes = Vec::new();
    for kernel in Builtin::available() {
        if kernel.tile_step(before.rule()).is_none() {
            continue;
        }
        let engine = GameOfLife::new(Settings::new().with_kernel(kernel));
        let control = Control::new();
        let mut board = before.clone();
        let outcome = engine.advance(&mut board, generations, &control).unwrap();
        assert_eq!(board, expected, "{kernel:?} after {generations}");
        assert_eq!(outcome.generations, generations);
        assert_eq!(control.progress(), generations);
        outcomes.push(outcome);
    }
    assert!(!outcomes.is_empty(), "no kernel can step tiles");
    outcomes
}

#[test]
fn conforms() {
    conformance::check_engine(GameOfLife::new).unwrap();
}

#[test]
fn counts_every_generation() {
    testing::counts_every_generation(GameOfLife::new);
}

#[test]
fn sleeping_tiles_and_jumps_are_counted_as_a_dense_run_counts_them() {
    let still_moving = [(GLIDER, 200, 190), (BLOCK, 240, 231), (BEACON, 47, 46), ("2", 9, 9)];
    let boards = [
        board(431, 517, &still_moving),
        board(431, 517, &still_moving).with_edges(Edges::Dead),
        board(500, 500, &[(PENTADECATHLON, 495, 499), (BEACON, 100, 100)]),
        board(20, 20, &[(PENTADECATHLON, 5, 8)]),
    ];
    for before in boards {
        let tally = Tally::new();
        let settings = Settings::new().with_threads(1).with_tally(tally.clone());
        let plan = Plan::new(&before, 2003, &settings).unwrap();
        plan.run_in_turn(&mut before.clone(), &Control::new()).unwrap();
        let expected = tally.take().unwrap();

        GameOfLife::new(settings).advance(&mut before.clone(), 2003, &Control::new()).unwrap();
        assert_eq!(tally.take().unwrap(), expected, "{}", before.size());
    }
}

#[test]
fn a_gliders_period_is_found_within_a_few_dozen_laps() {
    for (width, height) in [(35, 82), (97, 99), (100, 99), (49, 50), (8, 97)] {
        let lap = (1..).map(|turns| turns * width).find(|cells| cells % height == 0).unwrap();
        let period = 4 * lap as u64;
        let before = board(width, height, &[(GLIDER, 0, 0)]);
        // A run that had not seen the repeat by its end would give no period.
        let generations = 40 * period + 5;
        let mut after = before.clone();
        let outcome = GameOfLife::default().advance(&mut after, generations, &Control::new());
        assert_eq!(outcome.unwrap().period, Some(period), "{width}x{height}");

        let mut expected = before;
        gol_core::reference::advance(&mut expected, 5).unwrap();
        assert_eq!(after, expected);
    }
}

#[test]
fn gliders_wake_settled_tiles_across_seams_and_the_wrap() {
    let targets = [(BLOCK, 0), (BLINKER, 2), (BLOCK, 47), ("22 20", 49), (BLINKER, 96)];
    for (width, height) in [(480, 480), (431, 517)] {
        for edges in [Edges::Torus, Edges::Dead] {
            for (target, at) in targets {
                let patterns = [
                    (GLIDER, width - 30, height - 30),
                    (target, at, at),
                    (GLIDER, 200, 190),
                    (BLOCK, 240, 231),
                ];
                let before = board(width, height, &patterns).with_edges(edges);
                assert_as_dense(&before, 803, 803);
            }
        }
    }
}

#[test]
fn soups_settle_under_any_rule_and_edges() {
    let rules = [
        ("B3/S23", 0.3),
        ("B36/S23", 0.02),
        ("B3678/S34678", 0.2),
        ("B0123478/S34678", 0.8),
        ("B0/S", 0.0001),
    ];
    let layouts = [
        (400, 333, Edges::Torus, 0.0),
        (1001, 50, Edges::Dead, 0.0),
        (9, 900, Edges::Torus, 0.001),
        (300, 300, Edges::Dead, 0.0002),
    ];
    for (seed, (rule, density)) in (0..).zip(rules) {
        for (width, height, edges, immortal) in layouts {
            let soup = Soup::new(seed).with_density(density).unwrap();
            let soup = soup.with_immortals(immortal).unwrap();
            let before = soup.board(Size::new(width, height).unwrap()).unwrap();
            let before = before.with_rule(rule.parse().unwrap()).with_edges(edges);
            assert_as_dense(&before, 6005, 6005);
        }
    }
}

#[test]
fn jumps_report_the_least_period_and_end_mid_cycle() {
    let cycles = [
        (board(5, 5, &[]), 1),
        (board(300, 300, &[(BLOCK, 47, 47)]), 1),
        (board(5, 5, &[(BLINKER, 1, 1)]), 2),
        (board(20, 20, &[(PENTADECATHLON, 5, 8)]), 15),
        (board(500, 500, &[(PENTADECATHLON, 495, 499), (BLINKER, 100, 100)]), 30),
        (board(7, 9, &[(GLIDER, 0, 0)]), 4 * 63),
        (board(499, 499, &[(GLIDER, 0, 0)]), 4 * 499),
    ];
    for (before, period) in cycles {
        for generations in [1_000_000_000_000, 1_000_000_000_007, u64::MAX] {
            for outcome in assert_as_dense(&before, generations, generations % period) {
                assert_eq!(outcome.period, Some(period));
            }
        }
    }
}

#[test]
fn a_variant_that_changes_only_immortals_is_not_taken_for_still() {
    let flip = kernel::from_fn("flip", |cell, _| match cell {
        Cell::Alive => Cell::Immortal,
        _ => Cell::Alive,
    });
    let engine = GameOfLife::new(Settings::new().with_kernel(flip));
    assert_eq!(engine.simulate_life(&[vec![1, 1]], 1_000_000_001).unwrap(), [[2, 2]]);
}
