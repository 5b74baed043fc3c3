//! The Rust interface.
//!
//! The compiler checks `const _: fn(..) = item;`, which holds a function to its signature, and
//! `implements!`, which holds a type to its traits. The tests beside them check results.

/// Compiles only if the type has these traits.
macro_rules! implements {
    ($type:ty: $($traits:tt)+) => {
        const _: () = {
            const fn check<T: $($traits)+>() {}
            check::<$type>()
        };
    };
}

mod boards;
#[cfg(feature = "mpi")]
mod cluster;
mod conformance;
mod engines;
mod files;
mod kernels;
mod measuring;

use std::panic::{RefUnwindSafe, UnwindSafe};

use gol_core::{Board, Size, Soup};

/// The auto traits of a type that can cross threads.
trait Shareable: Send + Sync + Unpin {}
impl<T: Send + Sync + Unpin> Shareable for T {}

/// All the auto traits.
trait PlainData: Shareable + UnwindSafe + RefUnwindSafe {}
impl<T: Shareable + UnwindSafe + RefUnwindSafe> PlainData for T {}

fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).unwrap()
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// The board of [`crate::SOUP_DIGEST`].
fn soup() -> Board {
    Soup::new(1).board(size(16, 16)).unwrap()
}
