//! The progress bar.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::streams::say;

/// The bar counts in whole steps. With this many, even a run of days moves it at every update.
const STEPS: u64 = 1_000_000_000;
/// Work that ends sooner shows no bar, which would only flicker.
const HIDDEN_FOR: Duration = Duration::from_millis(300);

/// A bar with the time left. It appears only on a terminal, once the work has taken a while, and
/// goes when it is dropped.
pub(crate) struct Progress {
    bar: ProgressBar,
    start: Instant,
}

impl Progress {
    pub(crate) fn new() -> Self {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%, about {eta} left")
            .expect("a valid template")
            .progress_chars("=> ");
        Self { bar: ProgressBar::new(STEPS).with_style(style), start: Instant::now() }
    }

    /// Shows that a `share` of `stage` is done, from 0 to 1.
    pub(crate) fn show(&self, stage: &str, share: f64) {
        if self.start.elapsed() <= HIDDEN_FOR {
            return;
        }
        let position = (share * STEPS as f64) as u64;
        if self.bar.message() != stage {
            // The speed of the last stage says nothing about this one.
            self.bar.set_message(stage.to_owned());
            self.bar.set_position(position);
            self.bar.reset_eta();
        }
        self.bar.set_position(position);
    }

    /// Writes a line that stays, above the bar.
    pub(crate) fn say(&self, line: &str) {
        self.bar.suspend(|| say(line));
    }

    /// Takes the bar away for good.
    pub(crate) fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
