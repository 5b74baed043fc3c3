//! What can go wrong, and how a worker's panic becomes an error.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Why a board could not be made or advanced.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is malformed or out of range. The message names it and says what is accepted.
    #[error("{0}")]
    Invalid(String),
    /// An allocation failed.
    #[error("not enough memory: could not allocate {} MiB; use a smaller board", bytes.div_ceil(1 << 20))]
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
/// A worker wraps its share of a round in this, so that it still reaches the barrier.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| payload.downcast_ref::<&str>().copied());
        Err(Error::Panicked(message.unwrap_or("no message").to_owned()))
    })
}
