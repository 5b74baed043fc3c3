//! Waiting for something that is most likely a moment away.
//!
//! Waking a thread that sleeps takes tens of microseconds: as long as a whole exchange of a fast
//! kernel. So a worker stays awake at first. It must not do so for long, because with more threads
//! than CPUs it may be holding up the very thread that it waits for.

use std::time::{Duration, Instant};
use std::{hint, thread};

/// Past this, the cost of sleeping is small beside the wait itself.
const LONGEST_SPIN: Duration = Duration::from_micros(500);
/// How often a thread that spins offers its CPU to the others.
const BETWEEN_YIELDS: Duration = Duration::from_micros(5);
/// A thread that sleeps does so for the time that it has waited, over this. It is late by no more.
const WAIT_OVER_SLEEP: u32 = 8;

/// Calls `look` until that gives something, for at most half a millisecond.
///
/// Follow it with a wait that sleeps, such as `Barrier::wait` or a channel's `recv`.
pub fn spin_for<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    if let Some(found) = look() {
        return Some(found);
    }
    let start = Instant::now();
    let mut next_yield = BETWEEN_YIELDS;
    loop {
        if let Some(found) = look() {
            return Some(found);
        }
        match start.elapsed() {
            waited if waited > LONGEST_SPIN => return None,
            waited if waited > next_yield => {
                thread::yield_now();
                next_yield = waited + BETWEEN_YIELDS;
            }
            _ => hint::spin_loop(),
        }
    }
}

/// Calls `look` until that gives something: as [`spin_for`] at first, and then between sleeps.
///
/// It is for a wait from which nobody will wake the thread, such as for an atomic count.
pub fn wait_for<T>(mut look: impl FnMut() -> Option<T>) -> T {
    if let Some(found) = spin_for(&mut look) {
        return found;
    }
    let start = Instant::now();
    loop {
        thread::sleep((LONGEST_SPIN + start.elapsed()) / WAIT_OVER_SLEEP);
        if let Some(found) = look() {
            return found;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spin_gives_up_and_a_long_wait_seldom_looks() {
        assert_eq!(spin_for(|| None::<()>), None);

        let start = Instant::now();
        let mut late_looks = 0;
        wait_for(|| {
            late_looks += u32::from(start.elapsed() > 40 * LONGEST_SPIN);
            (start.elapsed() > 100 * LONGEST_SPIN).then_some(())
        });
        assert!(late_looks < 100, "{late_looks}");
    }
}
