//! The arithmetic of a plan: where each band lies, and how long each exchange lasts.

use crate::band::interface::Place;
use crate::cells::size::share;
use crate::{BlockShape, Flank, Kernel, Side, Size};

/// How one run is cut up, whatever its cells are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub size: Size,
    pub generations: u64,
    pub workers: usize,
    /// They are numbered in reading order.
    pub bands: usize,
    /// The bands that lie side by side: 1, unless they are blocks.
    pub across: usize,
    pub depth: usize,
}

impl Layout {
    /// A band for each of `workers`, up to one a row. The depth is the one `asked` for, or else the
    /// kernel's.
    pub(crate) fn new(
        size: Size,
        generations: u64,
        workers: usize,
        kernel: &dyn Kernel,
        asked: Option<usize>,
    ) -> Self {
        let workers = workers.clamp(1, size.height());
        let layout = Self { size, generations, workers, bands: workers, across: 1, depth: 1 };
        layout.with_depth(asked.unwrap_or_else(|| kernel.depth(size, workers)))
    }

    /// `each` band for every worker, up to one a row.
    pub(crate) fn with_bands_per_thread(self, each: usize) -> Self {
        let bands = self.workers.saturating_mul(each).clamp(self.workers, self.size.height());
        Self { bands, ..self }.with_depth(self.depth)
    }

    /// The same number of bands, as blocks of this `shape`.
    pub(crate) fn in_blocks(self, shape: BlockShape) -> Self {
        Self { across: shape.across(self.size, self.bands), ..self }.with_depth(self.depth)
    }

    /// As deep as is `wanted`, and can be had. A neighbour can only lend cells that it owns, and
    /// ghosts beyond the last generation are no use.
    pub(crate) fn with_depth(self, wanted: usize) -> Self {
        let generations = usize::try_from(self.generations).unwrap_or(usize::MAX);
        let narrowest = if self.across > 1 { self.size.width() / self.across } else { usize::MAX };
        Self { depth: wanted.min(self.thinnest()).min(narrowest).min(generations).max(1), ..self }
    }

    /// The rows of the thinnest band.
    pub(crate) fn thinnest(&self) -> usize {
        self.size.height() / self.down()
    }

    /// The bands that lie above one another.
    pub(crate) fn down(&self) -> usize {
        self.bands / self.across
    }

    /// The number of exchanges.
    pub(crate) fn exchanges(&self) -> u64 {
        self.generations.div_ceil(self.depth as u64)
    }

    /// The generations that the first so many `exchanges` advance.
    pub(crate) fn generations_after(&self, exchanges: u64) -> u64 {
        exchanges.saturating_mul(self.depth as u64).min(self.generations)
    }

    /// The generations of one `exchange`: the depth, but for the last.
    pub(crate) fn generations_of(&self, exchange: u64) -> usize {
        (self.generations - self.generations_after(exchange)).min(self.depth as u64) as usize
    }

    /// The band that touches `side` of this one, on a torus.
    pub(crate) fn neighbour(&self, band: usize, side: Side) -> usize {
        match side {
            Side::Top => (band + self.bands - self.across) % self.bands,
            Side::Bottom => (band + self.across) % self.bands,
        }
    }

    /// The block that touches `flank` of this one, on a torus.
    pub(crate) fn beside(&self, block: usize, flank: Flank) -> usize {
        let first_of_its_row = block - block % self.across;
        match flank {
            Flank::Left => first_of_its_row + (block + self.across - 1) % self.across,
            Flank::Right => first_of_its_row + (block + 1) % self.across,
        }
    }

    pub(crate) fn place(&self, band: usize) -> Place {
        Place {
            rows: share(self.size.height(), self.down(), band / self.across),
            columns: share(self.size.width(), self.across, band % self.across),
            board_width: self.size.width(),
            board_height: self.size.height(),
            thinnest: self.thinnest(),
            depth: self.depth,
        }
    }
}
