//! `std::sync::Barrier`, approached gently.
//!
//! The first worker to reach a `Barrier` goes to sleep, and waking it takes tens of microseconds:
//! as long as a whole round of a fast kernel. So workers first linger until the others have
//! arrived, and then go in together, which seldom leaves anyone time to fall asleep.
//!
//! The lingering is only for speed. It gives up after a while, and the barrier alone synchronises.

use std::sync::Barrier;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{hint, thread};

use crossbeam::utils::CachePadded;

/// Past this, the cost of sleeping is small beside the wait itself.
const PATIENCE: Duration = Duration::from_micros(500);

pub(crate) struct RoundBarrier {
    workers: u64,
    /// The arrivals of all rounds so far.
    arrivals: CachePadded<AtomicU64>,
    barrier: CachePadded<Barrier>,
}

impl RoundBarrier {
    pub(crate) fn new(workers: usize) -> Self {
        let barrier = Barrier::new(workers).into();
        Self { workers: workers as u64, arrivals: CachePadded::default(), barrier }
    }

    /// Waits for all the workers, and says for how long.
    pub(crate) fn wait(&self) -> Duration {
        let start = Instant::now();
        let everyone = (self.arrivals.fetch_add(1, Relaxed) + 1).next_multiple_of(self.workers);
        for turn in 1u32.. {
            if self.arrivals.load(Relaxed) >= everyone {
                break;
            } else if turn % 256 != 0 {
                hint::spin_loop();
            } else if start.elapsed() < PATIENCE {
                thread::yield_now(); // With more workers than CPUs, a latecomer may need this one.
            } else {
                break;
            }
        }
        self.barrier.wait();
        start.elapsed()
    }
}
