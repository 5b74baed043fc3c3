//! The share of the CPUs and of the memory that Linux's control groups allow a process.

use std::path::Path;

use super::cgroups::{self, Group};

/// The names of a memory controller's files, and of the lines in its `memory.stat`.
struct MemoryFiles {
    limits: &'static [&'static str],
    usage: &'static str,
    /// These count as used, but the system gives them up when memory runs short.
    caches: &'static [&'static str],
}

const VERSION_1: MemoryFiles = MemoryFiles {
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    caches: &["total_active_file", "total_inactive_file"],
};
const VERSION_2: MemoryFiles = MemoryFiles {
    // Past the second, a process is not killed, but is slowed almost to a stop.
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    caches: &["active_file", "inactive_file", "slab_reclaimable"],
};

/// The tightest quota of this process's groups, in CPUs. `root` is `/`, except in tests.
pub(super) fn cpus(root: &Path) -> Option<f64> {
    cgroups::groups(root, "cpu").iter().filter_map(cpus_of).reduce(f64::min)
}

fn cpus_of(group: &Group) -> Option<f64> {
    let Some(limit) = group.read("cpu.max") else {
        let quota = group.number("cpu.cfs_quota_us")?;
        return Some(quota as f64 / group.number("cpu.cfs_period_us")? as f64);
    };
    let (quota, period) = limit.trim().split_once(' ')?;
    Some(quota.parse::<f64>().ok()? / period.parse::<f64>().ok()?)
}

/// The bytes that this process can still take before one of its groups is full.
pub(super) fn free_memory(root: &Path) -> Option<u64> {
    let mut free = Vec::new();
    for group in cgroups::groups(root, "memory") {
        free.extend(free_memory_of(&group, &VERSION_1));
        free.extend(free_memory_of(&group, &VERSION_2));
    }
    free.into_iter().min()
}

fn free_memory_of(group: &Group, files: &MemoryFiles) -> Option<u64> {
    let limit = files.limits.iter().filter_map(|file| group.number(file)).min()?;
    let mut used = group.number(files.usage).unwrap_or(0);
    for line in group.read("memory.stat").unwrap_or_default().lines() {
        if let Some((name, bytes)) = line.split_once(' ')
            && files.caches.contains(&name)
        {
            used = used.saturating_sub(bytes.parse().unwrap_or(0));
        }
    }
    Some(limit.saturating_sub(used))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;

    const UNIFIED: &str = "30 23 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate";
    /// What version 1 writes for no limit.
    const NO_LIMIT: &str = "9223372036854771712\n";

    /// A made-up root folder, with each of `files` under its path.
    fn system(mounts: &[&str], memberships: &str, files: &[(&str, &str)]) -> TempDir {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        write("proc/self/mountinfo", &mounts.join("\n"));
        write("proc/self/cgroup", memberships);
        for (path, text) in files {
            write(path, text);
        }
        root
    }

    #[test]
    fn the_fullest_group_above_a_process_limits_it() {
        let files = [
            ("cg/slice/memory.max", "9000\n"),
            ("cg/slice/memory.current", "8500\n"),
            ("cg/slice/memory.stat", "anon 7000\nfile 1500\nactive_file 200\ninactive_file 300\n"),
            ("cg/slice/cpu.max", "150000 100000\n"),
            ("cg/slice/job/memory.max", "4000\n"),
            ("cg/slice/job/memory.current", "100\n"),
            ("cg/slice/job/task/memory.max", "max\n"),
            ("cg/slice/job/task/cpu.max", "max 100000\n"),
            ("cg/slice/other/memory.max", "1\n"),
        ];
        let root = system(&[UNIFIED], "0::/slice/job/task\n", &files);
        assert_eq!(free_memory(root.path()), Some(1000));
        assert_eq!(cpus(root.path()), Some(1.5));
    }

    #[test]
    fn a_group_past_its_high_mark_has_nothing_free() {
        let files =
            [("cg/memory.max", "max\n"), ("cg/memory.high", "50\n"), ("cg/memory.current", "60\n")];
        assert_eq!(free_memory(system(&[UNIFIED], "0::/\n", &files).path()), Some(0));
    }

    #[test]
    fn version_1_has_a_tree_for_each_controller() {
        let mounts = [
            "22 1 8:1 / / rw - ext4 /dev/sda1 rw",
            UNIFIED,
            "40 36 0:36 / /memory rw - cgroup cgroup rw,memory",
            "41 36 0:37 / /cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct",
        ];
        let memberships = "5:cpuset:/\n4:memory:/slurm/job_7/step_0\n3:cpu,cpuacct:/a/b\n0::/\n";
        let files = [
            ("memory/memory.limit_in_bytes", NO_LIMIT),
            ("memory/slurm/job_7/memory.limit_in_bytes", "4000\n"),
            ("memory/slurm/job_7/memory.usage_in_bytes", "3000\n"),
            ("memory/slurm/job_7/memory.stat", "inactive_file 1\ntotal_inactive_file 2000\n"),
            ("memory/slurm/job_7/step_0/memory.limit_in_bytes", NO_LIMIT),
            ("cpu,cpuacct/a/cpu.cfs_quota_us", "50000\n"),
            ("cpu,cpuacct/a/cpu.cfs_period_us", "100000\n"),
            ("cpu,cpuacct/a/b/cpu.cfs_quota_us", "-1\n"),
            ("cpu,cpuacct/a/b/cpu.cfs_period_us", "100000\n"),
        ];
        let root = system(&mounts, memberships, &files);
        assert_eq!(free_memory(root.path()), Some(3000));
        assert_eq!(cpus(root.path()), Some(0.5));
    }

    #[test]
    fn a_container_sees_its_own_group_at_the_top() {
        let mount = "40 36 0:36 /docker/abc /memory ro - cgroup cgroup rw,memory";
        let files = [("memory/memory.limit_in_bytes", "700\n")];
        let root = system(&[mount], "4:memory:/docker/abc\n", &files);
        assert_eq!(free_memory(root.path()), Some(700));
    }

    #[test]
    fn without_groups_there_are_no_limits() {
        let root = system(&["nonsense"], "", &[]);
        assert_eq!(free_memory(root.path()), None);
        assert_eq!(cpus(root.path()), None);
    }
}
