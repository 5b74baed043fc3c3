//! Running a child process within limits, and ending it with all its children.
//!
//! Its input and output are files, not pipes, so it never waits for us, and we do no work while it
//! is timed.

use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam::channel;
use gol_core::timeline::Timeline;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::contender::job::{Fault, Job, Watching};
use crate::machine::cpus;
use crate::machine::memory::MemoryWatch;
use crate::machine::threads::{self, ThreadWatch};
use crate::machine::usage::{CpuMeter, User};
use crate::{Error, Status};

/// How often the limits are checked, in a run that is not watched.
const POLL: Duration = Duration::from_millis(20);
/// How long to wait for a process that has been killed.
const DYING: Duration = Duration::from_secs(2);

pub(super) struct Limits<'a> {
    pub timeout: Duration,
    /// Files that may each grow to `bytes`.
    pub outputs: &'a [&'a Path],
    pub bytes: u64,
}

impl Limits<'_> {
    fn too_much_output(&self) -> Option<Fault> {
        let too_long = |path: &&Path| path.metadata().is_ok_and(|file| file.len() > self.bytes);
        if !self.outputs.iter().any(too_long) {
            return None;
        }
        let mebibytes = self.bytes >> 20;
        let detail = format!("it wrote more than the limit of {mebibytes} MiB for this board");
        Some(Fault { status: Status::Endless, detail })
    }

    fn too_slow(&self, elapsed: Duration) -> Option<Fault> {
        if elapsed <= self.timeout {
            return None;
        }
        let seconds = self.timeout.as_secs_f64();
        let detail =
            format!("it hangs or is slow: it was still running at the timeout of {seconds} s");
        Some(Fault { status: Status::Timeout, detail })
    }
}

/// A process that ended by itself.
pub(super) struct Ended {
    pub status: ExitStatus,
    pub wall: f64,
    /// Right only while no other child ends meanwhile, as when programs are timed.
    pub cpu: Option<f64>,
    pub timeline: Option<Timeline>,
    pub peak_memory_bytes: Option<u64>,
}

pub(super) fn run(
    mut command: Command,
    limits: &Limits<'_>,
    job: Job<'_>,
    watching: Watching,
) -> Result<Result<Ended, Fault>, Error> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let meter = CpuMeter::start(User::Children);
    // The clock starts once we are on the job's CPUs, since getting there can take a while.
    let (start, spawned) = cpus::confined(job.cpus, || (Instant::now(), command.spawn()));
    let mut child = match spawned {
        Ok(child) => child,
        Err(error) => return Ok(Err(missing(&command, &error))),
    };
    let id = child.id();

    // A thread of its own waits, so that the end is timed exactly.
    let (sender, ending) = channel::bounded(1);
    let wait = move || sender.send((child.wait(), start.elapsed()));
    if let Err(error) = thread::Builder::new().spawn(wait) {
        kill_family(id);
        return Err(gol_core::Error::ThreadStart(error.to_string()).into());
    }

    let mut watch = (watching == Watching::On).then(|| ThreadWatch::of_child(id, start));
    let mut memory = (watching == Watching::Memory).then(|| MemoryWatch::of_child(id));
    let poll = if watching == Watching::Off { POLL } else { threads::INTERVAL };
    let (status, wall) = loop {
        if let Some(watch) = &mut watch {
            watch.look();
        }
        if let Some(memory) = &mut memory {
            memory.look();
        }
        if let Ok(end) = ending.recv_timeout(poll) {
            break end;
        }
        let fault = limits.too_much_output().or_else(|| limits.too_slow(start.elapsed()));
        if fault.is_some() || job.control.is_stopped() {
            kill_family(id);
            let _ = ending.recv_timeout(DYING);
            return match fault {
                Some(fault) => Ok(Err(fault)),
                None => Err(Error::Interrupted),
            };
        }
    };

    kill_group(id); // Whatever it left running.
    if let Some(fault) = limits.too_much_output() {
        return Ok(Err(fault));
    }
    let timeline = watch.and_then(|watch| watch.timeline(wall));
    Ok(Ok(Ended {
        status: status?,
        wall: wall.as_secs_f64(),
        cpu: meter.seconds(),
        timeline,
        peak_memory_bytes: memory.and_then(|memory| memory.peak_bytes()),
    }))
}

/// The fault of a `command` that could not be started.
fn missing(command: &Command, error: &io::Error) -> Fault {
    let name = command.get_program().to_string_lossy();
    let mut detail = format!("{name:?} cannot be started: {error}");
    if !name.contains('/') && Path::new(&*name).is_file() {
        detail += &format!("; for the one in this folder, write ./{name}");
    }
    Fault { status: Status::Missing, detail }
}

/// Kills a process, its group, and those of its descendants that have left the group.
fn kill_family(id: u32) {
    let mut system = System::new();
    let parents_only = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, parents_only);
    kill_group(id);

    let mut family = vec![Pid::from_u32(id)];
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

#[cfg(unix)]
fn kill_group(id: u32) {
    use nix::sys::signal::{SIGKILL, killpg};
    let _ = killpg(nix::unistd::Pid::from_raw(id as i32), SIGKILL);
}

#[cfg(not(unix))]
fn kill_group(_id: u32) {}
