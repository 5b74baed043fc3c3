//! Refusing a job that would not fit in memory.

use anyhow::bail;
use gol_core::Size;

use crate::machine::available_memory;
pub(super) use crate::machine::footprint::Footprint;
use crate::machine::footprint::shortage;

impl Footprint {
    /// Fails if the system says that it lacks the memory for this job on a board of `size`.
    pub(super) fn check(self, size: Size, immortals: bool) -> anyhow::Result<()> {
        if let Some(shortage) = shortage(self.bytes(size, immortals), available_memory()) {
            bail!(
                "{size} cells are too large for memory: the job {shortage}; use a smaller --size"
            );
        }
        Ok(())
    }
}
