//! What goes on beside the work: Ctrl-C, a deadline, and the progress bar.
//!
//! By default Ctrl-C ends the program at once. Work that has something to finish or clean up holds
//! that off with a [`Patient`], and asks whether it was [`interrupted`].

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use crossbeam::channel::{self, RecvTimeoutError};
use gol_core::Control;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::console::{Exit, say};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static END_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));

pub(super) fn catch_signals() -> anyhow::Result<()> {
    let mut signals = vec![SIGINT, SIGTERM];
    // A closed terminal ends the programs that we started, too. Under `nohup` there is none.
    #[cfg(unix)]
    signals.extend(
        std::io::IsTerminal::is_terminal(&std::io::stderr()).then_some(signal_hook::consts::SIGHUP),
    );
    for signal in signals.drain(..) {
        flag::register_conditional_shutdown(
            signal,
            Exit::Interrupted.code().into(),
            Arc::clone(&END_AT_ONCE),
        )?;
        flag::register(signal, Arc::clone(&INTERRUPTED))?;
    }
    // A file past `ulimit -f` is then an error like a full disk, and not the end of the process.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(())
}

pub(super) fn interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// While it lives, Ctrl-C only sets a flag.
pub(super) struct Patient(bool);

impl Patient {
    pub(super) fn new() -> Self {
        Self(END_AT_ONCE.swap(false, SeqCst))
    }

    /// For writing `paths`. Opening a pipe can wait for ever, so that stays open to Ctrl-C.
    pub(super) fn for_files<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Option<Self> {
        paths.into_iter().all(|path| path.is_file() || !path.exists()).then(Self::new)
    }
}

impl Drop for Patient {
    fn drop(&mut self) {
        END_AT_ONCE.store(self.0, SeqCst);
    }
}

/// Runs `work` with a control that is stopped by Ctrl-C, or when `tick` returns true. `tick` is
/// called on another thread, many times a second.
pub(super) fn watched<T>(
    tick: impl Fn(&Control) -> bool + Send,
    work: impl FnOnce(&Control) -> T,
) -> anyhow::Result<T> {
    let (_patient, control) = (Patient::new(), &Control::new());
    let (working, finished) = channel::bounded::<()>(0);
    thread::scope(|scope| {
        let watcher = move || {
            let mut first_asked = None;
            while finished.recv_timeout(Duration::from_millis(25)) == Err(RecvTimeoutError::Timeout)
            {
                if tick(control) || interrupted() {
                    control.stop();
                }
                if interrupted()
                    && first_asked.get_or_insert_with(Instant::now).elapsed()
                        > Duration::from_secs(1)
                    && !END_AT_ONCE.swap(true, SeqCst)
                {
                    say("finishing this round; Ctrl-C again ends the program at once");
                }
            }
        };
        thread::Builder::new()
            .spawn_scoped(scope, watcher)
            .context("not enough memory or threads to start a thread")?;
        let _until_return = working;
        Ok(work(control))
    })
}

/// A bar with the time left. It appears only on a terminal, and only once the work has taken a while.
pub(super) struct Progress {
    bar: ProgressBar,
    start: Instant,
}

impl Progress {
    const STEPS: f64 = 1e9;

    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%, about {eta} left")
            .expect("a valid template");
        Self {
            bar: ProgressBar::new(Self::STEPS as u64).with_style(style.progress_chars("=> ")),
            start: Instant::now(),
        }
    }

    pub(super) fn show(&self, stage: &str, share: f64) {
        if self.start.elapsed() > Duration::from_millis(300) {
            if self.bar.message() != stage {
                self.bar.set_message(stage.to_owned());
                self.bar.set_position((share * Self::STEPS) as u64);
                self.bar.reset_eta();
            }
            self.bar.set_position((share * Self::STEPS) as u64);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
