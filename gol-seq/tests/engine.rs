//! The engine against the reference, and when things go wrong.

use gol_core::engine_tests;
use gol_seq::GameOfLife;

engine_tests!(GameOfLife::new);
