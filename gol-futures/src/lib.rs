//! Life by fork and join, as `std::async` and its future give it in C++.
//!
//! ```
//! use gol_core::Settings;
//! use gol_futures::GameOfLife;
//!
//! let blinker = vec![vec![0; 5], vec![0, 1, 1, 1, 0], vec![0; 5], vec![0; 5]];
//! let after = GameOfLife::new(Settings::new().with_threads(4)).simulate_life(&blinker, 1)?;
//! assert_eq!(after[0], [0, 0, 1, 0, 0]);
//! # Ok::<(), gol_core::Error>(())
//! ```
//!
//! In every exchange each band gets a new thread, and the caller waits for all of their results.
//! It is the obvious way, and is not tuned: it is here to show what starting threads costs.
//!
//! All of it is in `strategy.rs`.

mod strategy;

pub use strategy::ForkJoin;

/// The engine that forks and joins.
pub type GameOfLife = gol_core::strategy::BandEngine<ForkJoin>;
