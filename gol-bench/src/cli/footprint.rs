//! Refusing a job that would not fit in memory.

use anyhow::bail;
use gol_core::Size;
use gol_exec::machine::available_memory;
pub(super) use gol_exec::machine::footprint::Footprint;
use gol_exec::machine::footprint::shortage;

/// Fails if the system says that it lacks the memory for `job` on a board of `size`.
pub(super) fn check(job: Footprint, size: Size, immortals: bool) -> anyhow::Result<()> {
    if let Some(shortage) = shortage(job.bytes(size, immortals), available_memory()) {
        bail!("{size} cells are too large for memory: the job {shortage}; use a smaller --size");
    }
    Ok(())
}
