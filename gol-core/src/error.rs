//! What can go wrong, and how a worker's panic becomes an error.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

const MIB: u64 = 1 << 20;

/// Why a board could not be made or advanced.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is malformed or out of range. The message names it and says what is accepted.
    #[error("{0}")]
    Invalid(String),
    /// An allocation failed.
    #[error(
        "not enough memory: could not allocate {} MiB; use a smaller board",
        bytes.div_ceil(MIB)
    )]
    OutOfMemory {
        /// The size of the allocation.
        bytes: u64,
    },
    /// The operating system refused a thread.
    #[error("could not start a worker thread: {0}; ask for fewer threads")]
    ThreadStart(String),
    /// A worker panicked, with this message.
    #[error("a worker panicked: {0}")]
    Panicked(String),
}

/// Runs `work`, and turns a panic inside it into [`Error::Panicked`].
///
/// A worker wraps its share of an exchange in this, so that it still reaches the barrier.
///
/// ```
/// use gol_core::{Error, catch_panic};
///
/// let result: Result<(), Error> = catch_panic(|| panic!("boom"));
/// assert_eq!(result, Err(Error::Panicked("boom".into())));
/// ```
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result,
        Err(payload) => Err(Error::Panicked(panic_message(&*payload))),
    }
}

/// `panic!` carries a `String` if it had to format its message, and otherwise a `&str`.
fn panic_message(payload: &(dyn Any + Send)) -> String {
    if let Some(formatted) = payload.downcast_ref::<String>() {
        formatted.clone()
    } else if let Some(&literal) = payload.downcast_ref::<&str>() {
        literal.to_owned()
    } else {
        "no message".to_owned()
    }
}
