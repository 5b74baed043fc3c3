//! Running a child process within limits, and ending it with all its children.
//!
//! Its input and output are files, not pipes, so it never waits for us, and we do no work while it
//! is timed.

use std::path::Path;
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam::channel;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::contender::job::{Fault, Job};
use crate::machine::cpus;
use crate::{Error, Status};

pub(super) struct Limits<'a> {
    pub timeout: Duration,
    /// Files that may each grow to `bytes`.
    pub outputs: &'a [&'a Path],
    pub bytes: u64,
}

impl Limits<'_> {
    fn passed(&self, elapsed: Duration) -> Option<Fault> {
        if self.outputs.iter().any(|path| path.metadata().is_ok_and(|file| file.len() > self.bytes))
        {
            let detail =
                format!("it wrote more than the limit of {} MiB for this board", self.bytes >> 20);
            return Some(Fault { status: Status::Endless, detail });
        }
        let detail = format!(
            "it hangs or is slow: it was still running at the timeout of {} s",
            self.timeout.as_secs_f64()
        );
        (elapsed > self.timeout).then_some(Fault { status: Status::Timeout, detail })
    }
}

pub(super) struct Ended {
    pub status: ExitStatus,
    pub wall: f64,
    /// Right only while no other child ends meanwhile, as when programs are timed.
    pub cpu: Option<f64>,
}

pub(super) fn run(
    mut command: Command,
    limits: &Limits<'_>,
    job: Job<'_>,
) -> Result<Result<Ended, Fault>, Error> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let (cpu_before, start) = (children_cpu_seconds(), Instant::now());
    let mut child = match cpus::confined(job.cpus, || command.spawn()) {
        Ok(child) => child,
        Err(error) => {
            let name = command.get_program().to_string_lossy();
            let here = !name.contains('/') && Path::new(&*name).is_file();
            let hint = if here {
                format!("; for the one in this folder, write ./{name}")
            } else {
                String::new()
            };
            return Ok(Err(Fault {
                status: Status::Missing,
                detail: format!("{name:?} cannot be started: {error}{hint}"),
            }));
        }
    };

    let (id, (sender, receiver)) = (child.id(), channel::bounded(1));
    // A thread of its own waits, so that the end is timed exactly.
    if let Err(error) =
        thread::Builder::new().spawn(move || sender.send((child.wait(), start.elapsed())))
    {
        kill_family(id);
        return Err(gol_core::Error::ThreadStart(error.to_string()).into());
    }
    loop {
        if let Ok((status, wall)) = receiver.recv_timeout(Duration::from_millis(20)) {
            kill_group(id); // Whatever it left running.
            let cpu = children_cpu_seconds().zip(cpu_before).map(|(after, before)| after - before);
            let ended = Ended { status: status?, wall: wall.as_secs_f64(), cpu };
            return Ok(limits.passed(Duration::ZERO).map_or(Ok(ended), Err));
        }
        let fault = limits.passed(start.elapsed());
        if fault.is_some() || job.control.is_stopped() {
            kill_family(id);
            let _ = receiver.recv_timeout(Duration::from_secs(2));
            return fault.map(Err).ok_or(Error::Interrupted);
        }
    }
}

/// Kills a process, its group, and those of its descendants that have left the group.
fn kill_family(id: u32) {
    let mut system = System::new();
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        true,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    kill_group(id);
    let mut family = vec![Pid::from_u32(id)];
    while let Some(parent) = family.pop() {
        system.process(parent).map(sysinfo::Process::kill);
        family.extend(
            system
                .processes()
                .iter()
                .filter(|(_, process)| process.parent() == Some(parent))
                .map(|(&id, _)| id),
        );
    }
}

#[cfg(unix)]
fn kill_group(id: u32) {
    let _ =
        nix::sys::signal::killpg(nix::unistd::Pid::from_raw(id as i32), nix::sys::signal::SIGKILL);
}

#[cfg(not(unix))]
fn kill_group(_id: u32) {}

/// The CPU time of all the children that have ended.
#[cfg(unix)]
fn children_cpu_seconds() -> Option<f64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    Some((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

#[cfg(not(unix))]
fn children_cpu_seconds() -> Option<f64> {
    None
}
