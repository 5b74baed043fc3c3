//! Giving each thread a lane, and collecting the lanes.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use super::{Activity, Lane, Span};

thread_local! {
    /// Dropped when its thread ends, which is how a lane is known to be free.
    static RUNNING: Arc<()> = Arc::new(());
}

/// A run, as a lane for each worker. Whatever a lane's spans leave out is waiting.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Timeline {
    /// The length of the whole run.
    pub duration: Duration,
    /// A lane for each thread. One that starts after another has ended takes over its lane.
    pub lanes: Vec<Lane>,
    /// The threads that took part. There are more than lanes if threads came and went.
    pub threads: usize,
}

impl Timeline {
    /// A run of `duration`, in which `threads` took turns in these `lanes`.
    pub fn new(duration: Duration, lanes: Vec<Lane>, threads: usize) -> Self {
        Self { duration, lanes, threads }
    }
}

/// Collects a [`Timeline`]. Its clock starts when it is made, and its clones share everything.
#[derive(Clone, Debug)]
pub struct Recorder {
    register: Arc<Mutex<Register>>,
}

#[derive(Debug)]
struct Register {
    origin: Instant,
    leases: Vec<Lease>,
    threads: usize,
}

impl Register {
    fn new() -> Self {
        Self { origin: Instant::now(), leases: Vec::new(), threads: 0 }
    }
}

/// A lane, and the thread that has it now.
#[derive(Debug)]
struct Lease {
    pen: Pen,
    running: Weak<()>,
    /// The first band that the thread worked on, if it works on bands.
    band: Option<usize>,
}

/// What one thread writes in its lane with. Its lock is contended only when the lanes are read.
#[derive(Clone, Debug)]
pub(super) struct Pen {
    pub thread: ThreadId,
    origin: Instant,
    lane: Arc<Mutex<Lane>>,
}

impl Recorder {
    /// A recorder with no lanes yet.
    pub fn new() -> Self {
        Self { register: Arc::new(Mutex::new(Register::new())) }
    }

    /// Drops the lanes and starts the clock again, for all the clones. Call it between runs.
    pub fn restart(&self) {
        *lock(&self.register) = Register::new();
    }

    /// Runs `work`, and records it in the calling thread's lane. For an engine that has no bands.
    pub fn time<T>(&self, activity: Activity, work: impl FnOnce() -> T) -> T {
        self.pen(None).time(activity, work)
    }

    /// Everything from the start until now. Lanes are in the order of their bands.
    pub fn timeline(&self) -> Timeline {
        let register = lock(&self.register);
        let duration = register.origin.elapsed();
        let mut leases: Vec<&Lease> = register.leases.iter().collect();
        leases.sort_by_key(|lease| lease.band);
        let lanes = leases.iter().map(|lease| lock(&lease.pen.lane).clone()).collect();
        Timeline::new(duration, lanes, register.threads)
    }

    /// The calling thread's pen. A new thread takes over a free lane, and best of all the one in
    /// which its `band` was worked on before.
    pub(super) fn pen(&self, band: Option<usize>) -> Pen {
        let thread = thread::current().id();
        let mut register = lock(&self.register);
        if let Some(own) = register.leases.iter().find(|lease| lease.pen.thread == thread) {
            return own.pen.clone();
        }

        let origin = register.origin;
        let leases = &mut register.leases;
        let is_free = |lease: &Lease| lease.running.strong_count() == 0;
        let same_band = leases.iter().position(|lease| is_free(lease) && lease.band == band);
        let lane = match same_band.or_else(|| leases.iter().position(is_free)) {
            Some(free) => leases.remove(free).pen.lane,
            None => Arc::default(),
        };
        let pen = Pen { thread, origin, lane };
        leases.push(Lease { pen: pen.clone(), running: RUNNING.with(Arc::downgrade), band });
        register.threads += 1;
        pen
    }
}

impl Default for Recorder {
    fn default() -> Self {
        Self::new()
    }
}

impl Pen {
    pub(super) fn time<T>(&self, activity: Activity, work: impl FnOnce() -> T) -> T {
        let start = self.origin.elapsed();
        let result = work();
        let end = self.origin.elapsed();
        lock(&self.lane).push(Span { activity, start, end });
        result
    }
}

/// No user's code runs under these locks, so what they guard is whole even after a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_that_follow_one_another_share_a_lane() {
        let recorder = Recorder::new();
        recorder.time(Activity::Load, || ());
        for _ in 0..5 {
            let recorder = recorder.clone();
            thread::spawn(move || recorder.time(Activity::Compute, || ())).join().unwrap();
        }
        recorder.time(Activity::Store, || ());

        let timeline = recorder.timeline();
        assert_eq!((timeline.lanes.len(), timeline.threads), (2, 6));
        let own: Vec<_> = timeline.lanes[0].spans().iter().map(|span| span.activity).collect();
        assert_eq!(own, [Activity::Load, Activity::Store]);
    }
}
