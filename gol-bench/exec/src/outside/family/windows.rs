//! On Windows, a run is a *job object*. That keeps its processes to some CPUs, adds up their CPU time,
//! and kills them when it is closed.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::process::{Child, Command};

use win32job::{ExtendedLimitInfo, Job};

pub(crate) struct Family(Job);

impl Family {
    /// For a run on `cpus`, or on any if there are none.
    pub(crate) fn new(_command: &mut Command, _folder: &Path, cpus: &[usize]) -> io::Result<Self> {
        let mut limits = ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        if !cpus.is_empty() {
            limits.limit_affinity(cpus.iter().map(|cpu| 1 << cpu).sum());
        }
        Ok(Self(Job::create_with_limit_info(&limits)?))
    }

    /// Takes in the first process, which has only just started, and all that it starts from now on.
    pub(crate) fn adopt(&self, first: &mut Child) -> io::Result<()> {
        match self.0.assign_process(first.as_raw_handle() as isize) {
            // One that has ended already is refused, and needs no confining.
            Err(error) if first.try_wait()?.is_none() => first.kill().and(Err(error.into())),
            _ => Ok(()),
        }
    }

    /// Windows counts in ticks of 16 ms, so none at all says nothing.
    pub(crate) fn cpu_seconds(&self) -> Option<f64> {
        let used = self.0.query_basic_and_io_accounting_info().ok()?;
        let time = used.total_user_time + used.total_kernel_time;
        (!time.is_zero()).then_some(time.as_secs_f64())
    }

    /// Kills them all. None lives on.
    pub(crate) fn kill(self, _first: u32) -> Vec<u32> {
        drop(self.0);
        Vec::new()
    }

    pub(crate) fn kill_leftovers(self, first: u32) -> Vec<u32> {
        self.kill(first)
    }
}
