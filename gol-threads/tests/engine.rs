//! The engine against the reference, and when things go wrong.

use gol_core::engine_tests;
use gol_threads::GameOfLife;

engine_tests!(GameOfLife::new);
engine_tests!(GameOfLife::new => is_right_on_1_to_16_threads, sets_up_a_thread_for_each_worker);
