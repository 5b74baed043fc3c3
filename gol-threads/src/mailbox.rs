//! Where a worker leaves its edges for its two neighbours.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crossbeam::utils::CachePadded;
use gol_core::Side;

/// A slot for each side, twice over.
///
/// Even and odd rounds use different slots. A fast worker can so post its next edges while a slow
/// neighbour still reads the last ones, and a round needs one barrier, not two. The barrier already
/// keeps a slot's writer and reader apart: the locks are never contended, and only prove it to the
/// compiler. The padding keeps each lock on a cache line of its own.
#[derive(Default)]
pub(crate) struct Mailbox([[CachePadded<Mutex<Vec<u64>>>; 2]; 2]);

impl Mailbox {
    pub(crate) fn slot(&self, round: u64, side: Side) -> MutexGuard<'_, Vec<u64>> {
        // A slot poisoned by a panic is never read, because the run ends first.
        self.0[(round % 2) as usize][side as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }
}
