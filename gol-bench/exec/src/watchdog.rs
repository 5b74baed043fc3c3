//! Saying which engine we are waiting for.
//!
//! Nobody knows how long a user's engine should take, and its thread cannot be stopped. But one
//! that has deadlocked should not look like one that is merely being timed.

use std::sync::mpsc;
use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::Duration;

const LONG: Duration = Duration::from_secs(30);

/// Does `work`, which runs the engine called `name` on some `threads`. If that takes long, a thread
/// that sleeps until then says so on standard error.
pub(crate) fn guarded<T>(name: &str, threads: usize, work: impl FnOnce() -> T) -> T {
    let complain = || {
        eprintln!(
            "note: {name:?} has not returned in {LONG:?}, on {threads} thread(s); unless it is \
             that slow, it has deadlocked"
        );
    };
    after(LONG, complain, work)
}

/// Runs `work`, and `complain` too if that is not over within `limit`.
fn after<T>(limit: Duration, complain: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    let (still_working, news) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            if news.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                complain();
            }
        });
        let _dropped_at_the_end = still_working;
        work()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_work_that_outlasts_the_limit_is_complained_of() {
        let (complaint, complaints) = mpsc::channel();
        let complain = || complaint.send(()).unwrap();
        assert_eq!(after(Duration::ZERO, complain, || complaints.recv()), Ok(()));
        after(Duration::from_secs(3600), complain, || ());
        assert!(complaints.try_recv().is_err());
    }
}
