//! Estimating the memory of a job. The system would let one start that does not fit, and kill it
//! later.
//!
//! Bytes are floats here, since they can pass 64 bits.

use gol_core::kernel::Builtin;
use gol_core::{Kernel, Rule, Size};

use super::available_memory;
use crate::{Error, Kind};

const MIB: f64 = (1 << 20) as f64;
const GIB: f64 = (1 << 30) as f64;
/// A bit kernel's band takes a little more than its rows, for halos and for filling whole vectors.
const BIT_BAND_OVERHEAD: f64 = 1.1;
/// The rows that a band needs beside its own and its ghosts.
const SPARE_ROWS: usize = 3;
/// Tiles, and their marks for finding repeats, take about this many boards more than a band does.
const COPIES_FOR_TILES: usize = 4;

/// What a job keeps in memory, for a board of any size.
#[derive(Clone, Copy)]
pub struct Footprint {
    /// Whose layout the bands have.
    pub kernel: Builtin,
    /// One of many states takes a byte for each cell, whatever the kernel.
    pub rule: Rule,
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

/// The bytes that one row takes in each place where a kernel keeps it.
struct RowBytes {
    band: f64,
    mailbox: f64,
}

impl Footprint {
    /// One process with one worker, which keeps `copies` of the board.
    pub fn of(kernel: Builtin, copies: usize) -> Self {
        let rule = Rule::CONWAY;
        Self {
            kernel,
            rule,
            copies,
            threads: None,
            bands_per_thread: None,
            depth: None,
            processes: 1,
        }
    }

    /// The same job under `rule`.
    pub fn under(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The same job on an engine of this `kind`. Only a parallel one has several bands.
    pub fn on(self, kind: Kind) -> Self {
        let one_band = Self { threads: None, bands_per_thread: None, ..self };
        match kind {
            Kind::Parallel => self,
            Kind::Sequential => one_band,
            Kind::Skipping => Self { copies: self.copies + COPIES_FOR_TILES, ..one_band },
        }
    }

    /// Fails if the system says that it lacks the memory for this job on a board of `size`.
    pub fn check_fits(self, size: Size, immortals: bool) -> Result<(), Error> {
        match shortage(self.bytes(size, immortals), available_memory()) {
            Some(shortage) => Err(Error::Invalid(format!(
                "{size} cells are too large for memory: the job {shortage}; use a smaller --size"
            ))),
            None => Ok(()),
        }
    }

    /// The bytes needed for a board of `size`.
    pub fn bytes(self, size: Size, immortals: bool) -> f64 {
        let bands = self.threads.unwrap_or(1).saturating_mul(self.bands_per_thread.unwrap_or(1));
        let bands = bands.min(size.height());
        let ghost_rows = self.ghost_rows(size, bands);
        let row = self.row_bytes(size, immortals);

        let in_copies = self.copies as f64 * board_bytes(size, self.rule, immortals);
        let in_bands = (size.height() + ghost_rows + SPARE_ROWS * bands) as f64 * row.band;
        // Each ghost row has two mailboxes, used in turn.
        let in_mailboxes = 2.0 * ghost_rows as f64 * row.mailbox;
        (in_copies + in_bands + in_mailboxes) * self.processes as f64
    }

    /// Every row has ghost cells at its ends, which on a narrow board outweigh the rest.
    fn row_bytes(self, size: Size, immortals: bool) -> RowBytes {
        if self.kernel.keeps_bytes() || !self.rule.is_life_like() {
            // A byte for each cell, and a band has this generation and the next.
            let row = (size.width() + 2) as f64;
            return RowBytes { band: 2.0 * row, mailbox: row };
        }
        // A folded row has an even number of words, and a ghost word at each end. A compact band
        // has two buffers, but is chosen only where they are small enough for a cache.
        let in_band = size.words_per_row().next_multiple_of(2) + 2;
        let row = (in_band * size_of::<u64>()) as f64 * planes(self.rule, immortals);
        RowBytes { band: BIT_BAND_OVERHEAD * row, mailbox: row }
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

/// The bytes of one packed board.
pub fn board_bytes(size: Size, rule: Rule, immortals: bool) -> f64 {
    (size.words_per_row() * size_of::<u64>()) as f64
        * size.height() as f64
        * planes(rule, immortals)
}

/// Immortals are a second plane of bits, and many states are several more.
fn planes(rule: Rule, immortals: bool) -> f64 {
    if rule.is_life_like() && !immortals { 1.0 } else { 1.0 + rule.upper_planes() as f64 }
}

/// If `needed` bytes are more than those `available`, says so, to follow a subject like "the job".
pub fn shortage(needed: f64, available: Option<u64>) -> Option<String> {
    let available = available? as f64;
    if needed <= available {
        return None;
    }
    Some(format!("needs {}, and {} are available", in_words(needed), in_words(available)))
}

fn in_words(bytes: f64) -> String {
    if bytes < GIB { format!("{:.0} MiB", bytes / MIB) } else { format!("{:.1} GiB", bytes / GIB) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks the estimate against the `peak` in MiB that `/usr/bin/time` gave for such a run with
    /// AVX2, less that of a tiny run.
    #[track_caller]
    fn assert_near(footprint: Footprint, size: &str, immortals: bool, peak: f64) {
        let estimate = footprint.bytes(size.parse().unwrap(), immortals) / MIB;
        assert!((0.95 * peak..1.25 * peak).contains(&estimate), "{estimate} MiB");
    }

    #[test]
    fn the_estimate_is_near_the_measured_peak_for_every_shape() {
        let bits = Footprint::of(Builtin::BITS, 1);
        assert_near(bits, "16384", false, 66.0);
        assert_near(bits, "16384", true, 132.0);
        assert_near(bits, "1x16777216", false, 642.0);
        assert_near(bits, "65x4000000", false, 185.0);
        assert_near(Footprint { threads: Some(4), ..bits }, "16777216x16", false, 144.0);

        let bytes = Footprint::of(Builtin::GHOST, 1);
        assert_near(bytes, "8192", false, 136.0);
        assert_near(bytes, "1x16777216", false, 223.0);
    }
}
