//! Checkpoints of MPI jobs, on a disk that misbehaves: see `faulty_disk.c`.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use gol_io::snapshot::Header;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::{launch, launcher, local_flags, mpi};
use crate::{Desk, PROGRAM, Ran};

const JOB: &str = "--size 1500 --print json --checkpoint job.gol --resume";

/// A desk whose disk can be given faults.
fn faulty_desk() -> Desk {
    let desk = Desk::new();
    fs::write(desk.path("disk.c"), include_str!("faulty_disk.c")).unwrap();
    desk.start("cc", "-shared -fPIC disk.c -o disk.so", "").exits(0);
    desk
}

/// Two ranks on the faulty disk, each of which adds its process id to the file `ranks`.
fn faulty_job(args: &str) -> String {
    let rank = format!("env LD_PRELOAD=./disk.so {PROGRAM} run -e mpi {JOB} {args}");
    format!("-n 2 sh -c 'echo $$ >>ranks; exec {rank}'")
}

/// Runs a job during the whole of which the disk has `fault`.
fn run_with_fault(desk: &Desk, fault: &str, args: &str) -> Ran {
    fs::write(desk.path(fault), "").unwrap();
    let ran = launch(desk, &faulty_job(args), "");
    fs::remove_file(desk.path(fault)).unwrap();
    ran
}

/// The temporary files and markers in the folder.
fn leftovers(desk: &Desk) -> usize {
    let names = desk.0.path().read_dir().unwrap().map(|file| file.unwrap().file_name());
    names.filter(|name| name.as_bytes().starts_with(b".")).count()
}

fn saved_generation(desk: &Desk) -> u64 {
    Header::read(File::open(desk.path("job.gol")).unwrap()).unwrap().generation
}

/// A job that would run for days. Its ranks are killed if a test fails.
struct EndlessJob<'a> {
    desk: &'a Desk,
    launcher: Child,
}

impl<'a> EndlessJob<'a> {
    /// Returns when the first checkpoint is saved. No other is due.
    fn start(desk: &'a Desk) -> Self {
        let job = faulty_job("-g 1000000000000 --checkpoint-every 10000");
        let launcher = Command::new(launcher())
            .args(shlex::split(&format!("{} {job}", local_flags(desk))).unwrap())
            .current_dir(desk.0.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(desk.path("said")).unwrap())
            .spawn()
            .unwrap();
        let job = Self { desk, launcher };
        wait_until(|| desk.path("job.gol").exists());
        job
    }

    fn ranks(&self) -> Vec<Pid> {
        self.desk.read("ranks").lines().map(|id| Pid::from_raw(id.parse().unwrap())).collect()
    }

    fn wait_for_end(&mut self) -> Option<i32> {
        wait_until(|| self.launcher.try_wait().unwrap().is_some());
        self.launcher.wait().unwrap().code()
    }
}

impl Drop for EndlessJob<'_> {
    fn drop(&mut self) {
        if let Ok(None) = self.launcher.try_wait() {
            for rank in self.ranks() {
                let _ = kill(rank, Signal::SIGKILL);
            }
            let _ = self.launcher.wait();
        }
    }
}

/// Fails where it would otherwise hang.
#[track_caller]
fn wait_until(mut has_happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(150);
    while !has_happened() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_checkpoint_that_comes_back_damaged_does_not_replace_the_last() {
    let desk = faulty_desk();
    desk.run(&format!("run {JOB} -g 5")).exits(0);
    let good = fs::read(desk.path("job.gol")).unwrap();
    run_with_fault(&desk, "loses-bytes", "-g 9").exits(2).says("came back damaged");
    assert!(fs::read(desk.path("job.gol")).unwrap() == good);
    assert_eq!(leftovers(&desk), 0);
}

#[test]
fn a_folder_that_is_not_shared_is_refused_before_the_run() {
    let desk = faulty_desk();
    for (args, words) in [("", "job.gol: this rank"), ("-o end.gol", "end.gol: this rank")] {
        let endless = format!("-g 1000000000000 {args}");
        run_with_fault(&desk, "unshared", &endless).exits(2).says(words).says("machines share");
        assert_eq!(leftovers(&desk), 0);
    }
}

#[test]
fn a_slow_checkpoint_is_warned_of_once() {
    let desk = faulty_desk();
    let ran = run_with_fault(&desk, "slow", "-g 9").exits(0);
    assert_eq!(ran.err.matches("mpirun may kill the ranks").count(), 1, "{ran:?}");
}

#[test]
fn sigterm_to_one_rank_saves_and_ends_the_job() {
    let desk = faulty_desk();
    let mut job = EndlessJob::start(&desk);
    kill(job.ranks()[1], Signal::SIGTERM).unwrap();
    assert_eq!(job.wait_for_end(), Some(130));
    let generation = saved_generation(&desk);
    assert!(desk.read("said").contains(&format!("interrupted after {generation} of")));
    assert_eq!(leftovers(&desk), 0);
}

#[test]
fn a_last_checkpoint_that_is_cut_short_is_told_of_by_the_next_job() {
    let desk = faulty_desk();
    let mut job = EndlessJob::start(&desk);
    fs::write(desk.path("stuck"), "").unwrap();
    // As a launcher does.
    for rank in job.ranks() {
        kill(rank, Signal::SIGTERM).unwrap();
    }
    let marker = desk.path(".job.gol.saving");
    wait_until(|| marker.metadata().is_ok_and(|file| file.len() > 0));
    kill(job.ranks()[0], Signal::SIGKILL).unwrap();
    assert_ne!(job.wait_for_end(), Some(0));

    let resumed = mpi(&desk, 2, &format!("{JOB} -g 9"), "").says("killed while it saved job.gol");
    assert_eq!(resumed.json()["resumed_after"], 0);
    let unbroken = desk.run("run --size 1500 -g 9 --print json");
    assert_eq!(resumed.json()["digest"], unbroken.json()["digest"]);
    assert_eq!(leftovers(&desk), 0);
}

#[test]
fn jobs_that_are_killed_while_saving_leave_one_temporary_file_between_them() {
    let desk = faulty_desk();
    for _ in 0..3 {
        assert_ne!(run_with_fault(&desk, "killed", "-g 9").code, Some(0));
        assert_eq!(leftovers(&desk), 2, "the file and its marker");
    }
}

#[test]
fn a_pipe_is_refused_and_a_folder_need_not_be_named_in_text() {
    let desk = Desk::new();
    desk.start("mkfifo", "pipe.gol", "").exits(0);
    mpi(&desk, 2, "--size 9 -g 1 -o pipe.gol", "").exits(2).says("an ordinary file");

    let folder = desk.0.path().join(OsStr::from_bytes(b"caf\xE9"));
    fs::create_dir(&folder).unwrap();
    std::os::unix::fs::symlink(&folder, desk.path("link")).unwrap();
    mpi(&desk, 2, "--size 9 -g 1 -o link/a.gol", "").exits(0);
    assert!(folder.join("a.gol").exists());
}
