//! The engine against the reference, and when things go wrong.

use gol_core::timeline::Recorder;
use gol_core::{Settings, engine_tests};
use gol_futures::GameOfLife;

engine_tests!(GameOfLife::new);
engine_tests!(GameOfLife::new => is_right_on_1_to_16_threads);

#[test]
fn every_exchange_has_new_threads() {
    let recorder = Recorder::new();
    let settings = Settings::new().with_threads(3).with_depth(1).with_recorder(recorder.clone());
    GameOfLife::new(settings).simulate_life(&vec![vec![0; 6]; 6], 10).unwrap();
    // One fork more to load, and one to store.
    assert_eq!(recorder.timeline().threads, 3 * (10 + 2));
}
