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
//!   To write one, write a [`Strategy`](strategy::Strategy).
//!
//! A board's rule may also have up to 256 states, as WireWorld has four. For cells of any other
//! kind there is a [`Grid`], which a [`GridEngine`] advances in the same
//! way.
//!
//! The [`mod@reference`] shares no logic with any kernel, and the [`conformance`] suite holds
//! kernels and engines to it. Scheduling is left to the engines, and files to gol-io.
//!
//! Each folder of the source uses only those above it in this table:
//!
//! | Folder | Holds |
//! |---|---|
//! | `cells/`, `grid/` | What is advanced: the board, and cells of any kind |
//! | `band/` | The unit of work. Start reading at `band/interface.rs`. |
//! | `kernel/` | The arithmetic. `textbook.rs` is the plain way, and `bits/` the fast one. |
//! | `timeline/` | Recording what each thread did |
//! | `engine/` | What every engine is given, and gives back |
//! | `plan/` | Cutting a run into bands and exchanges |
//! | `strategy/` | All of an engine but its scheduling |
//! | `conformance/` | The suite |

mod band;
mod cells;
pub mod conformance;
mod engine;
mod error;
mod grid;
pub mod kernel;
pub mod memory;
mod plan;
pub mod reference;
pub mod strategy;
pub mod timeline;

pub use band::interface::{Band, BandSpec, Banded, Flank, Side};
pub use cells::board::Board;
pub use cells::cell::{Cell, Variant};
pub use cells::digest::Digest;
pub use cells::packing::RowBuffer;
pub use cells::rows::{Row, Rows};
pub use cells::rule::Rule;
pub use cells::size::{Edges, Size};
pub use cells::soup::Soup;
pub use engine::block_shape::BlockShape;
pub use engine::control::Control;
pub use engine::grid_interface::GridEngine;
pub use engine::interface::Engine;
pub use engine::outcome::{Outcome, WorkerTime};
pub use engine::settings::Settings;
pub use engine::tally::Tally;
pub use error::{Error, catch_panic};
pub use grid::cells::Grid;
pub use grid::edges::GridEdges;
pub use grid::rule::GridRule;
pub use grid::state::State;
pub use kernel::Kernel;
pub use plan::automaton::Automaton;
pub use plan::planning::Plan;
