//! Conway's Life on a finite torus, with immortal cells: the parts that every engine shares.
//!
//! ```
//! use gol_core::{Board, Cell, reference};
//!
//! let mut board: Board = "00000 00100 00100 00100 00000".parse()?;
//! reference::advance(&mut board, 1)?;
//! assert_eq!(board.get(1, 2), Cell::Alive); // The blinker has turned.
//! assert_eq!(board.population(), 3);
//! # Ok::<(), gol_core::Error>(())
//! ```
//!
//! A [`Board`] holds the cells, their [`Rule`] and their [`Edges`]. Three ideas advance it, and
//! they are kept apart so that a comparison can change one at a time:
//!
//! - A [`Band`] is a run of whole rows, with ghost rows copied from its neighbours.
//! - A [`Kernel`] does the arithmetic. It loads rows into a band of its own layout.
//! - An [`Engine`] does the scheduling. Following a [`Plan`], it decides who advances which band.
//!
//! For cells of any other kind there is a [`Grid`], which a [`GridEngine`] advances in the same
//! way.
//!
//! The [`mod@reference`] shares no logic with any kernel, and the [`conformance`] suite holds
//! kernels and engines to it. Scheduling is left to the engines, and files to gol-io.

mod automaton;
mod band;
mod board;
mod cell;
pub mod conformance;
mod control;
mod digest;
mod engine;
mod error;
mod glibc;
mod grid;
mod in_turn;
pub mod kernel;
#[doc(hidden)] // For gol-sparse.
pub mod memory;
mod observing;
mod padded;
mod payoff;
mod plan;
pub mod reference;
mod rows;
mod rule;
mod settings;
mod size;
mod soup;
mod stencil;
mod tally;
#[doc(hidden)] // For the engine crates' tests.
pub mod testing;
pub mod timeline;

pub use automaton::Automaton;
pub use band::{Band, BandSpec, Side};
pub use board::Board;
pub use cell::{Cell, Variant};
pub use control::Control;
pub use digest::Digest;
pub use engine::{Engine, Outcome, WorkerTime};
pub use error::{Error, catch_panic};
pub use grid::{Grid, GridEdges, GridEngine, GridRows, GridRule, State};
pub use kernel::Kernel;
pub use plan::Plan;
pub use rows::{Row, Rows};
pub use rule::Rule;
pub use settings::Settings;
pub use size::{Edges, Size};
pub use soup::Soup;
pub use tally::Tally;
