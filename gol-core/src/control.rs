//! The two things that another thread may do to a run: watch it, and stop it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// A stop flag and a progress counter, shared with a run.
#[derive(Debug, Default)]
#[repr(align(128))] // Written every round, so it keeps its cache line to itself.
pub struct Control {
    stop: AtomicBool,
    generations: AtomicU64,
}

impl Control {
    /// No stop requested, and no progress.
    pub const fn new() -> Self {
        Self { stop: AtomicBool::new(false), generations: AtomicU64::new(0) }
    }

    /// Asks the run to end after its current round, with a whole board.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether a stop was requested.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Counts `generations` as done. An engine calls this after each round.
    #[inline]
    pub fn add_progress(&self, generations: u64) {
        self.generations.fetch_add(generations, Relaxed);
    }

    /// The generations done by all the runs that were given this control.
    pub fn progress(&self) -> u64 {
        self.generations.load(Relaxed)
    }
}
