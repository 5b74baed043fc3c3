//! Running a child process within limits, and ending it with all its children.
//!
//! Its input and output are files, not pipes, so it never waits for us, and we do next to no work
//! while it is timed.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::str::FromStr;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{io, thread};

use gol_core::Control;
use gol_core::timeline::Timeline;

use super::family::{DYING, Family};
use super::scratch::Scratch;
use crate::job::{Fault, Resources, Watching};
use crate::machine::resources::ResourceWatch;
use crate::machine::threads::ThreadWatch;
use crate::machine::{cpus, threads};
use crate::{Error, Status};

/// How often the time and the outputs are checked, in a run that is not watched.
const POLL: Duration = Duration::from_millis(20);
/// How often the memory and the whole folder are checked, which costs more.
const SLOW_POLL: Duration = Duration::from_millis(100);
/// The working folder may hold this many times what one output may.
const OUTPUTS_IN_FOLDER: u64 = 16;
/// Ample for a thread for each row. A sandbox has this limit too, but it does not bind root.
const MOST_THREADS: usize = 8192;

/// A time that a user gives. At up to some thirty years, it is safe to add to a clock.
#[derive(Clone, Copy)]
pub struct Seconds(pub Duration);

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(seconds @ f64::MIN_POSITIVE..=1e9) => Ok(Self(Duration::from_secs_f64(seconds))),
            _ => Err("write a number of seconds above 0, and at most 1e9"),
        }
    }
}

/// The time allowed for one start of a program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timeout {
    /// The same for every job.
    Fixed(Duration),
    /// More for a larger job.
    Growing {
        /// For the smallest.
        least: Duration,
        /// A second is added for every so many cell updates.
        updates_a_second: u64,
    },
}

impl Timeout {
    /// The time for a job of so many cell updates.
    pub fn for_updates(self, updates: u64) -> Duration {
        match self {
            Self::Fixed(time) => time,
            Self::Growing { least, updates_a_second } => {
                least.saturating_add(Duration::from_secs(updates / updates_a_second))
            }
        }
    }
}

/// One start of a process, and the bounds that it is kept in.
pub(super) struct Confinement<'a> {
    /// The folder of its outputs.
    pub scratch: &'a Scratch,
    /// When it is stopped.
    pub timeout: Duration,
    /// For all its processes together. With it, their threads are limited too.
    pub memory_bytes: Option<u64>,
    /// The files whose sizes are watched.
    pub outputs: Vec<PathBuf>,
    /// What each of those may grow to.
    pub output_bytes: u64,
    /// The CPUs to keep to. Empty for any.
    pub cpus: &'a [usize],
    /// What can stop it sooner.
    pub control: &'a Control,
}

/// What became of a process.
pub enum Fate {
    /// The system could not start it.
    NotStarted(io::Error),
    /// It passed a limit.
    Stopped(Fault),
    /// It ended by itself.
    Ended(Ended),
}

/// A process that ended by itself.
pub struct Ended {
    /// How it did.
    pub status: ExitStatus,
    pub(super) wall: f64,
    pub(super) cpu: Option<f64>,
    pub(super) timeline: Option<Timeline>,
    pub(super) resources: Resources,
    /// The processes that it left running, and that could not be ended.
    pub(super) survivors: Vec<u32>,
}

impl Confinement<'_> {
    /// Runs `command` to its end, or to a limit.
    ///
    /// # Errors
    /// If the machine has no room for a process, or a stop is requested.
    pub(super) fn run(&self, mut command: Command, watching: Watching) -> Result<Fate, Error> {
        let family = Family::new(&mut command, self.scratch.root(), self.cpus)?;
        // The clock starts once we are on the job's CPUs, since getting there can take a while.
        let (start, spawned) = cpus::confined(self.cpus, || (Instant::now(), command.spawn()));
        let mut child = match spawned {
            Ok(child) => child,
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory) =>
            {
                return Err(Error::Invalid(format!(
                    "this machine cannot start a process: {error}"
                )));
            }
            Err(error) => return Ok(Fate::NotStarted(error)),
        };
        family.adopt(&mut child)?;
        let id = child.id();

        // A thread of its own waits, so that the end is timed exactly.
        let (sender, ending) = mpsc::channel();
        let wait = move || sender.send((child.wait(), start.elapsed()));
        if let Err(error) = thread::Builder::new().spawn(wait) {
            family.kill(id);
            return Err(gol_core::Error::ThreadStart(error.to_string()).into());
        }

        let mut watch = (watching == Watching::On).then(|| ThreadWatch::of_child(id, start));
        let mut resources = ResourceWatch::of_child(id, self.cpus);
        let poll = if watching == Watching::Off { POLL } else { threads::INTERVAL };
        let mut next_slow_poll = SLOW_POLL;
        let (status, wall) = loop {
            if let Some(watch) = &mut watch {
                watch.poll();
            }
            if watching == Watching::Resources {
                resources.poll();
            }
            if let Ok(end) = ending.recv_timeout(poll) {
                break end;
            }
            let mut fault = self.too_much_output().or_else(|| self.too_slow(start.elapsed()));
            if fault.is_none() && start.elapsed() > next_slow_poll {
                fault = self.takes_too_much(&mut resources).or_else(|| self.too_many_files());
                next_slow_poll = start.elapsed() + SLOW_POLL;
            }
            if fault.is_some() || self.control.is_stopped() {
                let mut survivors = family.kill(id);
                if ending.recv_timeout(DYING).is_err() {
                    survivors.push(id);
                }
                let Some(fault) = fault else { return Err(Error::Interrupted) };
                return Ok(Fate::Stopped(with_survivors(fault, &survivors)));
            }
        };

        let cpu = family.cpu_seconds();
        let survivors = family.kill_leftovers(id);
        if let Some(fault) = self.too_much_output() {
            return Ok(Fate::Stopped(with_survivors(fault, &survivors)));
        }
        Ok(Fate::Ended(Ended {
            status: status?,
            wall: wall.as_secs_f64(),
            cpu,
            timeline: watch.and_then(|watch| watch.timeline(wall, cpu)),
            resources: resources.resources(),
            survivors,
        }))
    }

    fn too_much_output(&self) -> Option<Fault> {
        let is_too_long =
            |path: &PathBuf| path.metadata().is_ok_and(|file| file.len() > self.output_bytes);
        self.outputs.iter().any(is_too_long).then(|| endless(self.output_bytes))
    }

    fn too_many_files(&self) -> Option<Fault> {
        let limit = self.output_bytes.saturating_mul(OUTPUTS_IN_FOLDER);
        let mut bytes: u64 = 0;
        for file in self.scratch.files() {
            bytes = bytes.saturating_add(file.bytes);
        }
        (bytes > limit).then(|| endless(limit))
    }

    fn too_slow(&self, elapsed: Duration) -> Option<Fault> {
        if elapsed <= self.timeout {
            return None;
        }
        let seconds = self.timeout.as_secs_f64();
        let detail =
            format!("it hangs or is slow: it was still running at the timeout of {seconds} s");
        Some(Fault::new(Status::Timeout, detail))
    }

    fn takes_too_much(&self, resources: &mut ResourceWatch<'_>) -> Option<Fault> {
        let limit = self.memory_bytes?;
        resources.poll();
        if resources.most_tasks > MOST_THREADS {
            let detail =
                format!("it had more than the limit of {MOST_THREADS} threads and processes");
            return Some(Fault::new(Status::Crashed, detail));
        }
        if resources.peak_bytes <= limit {
            return None;
        }
        let detail = format!("it used more than the limit of {} MiB of memory", limit >> 20);
        Some(Fault::new(Status::Crashed, detail))
    }
}

fn endless(limit: u64) -> Fault {
    let detail = format!("it wrote more than the limit of {} MiB", limit >> 20);
    Fault::new(Status::Endless, detail)
}

/// `fault`, with a word on each process that is still running.
pub(super) fn with_survivors(mut fault: Fault, survivors: &[u32]) -> Fault {
    for process in survivors {
        fault.detail += &format!("; its process {process} could not be ended");
    }
    fault
}
