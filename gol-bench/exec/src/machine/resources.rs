//! Seeing from outside what a program, with its children, takes of the machine.
//!
//! Linux keeps the most that a process has ever had resident, as `VmHWM` in `/proc/PID/status`. It
//! is gone once the process ends, so we poll it until then. What `getrusage` says afterwards will
//! not do: it is the most of all the children so far, and counts our own memory from before the
//! child's program was loaded.

use std::fs;

use super::{cpus, tasks};

/// A process that is polled fewer times may have done most of its work after the last poll.
const FEWEST_POLLS: usize = 5;

/// What a program was seen to take. Only Linux shows any of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Resources {
    /// The most that it had resident, unless it ended too soon to tell.
    pub peak_memory_bytes: Option<u64>,
    /// The share of its wall time in which it could run on other CPUs than those of the job. It
    /// only inherits those, and may choose others, as `mpirun` does unless it is told not to.
    pub share_on_other_cpus: f64,
    /// The CPUs that the system showed it, as `std::thread::hardware_concurrency` counts them.
    pub visible_cpus: Option<usize>,
    /// The most threads that any one of its processes had at once.
    pub most_threads: usize,
}

/// Finds the [`Resources`] of a process.
#[derive(Default)]
pub(crate) struct ResourceWatch<'a> {
    process: u32,
    /// Empty for any.
    own_cpus: &'a [usize],
    polls: usize,
    polls_on_other_cpus: usize,
    /// The most memory so far, however few the polls have been.
    pub peak_bytes: u64,
    most_threads: usize,
    /// The most threads so far, of all its processes together.
    pub most_tasks: usize,
    visible_cpus: Option<usize>,
}

impl<'a> ResourceWatch<'a> {
    pub(crate) fn of_child(process: u32, own_cpus: &'a [usize]) -> Self {
        Self { process, own_cpus, visible_cpus: cpus_shown_under(""), ..Self::default() }
    }

    pub(crate) fn poll(&mut self) {
        let tasks = tasks::of_family(self.process);
        self.most_tasks = self.most_tasks.max(tasks.len());
        let threads = tasks.chunk_by(|one, other| one.process == other.process).map(<[_]>::len);
        self.most_threads = threads.fold(self.most_threads, usize::max);
        // Every thread of a process gives the same figure.
        let processes = tasks.iter().filter(|task| task.number == task.process);
        let bytes: u64 = processes.filter_map(|task| peak_in(&task.read("status"))).sum();
        let Some(youngest) = tasks.last().filter(|_| bytes > 0) else { return };
        self.polls += 1;
        self.peak_bytes = self.peak_bytes.max(bytes);

        let mut allowed = tasks.iter().filter_map(|task| cpus::allowed_to(task.number)).flatten();
        if !self.own_cpus.is_empty() && allowed.any(|cpu| !self.own_cpus.contains(&cpu)) {
            self.polls_on_other_cpus += 1;
        }
        // A sandbox may show its own list to the program inside it.
        let root = format!("/proc/{}/root", youngest.process);
        self.visible_cpus = cpus_shown_under(&root).or(self.visible_cpus);
    }

    pub(crate) fn resources(&self) -> Resources {
        Resources {
            peak_memory_bytes: (self.polls >= FEWEST_POLLS).then_some(self.peak_bytes),
            share_on_other_cpus: self.polls_on_other_cpus as f64 / self.polls.max(1) as f64,
            visible_cpus: self.visible_cpus,
            most_threads: self.most_threads,
        }
    }
}

/// The bytes in a line like `VmHWM:   1234 kB`.
fn peak_in(status: &str) -> Option<u64> {
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: u64 = line.trim().strip_suffix(" kB")?.parse().ok()?;
    Some(kibibytes << 10)
}

/// The CPUs that are online for a process whose files start at `root`.
fn cpus_shown_under(root: &str) -> Option<usize> {
    count_in(&fs::read_to_string(format!("{root}/sys/devices/system/cpu/online")).ok()?)
}

/// The CPUs in a list like `0-3,8`.
fn count_in(list: &str) -> Option<usize> {
    let count = |range: &str| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        Some((first.parse::<usize>().ok()?..=last.parse().ok()?).count())
    };
    list.trim().split(',').map(count).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_resident_peak_is_read_in_bytes() {
        assert_eq!(peak_in("VmPeak:\t 9000 kB\nVmHWM:\t    3 kB\nVmRSS:\t 2 kB\n"), Some(3072));
        assert_eq!(peak_in("State:\tZ (zombie)\n"), None);
    }

    #[test]
    fn a_list_of_cpus_is_counted() {
        assert_eq!(["0\n", "0-3,8,10-11\n", ""].map(count_in), [Some(1), Some(7), None]);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_peak_needs_several_polls() {
        let mut watch = ResourceWatch::of_child(std::process::id(), &[]);
        for _ in 0..FEWEST_POLLS {
            assert_eq!(watch.resources().peak_memory_bytes, None);
            watch.poll();
        }
        assert!(watch.resources().peak_memory_bytes > Some(1 << 20));
    }
}
