//! What the suite does to a run from outside: it holds up a band, makes one panic, or asks for a
//! stop.
//!
//! On a quiet machine the workers keep in step by luck, so a missing wait can go unseen in
//! thousands of runs. With one band held up, its neighbours run ahead at once.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Once};
use std::time::Duration;
use std::{fmt, panic, thread};

use crate::timeline::Activity::{self, Compute, Exchange, Load, Store};
use crate::{Control, Settings};

/// Many times what the other workers need to wake, and to get through an exchange of a small board.
const DELAY: Duration = Duration::from_millis(1);
/// A stop is tried only a few times, so its one delay must do even on a busy machine.
const DELAY_BEFORE_A_STOP: Duration = Duration::from_millis(50);
/// Enough for every slot of a double buffer to be used twice.
const FEW_GENERATIONS: u64 = 4;
/// So many that an engine which heeds a stop cannot get to the end.
const MANY_GENERATIONS: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Disturbance {
    StopAtTheStart,
    /// The band sleeps before each such call.
    Delay {
        band: usize,
        activity: Activity,
    },
    /// The band panics in such a call, after so many `earlier` ones.
    Panic {
        band: usize,
        activity: Activity,
        earlier: u32,
    },
    /// The band asks for a stop in its second exchange, once the others have gone on to the third.
    Stop {
        band: usize,
    },
}

impl Disturbance {
    /// Those that act through the bands of a plan, each with the threads to try it on.
    pub(super) fn of_bands() -> Vec<(Self, usize)> {
        let mut all = Vec::new();
        for threads in [2, 3, 4] {
            for band in 0..threads {
                all.extend(
                    [Exchange, Compute].map(|activity| (Self::Delay { band, activity }, threads)),
                );
            }
        }
        for (band, threads) in [(0, 1), (0, 3), (2, 3)] {
            let calls =
                [(Load, 0), (Exchange, 0), (Exchange, 2), (Compute, 0), (Compute, 3), (Store, 0)];
            all.extend(
                calls.map(|(activity, earlier)| (Self::Panic { band, activity, earlier }, threads)),
            );
            all.push((Self::Stop { band }, threads));
        }
        all
    }

    /// The generations to ask for.
    pub(super) fn generations(self) -> u64 {
        match self {
            Self::Delay { .. } | Self::Panic { .. } => FEW_GENERATIONS,
            Self::StopAtTheStart | Self::Stop { .. } => MANY_GENERATIONS,
        }
    }

    /// Sets it up for a run with these `settings` and this `control`. The count that it gives says
    /// how many calls of the kind that it disturbs have begun.
    pub(super) fn arm(self, settings: &mut Settings, control: &Arc<Control>) -> Arc<AtomicU32> {
        let calls = Arc::new(AtomicU32::new(0));
        let target = match self {
            Self::StopAtTheStart => {
                control.stop();
                return calls;
            }
            Self::Delay { band, activity } | Self::Panic { band, activity, .. } => (band, activity),
            Self::Stop { band } => (band, Compute),
        };
        let (count, control) = (Arc::clone(&calls), Arc::clone(control));
        settings.before_each_call = Some(Arc::new(move |band, activity| {
            if (band, activity) == target {
                self.strike(count.fetch_add(1, Relaxed), &control);
            }
        }));
        calls
    }

    fn strike(self, earlier_calls: u32, control: &Control) {
        match self {
            Self::Delay { .. } => thread::sleep(DELAY),
            // Unlike `panic!`, this prints nothing.
            Self::Panic { earlier, .. } if earlier == earlier_calls => {
                panic::resume_unwind(Box::new("the suite made a band panic"))
            }
            Self::Stop { .. } if earlier_calls == 1 => {
                thread::sleep(DELAY_BEFORE_A_STOP);
                control.stop();
            }
            _ => {}
        }
    }

    /// What to suspect, if an engine fails only when it is so disturbed.
    pub(super) fn advice(self) -> &'static str {
        match self {
            Self::Delay { .. } => {
                "Does a worker read a rim before its neighbour has written it, or overwrite one \
                 that has not\nbeen read? Look for a missing barrier.\n"
            }
            Self::Panic { .. } => {
                "When one worker panics, the others must not wait for it, and the run must not \
                 give `Ok`.\nA `Strategy` has that done for it.\n"
            }
            Self::StopAtTheStart | Self::Stop { .. } => {
                "Look at `Control::is_stopped` between exchanges, and have all the workers end at \
                 the same one.\nA `Strategy` has that done for it.\n"
            }
        }
    }
}

impl fmt::Display for Disturbance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StopAtTheStart => write!(f, "a stop is asked for before the run"),
            Self::Delay { band, activity } => write!(f, "band {band} is slow to {activity}"),
            Self::Panic { band, activity, .. } => {
                write!(f, "the kernel panics as band {band} is to {activity}")
            }
            Self::Stop { .. } => write!(f, "a stop is asked for in the second exchange"),
        }
    }
}

thread_local! {
    static IS_HUSHED: Cell<bool> = const { Cell::new(false) };
}

/// Says whether this thread's panics go unprinted. A right engine may pass on a worker's panic as
/// one of its own, as `thread::scope` does, and its message would look like a failure.
pub(super) fn hush_panics(is_hushed: bool) {
    static WRAP_THE_HOOK: Once = Once::new();
    WRAP_THE_HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_HUSHED.get() {
                print(info);
            }
        }));
    });
    IS_HUSHED.set(is_hushed);
}
