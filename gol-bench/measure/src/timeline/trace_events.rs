//! Charts in the Trace Event format, which Perfetto and `chrome://tracing` open.

use std::time::Duration;

use gol_core::timeline::Span;
use serde_json::{Value, json};

use super::chart::{Chart, WAIT, those_that_fit};

/// The most complete events in a file, which its lanes share equally. This bounds its size.
const MAX_EVENTS: usize = 200_000;
/// The most lanes in a file. Each still has room for an event of every activity.
const MAX_LANES: usize = 16_384;

const MERGED: &str = "Spans were merged: one event may stand for many. The totals are exact.";

/// Trace Event JSON of `charts`, for <https://ui.perfetto.dev>.
///
/// Each chart is a process, and each lane is a named thread. Complete (`X`) events, in
/// microseconds, cover every lane from start to end. They are named for their activity, or `wait`.
/// A chart's notes are its process's labels, and also an instant event at its start.
///
/// Apart from your own notes, the text is at most 25 MB. It holds the first 128 charts, and their
/// first 16,384 lanes. The [module](super) has an example.
pub fn trace_events(charts: &[Chart]) -> String {
    let (charts, left_out) = those_that_fit(charts);
    let all_lanes: usize = charts.iter().map(|chart| chart.lanes().len()).sum();
    let mut log = EventLog {
        lines: Vec::new(),
        events_to_a_lane: MAX_EVENTS / all_lanes.clamp(1, MAX_LANES),
        lanes: 0,
    };
    for (process, chart) in (1..).zip(charts) {
        log.add_chart(process, chart);
    }
    let other_data = json!({ "notes": left_out.as_slice() });
    if let Some(note) = left_out {
        log.add_note(charts.len(), &note);
    }
    format!("{{\"traceEvents\":[\n{}\n],\"otherData\":{other_data}}}\n", log.lines.join(",\n"))
}

/// The events so far, each as a line of JSON.
struct EventLog {
    lines: Vec<String>,
    events_to_a_lane: usize,
    /// The lanes so far, of all charts.
    lanes: usize,
}

/// The numbers by which a viewer knows a lane.
#[derive(Clone, Copy)]
struct Track {
    process: usize,
    thread: usize,
}

impl EventLog {
    fn add_chart(&mut self, process: usize, chart: &Chart) {
        let activities = chart.activities();
        let kept = chart.lanes().len().min(MAX_LANES - self.lanes);
        let mut is_merged = chart.is_merged;

        for (index, lane) in chart.lanes()[..kept].iter().enumerate() {
            // Threads are numbered as a system would: apart from all other threads and processes.
            let track = Track { process, thread: MAX_LANES + self.lanes };
            self.lanes += 1;
            let name = format!("{} {index}", chart.lane_name);
            self.describe(track, "thread_name", json!({ "name": name }));

            // There may be a wait before every span, and one at the end.
            if 2 * lane.spans().len() < self.events_to_a_lane {
                self.add_lane(track, lane.spans(), chart.duration());
            } else {
                let stretches = (self.events_to_a_lane / (2 * (activities.len() + 1))).max(1);
                let merged = lane.merged_within(chart.duration() / stretches as u32);
                self.add_lane(track, merged.spans(), chart.duration());
                is_merged = true;
            }
        }

        let mut name = chart.title.clone();
        let mut notes = chart.notes.clone();
        if is_merged {
            name += " (spans merged)";
            notes.push(MERGED.into());
        }
        if kept < chart.lanes().len() {
            name += &format!(" (only {kept} of {} lanes)", chart.lanes().len());
        }
        let track = Track { process, thread: 0 };
        self.describe(track, "process_name", json!({ "name": name }));
        if !notes.is_empty() {
            let notes = notes.join(" ");
            self.describe(track, "process_labels", json!({ "labels": notes }));
            self.add_note(process, &notes);
        }
    }

    /// Adds `note` as an instant event of a whole process, since Perfetto passes over labels.
    fn add_note(&mut self, process: usize, note: &str) {
        let event = json!({ "ph": "i", "s": "p", "name": note, "pid": process, "tid": 0, "ts": 0 });
        self.lines.push(event.to_string());
    }

    /// Adds `spans`, and the waits before, between and after them.
    fn add_lane(&mut self, track: Track, spans: &[Span], duration: Duration) {
        let mut reached = Duration::ZERO;
        for span in spans {
            self.add_event(track, WAIT, reached, span.start);
            self.add_event(track, &span.activity.to_string(), span.start, span.end);
            reached = span.end;
        }
        self.add_event(track, WAIT, reached, duration);
    }

    /// Adds a complete event, unless it took no time.
    fn add_event(&mut self, track: Track, name: &str, start: Duration, end: Duration) {
        if end <= start {
            return;
        }
        let Track { process, thread } = track;
        let length = microseconds(end - start);
        // Some releases of Perfetto multiply by 1000 and round down, so that 1.001 becomes 1000 ns.
        // The event would overlap the one before, which the format forbids. So 0.1 ns is added.
        let start = microseconds(start) + "1";
        self.lines.push(format!(
            "{{\"ph\":\"X\",\"name\":\"{name}\",\"pid\":{process},\"tid\":{thread},\
             \"ts\":{start},\"dur\":{length}}}"
        ));
    }

    /// Adds a metadata event.
    fn describe(&mut self, track: Track, name: &str, args: Value) {
        let Track { process, thread } = track;
        let event = json!({ "ph": "M", "name": name, "pid": process, "tid": thread, "args": args });
        self.lines.push(event.to_string());
    }
}

/// With three decimals, and so exact to the nanosecond.
fn microseconds(time: Duration) -> String {
    format!("{}.{:03}", time.as_micros(), time.subsec_nanos() % 1000)
}
