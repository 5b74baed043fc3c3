//! Ctrl-C, and the thread that watches for it beside the work.
//!
//! By default Ctrl-C ends the program at once. Work that has something to finish or clean up holds
//! that off with a [`Patient`], and asks whether it was [`interrupted`].

use std::ffi::c_int;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use crossbeam::channel::{self, Receiver, RecvTimeoutError};
use gol_core::Control;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::say;

/// The time between the watcher's looks: too short to notice, and too long to disturb a timing.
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
    catch(SIGINT)?;
    catch(SIGTERM)?;

    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGXFSZ};
        use std::io::IsTerminal;

        // A closed terminal ends the programs that we started, too. Under `nohup` there is none.
        if std::io::stderr().is_terminal() {
            catch(SIGHUP)?;
        }
        // A file past `ulimit -f` is then an error like a full disk, not the end of the process.
        flag::register(SIGXFSZ, Arc::default())?;
    }
    Ok(())
}

/// Whether the user has asked the program to stop.
pub(crate) fn interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// While it lives, Ctrl-C only sets a flag.
pub(crate) struct Patient {
    /// What to go back to, so that one patient can live inside another.
    ended_at_once_before: bool,
}

impl Patient {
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

impl Drop for Patient {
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
    let _patient = Patient::new();
    let control = &Control::new();
    // Dropping the sender wakes the watcher, even if the work panics.
    let (working, finished) = channel::bounded::<()>(0);
    thread::scope(|scope| {
        thread::Builder::new()
            .spawn_scoped(scope, move || keep_watch(control, &finished, tick))
            .context("not enough memory or threads to start a thread")?;
        // This waits for the watcher, so that its start is not timed as part of the work.
        working.send(())?;
        let _until_return = working;
        Ok(work(control))
    })
}

/// The watcher's whole life: it looks at every tick, until the sender of `finished` has gone.
fn keep_watch(control: &Control, finished: &Receiver<()>, tick: impl Fn(&Control) -> bool) {
    let mut first_asked = None;
    let _greeting = finished.recv();
    while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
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
    }
}

/// Lets the next Ctrl-C end the program, and says so once.
fn offer_to_end_at_once() {
    let already_offered = END_AT_ONCE.swap(true, SeqCst);
    if !already_offered {
        say("finishing this round; Ctrl-C again ends the program at once");
    }
}
