//! The timeline of a run, which may be many calls of the engine.
//!
//! The recorder starts anew for each call, and the calls are laid end to end. So a worker keeps
//! its lane though every call has new threads, and the time between calls, which goes to frames,
//! traces and checkpoints, never looks like waiting.

use std::time::{Duration, Instant};

use gol_core::timeline::{Lane, Span, Timeline};
use gol_measure::timeline;
use gol_measure::timeline::Chart;
use gol_sheet::seconds;

use super::backend::Backend;
use super::options::TimelineOptions;

/// A timeline that is going to be saved. Under MPI, only rank 0's has every lane.
pub(super) struct Recording<'a> {
    options: &'a TimelineOptions,
    timeline: Timeline,
    /// Whether any call's own lanes were merged.
    is_merged: bool,
    calls: u64,
    first_call: Option<Instant>,
    /// The time from the start of the first call to the end of the last.
    elapsed: Duration,
}

impl<'a> Recording<'a> {
    /// Refuses now a file that could not be saved after the run.
    pub(super) fn prepare(
        backend: &dyn Backend,
        options: &'a TimelineOptions,
    ) -> anyhow::Result<Self> {
        backend.check_writable(&options.path)?;
        Ok(Self {
            options,
            timeline: Timeline::default(),
            is_merged: false,
            calls: 0,
            first_call: None,
            elapsed: Duration::ZERO,
        })
    }

    /// Readies the recorder for the call that is about to be made.
    pub(super) fn start_call(&mut self, backend: &dyn Backend) {
        backend.any(false); // The ranks wait for each other, so their clocks start together.
        self.first_call.get_or_insert_with(Instant::now);
        self.options.recorder.restart();
    }

    /// Adds what the recorder saw of a call that had so many `workers`.
    pub(super) fn end_call(&mut self, backend: &dyn Backend, workers: usize) {
        let own = self.options.recorder.timeline();
        self.is_merged |= backend.any(own.lanes.iter().any(Lane::is_merged));
        let call = backend.gather_timeline(own);

        // A worker that never got any work has no lane in the call, but has one here.
        let lanes = self.timeline.lanes.len().max(call.lanes.len()).max(workers);
        self.timeline.lanes.resize(lanes, Lane::default());
        let offset = self.timeline.duration;
        for (lane, part) in self.timeline.lanes.iter_mut().zip(&call.lanes) {
            for &span in part.spans() {
                lane.push(Span { start: offset + span.start, end: offset + span.end, ..span });
            }
        }
        self.timeline.duration += call.duration;
        self.calls += 1;
        self.elapsed = self.first_call.map_or(Duration::ZERO, |start| start.elapsed());
    }

    /// Saves the timeline of calls that advanced so many `generations` in all.
    pub(super) fn save(self, backend: &dyn Backend, generations: u64) -> anyhow::Result<()> {
        let size = backend.facts().size;
        let mut title = format!("{}: {size}, {generations} generations", self.options.title);
        if self.calls > 1 {
            title += &format!(", {} calls end to end", self.calls);
        }
        let between_calls = self.elapsed.saturating_sub(self.timeline.duration);

        let mut chart = Chart::new(&title, self.timeline);
        chart.lane_name = backend.worker_name();
        chart.is_merged |= self.is_merged;
        if self.calls > 1 {
            chart = chart.with_note(&format!(
                "The {} between calls, for frames, traces and checkpoints, is left out. Each call \
                 starts its workers anew, which shows as wait.",
                seconds(between_calls.as_secs_f64())
            ));
        }
        let charts = [chart];
        backend.once(&mut || Ok(timeline::save(&self.options.path, &charts)?))
    }
}
