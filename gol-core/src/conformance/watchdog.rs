//! Outliving work that hangs.
//!
//! No thread can be made to stop. So the work gets a thread of its own, which is left behind if it
//! stands still, and the caller's thread only watches.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{panic, thread};

/// No case takes a right engine a hundredth of this.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(20);
/// The limit is counted in so many ticks. A process that was suspended then loses only one of them.
const TICKS: u32 = 20;

/// The step that the work is at, and for how many ticks it has been there.
type Progress<Step> = Arc<Mutex<Option<(Step, u32)>>>;

/// What the work names its steps with.
pub(super) struct Watchdog<Step>(Progress<Step>);

impl<Step> Watchdog<Step> {
    /// Starts the clock on `step`, or with `None`, stops it.
    pub(super) fn watch(&self, step: Option<Step>) {
        *self.0.lock().expect("no panic") = step.map(|step| (step, 0));
    }
}

/// The result of `work`, or the step at which it stood still for all of `time_limit`.
pub(super) fn unless_it_hangs<Step: Send + 'static, T: Send + 'static>(
    time_limit: Duration,
    work: impl FnOnce(Watchdog<Step>) -> T + Send + 'static,
) -> Result<T, Step> {
    let progress = Progress::default();
    let watchdog = Watchdog(Arc::clone(&progress));
    let (running, ended) = mpsc::channel::<()>();
    let worker = thread::spawn(move || {
        let _dropped_at_the_end = running;
        work(watchdog)
    });
    while ended.recv_timeout(time_limit / TICKS) == Err(RecvTimeoutError::Timeout) {
        let mut progress = progress.lock().expect("no panic");
        match progress.take() {
            Some((step, TICKS)) => return Err(step),
            Some((step, ticks)) => *progress = Some((step, ticks + 1)),
            None => {}
        }
    }
    Ok(worker.join().unwrap_or_else(|failure| panic::resume_unwind(failure)))
}
