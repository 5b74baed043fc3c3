//! Life on a team of threads and `std::sync::Barrier`.
//!
//! ```
//! use gol_core::Settings;
//! use gol_threads::GameOfLife;
//!
//! let blinker = vec![vec![0; 5], vec![0, 1, 1, 1, 0], vec![0; 5], vec![0; 5]];
//! let after = GameOfLife::new(Settings::new().with_threads(4)).simulate_life(&blinker, 1)?;
//! assert_eq!(after[0], [0, 0, 1, 0, 0]);
//! # Ok::<(), gol_core::Error>(())
//! ```
//!
//! Workers start once a call, and each keeps one band. They go through the exchanges in lockstep,
//! so each takes as long as the slowest core does.
//!
//! Start reading at `strategy.rs`. `barrier.rs` only makes the barrier quick.

mod barrier;
mod strategy;

pub use strategy::Team;

/// The engine on a team with a barrier.
pub type GameOfLife = gol_core::strategy::BandEngine<Team>;
