//! Ctrl-C, and the thread that watches for it beside the work.
//!
//! SIGTERM, SIGHUP and SIGQUIT are all taken for Ctrl-C.
//!
//! By default Ctrl-C ends the program at once. Work that has something to finish or clean up holds
//! that off with a [`DeferredExit`], and asks whether it was [`interrupted`].

use std::ffi::c_int;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use anyhow::Context;
use gol_core::Control;
use gol_exec::with_watcher;
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

use super::streams::say;

/// The time between the watcher's checks: too short to notice, and too long to disturb a timing.
const TICK: Duration = Duration::from_millis(25);
/// How long work may go on after Ctrl-C, before the user is offered a quicker way out.
const GRACE: Duration = Duration::from_secs(1);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static END_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));

/// Takes over Ctrl-C and its like. When one ends the program at once, it does so with `exit_code`.
pub(crate) fn catch_signals(exit_code: u8) -> anyhow::Result<()> {
    let catch = |signal: c_int| {
        flag::register_conditional_shutdown(signal, exit_code.into(), Arc::clone(&END_AT_ONCE))?;
        flag::register(signal, Arc::clone(&INTERRUPTED))
    };
    for &signal in TERM_SIGNALS {
        catch(signal)?;
    }

    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGXFSZ};

        if !ignores_hang_ups() {
            catch(SIGHUP)?;
        }
        // A file past `ulimit -f` is then an error like a full disk, not the end of the process.
        flag::register(SIGXFSZ, Arc::default())?;
    }
    Ok(())
}

/// Whether the program was started with SIGHUP ignored, as `nohup` starts it.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    use std::io::IsTerminal;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.map(|mask| u128::from_str_radix(mask.trim(), 16)) {
        Some(Ok(mask)) => mask & (1 << (signal_hook::consts::SIGHUP - 1)) != 0,
        // Without /proc only unsafe code could ask. But `nohup` never leaves a terminal here.
        _ => !std::io::stderr().is_terminal(),
    }
}

/// Whether the user has asked the program to stop.
pub(crate) fn interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// While it lives, Ctrl-C only sets a flag.
pub(crate) struct DeferredExit {
    /// What to go back to, so that these can be nested.
    ended_at_once_before: bool,
}

impl DeferredExit {
    pub(crate) fn new() -> Self {
        Self { ended_at_once_before: END_AT_ONCE.swap(false, SeqCst) }
    }

    /// For writing `paths`. Opening a pipe can wait for ever, so that stays open to Ctrl-C.
    pub(crate) fn for_files<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Option<Self> {
        for path in paths {
            if path.exists() && !path.is_file() {
                return None;
            }
        }
        Some(Self::new())
    }
}

impl Drop for DeferredExit {
    fn drop(&mut self) {
        END_AT_ONCE.store(self.ended_at_once_before, SeqCst);
    }
}

/// Runs `work` with a control that is stopped by Ctrl-C, or when `tick` returns true. `tick` is
/// called on another thread, many times a second.
///
/// Fails, without running `work`, if that thread cannot be started.
pub(crate) fn watched<T>(
    tick: impl Fn(&Control) -> bool + Send,
    work: impl FnOnce(&Control) -> T,
) -> anyhow::Result<T> {
    let _deferred = DeferredExit::new();
    let control = &Control::new();
    let mut first_asked = None;
    let keep_watch = move || {
        if tick(control) {
            control.stop();
        }
        if interrupted() {
            control.stop();
            let asked = first_asked.get_or_insert_with(Instant::now);
            if asked.elapsed() > GRACE {
                offer_to_end_at_once();
            }
        }
    };
    with_watcher(TICK, keep_watch, || work(control))
        .context("not enough memory or threads to start a thread")
}

/// Lets the next Ctrl-C end the program, and says so once.
fn offer_to_end_at_once() {
    let already_offered = END_AT_ONCE.swap(true, SeqCst);
    if !already_offered {
        say("still stopping; Ctrl-C again ends the program at once");
    }
}
