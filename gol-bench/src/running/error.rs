//! The errors that a user can mend by asking for a different run.

use std::collections::TryReserveError;
use std::path::PathBuf;

/// Why a run cannot be made as it was described.
///
/// These travel inside an [`anyhow::Error`], beside those of files and engines. A caller that has
/// advice to add finds them with `downcast_ref`.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error("the last generation would pass the limit of 2^64 - 1")]
    LastGenerationTooLarge,
    #[error(
        "{} has already done {done} generations, more than the {total} of this job",
        .path.display()
    )]
    CheckpointPastTheEnd { path: PathBuf, done: u64, total: u64 },
    #[error("a trace has a limit of {limit} generations")]
    TraceTooLong { limit: u64 },
    #[error("not enough memory for the trace")]
    NoMemoryForTrace(#[source] TryReserveError),
    #[error("{} lacks the first {done} generations, so the trace cannot go on", .path.display())]
    TraceIncomplete { path: PathBuf, done: u64 },
    #[error("{} is the trace of a different job than the checkpoint", .path.display())]
    TraceOfAnotherJob { path: PathBuf },
    #[error(transparent)]
    PictureTooLarge(gol_io::painting::PictureTooLarge),
    #[error("not enough memory for a frame")]
    NoMemoryForFrame,
    #[cfg(feature = "mpi")]
    #[error("the whole board must pass through rank 0, which has a limit of 2^{log_limit} cells")]
    TooLargeToGather { log_limit: u32 },
}
