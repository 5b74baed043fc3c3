//! Ending all that a run started.
//!
//! A process is known for part of a run in any of four ways: it is in the run's process group, it
//! descends from the first process, it has the run's mark in its environment, or it writes to the
//! run's outputs. The last two find a daemon, and need Linux. One that sheds all four is out of
//! our reach, and only a sandbox can end it.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// The variable that marks the processes of a run. Its value is the run's folder.
pub(super) const MARK: &str = "GOL_BENCH_RUN";
/// How long to wait for a process that has been killed.
pub(super) const DYING: Duration = Duration::from_secs(2);
/// How long to wait before looking for it again.
const PAUSE: Duration = Duration::from_millis(2);

/// Kills the descendants of `first`, which must still be running, and then itself.
pub(super) fn kill_descendants(first: u32) {
    let mut system = System::new();
    let parents_only = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, parents_only);
    signals::kill_group(first);

    let mut family = vec![Pid::from_u32(first)];
    while let Some(member) = family.pop() {
        if let Some(process) = system.process(member) {
            process.kill();
        }
        for (&other, process) in system.processes() {
            if process.parent() == Some(member) {
                family.push(other);
            }
        }
    }
}

/// Kills what is left of the run in `folder`, which began with `first`. Gives those that live on.
pub(super) fn kill_leftovers(first: u32, folder: &Path) -> Vec<u32> {
    signals::kill_group(first);
    let start = Instant::now();
    loop {
        // One may start another as it is killed, so we look until there is none.
        let mut left = started_after(first);
        left.retain(|&process| belongs_to(process, folder));
        if left.is_empty() || start.elapsed() > DYING {
            return left;
        }
        for process in left {
            signals::kill(process);
        }
        std::thread::sleep(PAUSE);
    }
}

/// The processes that may be younger than `first`. Numbers rise, until they run out and wrap.
fn started_after(first: u32) -> Vec<u32> {
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let newest = load.split_whitespace().last().and_then(|word| word.parse::<u32>().ok());
    let may_have_wrapped = newest.is_none_or(|newest| newest < first);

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

#[cfg(unix)]
mod signals {
    use nix::sys::signal::{self, SIGKILL};
    use nix::unistd::Pid;

    pub(super) fn kill(process: u32) {
        let _ = signal::kill(Pid::from_raw(process as i32), SIGKILL);
    }

    pub(super) fn kill_group(first: u32) {
        let _ = signal::killpg(Pid::from_raw(first as i32), SIGKILL);
    }
}

#[cfg(not(unix))]
mod signals {
    pub(super) fn kill(_process: u32) {}

    pub(super) fn kill_group(_first: u32) {}
}
