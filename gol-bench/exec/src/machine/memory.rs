//! Seeing from outside how much memory a process, with its children, has needed.
//!
//! Linux keeps the most that a process has ever had resident, as `VmHWM` in `/proc/PID/status`. It
//! is gone once the process ends, so we read it again and again until then. What `getrusage` says
//! afterwards will not do: it is the most of all the children so far, and counts our own memory
//! from before the child's program was loaded.

use super::tasks;

/// A process that is seen fewer times may have done most of its work after the last look.
const FEWEST_LOOKS: usize = 5;

/// Finds the peak of a process's memory, from looks at it.
pub(crate) struct MemoryWatch {
    process: u32,
    looks: usize,
    peak_bytes: u64,
}

impl MemoryWatch {
    pub(crate) fn of_child(process: u32) -> Self {
        Self { process, looks: 0, peak_bytes: 0 }
    }

    /// Adds up the peaks of the process and of its living descendants.
    pub(crate) fn look(&mut self) {
        let mut bytes = 0;
        for task in tasks::of_family(self.process) {
            // Every thread of a process gives the same figure.
            if task.number == task.process {
                bytes += peak_in(&task.read("status")).unwrap_or(0);
            }
        }
        if bytes > 0 {
            self.looks += 1;
            self.peak_bytes = self.peak_bytes.max(bytes);
        }
    }

    /// The most so far, however few the looks have been.
    pub(crate) fn most_seen_bytes(&self) -> u64 {
        self.peak_bytes
    }

    /// `None` if the process ended too soon, or the system does not say.
    pub(crate) fn peak_bytes(&self) -> Option<u64> {
        (self.looks >= FEWEST_LOOKS).then_some(self.peak_bytes)
    }
}

/// The bytes in a line like `VmHWM:   1234 kB`.
fn peak_in(status: &str) -> Option<u64> {
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: u64 = line.trim().strip_suffix(" kB")?.parse().ok()?;
    Some(kibibytes << 10)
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
    #[cfg(target_os = "linux")]
    fn a_peak_needs_several_looks() {
        let mut watch = MemoryWatch::of_child(std::process::id());
        for _ in 0..FEWEST_LOOKS {
            assert_eq!(watch.peak_bytes(), None);
            watch.look();
        }
        assert!(watch.peak_bytes() > Some(1 << 20));
    }
}
