//! `std::sync::Barrier`, approached gently.
//!
//! The first worker to reach a `Barrier` goes to sleep, and waking it takes tens of microseconds:
//! as long as a whole exchange of a fast kernel. So workers first linger until the others have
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
    /// Those that come early to the first may be yielding when the last one arrives. At the second,
    /// all are known to be looking, so they leave it within a moment of each other.
    first_doorstep: Doorstep,
    second_doorstep: Doorstep,
    barrier: CachePadded<Barrier>,
}

impl LingeringBarrier {
    pub(crate) fn new(workers: usize) -> Self {
        Self {
            first_doorstep: Doorstep::new(workers),
            second_doorstep: Doorstep::new(workers),
            barrier: CachePadded::new(Barrier::new(workers)),
        }
    }

    /// Waits for all the workers.
    pub(crate) fn wait(&self) {
        self.linger();
        self.barrier.wait();
    }

    /// Says whether everyone was seen to arrive at both doorsteps.
    fn linger(&self) -> bool {
        let met_at_the_first = self.first_doorstep.linger();
        let met_at_the_second = self.second_doorstep.linger();
        met_at_the_first && met_at_the_second
    }
}

/// A place to linger. Every worker comes to it once in each exchange.
struct Doorstep {
    workers: u64,
    /// The arrivals of all exchanges so far.
    arrivals: CachePadded<AtomicU64>,
}

impl Doorstep {
    fn new(workers: usize) -> Self {
        Self { workers: workers as u64, arrivals: CachePadded::new(AtomicU64::new(0)) }
    }

    /// Stays awake until the last worker has arrived, or else gives false when patience runs out.
    fn linger(&self) -> bool {
        let arrived = self.arrivals.fetch_add(1, Relaxed) + 1;
        let everyone = arrived.next_multiple_of(self.workers);
        if arrived == everyone {
            return true;
        }
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            for _ in 0..LOOKS_BETWEEN_YIELDS {
                if self.arrivals.load(Relaxed) >= everyone {
                    return true;
                }
                hint::spin_loop();
            }
            thread::yield_now(); // With more workers than CPUs, a latecomer may need this one.
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::LingeringBarrier;

    #[test]
    fn a_latecomer_does_not_linger_for_a_worker_that_gave_up() {
        let barrier = LingeringBarrier::new(2);
        for _exchange in 0..2 {
            assert!(!barrier.linger());
            assert!(barrier.linger());
        }
    }
}
