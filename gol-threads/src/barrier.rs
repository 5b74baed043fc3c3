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
/// A few microseconds' worth, so that the clock and the system are seldom asked.
const LOOKS_BETWEEN_YIELDS: u32 = 256;

pub(crate) struct LingeringBarrier {
    workers: u64,
    /// The arrivals at all the lingerings so far.
    arrivals: CachePadded<AtomicU64>,
    barrier: CachePadded<Barrier>,
}

impl LingeringBarrier {
    pub(crate) fn new(workers: usize) -> Self {
        Self {
            workers: workers as u64,
            arrivals: CachePadded::new(AtomicU64::new(0)),
            barrier: CachePadded::new(Barrier::new(workers)),
        }
    }

    /// Waits for all the workers.
    pub(crate) fn wait(&self) {
        self.linger();
        // Those that came early may have been yielding just then. Now all are known to be looking,
        // so they leave this second one within a moment of each other.
        self.linger();
        self.barrier.wait();
    }

    /// Stays awake until the last worker has arrived, or patience runs out.
    fn linger(&self) {
        let arrived = self.arrivals.fetch_add(1, Relaxed) + 1;
        let everyone = arrived.next_multiple_of(self.workers);
        if arrived == everyone {
            return;
        }
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            for _ in 0..LOOKS_BETWEEN_YIELDS {
                if self.arrivals.load(Relaxed) >= everyone {
                    return;
                }
                hint::spin_loop();
            }
            thread::yield_now(); // With more workers than CPUs, a latecomer may need this one.
        }
    }
}
