//! The share of the CPUs that Linux's control groups allow a process.

use std::fs;
use std::path::Path;

const ROOT: &str = "/sys/fs/cgroup";

/// The tightest quota of this process's groups, in CPUs.
pub(super) fn of_this_process() -> Option<f64> {
    version_2().or_else(version_1)
}

/// A group is also held to the quotas of all the groups above it.
fn version_2() -> Option<f64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let own = groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default();
    let quota_of = |group: &Path| {
        let limit = fs::read_to_string(group.join("cpu.max")).ok()?;
        let (quota, period) = limit.split_once(' ')?;
        ratio(quota, period)
    };
    Path::new(ROOT).join(own).ancestors().filter_map(quota_of).reduce(f64::min)
}

fn version_1() -> Option<f64> {
    let read = |name: &str| fs::read_to_string(Path::new(ROOT).join("cpu").join(name)).ok();
    ratio(&read("cpu.cfs_quota_us")?, &read("cpu.cfs_period_us")?)
}

/// No limit is written `max` or `-1`, and gives `None`.
fn ratio(quota: &str, period: &str) -> Option<f64> {
    let quota: u64 = quota.trim().parse().ok()?;
    let period: f64 = period.trim().parse().ok()?;
    Some(quota as f64 / period)
}
