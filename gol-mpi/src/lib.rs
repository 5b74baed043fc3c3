//! Life across MPI ranks, each of which holds only its own rows.
//!
//! Everything here needs the feature `mpi`, which needs an MPI library such as Open MPI or MPICH.
//! Calls are collective: all ranks make them, and all get the same result or the same error. The
//! exceptions are `rank`, `size`, `rule`, `edges` and the `with_` methods, which send nothing.
//!
//! ```
//! # #[cfg(feature = "mpi")] {
//! use gol_core::{Control, Size, Soup};
//! use gol_mpi::{GameOfLife, Slab, World};
//!
//! let world = World::join()?;
//! let mut slab = Slab::soup(&world, &Soup::glibc(1), Size::new(200, 200)?)?;
//! GameOfLife::default().advance(&mut slab, 500, &Control::new())?;
//! assert_eq!(slab.population(), 1886);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It is gol-threads with messages in place of mailboxes. There is no barrier: a rank cannot get
//! ahead of the neighbours whose rims it waits for.

// These two make no MPI call, so their tests run without the feature.
#[cfg(any(feature = "mpi", test))]
mod blocks;
#[cfg(any(feature = "mpi", test))]
mod draft;

#[cfg(feature = "mpi")]
mod engine;
#[cfg(feature = "mpi")]
mod opening;
#[cfg(feature = "mpi")]
mod saving;
#[cfg(feature = "mpi")]
mod slab;
#[cfg(feature = "mpi")]
mod transfer;
#[cfg(feature = "mpi")]
mod world;

#[cfg(any(feature = "mpi", test))]
pub use draft::clear_unfinished_save;
#[cfg(feature = "mpi")]
pub use engine::GameOfLife;
#[cfg(feature = "mpi")]
pub use saving::check_shared;
#[cfg(feature = "mpi")]
pub use slab::Slab;
#[cfg(feature = "mpi")]
pub use world::{Error, World};
