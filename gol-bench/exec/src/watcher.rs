//! A thread that keeps watch while the calling thread works.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

/// Does `work`, while another thread calls `tick` after every `interval`.
///
/// The work waits for a first tick, so that the start of that thread is not timed as part of it.
///
/// # Errors
/// If the thread cannot be started. The work is then not done.
pub fn with_watcher<T>(
    interval: Duration,
    mut tick: impl FnMut() + Send,
    work: impl FnOnce() -> T,
) -> io::Result<T> {
    let (working, news) = mpsc::sync_channel::<()>(0);
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, move || {
            tick();
            let _started = news.recv();
            while news.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        })?;
        // Dropping the sender ends the watcher at once, even if the work panics.
        let until_return = working;
        let _ = until_return.send(());
        Ok(work())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_tick_comes_before_the_work_and_others_only_if_it_lasts() {
        let (sender, ticks) = mpsc::channel();
        let tick = || sender.send(()).unwrap();
        let before = with_watcher(Duration::from_secs(3600), tick, || ticks.try_iter().count());
        assert_eq!((before.unwrap(), ticks.try_iter().count()), (1, 0));

        let during = with_watcher(Duration::from_millis(1), tick, || ticks.iter().take(3).count());
        assert_eq!(during.unwrap(), 3);
    }
}
