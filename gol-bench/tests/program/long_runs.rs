//! Checkpoints: runs that are stopped, and go on.

use std::fs::File;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use gol_io::snapshot::Header;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::{Desk, PROGRAM};

const JOB: &str = "run --size 150 --immortal 1% --print json";
const SAVING: &str = "--checkpoint job.gol --checkpoint-every 0.01 --resume --trace job.csv";

/// The generation of the checkpoint, once there is one.
fn saved_generation(desk: &Desk) -> Option<u64> {
    let file = File::open(desk.path("job.gol")).ok()?;
    Some(Header::read(file).unwrap().generation)
}

/// Starts a very long run with `flags`, and sends it `signal` when its checkpoint has passed
/// `generation`.
fn stop_after(desk: &Desk, flags: &str, generation: u64, signal: Signal) -> Output {
    let mut child = Command::new(PROGRAM)
        .args(format!("{JOB} -g 9000000 -k naive -t 2 {flags}").split(' '))
        .current_dir(desk.0.path())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    while saved_generation(desk).unwrap_or(0) <= generation && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(3));
    }
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn a_run_that_is_interrupted_or_killed_goes_on_to_the_same_end() {
    let desk = Desk::new();
    let mut generation = 0;
    for signal in [Signal::SIGINT, Signal::SIGKILL, Signal::SIGTERM, Signal::SIGKILL] {
        let output = stop_after(&desk, SAVING, generation, signal);
        if signal != Signal::SIGKILL {
            assert_eq!(output.status.code(), Some(130));
            assert!(String::from_utf8_lossy(&output.stderr).contains("--resume"));
        }
        generation = saved_generation(&desk).unwrap();
    }

    let total = generation + 50;
    let resumed = desk.run(&format!("{JOB} -g {total} -e rayon {SAVING}")).json();
    let unbroken = desk.run(&format!("{JOB} -g {total} --trace whole.csv")).json();
    assert_eq!(resumed["digest"], unbroken["digest"]);
    assert_eq!(resumed["resumed_after"], generation);
    assert_eq!(desk.read("job.csv"), desk.read("whole.csv"));
}

#[test]
fn the_advice_for_an_interrupted_animation_can_be_followed() {
    let desk = Desk::new();
    let flags = "--checkpoint job.gol --checkpoint-every 0.01 -o job.gif";
    let output = stop_after(&desk, flags, 0, Signal::SIGINT);
    assert!(String::from_utf8_lossy(&output.stderr).contains("with --resume and without -o"));
    assert!(!desk.path("job.gif").exists());

    let total = saved_generation(&desk).unwrap() + 1;
    desk.run(&format!("{JOB} -g {total} --checkpoint job.gol --resume")).exits(0).says("going on");
}

#[test]
fn a_time_between_checkpoints_that_is_too_long_is_told_the_limit() {
    Desk::new().run(&format!("{JOB} -g 1 --checkpoint-every 1e10")).exits(2).says("at most 1e9");
}

#[test]
fn another_jobs_checkpoint_is_refused_and_kept() {
    let desk = Desk::new();
    desk.run(&format!("{JOB} -g 20 --checkpoint job.gol")).exits(0);
    for (change, words) in [
        ("-g 30 --seed 2", "different job"),
        ("-g 30 --edges dead", "different job"),
        ("-g 9", "raise -g"),
        ("-g 30 --trace new.csv", "leave out --trace or --resume"),
    ] {
        desk.run(&format!("{JOB} {change} --checkpoint job.gol --resume")).exits(2).says(words);
    }
    assert_eq!(saved_generation(&desk), Some(20));

    std::fs::write(desk.path("notes.txt"), "mine").unwrap();
    desk.run(&format!("{JOB} -g 1 --checkpoint notes.txt --restart"))
        .exits(2)
        .says("not a snapshot");
    assert_eq!(desk.read("notes.txt"), "mine");
}

#[test]
fn a_checkpoint_is_replaced_only_on_request() {
    let desk = Desk::new();
    let files = "--checkpoint job.gol --trace job.csv";
    assert_eq!(desk.run(&format!("{JOB} -g 20 {files}")).exits(0).err, "");
    let trace = desk.read("job.csv");
    for change in ["-g 5", "-g 20", "-g 30", "-g 5 --seed 2", "-g 5 -o job.gol"] {
        desk.run(&format!("{JOB} {change} {files}")).exits(2).says("--resume").says("--restart");
    }
    assert_eq!((saved_generation(&desk), desk.read("job.csv")), (Some(20), trace));

    desk.run(&format!("{JOB} -g 5 {files} --restart")).exits(0);
    assert_eq!(saved_generation(&desk), Some(5));
}

#[test]
fn a_checkpoint_in_a_mistyped_folder_does_not_cost_the_trace() {
    let desk = Desk::new();
    desk.run(&format!("{JOB} -g 20 {SAVING}")).exits(0);
    let trace = desk.read("job.csv");
    let mistyped = format!("{JOB} -g 30 --checkpoint nowhere/job.gol --resume --trace job.csv");
    desk.run(&mistyped).exits(2).says("cannot be written");
    assert_eq!(desk.read("job.csv"), trace);
}
