//! Where a worker leaves its rims for its two neighbours.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crossbeam::utils::CachePadded;
use gol_core::Side;

/// The words of one rim. The padding keeps each lock on a cache line of its own.
///
/// The barrier already keeps a slot's writer and reader apart. So the lock is never contended, and
/// only proves that to the compiler.
type Slot = CachePadded<Mutex<Vec<u64>>>;

/// A slot for each side, twice over.
///
/// Even and odd rounds use different slots. A fast worker can so post its next rims while a slow
/// neighbour still reads the last ones, and a round needs one barrier, not two.
#[derive(Default)]
pub(crate) struct Mailbox {
    even_rounds: [Slot; 2],
    odd_rounds: [Slot; 2],
}

impl Mailbox {
    pub(crate) fn slot(&self, round: usize, side: Side) -> MutexGuard<'_, Vec<u64>> {
        let slots = if round.is_multiple_of(2) { &self.even_rounds } else { &self.odd_rounds };
        // A slot poisoned by a panic is never read, because the run ends first.
        slots[side as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }
}
