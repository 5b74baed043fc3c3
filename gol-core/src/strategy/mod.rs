//! The easy way to write an engine: a [`Strategy`], which only says who does what, and when.
//!
//! | Read | For |
//! |---|---|
//! | `interface.rs` | The trait, with a whole engine. Start here. |
//! | `part.rs`, `run.rs` | What a strategy is given |
//! | `band_engine.rs` | What happens before and after it |
//! | `finish_line.rs` | How all the workers stop at one exchange |
//! | `mailbox.rs` | How rims change hands with one wait an exchange |
//! | `threads.rs`, `waiting.rs`, `stopwatch.rs` | Starting a team, waiting, and timing |
//! | `split.rs`, `any_band.rs` | Bands or blocks, of a board or of a grid |

mod any_band;
mod band_engine;
mod finish_line;
mod interface;
mod mailbox;
mod part;
mod run;
mod split;
mod stopwatch;
mod threads;
mod waiting;

pub use any_band::Rim;
pub use band_engine::BandEngine;
pub use interface::Strategy;
pub use part::Part;
pub use run::Run;
pub use split::Split;
pub use waiting::{spin_for, wait_for};
