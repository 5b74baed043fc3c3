//! Both kinds of file, on made-up timelines.

use std::time::Duration;

use gol_core::timeline::Activity::{self, Compute, Exchange, Load, Running, Store};
use gol_core::timeline::{Lane, Span, Timeline};
use serde_json::Value;

use super::{Chart, save, svg, trace_events, window};

/// The sizes that the manual promises.
const MAX_SVG: usize = 8_000_000;
const MAX_JSON: usize = 25_000_000;

/// A chart of `lanes` that are alike. In each of the `repeats`, every one of the `activities` takes
/// a `step`, and so does the wait before them.
fn chart(lanes: usize, repeats: u32, activities: &[Activity], step: Duration) -> Chart {
    let mut lane = Lane::default();
    let mut now = Duration::ZERO;
    for _ in 0..repeats {
        now += step;
        for &activity in activities {
            lane.push(Span { activity, start: now, end: now + step });
            now += step;
        }
    }
    Chart::new("made up", Timeline::new(now, vec![lane; lanes], lanes))
}

fn micros(count: u64) -> Duration {
    Duration::from_micros(count)
}

fn events(json: &str) -> Vec<Value> {
    let file: Value = serde_json::from_str(json).unwrap();
    file["traceEvents"].as_array().unwrap().clone()
}

#[test]
fn events_cover_a_lane_from_start_to_end() {
    let mut lane = Lane::default();
    lane.push(Span { activity: Load, start: micros(2), end: micros(3) });
    lane.push(Span { activity: Compute, start: micros(5), end: Duration::from_nanos(7050) });
    let chart = Chart::new("one", Timeline::new(micros(10), vec![lane], 1));

    let mut seen = Vec::new();
    for event in events(&trace_events(&[chart])).iter().filter(|event| event["ph"] == "X") {
        seen.push(format!("{} {} {}", event["name"].as_str().unwrap(), event["ts"], event["dur"]));
    }
    let expected = [
        "wait 0.0001 2.0",
        "load 2.0001 1.0",
        "wait 3.0001 2.0",
        "compute 5.0001 2.05",
        "wait 7.0501 2.95",
    ];
    assert_eq!(seen, expected);
}

#[test]
fn no_events_overlap_for_a_reader_that_rounds_down_to_nanoseconds() {
    let nanoseconds = |time: &Value| (time.as_f64().unwrap() * 1000.0) as u64;
    let chart = chart(1, 1000, &[Compute], Duration::from_nanos(1001));
    let mut reached = 0;
    for event in events(&trace_events(&[chart])).iter().filter(|event| event["ph"] == "X") {
        assert!(nanoseconds(&event["ts"]) >= reached, "{event}");
        reached = nanoseconds(&event["ts"]) + nanoseconds(&event["dur"]);
    }
    assert!(reached > 2_000_000);
}

#[test]
fn the_detail_suits_the_spans_and_the_shares_stay() {
    let picture = |repeats| svg(&[chart(2, repeats, &[Exchange, Compute, Store], micros(10))]);
    let [few, many, merged] = [5, 500, 50_000].map(picture);
    for picture in [&few, &many, &merged] {
        assert!(picture.contains("compute 25.0%") && picture.contains("wait 25.0%"));
    }
    assert!(few.contains("200µs") && !few.contains("Close-up") && !few.contains("Each column"));
    assert!(many.contains("Close-up") && many.contains("Each column") && !many.contains("merged"));
    assert!(merged.contains("merged") && !merged.contains("Close-up"));
}

#[test]
fn every_column_of_a_merged_lane_has_its_true_share() {
    for repeats in [3000, 10_000, 77_777] {
        let chart = chart(1, repeats, &[Compute], micros(10));
        let lane = &chart.lanes()[0];
        for column in window::cut_after_waits(chart.duration(), 64, lane) {
            let share = column.share(column.time_on(Compute, lane));
            assert!((share - 0.5).abs() < 0.02, "{share} of {repeats} repeats");
        }
    }
}

#[test]
fn files_stay_within_their_sizes() {
    let all = [Load, Exchange, Compute, Store, Running];
    // Long steps make long numbers.
    let step = Duration::new(100, 1);
    for (charts, lanes, repeats) in [(8, 64, 51), (1, 64, 5000), (5, 4096, 2), (200, 4, 400)] {
        let charts = vec![chart(lanes, repeats, &all, step); charts];
        assert!(svg(&charts).len() <= MAX_SVG, "{lanes} lanes of {repeats}");
        assert!(trace_events(&charts).len() <= MAX_JSON, "{lanes} lanes of {repeats}");
    }
}

#[test]
fn whatever_is_left_out_is_said_and_the_totals_stay() {
    let wide = [chart(4096, 20, &[Exchange, Compute], micros(10))];
    assert!(svg(&wide).contains("workers 4032-4095"));
    let json = trace_events(&wide);
    assert!(json.contains("worker 4095") && json.contains("(spans merged)"));
    let mut computing = 0.0;
    for line in json.lines().filter(|line| line.contains("\"compute\",\"pid\":1,\"tid\":16384,")) {
        let event: Value = serde_json::from_str(line.trim_end_matches(',')).unwrap();
        computing += event["dur"].as_f64().unwrap();
    }
    assert!((computing - 200.0).abs() < 1e-6, "{computing}");

    let many = vec![chart(130, 0, &[], micros(1)); 129];
    assert!(svg(&many).contains("first 128 of 129"));
    let json = trace_events(&many);
    assert!(json.contains("first 128 of 129") && json.contains("only 4 of 130 lanes"));
}

#[test]
fn a_title_stays_text_and_an_empty_run_is_drawn() {
    let charts = [Chart::new("<a> & \"b\"\n", Timeline::default())];
    let picture = svg(&charts);
    assert!(picture.contains("&lt;a&gt; &amp; \"b\"\\n") && !picture.contains("NaN"));
    assert_eq!(events(&trace_events(&charts))[0]["args"]["name"], "<a> & \"b\"\\n");
}

#[test]
fn running_is_explained() {
    let charts = [chart(1, 3, &[Running], micros(1000))];
    assert!(svg(&charts).contains("spinning"));
    let events = events(&trace_events(&charts));
    let note = events.iter().find(|event| event["ph"] == "i").unwrap();
    assert!(note["name"].as_str().unwrap().contains("spinning"));
}

#[test]
fn a_file_is_of_the_kind_that_its_name_ends_in() {
    let folder = tempfile::tempdir().unwrap();
    let charts = [chart(1, 3, &[Compute], micros(10))];
    for (name, text) in [("a.SVG", svg(&charts)), ("a.json", trace_events(&charts))] {
        save(&folder.path().join(name), &charts).unwrap();
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    assert!(save(&folder.path().join("a.png"), &charts).is_err());
}
