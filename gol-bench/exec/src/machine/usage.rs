//! The CPU time that processes have used, and what a thread costs to start.

use std::thread;
use std::time::{Duration, Instant};

use super::cpus;

/// Whose CPU time to count.
#[derive(Clone, Copy)]
pub(crate) enum User {
    /// All the threads of this process.
    ThisProcess,
    /// All the children that have ended.
    #[cfg(unix)]
    Children,
}

/// Counts the CPU time that is used from its start.
pub(crate) struct CpuMeter {
    user: User,
    at_start: Option<f64>,
}

impl CpuMeter {
    pub(crate) fn start(user: User) -> Self {
        Self { user, at_start: cpu_seconds(user) }
    }

    /// `None` where the system does not say.
    pub(crate) fn seconds(&self) -> Option<f64> {
        Some(cpu_seconds(self.user)? - self.at_start?)
    }
}

#[cfg(unix)]
fn cpu_seconds(user: User) -> Option<f64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let who = match user {
        User::ThisProcess => UsageWho::RUSAGE_SELF,
        User::Children => UsageWho::RUSAGE_CHILDREN,
    };
    let usage = getrusage(who).ok()?;
    Some((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

#[cfg(not(unix))]
fn cpu_seconds(_user: User) -> Option<f64> {
    None
}

/// The usual time that it takes here to start a thread on one of `cpus`, and to join it.
pub fn thread_start_seconds(cpus: &[usize]) -> f64 {
    const TRIES: usize = 15;
    let mut tries = Vec::new();
    cpus::confined(cpus, || {
        for _ in 0..TRIES {
            tries.push(time_one_thread());
        }
    });
    tries.sort();
    tries[TRIES / 2].as_secs_f64()
}

/// The time to start and join a thread that does nothing.
fn time_one_thread() -> Duration {
    let start = Instant::now();
    if let Ok(thread) = thread::Builder::new().spawn(|| ()) {
        let _ = thread.join();
    }
    start.elapsed()
}
