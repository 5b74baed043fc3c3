//! Estimating the memory of a job. The system would let one start that does not fit, and kill it
//! later.

use gol_core::kernel::Builtin;
use gol_core::{Kernel, Size};

/// A bit kernel's band takes a little more than its packed rows, for padding and scratch space.
const BIT_BAND_OVERHEAD: f64 = 1.15;
/// The rows that a band needs beside its own and its ghosts.
const SPARE_ROWS: f64 = 3.0;

/// What a job keeps in memory, for a board of any size.
#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub kernel: Builtin,
    /// Packed copies of the board, beside the kernel's bands.
    pub copies: usize,
    /// The workers, where the user chose them.
    pub threads: Option<usize>,
    /// The bands of each, where the user chose them. Those that gol-rayon chooses are too tall to
    /// cost much.
    pub bands_per_thread: Option<usize>,
    /// The depth, where the user chose it.
    pub depth: Option<usize>,
    /// The processes on this machine that each need as much.
    pub processes: usize,
}

/// The bits that one cell takes in each place where it is kept.
struct BitsPerCell {
    packed: f64,
    band: f64,
    mailbox: f64,
}

impl Footprint {
    /// One process with one worker, which keeps `copies` of the board.
    pub(crate) fn of(kernel: Builtin, copies: usize) -> Self {
        Self { kernel, copies, threads: None, bands_per_thread: None, depth: None, processes: 1 }
    }

    /// The bytes needed for a board of `size`. They are a float, since they can pass 64 bits.
    pub(crate) fn bytes(self, size: Size, immortals: bool) -> f64 {
        let bits = self.bits_per_cell(immortals);
        let bands = self.threads.unwrap_or(1).saturating_mul(self.bands_per_thread.unwrap_or(1));
        let bands = bands.min(size.height());
        let rows = size.height() as f64;
        let ghost_rows = self.ghost_rows(size, bands) as f64;
        let spare_rows = SPARE_ROWS * bands as f64;

        // The bits for one column of the board. Each ghost row has two mailboxes, used in turn.
        let in_copies = rows * bits.packed * self.copies as f64;
        let in_bands = (rows + ghost_rows + spare_rows) * bits.band;
        let in_mailboxes = 2.0 * ghost_rows * bits.mailbox;

        // At one bit a cell, a row takes this many bytes.
        let row_bytes = size_of::<u64>() * size.words_per_row();
        (in_copies + in_bands + in_mailboxes) * (row_bytes * self.processes) as f64
    }

    fn bits_per_cell(self, immortals: bool) -> BitsPerCell {
        // Immortals are a second plane of bits.
        let packed = if immortals { 2.0 } else { 1.0 };
        if [Builtin::NAIVE, Builtin::GHOST].contains(&self.kernel) {
            // A byte for each cell, and a band has this generation and the next.
            BitsPerCell { packed, band: 16.0, mailbox: 8.0 }
        } else {
            BitsPerCell { packed, band: BIT_BAND_OVERHEAD * packed, mailbox: packed }
        }
    }

    /// The ghost rows above and below all the bands together.
    fn ghost_rows(self, size: Size, bands: usize) -> usize {
        if bands == 1 {
            return 0;
        }
        let wanted = self.depth.unwrap_or_else(|| self.kernel.depth(size, bands));
        let depth = wanted.min(size.height() / bands);
        2 * bands * depth
    }
}
