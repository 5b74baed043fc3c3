//! Cutting a run into windows of time, and adding up what a lane did in each.

use std::time::Duration;

use gol_core::timeline::{Activity, Lane, Span};

/// A part of a run's time.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub start: Duration,
    pub end: Duration,
}

impl Window {
    /// All of a run of `duration`.
    pub(super) fn whole(duration: Duration) -> Self {
        Self { start: Duration::ZERO, end: duration }
    }

    pub(super) fn length(self) -> Duration {
        self.end - self.start
    }

    /// How much of this window `time` is. Any share of no time at all is 0.
    pub(super) fn share(self, time: Duration) -> f64 {
        if self.length().is_zero() {
            return 0.0;
        }
        time.div_duration_f64(self.length())
    }

    /// The spans of `lane` that reach into this window, cut off at its ends.
    pub(super) fn spans(self, lane: &Lane) -> impl Iterator<Item = Span> {
        let first = lane.spans().partition_point(|span| span.end <= self.start);
        let within = lane.spans()[first..].iter().take_while(move |span| span.start < self.end);
        within.map(move |span| Span {
            activity: span.activity,
            start: span.start.max(self.start),
            end: span.end.min(self.end),
        })
    }

    /// The time within this window that `lane` spent on `activity`.
    pub(super) fn time_on(self, activity: Activity, lane: &Lane) -> Duration {
        let alike = self.spans(lane).filter(|span| span.activity == activity);
        alike.map(|span| span.duration()).sum()
    }
}

/// A run of `duration`, as `count` equal windows.
pub(super) fn equal(duration: Duration, count: u32) -> Vec<Window> {
    let cut = |index: u32| duration * index / count;
    (0..count).map(|index| Window { start: cut(index), end: cut(index + 1) }).collect()
}

/// As [`equal`], but each cut moves to a nearby end of a wait in `lane`, if there is one.
///
/// Merging moves the work between many exchanges to the front, and leaves all the waiting behind
/// it. A cut in between would give one window too much work, and the next too much waiting.
pub(super) fn cut_after_waits(duration: Duration, count: u32, lane: &Lane) -> Vec<Window> {
    let mut ends_of_waits = Vec::new();
    for pair in lane.spans().windows(2) {
        if pair[0].end < pair[1].start {
            ends_of_waits.push(pair[1].start);
        }
    }

    let mut windows = equal(duration, count);
    let reach = duration / count / 2;
    for index in 1..windows.len() {
        let cut = windows[index].start;
        if let Some(&nearest) = ends_of_waits.iter().min_by_key(|time| time.abs_diff(cut))
            && nearest.abs_diff(cut) < reach
        {
            windows[index - 1].end = nearest;
            windows[index].start = nearest;
        }
    }
    windows
}
