//! The choices that a user makes for an engine.

use std::fmt;
use std::sync::Arc;

use crate::kernel::Builtin;
use crate::timeline::{Activity, Recorder};
use crate::{BlockShape, Kernel, Tally};

/// Which kernel an engine runs, on how many threads, and how often they exchange ghost rows.
///
/// By default: the fastest kernel, as many threads as pay for the job, and the kernel's own depth.
///
/// ```
/// use gol_core::{Settings, kernel::Builtin};
///
/// let textbook = Settings::new().with_kernel(Builtin::GHOST).with_threads(4).with_depth(1);
/// assert_eq!(textbook.threads(), Some(4));
/// ```
#[derive(Clone)]
pub struct Settings {
    kernel: Arc<dyn Kernel>,
    threads: Option<usize>,
    depth: Option<usize>,
    bands_per_thread: Option<usize>,
    block_shape: Option<BlockShape>,
    worker_setup: Option<Arc<dyn Fn(usize) + Send + Sync>>,
    recorder: Option<Recorder>,
    tally: Option<Tally>,
    /// How the conformance suite disturbs a run.
    pub(crate) before_each_call: Option<Arc<BeforeCall>>,
}

/// It is given the number of a band, and what the band is about to do.
pub(crate) type BeforeCall = dyn Fn(usize, Activity) + Send + Sync;

impl Settings {
    /// The most threads that one process may ask for.
    pub const MAX_THREADS: usize = 4096;

    /// The defaults.
    pub fn new() -> Self {
        let kernel = Arc::new(Builtin::fastest());
        Self {
            kernel,
            threads: None,
            depth: None,
            worker_setup: None,
            recorder: None,
            tally: None,
            bands_per_thread: None,
            block_shape: None,
            before_each_call: None,
        }
    }

    /// Runs `kernel`.
    #[must_use]
    pub fn with_kernel(self, kernel: impl Kernel + 'static) -> Self {
        Self { kernel: Arc::new(kernel), ..self }
    }

    /// Uses this many threads, up to one a row. A run refuses 0, or more than
    /// [`Self::MAX_THREADS`].
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Exchanges ghost rows every `depth` generations, up to the rows of the thinnest band.
    /// A run refuses 0.
    #[must_use]
    pub fn with_depth(self, depth: usize) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Cuts this many bands for each thread, in an engine that steals work, as gol-rayon and
    /// gol-tasks do. More bands even out unequal cores, but have more ghost rows. A run refuses 0.
    #[must_use]
    pub fn with_bands_per_thread(self, bands: usize) -> Self {
        Self { bands_per_thread: Some(bands), ..self }
    }

    /// Cuts blocks of this shape, in an engine that works on blocks, as gol-blocks does.
    #[must_use]
    pub fn with_block_shape(self, shape: BlockShape) -> Self {
        Self { block_shape: Some(shape), ..self }
    }

    /// In a run of several threads, has each call `setup` with its number first: to pin itself,
    /// say.
    #[must_use]
    pub fn with_worker_setup(self, setup: impl Fn(usize) + Send + Sync + 'static) -> Self {
        Self { worker_setup: Some(Arc::new(setup)), ..self }
    }

    /// Records a [`timeline`](crate::timeline) of each run in `recorder`. That costs some tens of
    /// nanoseconds for each call of a band, and nothing without it.
    #[must_use]
    pub fn with_recorder(self, recorder: Recorder) -> Self {
        Self { recorder: Some(recorder), ..self }
    }

    /// Adds the population of every generation to `tally`.
    #[must_use]
    pub fn with_tally(self, tally: Tally) -> Self {
        Self { tally: Some(tally), ..self }
    }

    /// Counts nothing: for generations that an engine computes only as a means to an end.
    #[must_use]
    pub fn without_tally(self) -> Self {
        Self { tally: None, ..self }
    }

    /// The tally, if there is one.
    pub fn tally(&self) -> Option<&Tally> {
        self.tally.as_ref()
    }

    /// The recorder, if there is one.
    pub fn recorder(&self) -> Option<&Recorder> {
        self.recorder.as_ref()
    }

    /// The kernel.
    pub fn kernel(&self) -> &dyn Kernel {
        &*self.kernel
    }

    /// The number of threads, if one was chosen.
    pub fn threads(&self) -> Option<usize> {
        self.threads
    }

    /// The depth, if one was chosen.
    pub fn depth(&self) -> Option<usize> {
        self.depth
    }

    /// The bands for each thread, if a number was chosen.
    pub fn bands_per_thread(&self) -> Option<usize> {
        self.bands_per_thread
    }

    /// The shape of blocks, if one was chosen.
    pub fn block_shape(&self) -> Option<BlockShape> {
        self.block_shape
    }

    /// Runs the function given to [`Self::with_worker_setup`], if any.
    pub fn set_up_worker(&self, worker: usize) {
        if let Some(setup) = &self.worker_setup {
            setup(worker);
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings")
            .field("kernel", &self.kernel.name())
            .field("threads", &self.threads)
            .field("depth", &self.depth)
            .finish_non_exhaustive()
    }
}
