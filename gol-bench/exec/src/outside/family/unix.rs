//! On Unix, a process is known for part of a run in any of four ways: it is in the run's process
//! group, it descends from the first process, it has the run's mark in its environment, or it writes
//! to the run's outputs. All but the first need Linux, and the last two find a daemon. One that sheds
//! all four is out of our reach, and only a sandbox can end it.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{fs, io};

use nix::sys::signal::{self, SIGKILL};
use nix::unistd::Pid;

use super::DYING;
use crate::machine::tasks;
use crate::machine::usage::{CpuMeter, User};

/// The variable that marks the processes of a run. Its value is the run's folder.
const MARK: &str = "GOL_BENCH_RUN";
/// How long to wait before looking again for a process that has been killed.
const PAUSE: Duration = Duration::from_millis(2);

pub(crate) struct Family {
    folder: PathBuf,
    meter: CpuMeter,
}

impl Family {
    /// For the run of `command` in `folder`. It inherits its CPUs from the thread that starts it.
    pub(crate) fn new(command: &mut Command, folder: &Path, _cpus: &[usize]) -> io::Result<Self> {
        command.process_group(0).env(MARK, folder);
        Ok(Self { folder: folder.into(), meter: CpuMeter::start(User::Children) })
    }

    /// The first process is a member from its start.
    pub(crate) fn adopt(&self, _first: &mut Child) -> io::Result<()> {
        Ok(())
    }

    /// Right only while no other child ends meanwhile, as when programs are timed.
    pub(crate) fn cpu_seconds(&self) -> Option<f64> {
        self.meter.seconds()
    }

    /// Kills them all while `first` is still running. Gives those that live on.
    pub(crate) fn kill(self, first: u32) -> Vec<u32> {
        let mut processes = vec![first];
        processes.extend(tasks::of_family(first).iter().map(|task| task.process));
        processes.dedup();
        processes.into_iter().for_each(kill);
        self.kill_leftovers(first)
    }

    /// Kills what `first` has left behind. Gives those that live on.
    pub(crate) fn kill_leftovers(self, first: u32) -> Vec<u32> {
        let _ = signal::killpg(Pid::from_raw(first as i32), SIGKILL);
        let start = Instant::now();
        loop {
            // One may start another as it is killed, so we look until there is none.
            let mut left = started_after(first);
            left.retain(|&process| belongs_to(process, &self.folder));
            if left.is_empty() || start.elapsed() > DYING {
                return left;
            }
            left.into_iter().for_each(kill);
            std::thread::sleep(PAUSE);
        }
    }
}

fn kill(process: u32) {
    let _ = signal::kill(Pid::from_raw(process as i32), SIGKILL);
}

/// The processes that may be younger than `first`. Numbers rise, until they run out and wrap.
fn started_after(first: u32) -> Vec<u32> {
    let may_have_wrapped = tasks::latest_number().is_none_or(|newest| newest < first);

    let mut processes = Vec::new();
    let Ok(entries) = fs::read_dir("/proc") else { return processes };
    for entry in entries.flatten() {
        if let Ok(process) = entry.file_name().to_string_lossy().parse::<u32>()
            && (process > first || may_have_wrapped)
        {
            processes.push(process);
        }
    }
    processes
}

/// A process that has ended has no environment and no files, and so belongs to no run.
fn belongs_to(process: u32, folder: &Path) -> bool {
    let mark = [MARK.as_bytes(), b"=", folder.as_os_str().as_encoded_bytes()].concat();
    let environment = fs::read(format!("/proc/{process}/environ")).unwrap_or_default();
    if environment.split(|&byte| byte == 0).any(|variable| variable == mark) {
        return true;
    }
    let writes_there = |output: &u8| {
        let file = fs::read_link(format!("/proc/{process}/fd/{output}"));
        file.is_ok_and(|file| file.starts_with(folder))
    };
    [1, 2].iter().any(writes_there)
}
