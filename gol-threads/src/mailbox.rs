//! Where a worker leaves its rims for its two neighbours.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crossbeam::utils::CachePadded;
use gol_core::Side;

/// The words of one rim. The padding keeps each lock on a cache line of its own.
///
/// The barrier already keeps a slot's writer and reader apart. So the lock is never contended, and
/// only proves that to the compiler.
type Slot<Word> = CachePadded<Mutex<Vec<Word>>>;

/// A slot for each side, twice over.
///
/// Even and odd exchanges use different slots. A fast worker can so post its next rims while a slow
/// neighbour still reads the last ones, and an exchange needs one barrier, not two.
pub(crate) struct Mailbox<Word> {
    even_exchanges: [Slot<Word>; 2],
    odd_exchanges: [Slot<Word>; 2],
}

impl<Word> Mailbox<Word> {
    pub(crate) fn new() -> Self {
        Self { even_exchanges: Default::default(), odd_exchanges: Default::default() }
    }

    pub(crate) fn slot(&self, exchange: usize, side: Side) -> MutexGuard<'_, Vec<Word>> {
        let slots =
            if exchange.is_multiple_of(2) { &self.even_exchanges } else { &self.odd_exchanges };
        // A slot poisoned by a panic is never read, because the run ends first.
        slots[side as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }
}
