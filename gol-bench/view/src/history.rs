//! Earlier boards, kept for stepping back.
//!
//! Life cannot be run backwards, so an earlier generation is computed again from the latest board
//! that was kept before it. The first board is always there. The others are kept within a bound,
//! close together near the generation on the screen, and ever further apart away from it.

use std::collections::BTreeMap;
use std::sync::Arc;

use gol_core::Board;

/// The most that the cells of the kept boards take, beside the first. The manual states this.
const MOST_BYTES: usize = 64 << 20;
/// Small boards are quick to compute again, so more than this would gain nothing.
const MOST_BOARDS: usize = 256;

/// The board after `done` generations.
#[derive(Clone)]
pub(crate) struct KeptBoard {
    pub done: u64,
    pub board: Arc<Board>,
}

pub(crate) struct History {
    first: Arc<Board>,
    /// By their generations since the first. There are at most `capacity`.
    kept: BTreeMap<u64, Arc<Board>>,
    capacity: usize,
}

impl History {
    pub(crate) fn new(first: Arc<Board>) -> Self {
        let planes = 1 + first.row(0).upper_planes().len();
        let words = planes * first.size().words_per_row() * first.height();
        let capacity = (MOST_BYTES / (words * size_of::<u64>())).min(MOST_BOARDS);
        Self { first, kept: BTreeMap::new(), capacity }
    }

    /// Whether even one board fits.
    pub(crate) fn has_room(&self) -> bool {
        self.capacity > 0
    }

    /// The best place from which to reach generation `done`.
    pub(crate) fn latest_up_to(&self, done: u64) -> KeptBoard {
        match self.kept.range(..=done).next_back() {
            Some((&done, board)) => KeptBoard { done, board: Arc::clone(board) },
            None => KeptBoard { done: 0, board: Arc::clone(&self.first) },
        }
    }

    /// Keeps `kept`, and if need be forgets another.
    pub(crate) fn keep(&mut self, kept: &KeptBoard) {
        self.kept.insert(kept.done, Arc::clone(&kept.board));
        if self.kept.len() > self.capacity {
            self.kept.remove(&self.least_missed(kept.done));
        }
    }

    /// The generation that lies closest after another, for its distance from `now`.
    fn least_missed(&self, now: u64) -> u64 {
        let mut least_missed = now;
        let mut least_worth = f64::INFINITY;
        let mut previous = 0;
        for &done in self.kept.keys() {
            let worth = (done - previous) as f64 / done.abs_diff(now) as f64;
            if worth < least_worth {
                least_missed = done;
                least_worth = worth;
            }
            previous = done;
        }
        least_missed
    }
}

#[cfg(test)]
mod tests {
    use gol_core::Size;

    use super::*;

    /// The history of an empty board with these sides, after it has played to `last`.
    fn played(side: usize, last: u64) -> History {
        let board = Arc::new(Board::new(Size::new(side, side).unwrap()).unwrap());
        let mut history = History::new(Arc::clone(&board));
        for done in 1..=last {
            history.keep(&KeptBoard { done, board: Arc::clone(&board) });
        }
        history
    }

    #[test]
    fn stays_within_its_bounds() {
        assert_eq!(played(8, 300).kept.len(), 256);
        assert_eq!(played(4096, 300).kept.len(), 32); // Of 2 MiB each.
        assert_eq!(played(24_000, 3).kept.len(), 0);
    }

    #[test]
    fn going_back_a_little_costs_little() {
        let last = 5000;
        let history = played(4096, last);
        for back in [0, 1, 2, 10, 100, 1000, 4000] {
            let to_compute = last - back - history.latest_up_to(last - back).done;
            assert!(to_compute <= back, "{to_compute} generations to go back {back}");
        }
    }
}
