//! `--timeline`, on `run` and `scale`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::Desk;

/// The names of the events in each lane of a Trace Event file. A lane is known by its process and
/// its name, like `1 worker 0`.
pub(crate) fn lanes(json: &str) -> BTreeMap<String, BTreeSet<String>> {
    let file: Value = serde_json::from_str(json).unwrap();
    let events = file["traceEvents"].as_array().unwrap();
    let mut lanes = BTreeMap::new();
    for lane in events.iter().filter(|event| event["name"] == "thread_name") {
        let own = events.iter().filter(|event| event["ph"] == "X" && event["tid"] == lane["tid"]);
        let names = own.map(|event| event["name"].as_str().unwrap().to_owned()).collect();
        lanes.insert(format!("{} {}", lane["pid"], lane["args"]["name"].as_str().unwrap()), names);
    }
    lanes
}

#[test]
fn every_engine_has_a_lane_for_each_worker_however_many_calls() {
    let desk = Desk::new();
    let job = "run --size 96 -g 40 --print json";
    let digest = desk.run(job).json()["digest"].clone();
    for (engine, workers) in [("seq", 1), ("sparse", 1), ("threads -t 3", 3), ("rayon -t 3", 3)] {
        for extra in ["", "--trace a.csv --checkpoint a.gol --restart", "-o a.gif --frames 5"] {
            let ran = desk.run(&format!("{job} -e {engine} {extra} --timeline a.json")).exits(0);
            assert_eq!(ran.json()["digest"], digest);
            let json = desk.read("a.json");
            assert_eq!(json.contains("between calls"), extra.contains("--frames"));

            let lanes = lanes(&json);
            assert_eq!(lanes.len(), workers, "{engine} {extra}");
            for name in ["load", "compute", "store", "wait"] {
                assert!(lanes.values().any(|names| names.contains(name)), "{name} in {engine}");
            }
        }
    }
}

#[test]
fn sleeping_tiles_are_recorded() {
    let desk = Desk::new();
    let glider = "x = 3, y = 3\nbo$2bo$3o!\n";
    desk.feed("run --size 1024 -g 64 -e sparse --print none --timeline a.json -", glider).exits(0);
    let names = &lanes(&desk.read("a.json"))["1 worker 0"];
    assert_eq!(Vec::from_iter(names), ["compute", "load", "store", "wait"]);
}

#[test]
fn scale_has_a_timeline_for_each_row_of_several_threads() {
    let desk = Desk::new();
    let job = "scale --size 64 -g 20 --rounds 6";
    desk.run(&format!("{job} -t 1,2 --timeline a.json")).exits(0);
    let lanes = lanes(&desk.read("a.json"));
    let expected = ["1 worker 0", "1 worker 1", "2 worker 0", "2 worker 1"];
    assert_eq!(Vec::from_iter(lanes.keys()), expected);

    desk.run(&format!("{job} -t 1 --timeline a.svg")).exits(0).says("a.svg was not written");
    assert!(!desk.path("a.svg").exists());
}

#[test]
fn a_bad_path_is_refused_before_the_run() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("sub")).unwrap();
    std::fs::write(desk.path("in.json"), "010\n010\n010\n").unwrap();
    // None of these runs would ever end.
    let endless = "-g 1000000000000000";
    for (args, words) in [
        ("run --size 64 --timeline a.png", "must end in .svg"),
        ("run --size 64 --timeline no/a.svg", "cannot be written"),
        ("run in.json --timeline ./in.json", "a file of its own"),
        ("run --size 64 --trace a.json --timeline sub/../a.json", "a file of its own"),
        ("run --size 64 --checkpoint a.json --timeline a.json", "a file of its own"),
        ("scale --size 64 --timeline a", "must end in .svg"),
        ("scale --size 64 --timeline no/a.svg", "cannot be written"),
        ("scale in.json --timeline in.json", "a file of its own"),
        ("scale --size 64 --save a.json --timeline ./a.json", "a file of its own"),
        ("scale --size 64 --plot a.svg --timeline a.svg", "a file of its own"),
    ] {
        desk.run(&format!("{args} {endless}")).exits(2).says(words);
    }
}
