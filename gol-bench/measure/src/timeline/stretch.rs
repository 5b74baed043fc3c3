//! Cutting a run into stretches of time, and adding up what a lane did in each.

use std::time::Duration;

use gol_core::timeline::{Activity, Lane, Span};

/// A part of a run's time.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub start: Duration,
    pub end: Duration,
}

impl Stretch {
    /// All of a run of `duration`.
    pub(super) fn whole(duration: Duration) -> Self {
        Self { start: Duration::ZERO, end: duration }
    }

    pub(super) fn length(self) -> Duration {
        self.end - self.start
    }

    /// How much of this stretch `time` is. Any share of no time at all is 0.
    pub(super) fn share(self, time: Duration) -> f64 {
        if self.length().is_zero() {
            return 0.0;
        }
        time.div_duration_f64(self.length())
    }

    /// The spans of `lane` that reach into this stretch, cut off at its ends.
    pub(super) fn spans(self, lane: &Lane) -> impl Iterator<Item = Span> {
        let first = lane.spans().partition_point(|span| span.end <= self.start);
        let within = lane.spans()[first..].iter().take_while(move |span| span.start < self.end);
        within.map(move |span| Span {
            activity: span.activity,
            start: span.start.max(self.start),
            end: span.end.min(self.end),
        })
    }

    /// The time within this stretch that `lane` spent on `activity`.
    pub(super) fn time_on(self, activity: Activity, lane: &Lane) -> Duration {
        let alike = self.spans(lane).filter(|span| span.activity == activity);
        alike.map(|span| span.duration()).sum()
    }
}

/// A run of `duration`, as `count` equal stretches.
pub(super) fn equal(duration: Duration, count: u32) -> Vec<Stretch> {
    let cut = |index: u32| duration * index / count;
    (0..count).map(|index| Stretch { start: cut(index), end: cut(index + 1) }).collect()
}

/// As [`equal`], but each cut moves to a nearby end of a wait in `lane`, if there is one.
///
/// Merging moves the work of many rounds to the front, and leaves all their waiting behind it. A
/// cut in between would give one stretch too much of the work, and the next too much of the wait.
pub(super) fn cut_after_waits(duration: Duration, count: u32, lane: &Lane) -> Vec<Stretch> {
    let mut ends_of_waits = Vec::new();
    for pair in lane.spans().windows(2) {
        if pair[0].end < pair[1].start {
            ends_of_waits.push(pair[1].start);
        }
    }

    let mut stretches = equal(duration, count);
    let reach = duration / count / 2;
    for index in 1..stretches.len() {
        let cut = stretches[index].start;
        if let Some(&nearest) = ends_of_waits.iter().min_by_key(|time| time.abs_diff(cut))
            && nearest.abs_diff(cut) < reach
        {
            stretches[index - 1].end = nearest;
            stretches[index].start = nearest;
        }
    }
    stretches
}
