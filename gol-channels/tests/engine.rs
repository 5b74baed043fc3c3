//! The engine against the reference, and when things go wrong.

use gol_channels::GameOfLife;
use gol_core::{Board, Control, Engine, Plan, Settings, Size, engine_tests};

engine_tests!(GameOfLife::new);
engine_tests!(GameOfLife::new => is_right_on_1_to_16_threads, sets_up_a_thread_for_each_worker);

#[test]
fn cheaper_exchanges_are_shallower_unless_a_depth_is_set() {
    let settings = Settings::new().with_threads(2);
    let mut board = Board::new(Size::new(1024, 1024).unwrap()).unwrap();
    let with_a_barrier = Plan::new(&board, 100, &settings).unwrap().depth();
    let mut depth = |settings| {
        GameOfLife::new(settings).advance(&mut board, 100, &Control::new()).unwrap().depth
    };
    assert!((2..with_a_barrier).contains(&depth(settings.clone())));
    assert_eq!(depth(settings.with_depth(40)), 40);
}
