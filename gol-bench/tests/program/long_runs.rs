use std::process::{Command, Stdio};

use gol_io::snapshot::Header;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::{Desk, PROGRAM};

const JOB: &str = "run --size 150 --immortal 1% --print json";

fn saved_generation(desk: &Desk) -> Option<u64> {
    Some(Header::read(std::fs::File::open(desk.path("job.gol")).ok()?).unwrap().generation)
}

#[test]
fn a_run_that_is_interrupted_or_killed_goes_on_to_the_same_end() {
    let (desk, saving) =
        (Desk::new(), "--checkpoint job.gol --checkpoint-every 0.01 --resume --trace job.csv");
    let mut generation = 0;
    for signal in [Signal::SIGINT, Signal::SIGKILL, Signal::SIGTERM, Signal::SIGKILL] {
        let mut command = Command::new(PROGRAM);
        command
            .args(format!("{JOB} -g 9000000 -k naive -t 2 {saving}").split(' '))
            .current_dir(desk.0.path());
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        while saved_generation(&desk) <= Some(generation) && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(3));
        }
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        if signal != Signal::SIGKILL {
            assert_eq!(output.status.code(), Some(130));
            assert!(String::from_utf8_lossy(&output.stderr).contains("--resume"));
        }
        generation = saved_generation(&desk).unwrap();
    }

    let resumed = desk.run(&format!("{JOB} -g {} -e rayon {saving}", generation + 50)).json();
    let unbroken = desk.run(&format!("{JOB} -g {} --trace whole.csv", generation + 50)).json();
    assert_eq!(
        (&resumed["digest"], resumed["resumed_after"].as_u64()),
        (&unbroken["digest"], Some(generation))
    );
    assert_eq!(desk.read("job.csv"), desk.read("whole.csv"));
}

#[test]
fn another_jobs_checkpoint_is_refused_and_kept() {
    let desk = Desk::new();
    desk.run(&format!("{JOB} -g 20 --checkpoint job.gol")).exits(0);
    for (change, words) in [
        ("-g 30 --seed 2", "different job"),
        ("-g 30 --edges dead", "different job"),
        ("-g 9", "raise -g"),
    ] {
        desk.run(&format!("{JOB} {change} --checkpoint job.gol --resume")).exits(2).says(words);
    }
    assert_eq!(saved_generation(&desk), Some(20));

    std::fs::write(desk.path("notes.txt"), "mine").unwrap();
    desk.run(&format!("{JOB} -g 1 --checkpoint notes.txt")).exits(2).says("not a snapshot");
    assert_eq!(desk.read("notes.txt"), "mine");
}
