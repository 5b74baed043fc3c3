//! Life as a graph of tasks, on crossbeam's work-stealing deques.
//!
//! ```
//! use gol_core::Settings;
//! use gol_tasks::GameOfLife;
//!
//! let blinker = vec![vec![0; 5], vec![0, 1, 1, 1, 0], vec![0; 5], vec![0; 5]];
//! let after = GameOfLife::new(Settings::new().with_threads(4)).simulate_life(&blinker, 1)?;
//! assert_eq!(after[0], [0, 0, 1, 0, 0]);
//! # Ok::<(), gol_core::Error>(())
//! ```
//!
//! There are more bands than threads, and a task is one step of one band. It is ready when that
//! band and its two neighbours have done the step before, and any thread may take it. There is no
//! barrier, so a quick core is never held to the pace of a slow one.
//!
//! All of it is in `strategy.rs`.

mod strategy;

pub use strategy::TaskGraph;

/// The engine on a graph of tasks.
pub type GameOfLife = gol_core::strategy::BandEngine<TaskGraph>;
