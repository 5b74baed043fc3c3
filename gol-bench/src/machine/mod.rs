//! The machine that a run was measured on.

pub(crate) mod cpus;

use std::fs;

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, System};

/// What a reader needs to judge the figures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub processor: String,
    pub system: String,
    /// The threads that can run at once, given the affinity and the quota.
    pub usable_cpus: usize,
    /// The physical cores under the CPUs that this process may use.
    pub physical_cores: usize,
    pub smt: bool,
    /// The CPUs that this process may use, where the system says.
    pub affinity: Option<Vec<usize>>,
    /// A container's limit, in CPUs.
    pub quota: Option<f64>,
    pub build: Build,
    pub program_version: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Build {
    #[default]
    Release,
    Debug,
}

impl Machine {
    pub(crate) fn this() -> Self {
        let mut system = System::new();
        system.refresh_cpu_list(CpuRefreshKind::nothing());
        let usable_cpus = cpus::usable();
        let (physical_cores, smt) = cpus::cores().unwrap_or_else(|| {
            let cores = System::physical_core_count().unwrap_or(usable_cpus);
            (cores, cores < system.cpus().len())
        });
        Self {
            processor: system.cpus().first().map_or("unknown", |cpu| cpu.brand().trim()).into(),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            usable_cpus,
            physical_cores,
            smt,
            affinity: cpus::allowed(),
            quota: quota(),
            build: if cfg!(debug_assertions) { Build::Debug } else { Build::Release },
            program_version: env!("CARGO_PKG_VERSION").into(),
        }
    }
}

/// The tightest CPU quota of this process's control groups, on Linux.
fn quota() -> Option<f64> {
    let read = |path: &std::path::Path| fs::read_to_string(path).ok();
    let ratio = |quota: &str, period: &str| {
        Some(quota.trim().parse::<u64>().ok()? as f64 / period.trim().parse::<f64>().ok()?)
    };
    let groups = read("/proc/self/cgroup".as_ref())?;
    let root = std::path::Path::new("/sys/fs/cgroup");
    let own =
        root.join(groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default());
    let version_2 = own.ancestors().filter_map(|group| {
        let limit = read(&group.join("cpu.max"))?;
        limit.split_once(' ').and_then(|(quota, period)| ratio(quota, period))
    });
    let version_1 = || {
        ratio(
            &read(&root.join("cpu/cpu.cfs_quota_us"))?,
            &read(&root.join("cpu/cpu.cfs_period_us"))?,
        )
    };
    version_2.reduce(f64::min).or_else(version_1)
}

/// The bytes that a run can use without swapping or being killed, where the system says.
pub(crate) fn available_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let container = system
        .cgroup_limits()
        .map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(container)).filter(|&bytes| bytes > 0)
}
