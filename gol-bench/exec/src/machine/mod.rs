//! The machine: what it is, which of its CPUs to use, and what a run takes of it.

mod cgroups;
pub mod choice;
pub mod cpus;
pub mod footprint;
pub mod identity;
pub(crate) mod load;
mod quota;
pub(crate) mod resources;
pub(crate) mod tasks;
pub(crate) mod threads;
mod topology;
pub mod usage;
pub mod waking;

use std::path::Path;

use gol_sheet::numbers::counted;
use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, System};

/// What a reader needs to judge the figures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    /// Its brand and model.
    pub processor: String,
    /// The operating system and the architecture.
    pub system: String,
    /// The threads that can run at once, given the affinity and the quota.
    pub usable_cpus: usize,
    /// The physical cores under the CPUs that this process may use.
    pub physical_cores: usize,
    /// Whether a core has several CPUs.
    pub smt: bool,
    /// The CPUs that this process may use, where the system says.
    pub affinity: Option<Vec<usize>>,
    /// A container's limit, in CPUs.
    pub quota: Option<f64>,
    /// How this crate was built.
    pub build: Build,
    /// The version of this crate.
    pub program_version: String,
}

/// Whether the compiler optimised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Build {
    /// It did.
    #[default]
    Release,
    /// It did not.
    Debug,
}

impl Machine {
    /// The one that we are running on.
    pub fn this() -> Self {
        let mut system = System::new();
        system.refresh_cpu_list(CpuRefreshKind::nothing());
        Self {
            processor: system.cpus().first().map_or("unknown", |cpu| cpu.brand().trim()).into(),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            usable_cpus: cpus::usable(),
            physical_cores: cpus::physical_cores(),
            smt: *topology::SECOND_CPUS > 0,
            affinity: cpus::allowed(),
            quota: quota::cpus(Path::new("/")),
            build: if cfg!(debug_assertions) { Build::Debug } else { Build::Release },
            program_version: env!("CARGO_PKG_VERSION").into(),
        }
    }
}

/// The load average of the last minute, where the system keeps one.
pub fn load_average() -> Option<f64> {
    cfg!(unix).then(|| System::load_average().one)
}

/// The bytes that a run can use without swapping or being killed, where the system says.
pub fn available_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let of_the_machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let of_our_groups = quota::free_memory(Path::new("/"));
    of_the_machine.into_iter().chain(of_our_groups).min()
}

impl Machine {
    /// All that is known of it, in a line.
    pub fn describe(&self) -> String {
        format!(
            "{}, {}; {} usable CPUs, {} physical cores, SMT {}, affinity {}, quota {}",
            self.processor,
            self.system,
            self.usable_cpus,
            self.physical_cores,
            if self.smt { "on" } else { "off" },
            self.affinity.as_deref().map_or("unknown".into(), ranges),
            self.quota.map_or("none".into(), |cpus| format!("{cpus} CPUs")),
        )
    }

    /// Its processor and CPUs, and its cores if those are fewer.
    pub fn in_brief(&self) -> String {
        let model = self.processor.split(" @ ").next().unwrap_or_default();
        let processor = model.replace("(R)", "").replace("(TM)", "");
        let cpus = counted(self.usable_cpus as u64, "CPU");
        if self.shares_cores(self.usable_cpus) {
            return format!("{processor}, {}, {cpus}", counted(self.physical_cores as u64, "core"));
        }
        format!("{processor}, {cpus}")
    }

    /// Whether so many `threads` have a CPU each, but not a physical core each.
    pub fn shares_cores(&self, threads: usize) -> bool {
        self.physical_cores < threads && threads <= self.usable_cpus
    }

    /// The version and the build.
    pub fn describe_build(&self) -> String {
        let build = if self.build == Build::Debug { "debug" } else { "release" };
        format!("gol-bench {}, {build}", self.program_version)
    }
}

/// CPUs as Linux lists them: `0-3,8`.
fn ranges(cpus: &[usize]) -> String {
    let mut ranges = Vec::new();
    for run in cpus.chunk_by(|cpu, next| cpu.checked_add(1) == Some(*next)) {
        ranges.push(match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
    }
    ranges.join(",")
}
