//! Refusing a job that would not fit in memory. The system would let it start, and kill it later.

use anyhow::bail;
use gol_core::kernel::Builtin;
use gol_core::{Kernel, Size};

use crate::machine::available_memory;

/// What a job keeps in memory, for a board of any size.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub kernel: Builtin,
    /// Packed copies of the board, beside the kernel's bands.
    pub copies: usize,
    /// The workers and the depth, where the user chose them.
    pub threads: Option<usize>,
    pub depth: Option<usize>,
    /// The processes on this machine that each need as much.
    pub processes: usize,
}

impl Footprint {
    pub(super) fn of(kernel: Builtin, copies: usize) -> Self {
        Self { kernel, copies, threads: None, depth: None, processes: 1 }
    }

    pub(super) fn check(self, size: Size, immortals: bool) -> anyhow::Result<()> {
        let planes = if immortals { 2.0 } else { 1.0 };
        let (band_bits, mailbox_bits) = if [Builtin::NAIVE, Builtin::GHOST].contains(&self.kernel) {
            (16.0, 8.0)
        } else {
            (1.15 * planes, planes)
        };
        let workers = self.threads.unwrap_or(1).min(size.height());
        let depth = self
            .depth
            .unwrap_or_else(|| self.kernel.depth(size, workers))
            .min(size.height() / workers);
        let edges = if workers > 1 { (2 * workers * depth) as f64 } else { 0.0 };

        let (rows, halos) = (size.height() as f64, 3.0 * workers as f64);
        let column_bits = rows * planes * self.copies as f64
            + (rows + edges + halos) * band_bits
            + 2.0 * edges * mailbox_bits;
        let needed = column_bits * (8 * size.words_per_row() * self.processes) as f64;
        let gib = |bytes: f64| bytes / f64::from(1 << 30);
        match available_memory().map(|bytes| bytes as f64) {
            Some(available) if needed > available => bail!(
                "{size} cells are too large for memory: the job needs {:.1} GiB, and {:.1} GiB are available; use a smaller --size",
                gib(needed),
                gib(available)
            ),
            _ => Ok(()),
        }
    }
}
