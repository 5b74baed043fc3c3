//! How long a sleeping CPU takes to wake.
//!
//! A thread that waits at a barrier lets its CPU sleep. On a crowded host, a virtual CPU that has
//! slept can take milliseconds to come back. A program then waits through no fault of its own, and
//! the probes, which never sleep, show nothing.

use std::hint::spin_loop;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::cpus;

const WAKINGS: u32 = 10;
/// Long enough for a CPU to give up polling, and really sleep.
const NAP: Duration = Duration::from_millis(1);
/// Waking takes up to this long on a quiet machine. A program must allow for that much.
const USUAL: Duration = Duration::from_micros(100);

/// The mean seconds by which waking the second of `cpus` from the first is slower than is usual.
pub fn delay_seconds(cpus: &[usize]) -> f64 {
    let [waker, sleeper, ..] = *cpus else { return 0.0 };
    let (call, calls) = mpsc::channel::<Instant>();
    let (answer, answers) = mpsc::channel::<Duration>();
    let sleep = move || {
        cpus::confine(&[sleeper]);
        for called_at in calls {
            let _ = answer.send(called_at.elapsed());
        }
    };
    if thread::Builder::new().spawn(sleep).is_err() {
        return 0.0;
    }

    let wake_once = || {
        stay_awake_for(NAP);
        let _ = call.send(Instant::now());
        answers.recv().unwrap_or_default()
    };
    let total: Duration = cpus::confined(&[waker], || {
        wake_once(); // This one includes starting the thread.
        (0..WAKINGS).map(|_| wake_once()).sum()
    });
    (total / WAKINGS).saturating_sub(USUAL).as_secs_f64()
}

fn stay_awake_for(time: Duration) {
    let start = Instant::now();
    while start.elapsed() < time {
        spin_loop();
    }
}
