//! Where each CPU lies, and how fast it is beside the others.

use std::sync::LazyLock;

use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// What a CPU shares with others. Each is a number that those others have too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub socket: usize,
    /// That of the third level.
    pub cache: usize,
    pub core: usize,
}

/// The CPUs of the whole machine, less its physical cores.
pub(super) static SECOND_CPUS: LazyLock<usize> = LazyLock::new(|| {
    let list = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let cpus = System::new_with_specifics(list).cpus().len();
    cpus.saturating_sub(System::physical_core_count().unwrap_or(cpus))
});

pub(super) fn place_of(cpu: usize) -> Place {
    let core = first_number(cpu, "topology/thread_siblings_list");
    Place {
        socket: first_number(cpu, "topology/physical_package_id").unwrap_or(0),
        cache: first_number(cpu, "cache/index3/shared_cpu_list").unwrap_or(0),
        core: core.unwrap_or_else(|| core_by_number(cpu, *SECOND_CPUS)),
    }
}

/// The first CPU of the core of `cpu`, where the system only counts. Windows numbers the two CPUs
/// of a core in a row, and as a rule the cores that have two come before those that have one.
fn core_by_number(cpu: usize, second_cpus: usize) -> usize {
    if cpu < 2 * second_cpus { cpu - cpu % 2 } else { cpu }
}

/// The top speed of each of `cpus` over that of the fastest.
pub(super) fn capacities(cpus: &[usize]) -> Vec<f64> {
    // Arm machines give a capacity. Intel's fast and slow cores show in their top clock.
    let from_capacity = relative(cpus, "cpu_capacity");
    let from_clock = relative(cpus, "cpufreq/cpuinfo_max_freq");
    from_capacity.into_iter().zip(from_clock).map(|(one, other)| one.min(other)).collect()
}

/// The figure in each CPU's `file`, over the greatest. One that is missing counts as the greatest.
fn relative(cpus: &[usize], file: &str) -> Vec<f64> {
    let figures: Vec<Option<usize>> = cpus.iter().map(|&cpu| first_number(cpu, file)).collect();
    let greatest = figures.iter().flatten().copied().fold(1, usize::max);
    figures.iter().map(|figure| figure.unwrap_or(greatest) as f64 / greatest as f64).collect()
}

/// The number that starts what Linux says of `cpu` in its `file`, which may be a list like `4-7,12`.
fn first_number(cpu: usize, file: &str) -> Option<usize> {
    let text = std::fs::read_to_string(format!("/sys/devices/system/cpu/cpu{cpu}/{file}")).ok()?;
    text.split([',', '-', '\n']).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cores_that_have_two_cpus_are_numbered_first() {
        assert_eq!([0, 1, 2, 3, 4, 5].map(|cpu| core_by_number(cpu, 2)), [0, 0, 2, 2, 4, 5]);
        assert_eq!([0, 1].map(|cpu| core_by_number(cpu, 0)), [0, 1]);
    }
}
