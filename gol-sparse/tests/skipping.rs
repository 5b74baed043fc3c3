//! What only a skipping engine can get wrong.

mod common;

use common::{GLIDER, board};
use gol_core::kernel::{self, Builtin};
use gol_core::{
    Board, Cell, Control, Edges, Engine, Kernel, Outcome, Plan, Settings, Size, Soup, conformance,
};
use gol_sparse::GameOfLife;

const BLOCK: &str = "11 11";
const BLINKER: &str = "111";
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
