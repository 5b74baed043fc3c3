//! The engine against the reference, and when things go wrong.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use gol_core::conformance::{Suite, testing};
use gol_core::kernel::{self, Builtin};
use gol_core::strategy::wait_for;
use gol_core::{Settings, engine_tests};
use gol_tasks::GameOfLife;

engine_tests!(GameOfLife::new);
engine_tests!(GameOfLife::new => is_right_on_1_to_16_threads, sets_up_a_thread_for_each_worker);
engine_tests!(GameOfLife::new => a_free_thread_steals_from_one_that_is_held_up);

#[test]
fn conforms_with_several_bands_a_thread() {
    let suite = Suite::new().with_kernel(Builtin::fastest());
    suite.check(|settings| GameOfLife::new(settings.with_bands_per_thread(4))).unwrap();
}

/// Eight bands of one row. While one is held in its first generation, its two neighbours can do
/// one, the next two can do two, and so on. Behind a barrier, none could do more than one.
#[test]
fn bands_far_from_one_that_is_held_up_run_ahead() {
    const AHEAD: u32 = 2 * (1 + 2 + 3) + 4;
    testing::unless_it_hangs(|_| {
        let rows_begun = AtomicU32::new(0);
        let holding = kernel::from_rows("holding", move |_, _, _| {
            if rows_begun.fetch_add(1, Relaxed) == 0 {
                wait_for(|| (rows_begun.load(Relaxed) > AHEAD).then_some(()));
            }
        });
        let settings =
            Settings::new().with_kernel(holding).with_threads(2).with_bands_per_thread(4);
        GameOfLife::new(settings).simulate_life(&vec![vec![0]; 8], 10).unwrap();
    });
}
