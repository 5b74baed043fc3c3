//! A timeline with the words that a reader needs.

use std::time::Duration;

use gol_core::timeline::{Activity, Lane, Timeline};
use gol_sheet::numbers::counted;
use gol_sheet::{distinct, printable, shortened};

use crate::{Record, Row};

/// What the time outside every span is called.
pub(super) const WAIT: &str = "wait";
/// The most charts in one file.
const MAX_CHARTS: usize = 128;
/// A longer title would be hard to take in.
const MAX_TITLE: usize = 110;

/// A timeline, with its title and any notes for the reader. The [module](super) has an example.
#[derive(Clone, Debug)]
pub struct Chart {
    pub(super) title: String,
    /// No span ends after its duration.
    pub(super) timeline: Timeline,
    pub(super) notes: Vec<String>,
    /// What a lane is called, before its number.
    pub lane_name: &'static str,
    /// Whether a span may stand for many.
    pub is_merged: bool,
}

impl Chart {
    /// A chart of `timeline`. The middle of a very long title is left out.
    pub fn new(title: &str, mut timeline: Timeline) -> Self {
        for last in timeline.lanes.iter().filter_map(|lane| lane.spans().last()) {
            timeline.duration = timeline.duration.max(last.end);
        }
        let is_merged = timeline.lanes.iter().any(Lane::is_merged);
        let title = shortened(&printable(title), MAX_TITLE);
        let mut chart = Self { title, timeline, notes: Vec::new(), lane_name: "worker", is_merged };

        if chart.activities().contains(&Activity::Running) {
            chart.lane_name = "thread";
            chart = chart.with_note(
                "Seen from outside, to within a few milliseconds: \"running\" is any time on a \
                 CPU, and includes spinning at a lock or a barrier. The watching may itself cause \
                 a brief wait in each millisecond.",
            );
        }
        let threads = chart.timeline.threads;
        if threads > chart.timeline.lanes.len() {
            chart = chart.with_note(&format!("About {threads} threads took turns in these lanes."));
        }
        chart
    }

    /// Adds a line of text under the chart.
    #[must_use]
    pub fn with_note(mut self, note: &str) -> Self {
        self.notes.push(printable(note));
        self
    }

    pub(super) fn duration(&self) -> Duration {
        self.timeline.duration
    }

    pub(super) fn lanes(&self) -> &[Lane] {
        &self.timeline.lanes
    }

    /// The activities that occur, in the order in which a worker does them.
    pub(super) fn activities(&self) -> Vec<Activity> {
        let spans = self.lanes().iter().flat_map(Lane::spans);
        let mut activities = distinct(spans.map(|span| span.activity));
        activities.sort_by_key(|&activity| activity as u8);
        activities
    }
}

/// As many of `charts` as a file holds, and a note if that is not all.
pub(super) fn those_that_fit(charts: &[Chart]) -> (&[Chart], Option<String>) {
    if charts.len() <= MAX_CHARTS {
        return (charts, None);
    }
    let note = format!("Only the first {MAX_CHARTS} of {} timelines are here.", charts.len());
    (&charts[..MAX_CHARTS], Some(note))
}

impl Record {
    /// A chart of each of the [`timelines`](Self::timelines), for the functions of
    /// [`timeline`](crate::timeline).
    ///
    /// ```no_run
    /// # use gol_measure as gol_bench;
    /// use gol_bench::{Experiment, NamedEngine, Workload, timeline};
    /// use gol_core::{Size, Soup};
    ///
    /// let record = Experiment::scale(Workload::soup(Soup::new(1), Size::new(128, 128)?))
    ///     .engine(NamedEngine::parallel("mine", gol_threads::GameOfLife::new))
    ///     .threads([1, 2])
    ///     .generations(20)
    ///     .with_timelines()
    ///     .run()?;
    /// assert!(timeline::svg(&record.timeline_charts()).contains("mine"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn timeline_charts(&self) -> Vec<Chart> {
        self.timelines().map(|(row, timeline)| self.chart_of(row, timeline.clone())).collect()
    }

    fn chart_of(&self, row: &Row, mut timeline: Timeline) -> Chart {
        let is_program = row.is_program();
        if !is_program && timeline.lanes.len() < row.threads {
            // A worker that never got any work has no lane yet.
            timeline.lanes.resize(row.threads, Lane::default());
        }
        let who = format!("{} on {}", row.label, row.threads_in_words());
        let generations = counted(row.generations, "generation");
        let title = format!("{who}: {}x{}, {generations}", row.width, row.height);

        let mut chart = Chart::new(&title, timeline);
        if let Some(variant) = self.variant_run_by(row) {
            chart = chart.with_note(&format!("It ran {variant}."));
        }
        if is_program {
            chart = chart.with_note(
                "This is the whole process: starting, reading the board and printing it are in it.",
            );
        }
        if row.oversubscribed {
            chart = chart.with_note("Oversubscribed: the threads took turns on too few CPUs.");
        }
        chart
    }

    /// What `row` ran, in words, unless that was the B/S rule of its board.
    fn variant_run_by(&self, row: &Row) -> Option<String> {
        if let Some(name) = &row.variant {
            return Some(format!("variant {name}"));
        }
        // If other rows brought variants, those are what the workload's words are about.
        let mut others = self.rows().iter().filter(|other| other.workload == row.workload);
        if others.any(|other| other.variant.is_some()) {
            return None;
        }
        self.spec.workloads[row.workload].variant.clone()
    }
}
