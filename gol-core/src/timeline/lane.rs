//! One worker's spans, in bounded memory.

use std::time::Duration;

use super::Span;

/// A shorter gap between two spans is only the time that it takes to record them.
const LEAST_GAP: Duration = Duration::from_nanos(500);
/// A full lane is thinned to this many stretches of its time. Each pair of them holds at most two
/// spans of each of five activities, so that leaves it at most five eighths full.
const STRETCHES: u32 = Lane::MAX_SPANS as u32 / 16;

/// The spans of one worker, in order and without overlap.
///
/// A long run has more than anyone could look at. So when a lane is full, the spans within each
/// short stretch are merged into one of each activity. That keeps the total of every activity
/// exact.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lane {
    spans: Vec<Span>,
    merged: bool,
}

impl Lane {
    /// The most spans that a lane holds.
    pub const MAX_SPANS: usize = 2048;

    /// Adds `span` at the end. Any part of it that the lane already covers is left out.
    pub fn push(&mut self, mut span: Span) {
        if let Some(last) = self.spans.last_mut()
            && span.start < last.end + LEAST_GAP
        {
            span.start = last.end;
            span.end = span.end.max(last.end);
            if span.activity == last.activity {
                last.end = span.end;
                return;
            }
        }
        if self.spans.len() == Self::MAX_SPANS {
            *self = self.merged_within(span.start / STRETCHES);
        }
        self.spans.push(span);
    }

    /// The spans.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The time of all the spans together.
    pub fn busy(&self) -> Duration {
        self.spans.iter().map(Span::duration).sum()
    }

    /// Whether a span may stand for many, as in a lane that has been full.
    pub fn is_merged(&self) -> bool {
        self.merged
    }

    /// The same totals in fewer spans: at most two of each activity in every `stretch` of time.
    #[must_use]
    pub fn merged_within(&self, stretch: Duration) -> Self {
        let mut merged = Vec::new();
        let mut rest = &self.spans[..];
        while let Some(first) = rest.first() {
            let within = rest.iter().take_while(|span| span.end <= first.start + stretch).count();
            let (group, later) = rest.split_at(within.max(1));
            merged.extend(one_of_each_activity(group));
            rest = later;
        }
        Self { spans: merged, merged: true }
    }
}

/// A span for each activity in `group`, of its total time, laid end to end from the group's start.
fn one_of_each_activity(group: &[Span]) -> Vec<Span> {
    let mut merged: Vec<Span> = Vec::new();
    let mut start = group[0].start;
    for &Span { activity, .. } in group {
        if merged.iter().all(|span| span.activity != activity) {
            let alike = group.iter().filter(|span| span.activity == activity);
            let end = start + alike.map(Span::duration).sum::<Duration>();
            merged.push(Span { activity, start, end });
            start = end;
        }
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::super::Activity::{self, Compute, Exchange};
    use super::*;

    fn span(activity: Activity, start: u64, end: u64) -> Span {
        Span { activity, start: Duration::from_micros(start), end: Duration::from_micros(end) }
    }

    #[test]
    fn spans_that_touch_are_joined_and_none_overlap() {
        let mut lane = Lane::default();
        for next in [(Exchange, 0, 2), (Exchange, 2, 3), (Compute, 1, 9), (Compute, 12, 14)] {
            lane.push(span(next.0, next.1, next.2));
        }
        assert_eq!(
            lane.spans(),
            [span(Exchange, 0, 3), span(Compute, 3, 9), span(Compute, 12, 14)]
        );
        assert!(!lane.is_merged());
    }

    #[test]
    fn a_long_run_stays_small_and_keeps_its_totals() {
        let mut lane = Lane::default();
        for exchange in 0..100_000 {
            lane.push(span(Exchange, 10 * exchange, 10 * exchange + 1));
            lane.push(span(Compute, 10 * exchange + 1, 10 * exchange + 8));
            assert!(lane.spans().len() <= Lane::MAX_SPANS);
        }
        let computing = lane.spans().iter().filter(|span| span.activity == Compute);
        assert_eq!(computing.map(Span::duration).sum::<Duration>(), Duration::from_millis(700));
        assert_eq!(lane.busy(), Duration::from_millis(800));
        assert!(lane.spans().windows(2).all(|pair| pair[0].end <= pair[1].start));
        assert!(lane.is_merged());
    }
}
