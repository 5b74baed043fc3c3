//! The engine against the reference, and when things go wrong.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use gol_core::conformance::testing;
use gol_core::{Board, Control, Engine, Plan, Settings, Size, Soup, kernel};
use gol_rayon::GameOfLife;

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
fn sets_up_a_thread_for_each_worker() {
    testing::sets_up_a_thread_for_each_worker(GameOfLife::new);
}

#[test]
fn conforms_with_several_bands_a_thread() {
    testing::conforms(|settings| GameOfLife::new(settings.with_bands_per_thread(3)));
}

#[test]
fn a_tall_board_is_cut_into_more_bands_but_no_shorter_exchanges() {
    let settings = Settings::new().with_threads(2);
    let mut board = Soup::new(1).board(Size::new(2048, 8192).unwrap()).unwrap();
    let mut expected = board.clone();
    let plan = Plan::new(&board, 40, &settings).unwrap();
    let one_band_each = plan.run_in_turn(&mut expected, &Control::new()).unwrap();

    let outcome = GameOfLife::new(settings).advance(&mut board, 40, &Control::new()).unwrap();
    assert_eq!(outcome.depth, one_band_each.depth);
    assert_eq!(board.digest(), expected.digest());
}

/// The first band does not finish until all the others have, so the other thread must take them.
#[test]
fn a_free_thread_steals_the_bands_of_one_that_is_held_up() {
    testing::unless_it_hangs(|_| {
        let rows_begun = AtomicUsize::new(0);
        let kernel = kernel::from_rows("holding", move |_, _, _| {
            if rows_begun.fetch_add(1, SeqCst) == 0 {
                while rows_begun.load(SeqCst) < 8 {
                    std::thread::yield_now();
                }
            }
        });
        let settings = Settings::new().with_kernel(kernel).with_threads(2).with_bands_per_thread(4);
        let mut board = Board::new(Size::new(3, 8).unwrap()).unwrap();
        let outcome = GameOfLife::new(settings).advance(&mut board, 1, &Control::new()).unwrap();
        assert_eq!((outcome.workers, outcome.times.len()), (2, 2));
    });
}

#[test]
fn counts_every_generation() {
    testing::counts_every_generation(GameOfLife::new);
}
