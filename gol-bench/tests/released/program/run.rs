//! `run`.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::Value;

use super::keys::{RUN, TRACE_COLUMNS, assert_keys, read_csv};
use super::{Folder, PATIENCE};
use crate::LATER_DIGEST;

const BLINKER: &str = "5\n0 0 0 0 0 \n0 0 0 0 0 \n0 1 1 1 0 \n0 0 0 0 0 \n0 0 0 0 0 \n1\n";
const TURNED: &str = "0 0 0 0 0 \n0 0 1 0 0 \n0 0 1 0 0 \n0 0 1 0 0 \n0 0 0 0 0 \n";

#[test]
fn a_course_board_is_advanced_and_printed() {
    let folder = Folder::new();
    folder.write("blinker.dat", BLINKER);
    assert_eq!(folder.feed("run", BLINKER, 0), TURNED);
    assert_eq!(folder.feed("run -", BLINKER, 0), TURNED);
    assert_eq!(folder.run("run blinker.dat --print board", 0), TURNED);
    assert!(folder.run("run blinker.dat --print count", 0).ends_with(" 3\n"));
    assert_eq!(folder.run("run blinker.dat --print none", 0), "");
    assert_eq!(folder.json("run blinker.dat --size 9x7 --print json", 0)["width"], 9);
}

#[test]
fn the_json_describes_the_job_and_its_result() {
    let job = "run --size 40x20 --seed 7 --density 30% --immortal 0.02 --rule B36/S23 \
               --edges dead -g 9 -e threads -k ghost -t 2 --depth 3 --print json";
    let result = Folder::new().json(job, 0);
    assert_keys(&result, RUN);
    assert_eq!(result["width"], 40);
    assert_eq!(result["height"], 20);
    assert_eq!(result["generations"], 9);
    assert_eq!(result["engine"], "threads");
    assert_eq!(result["kernel"], "ghost");
    assert_eq!(result["threads"], 2);
    assert_eq!(result["depth"], 3);
    assert_eq!(result["population"], 253);
    assert_eq!(result["digest"], "37ea63c2e2b0708c");
    assert!(result["seconds"].is_number());
    assert_eq!(result["rule"], "B36/S23");
    assert_eq!(result["edges"], "dead");
    assert_eq!(result["resumed_after"], Value::Null);
}

#[test]
fn every_engine_gives_the_same_digest() {
    let mut engines = vec!["seq", "threads", "rayon", "sparse"];
    if cfg!(feature = "mpi") {
        engines.push("mpi");
    }
    for engine in engines {
        let result = Folder::new().json(&format!("run --size 16 -g 4 -e {engine} --print json"), 0);
        assert_eq!(result["engine"], engine);
        assert_eq!(result["digest"], LATER_DIGEST);
    }
}

#[test]
fn the_sparse_engine_prints_a_period() {
    let printed = Folder::new().feed("run -e sparse -g 1000000000000 --print json", BLINKER, 0);
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["period"], 2);
}

#[test]
fn the_courses_soups_end_with_their_counts() {
    assert!(Folder::new().run("run --size 200 --rng glibc -g 500", 0).ends_with(" 1886\n"));
    assert!(Folder::new().run("run --size 100 --rng glibc-parity -g 1000", 0).ends_with(" 644\n"));
}

#[test]
fn a_saved_board_goes_on_to_the_same_end() {
    let folder = Folder::new();
    for extension in ["dat", "txt", "out", "rle", "cells", "pbm", "pgm", "gol"] {
        folder.run(&format!("run --size 16 -g 1 -o half.{extension}"), 0);
        let rest = format!("run half.{extension} --size 16 -g 3 --print json");
        assert_eq!(folder.json(&rest, 0)["digest"], LATER_DIGEST);
    }
    folder.run("run --size 16 -g 0 --life-cycles 4 -o start.dat", 0);
    assert_eq!(folder.json("run start.dat --print json", 0)["digest"], LATER_DIGEST);
}

#[test]
fn pictures_follow_their_scale_and_frames() {
    /// Where a PNG file keeps its width and height.
    const PNG_SIZE: std::ops::Range<usize> = 16..24;
    let folder = Folder::new();
    let draw = |flags: &str, name: &str| {
        folder.run(&format!("run --size 16x8 -g 8 {flags} -o {name}"), 0);
        fs::read(folder.path(name)).unwrap()
    };
    assert_eq!(draw("--scale 3", "large.png")[PNG_SIZE], [0, 0, 0, 48, 0, 0, 0, 24]);
    assert_eq!(draw("--scale 1/2", "small.png")[PNG_SIZE], [0, 0, 0, 8, 0, 0, 0, 4]);

    let short = draw("--frames 2", "short.gif");
    assert!(short.starts_with(b"GIF8"));
    assert!(short.len() < draw("--frames 9", "long.gif").len());
}

#[test]
fn a_trace_has_a_row_for_each_generation() {
    let folder = Folder::new();
    folder.run("run --size 16 -g 4 --trace trace.csv", 0);
    let trace = read_csv(&folder.read("trace.csv"), TRACE_COLUMNS);
    let rows = trace["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 5);
    assert_eq!(rows[0]["generation"], "0");
    assert_eq!(rows[0]["population"], "125");
    assert_eq!(rows[4]["generation"], "4");
    assert_eq!(rows[4]["population"], "50");
}

#[test]
fn a_checkpoint_is_resumed_by_its_own_job_only() {
    let folder = Folder::new();
    let job = "run --size 16 --checkpoint job.gol --checkpoint-every 30 --resume --print json";
    folder.run(&format!("{job} -g 1"), 0);
    folder.run(&format!("{job} -g 4 --seed 2"), 2);
    let resumed = folder.json(&format!("{job} -g 4"), 0);
    assert_eq!(resumed["resumed_after"], 1);
    assert_eq!(resumed["digest"], LATER_DIGEST);
}

#[test]
fn an_interrupted_run_exits_with_130() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        let endless = "run --size 64 -e seq -g 1000000000000000 --checkpoint job.gol";
        let mut command = folder.command(endless);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();

        // The first checkpoint shows that the program is ready for signals.
        wait_until(|| folder.path("job.gol").exists() || child.try_wait().unwrap().is_some());
        let kill = format!("kill -{signal} {}", child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        wait_until(|| child.try_wait().unwrap().is_some());
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}

/// Returns when `done` is true, or patience runs out.
fn wait_until(mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() && start.elapsed() < PATIENCE {
        thread::sleep(Duration::from_millis(2));
    }
}
