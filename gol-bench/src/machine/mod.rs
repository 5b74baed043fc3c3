//! The machine that a run was measured on.

mod cgroups;
pub(crate) mod choice;
pub(crate) mod cpus;
pub(crate) mod footprint;
pub(crate) mod identity;
pub(crate) mod memory;
mod quota;
pub(crate) mod straying;
mod tasks;
pub(crate) mod threads;
pub(crate) mod usage;
pub(crate) mod waking;

use std::path::Path;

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
        let cores = cpus::cores().unwrap_or_else(|| {
            let count = System::physical_core_count().unwrap_or(usable_cpus);
            cpus::Cores { count, smt: count < system.cpus().len() }
        });
        Self {
            processor: system.cpus().first().map_or("unknown", |cpu| cpu.brand().trim()).into(),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            usable_cpus,
            physical_cores: cores.count,
            smt: cores.smt,
            affinity: cpus::allowed(),
            quota: quota::cpus(Path::new("/")),
            build: if cfg!(debug_assertions) { Build::Debug } else { Build::Release },
            program_version: env!("CARGO_PKG_VERSION").into(),
        }
    }
}

/// The load average of the last minute, where the system keeps one.
pub(crate) fn load_average() -> Option<f64> {
    cfg!(unix).then(|| System::load_average().one)
}

/// The bytes that a run can use without swapping or being killed, where the system says.
pub(crate) fn available_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let of_the_machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let of_our_groups = quota::free_memory(Path::new("/"));
    of_the_machine.into_iter().chain(of_our_groups).min()
}
