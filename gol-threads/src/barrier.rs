//! `std::sync::Barrier`, with a spin before it.
//!
//! The first worker to reach a `Barrier` goes to sleep, and waking it takes tens of microseconds.
//! So workers first spin until the others have arrived, and then go in together, which seldom
//! leaves anyone time to fall asleep.
//!
//! The spin is only for speed. It gives up after a while, and the barrier alone synchronises.

use std::sync::Barrier;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crossbeam::utils::CachePadded;
use gol_core::strategy::spin_for;

pub(crate) struct SpinningBarrier {
    workers: u64,
    /// The arrivals of all exchanges so far, at each of two spins. Those that come early to the
    /// first may be yielding when the last one arrives. At the second, all are known to be looking,
    /// so they leave it within a moment of each other.
    arrivals: [CachePadded<AtomicU64>; 2],
    barrier: CachePadded<Barrier>,
}

impl SpinningBarrier {
    pub(crate) fn new(workers: usize) -> Self {
        let barrier = CachePadded::new(Barrier::new(workers));
        Self { workers: workers as u64, arrivals: Default::default(), barrier }
    }

    /// Waits for all the workers.
    pub(crate) fn wait(&self) {
        for arrivals in &self.arrivals {
            self.spin(arrivals);
        }
        self.barrier.wait();
    }

    /// Says whether the last worker was seen to arrive.
    fn spin(&self, arrivals: &AtomicU64) -> bool {
        let everyone = (arrivals.fetch_add(1, Relaxed) + 1).next_multiple_of(self.workers);
        spin_for(|| (arrivals.load(Relaxed) >= everyone).then_some(())).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::SpinningBarrier;

    #[test]
    fn a_latecomer_does_not_spin_for_a_worker_that_gave_up() {
        let barrier = SpinningBarrier::new(2);
        for _exchange in 0..2 {
            assert!(!barrier.spin(&barrier.arrivals[0]));
            assert!(barrier.spin(&barrier.arrivals[0]));
        }
    }
}
