//! The engine against the reference, and when things go wrong.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gol_blocks::GameOfLife;
use gol_core::conformance::{Suite, testing};
use gol_core::kernel::Builtin;
use gol_core::{
    Band, BandSpec, BlockShape, Control, Error, Grid, GridEngine, GridRule, Kernel, Rows, Settings,
    engine_tests,
};

engine_tests!(GameOfLife::new);
engine_tests!(GameOfLife::new => is_right_on_1_to_16_threads, sets_up_a_thread_for_each_worker);

#[test]
fn conforms_in_columns() {
    let in_columns =
        |settings: Settings| GameOfLife::new(settings.with_block_shape(BlockShape::Columns));
    for kernel in [Builtin::NAIVE, Builtin::GHOST] {
        Suite::new().with_kernel(kernel).check(in_columns).unwrap();
    }
    testing::conforms_on_grids(in_columns);
}

/// Twice the threads, two across: from 4 on there are corners, even on the suite's flattest boards.
#[test]
fn conforms_with_corners() {
    let with_corners = |settings: Settings| {
        let threads = 2 * settings.threads().unwrap().min(4);
        GameOfLife::new(settings.with_threads(threads).with_block_shape(BlockShape::Across(2)))
    };
    for kernel in [Builtin::NAIVE, Builtin::GHOST] {
        Suite::new().with_kernel(kernel).check(with_corners).unwrap();
    }
    testing::conforms_on_grids(with_corners);
}

#[test]
fn a_rule_is_asked_about_each_cell_once_and_about_no_ghost() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let counting = GridRule::new("counting", |(), _| _ = CALLS.fetch_add(1, Relaxed));
    let mut grid = Grid::from_rows(counting, &[[(); 12]; 12]).unwrap();
    let engine = GameOfLife::new(Settings::new().with_threads(9));
    engine.advance_grid(&mut grid, 5, &Control::new()).unwrap();
    assert_eq!(CALLS.load(Relaxed), 12 * 12 * 5);
}

#[test]
fn a_layout_without_ghost_columns_is_refused() {
    struct OwnLayout;

    impl Kernel for OwnLayout {
        fn name(&self) -> &str {
            "own"
        }

        fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
            Builtin::BITS.load(rows, spec)
        }
    }

    let engine = GameOfLife::new(Settings::new().with_kernel(OwnLayout).with_threads(4));
    let error = engine.simulate_life(&vec![vec![0; 8]; 8], 1).unwrap_err();
    assert!(error.to_string().contains("no ghost columns"), "{error}");
}
