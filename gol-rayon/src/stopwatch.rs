//! How long each thread of the pool has been busy, whichever bands it took.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crossbeam::utils::CachePadded;

pub(crate) struct Stopwatches {
    /// Each on a cache line of its own, since its thread writes it every exchange.
    nanoseconds: Vec<CachePadded<AtomicU64>>,
}

impl Stopwatches {
    pub(crate) fn new(threads: usize) -> Self {
        Self { nanoseconds: (0..threads).map(|_| CachePadded::default()).collect() }
    }

    /// Runs `work`, and adds its time to that of the calling thread, which must be in the pool.
    pub(crate) fn time<T>(&self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        let thread = rayon::current_thread_index().expect("this runs in the pool");
        self.nanoseconds[thread].fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
        result
    }

    pub(crate) fn times(&self) -> Vec<Duration> {
        self.nanoseconds.iter().map(|count| Duration::from_nanos(count.load(Relaxed))).collect()
    }
}
