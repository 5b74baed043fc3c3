//! The engine against the reference, and when things go wrong.

use gol_core::conformance::testing;
use gol_core::{Control, Engine, Plan, Settings, Size, Soup, engine_tests};
use gol_rayon::GameOfLife;

engine_tests!(GameOfLife::new);
engine_tests!(GameOfLife::new => is_right_on_1_to_16_threads, sets_up_a_thread_for_each_worker);
engine_tests!(GameOfLife::new => a_free_thread_steals_from_one_that_is_held_up);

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
