//! A barrier that a worker can leave without hanging the rest.
//!
//! A barrier waits for every worker. If one simply returned, on an error, a panic or a request to
//! stop, the others would wait for ever. So a worker that leaves goes to the barrier one last time,
//! having said that this is the last exchange. Dropping its [`Seat`] does that, so it cannot forget.
//!
//! It names the *exchange* to leave at. A plain flag would not do: a slow worker, just out of one
//! barrier, could see a flag that a fast one meant for the next, and leave a round too soon.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crossbeam::utils::CachePadded;

use crate::barrier::LingeringBarrier;

pub(crate) struct Meeting {
    barrier: LingeringBarrier,
    /// Everyone leaves after this exchange's barrier. The barrier orders the accesses to it.
    last_exchange: CachePadded<AtomicU64>,
}

/// Who came to an exchange's barrier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Attendance {
    Everyone,
    /// Its rims are not there, so this exchange must not be computed.
    SomeoneLeft,
}

/// One worker's place at the barrier.
pub(crate) struct Seat<'a> {
    meeting: &'a Meeting,
    /// The exchange whose barrier comes next.
    exchange: u64,
    attendance: Attendance,
    waited: Duration,
}

impl Meeting {
    pub(crate) fn new(workers: usize) -> Self {
        let last_exchange = CachePadded::new(AtomicU64::new(u64::MAX));
        Self { barrier: LingeringBarrier::new(workers), last_exchange }
    }

    /// Each worker must take exactly one.
    pub(crate) fn take_seat(&self) -> Seat<'_> {
        Seat {
            meeting: self,
            exchange: 0,
            attendance: Attendance::Everyone,
            waited: Duration::ZERO,
        }
    }
}

impl Seat<'_> {
    /// Waits until every worker has reached this exchange, or has left.
    pub(crate) fn wait_for_the_others(&mut self) -> Attendance {
        let start = Instant::now();
        self.meeting.barrier.wait();
        self.waited += start.elapsed();

        if self.meeting.last_exchange.load(Relaxed) <= self.exchange {
            self.attendance = Attendance::SomeoneLeft;
        }
        self.exchange += 1;
        self.attendance
    }

    pub(crate) fn time_waited(&self) -> Duration {
        self.waited
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        // If someone else has left, then everyone knows, and nobody comes to the barrier again.
        if self.attendance == Attendance::Everyone {
            self.meeting.last_exchange.fetch_min(self.exchange, Relaxed);
            self.meeting.barrier.wait();
        }
    }
}
