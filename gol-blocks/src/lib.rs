//! Life on a team of threads that each keep a two-dimensional block.
//!
//! ```
//! use gol_core::Settings;
//! use gol_blocks::GameOfLife;
//!
//! let blinker = vec![vec![0; 5], vec![0, 1, 1, 1, 0], vec![0; 5], vec![0; 5]];
//! let after = GameOfLife::new(Settings::new().with_threads(4)).simulate_life(&blinker, 1)?;
//! assert_eq!(after[0], [0, 0, 1, 0, 0]);
//! # Ok::<(), gol_core::Error>(())
//! ```
//!
//! With many threads, a square block has a far shorter border than a band of the same area. Its
//! shape is set by [`Settings::with_block_shape`](gol_core::Settings::with_block_shape). A worker
//! waits only for the blocks that touch its own.
//!
//! It runs grids, and kernels of a byte to a cell. In place of a bit kernel it runs `ghost`.
//!
//! All of it is in `strategy.rs`.

mod strategy;

pub use strategy::Blocks;

/// The engine on blocks.
pub type GameOfLife = gol_core::strategy::BandEngine<Blocks>;
