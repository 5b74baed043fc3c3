//! How long each worker has been busy, whichever parts it took.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crossbeam::utils::CachePadded;

thread_local! {
    /// Which worker this thread is, if it has been told.
    pub(super) static WORKER: Cell<Option<usize>> = const { Cell::new(None) };
}

pub(super) struct Stopwatches {
    /// Each on a cache line of its own, since its worker writes it in every exchange.
    nanoseconds: Vec<CachePadded<AtomicU64>>,
}

impl Stopwatches {
    pub(super) fn new(workers: usize) -> Self {
        Self { nanoseconds: (0..workers).map(|_| CachePadded::default()).collect() }
    }

    /// Runs `work` on a `part`, and adds its time to that of the calling worker. On a thread that
    /// was never told which it is, the parts are taken to be dealt to the workers in turn.
    pub(super) fn time(&self, part: usize, work: impl FnOnce()) {
        let start = Instant::now();
        work();
        let worker = WORKER.get().unwrap_or(part) % self.nanoseconds.len();
        self.nanoseconds[worker].fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
    }

    pub(super) fn times(&self) -> Vec<Duration> {
        self.nanoseconds.iter().map(|count| Duration::from_nanos(count.load(Relaxed))).collect()
    }
}
