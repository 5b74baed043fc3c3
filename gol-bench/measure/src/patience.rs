//! Saying whom an experiment is waiting for.
//!
//! Nobody knows how long a user's engine should take, and its thread cannot be stopped. But one
//! that has deadlocked should not look like one that is merely being timed.

use std::sync::mpsc;
use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::Duration;

use gol_exec::Error;
use gol_exec::input::{Input, Output};
use gol_exec::job::{Attempt, Job, Watching};
use gol_exec::runner::Runner;

const PATIENCE: Duration = Duration::from_secs(30);

/// Does `job`. If a user's engine takes long over it, that is said on standard error, by a thread
/// that sleeps until then.
pub(super) fn run(
    runner: &Runner,
    job: Job<'_, Input>,
    watching: Watching,
) -> Result<Attempt<Output>, Error> {
    if !runner.might_hang_us() {
        return runner.run_on(job, watching);
    }
    let complain = || {
        eprintln!(
            "note: {:?} has not returned in {PATIENCE:?}, on {} with {} thread(s); unless it is \
             that slow, it has deadlocked",
            runner.name(),
            job.board.size(),
            job.threads
        );
    };
    after(PATIENCE, complain, || runner.run_on(job, watching))
}

/// Runs `work`, and `complain` too if that is not over within `patience`.
fn after<T>(patience: Duration, complain: impl FnOnce() + Send, work: impl FnOnce() -> T) -> T {
    let (still_working, news) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            if news.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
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
    fn only_work_that_outlasts_the_patience_is_complained_of() {
        let (complaint, complaints) = mpsc::channel();
        let complain = || complaint.send(()).unwrap();
        assert_eq!(after(Duration::ZERO, complain, || complaints.recv()), Ok(()));
        after(Duration::from_secs(3600), complain, || ());
        assert!(complaints.try_recv().is_err());
    }
}
