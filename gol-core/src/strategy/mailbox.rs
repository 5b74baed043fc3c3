//! Where a part leaves its rims for its two neighbours.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};

use crossbeam::utils::CachePadded;

use super::Rim;

/// A slot for each of two sides, twice over.
///
/// Even and odd exchanges use different slots. A fast worker can so post its next rims while a slow
/// neighbour still reads the last ones, and an exchange needs one wait, not two.
#[derive(Default)]
pub(super) struct Mailbox {
    slots: [[CachePadded<Slot>; 2]; 2],
}

impl Mailbox {
    pub(super) fn slot(&self, exchange: u64, side: usize) -> &Slot {
        &self.slots[(exchange % 2) as usize][side]
    }
}

/// One rim. The strategy's wait keeps its writer and its reader apart, so the atomics and the lock
/// only prove that to the compiler.
///
/// Even an idle lock is a cache line that must pass between the cores, each way, before the rim
/// can. That made an exchange half as dear again, so a board's words go through atomics.
#[derive(Default)]
pub(super) struct Slot {
    /// As many as the first rim had.
    words: OnceLock<Box<[AtomicU64]>>,
    is_in_words: AtomicBool,
    /// For a rim that does not fit those, such as a grid's.
    other: Mutex<Rim>,
}

impl Slot {
    /// Takes what `rim` holds, and leaves that fit to be filled again.
    pub(super) fn post(&self, rim: &mut Rim) {
        let words = self.words.get_or_init(|| rim.of_a_board.iter().map(|_| 0.into()).collect());
        let fits = !words.is_empty() && words.len() == rim.of_a_board.len();
        // A store would take this line from the reader's cache, even if it changed nothing.
        if self.is_in_words.load(Relaxed) != fits {
            self.is_in_words.store(fits, Relaxed);
        }
        if fits {
            for (shared, &word) in words.iter().zip(&rim.of_a_board) {
                shared.store(word, Relaxed);
            }
        } else {
            std::mem::swap(&mut *self.lock(), rim);
        }
    }

    /// Shows `reader` the rim that was posted, perhaps as a copy in `spare`.
    pub(super) fn read(&self, spare: &mut Rim, reader: impl FnOnce(&Rim)) {
        match self.words.get() {
            Some(words) if self.is_in_words.load(Relaxed) => {
                spare.of_a_board.clear();
                spare.of_a_board.extend(words.iter().map(|word| word.load(Relaxed)));
                reader(spare);
            }
            _ => reader(&self.lock()),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Rim> {
        self.other.lock().expect("a part catches its panics")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_gives_back_rims_of_any_length() {
        let slot = Slot::default();
        for words in [vec![1, 2], vec![3, 4], vec![5], vec![], vec![6, 7, 8], vec![9, 10]] {
            let mut rim = Rim::default();
            rim.of_a_board.clone_from(&words);
            slot.post(&mut rim);
            slot.read(&mut rim, |read| assert_eq!(read.of_a_board, words));
        }
    }
}
