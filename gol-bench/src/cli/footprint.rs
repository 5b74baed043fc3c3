//! Refusing a job that would not fit in memory.

use anyhow::ensure;
use gol_core::Size;

use crate::machine::available_memory;
pub(super) use crate::running::Footprint;

const GIB: f64 = (1u64 << 30) as f64;

impl Footprint {
    /// Fails if the system says that it lacks the memory for this job on a board of `size`.
    pub(super) fn check(self, size: Size, immortals: bool) -> anyhow::Result<()> {
        let Some(available) = available_memory() else { return Ok(()) };
        let available = available as f64;
        let needed = self.bytes(size, immortals);
        ensure!(
            needed <= available,
            "{size} cells are too large for memory: the job needs {:.1} GiB, and {:.1} GiB are \
             available; use a smaller --size",
            needed / GIB,
            available / GIB
        );
        Ok(())
    }
}
