//! Kernels: the arithmetic of a generation.
//!
//! [`Builtin`] names ours. To write your own, start from the one that asks least of you:
//!
//! | You write | With |
//! |---|---|
//! | The next state of a cell, under a rule of your own | [`from_fn`] |
//! | The next state of a row, a byte to a cell | [`from_rows`] |
//! | A layout of your own | The [`Kernel`] and [`Band`](crate::Band) traits |

mod bits;
mod builtin;
mod byte_band;
mod bytes;
mod interface;
mod many_states;
mod textbook;

pub use bits::tile::{Fixed, Tile, TileStep};
pub use builtin::Builtin;
pub use bytes::{ByteKernel, from_fn, from_rows};
pub(crate) use interface::BARRIER_SECONDS;
pub use interface::Kernel;
pub(crate) use many_states::TableKernel;
