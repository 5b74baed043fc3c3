//! Life on rayon.
//!
//! ```
//! use gol_core::Settings;
//! use gol_rayon::GameOfLife;
//!
//! let blinker = vec![vec![0; 5], vec![0, 1, 1, 1, 0], vec![0; 5], vec![0; 5]];
//! let after = GameOfLife::new(Settings::new().with_threads(4)).simulate_life(&blinker, 1)?;
//! assert_eq!(after[0], [0, 0, 1, 0, 0]);
//! # Ok::<(), gol_core::Error>(())
//! ```
//!
//! Each exchange is one parallel loop over the bands, and the end of the loop is the barrier. On a
//! tall board there are more bands than threads. A thread that finishes its own *steals* those that
//! a slower one has not begun, so unequal cores cost far less here than in gol-threads.
//!
//! All of it is in `strategy.rs`.

mod strategy;

pub use strategy::ParallelLoops;

/// The engine on parallel loops.
pub type GameOfLife = gol_core::strategy::BandEngine<ParallelLoops>;
