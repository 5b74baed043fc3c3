//! Where a part leaves its rims for its two neighbours.

use std::sync::{Mutex, MutexGuard};

use crossbeam::utils::CachePadded;

use super::Rim;

/// A slot for each of two sides, twice over.
///
/// Even and odd exchanges use different slots. A fast worker can so post its next rims while a slow
/// neighbour still reads the last ones, and an exchange needs one wait, not two.
///
/// That wait keeps a slot's writer and reader apart. So the lock is never contended, and only
/// proves that to the compiler. The padding keeps each on a cache line of its own.
#[derive(Default)]
pub(super) struct Mailbox {
    slots: [[CachePadded<Mutex<Rim>>; 2]; 2],
}

impl Mailbox {
    pub(super) fn slot(&self, exchange: u64, side: usize) -> MutexGuard<'_, Rim> {
        self.slots[(exchange % 2) as usize][side].lock().expect("a part catches its panics")
    }
}
