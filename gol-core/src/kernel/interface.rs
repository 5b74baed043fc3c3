//! The face that every kernel shows.

use super::TileStep;
use crate::{Band, BandSpec, Error, Rows, Rule, Size, Variant};

/// Roughly what an exchange loses at a barrier. Depths and worker counts are chosen against it.
///
/// Workers that arrive together lose about 1 µs, and one that must be woken about 25 µs.
pub(crate) const BARRIER_SECONDS: f64 = 3e-6;

/// The rate assumed of a kernel that states none: a little above that of `naive`.
const UNSTATED_RATE: f64 = 5e8;

/// A layout of cells in memory, and the arithmetic that advances it.
///
/// An engine cuts the board into runs of rows, and asks the kernel to load each into a [`Band`].
/// From then on it speaks only to the bands, so any kernel runs on any dense engine. Only `name`
/// and `load` are required. If a byte for each cell will do, [`from_rows`](super::from_rows) writes
/// both for you.
///
/// This kernel borrows the bands of `ghost`, but exchanges ghosts only every fourth generation:
///
/// ```
/// use gol_core::kernel::Builtin;
/// use gol_core::{Band, BandSpec, Error, Kernel, Rows, Size, conformance};
///
/// struct DeepGhost;
///
/// impl Kernel for DeepGhost {
///     fn name(&self) -> &str {
///         "deep-ghost"
///     }
///
///     fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
///         Builtin::GHOST.load(rows, spec)
///     }
///
///     fn depth(&self, _size: Size, _bands: usize) -> usize {
///         4
///     }
/// }
///
/// conformance::check_kernel(DeepGhost)?;
/// # Ok::<(), conformance::Failure>(())
/// ```
pub trait Kernel: Send + Sync {
    /// The name shown in tables.
    fn name(&self) -> &str;

    /// Copies `rows` into a new band. Its ghosts will be set before it advances.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] if the band cannot be allocated.
    fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error>;

    /// The depth that suits a board of `size` cut into `bands`. By default 1, the textbook method.
    fn depth(&self, _size: Size, _bands: usize) -> usize {
        1
    }

    /// As [`Self::depth`], for an engine that loses only so many `seconds` in each exchange, and
    /// not what a barrier costs. By default that makes no difference.
    fn depth_if_exchanges_cost(&self, _seconds: f64, size: Size, bands: usize) -> usize {
        self.depth(size, bands)
    }

    /// Roughly its best cell updates a second. Only used to judge how many threads a job pays for.
    fn rate(&self) -> f64 {
        UNSTATED_RATE
    }

    /// The function that the kernel runs in place of the board's rule, if any. Checks give it to
    /// the reference.
    fn variant(&self) -> Option<&Variant> {
        None
    }

    /// The rule that its [variant](Self::variant) is, if B/S can express that.
    fn fixed_rule(&self) -> Option<Rule> {
        None
    }

    /// The kernel's circuit for lone tiles, if it has one. gol-sparse skips regions only with that.
    fn tile_step(&self, _rule: Rule) -> Option<TileStep> {
        None
    }
}
