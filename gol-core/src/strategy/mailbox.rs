//! Where a part leaves its rims for its two neighbours.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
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
    /// Room for the first rim, in cache lines that hold nothing else.
    lines: OnceLock<Box<[CachePadded<[AtomicU64; WORDS_A_LINE]>]>>,
    /// How many of those words the rim has, or 0 if it is in `other`.
    len: AtomicUsize,
    /// For a rim that does not fit there, such as a grid's.
    other: Mutex<Rim>,
}

/// Two lines of 64 bytes, which a processor fetches together.
const WORDS_A_LINE: usize = 16;

impl Slot {
    /// Takes what `rim` holds, and leaves that fit to be filled again.
    pub(super) fn post(&self, rim: &mut Rim) {
        let chunks = rim.of_a_board.chunks(WORDS_A_LINE);
        let lines = self.lines.get_or_init(|| chunks.clone().map(|_| Default::default()).collect());
        let len = if chunks.len() <= lines.len() { rim.of_a_board.len() } else { 0 };
        // A store would take this line from the reader's cache, even if it changed nothing.
        if self.len.load(Relaxed) != len {
            self.len.store(len, Relaxed);
        }
        if len == 0 {
            return std::mem::swap(&mut *self.lock(), rim);
        }
        for (line, chunk) in lines.iter().zip(chunks) {
            for (shared, &word) in line.iter().zip(chunk) {
                shared.store(word, Relaxed);
            }
        }
    }

    /// Shows `reader` the rim that was posted, perhaps as a copy in `spare`.
    pub(super) fn read(&self, spare: &mut Rim, reader: impl FnOnce(&Rim)) {
        let (Some(lines), len @ 1..) = (self.lines.get(), self.len.load(Relaxed)) else {
            return reader(&self.lock());
        };
        spare.of_a_board.resize(len, 0);
        for (line, chunk) in lines.iter().zip(spare.of_a_board.chunks_mut(WORDS_A_LINE)) {
            for (shared, word) in line.iter().zip(chunk) {
                *word = shared.load(Relaxed);
            }
        }
        reader(spare);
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
        for words in [vec![1, 2], vec![3, 4], vec![5], vec![], vec![6; 40], vec![9, 10]] {
            let mut rim = Rim::default();
            rim.of_a_board.clone_from(&words);
            slot.post(&mut rim);
            slot.read(&mut rim, |read| assert_eq!(read.of_a_board, words));
        }
    }
}
