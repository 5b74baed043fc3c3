//! The one exchange at which all the workers stop.
//!
//! If each worker looked at the stop flag for itself, one could see it and leave just after another
//! had not, which would then wait for ever. So the flag is read for all of them, by whoever first
//! comes to the finish line. That worker either moves the line on, or fixes it there for good.
//!
//! ```text
//!   exchange   0 1 2 3 4 5 6 7 8 ┊ 9 …
//!   worker 0   ■ ■ ■ ■ ■ ■ ■ ■ ■ ┊       is at the line, and decides
//!   worker 1   ■ ■ ■ ■ ■ ■ ■ ■   ┊       will do exchange 8, whatever happens
//! ```

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crossbeam::utils::CachePadded;

/// The line moves on by about this much work, which is how long a stop takes to be seen. Moving it
/// at every exchange would pass its cache line between the cores as often as the rims.
const SECONDS_AHEAD: f64 = 1e-3;

pub(super) struct FinishLine {
    /// The exchanges that every worker is to do.
    line: CachePadded<AtomicU64>,
    /// The line moves only under this lock.
    is_fixed: Mutex<bool>,
    /// The exchanges of the whole run.
    most: u64,
    start: Instant,
}

impl FinishLine {
    pub(super) fn new(most: u64) -> Self {
        Self { line: Default::default(), is_fixed: Mutex::new(false), most, start: Instant::now() }
    }

    /// Whether `exchange` comes before the line. Everyone who asks gets the same answer.
    #[inline]
    pub(super) fn comes_after(&self, exchange: u64, must_stop: impl Fn() -> bool) -> bool {
        exchange < self.exchanges() || (exchange < self.most && self.decide(exchange, &must_stop))
    }

    #[inline]
    pub(super) fn exchanges(&self) -> u64 {
        self.line.load(Relaxed)
    }

    fn decide(&self, exchange: u64, must_stop: &dyn Fn() -> bool) -> bool {
        let mut is_fixed = self.is_fixed.lock().expect("nothing here panics");
        if exchange < self.exchanges() {
            return true; // Another worker has just moved it.
        }
        *is_fixed = *is_fixed || must_stop();
        if !*is_fixed {
            let a_second = exchange as f64 / self.start.elapsed().as_secs_f64();
            let ahead = ((a_second * SECONDS_AHEAD) as u64).max(1);
            self.line.store(exchange.saturating_add(ahead).min(self.most), Relaxed);
        }
        !*is_fixed
    }
}
