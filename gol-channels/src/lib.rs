//! Life by passing messages, on crossbeam's channels.
//!
//! ```
//! use gol_core::Settings;
//! use gol_channels::GameOfLife;
//!
//! let blinker = vec![vec![0; 5], vec![0, 1, 1, 1, 0], vec![0; 5], vec![0; 5]];
//! let after = GameOfLife::new(Settings::new().with_threads(4)).simulate_life(&blinker, 1)?;
//! assert_eq!(after[0], [0, 0, 1, 0, 0]);
//! # Ok::<(), gol_core::Error>(())
//! ```
//!
//! Each worker keeps one band, and shares no memory with the others. It waits only for the rims of
//! its two neighbours, so there is no barrier, and no moment at which all the workers meet.
//!
//! All of it is in `strategy.rs`.

mod strategy;

pub use strategy::Messages;

/// The engine that passes messages.
pub type GameOfLife = gol_core::strategy::BandEngine<Messages>;
