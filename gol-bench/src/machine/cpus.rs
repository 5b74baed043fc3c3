//! Which CPUs a thread may run on. Only Linux lets a program say.

use std::collections::HashMap;

pub(crate) fn usable() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The CPUs that the calling thread may use.
#[cfg(target_os = "linux")]
pub(crate) fn allowed() -> Option<Vec<usize>> {
    let set = nix::sched::sched_getaffinity(nix::unistd::Pid::from_raw(0)).ok()?;
    Some((0..nix::sched::CpuSet::count()).filter(|&cpu| set.is_set(cpu) == Ok(true)).collect())
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn allowed() -> Option<Vec<usize>> {
    None
}

/// Confines the calling thread, and whatever it then starts, to `cpus`. Says whether that worked.
#[cfg(target_os = "linux")]
pub(crate) fn confine(cpus: &[usize]) -> bool {
    let mut set = nix::sched::CpuSet::new();
    cpus.iter().all(|&cpu| set.set(cpu).is_ok())
        && nix::sched::sched_setaffinity(nix::unistd::Pid::from_raw(0), &set).is_ok()
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn confine(_cpus: &[usize]) -> bool {
    false
}

/// Runs `work` confined to `cpus`, if there are any, and then lets the thread go again.
pub(crate) fn confined<T>(cpus: &[usize], work: impl FnOnce() -> T) -> T {
    let before = allowed().filter(|_| !cpus.is_empty() && confine(cpus));
    let result = work();
    before.as_deref().map(confine);
    result
}

/// A name for the core under `cpu`: the list of all its CPUs.
fn core_of(cpu: usize) -> Option<String> {
    std::fs::read_to_string(format!(
        "/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list"
    ))
    .ok()
}

/// The physical cores under the allowed CPUs, and whether any has more than one CPU.
pub(crate) fn cores() -> Option<(usize, bool)> {
    let cores: std::collections::HashSet<String> =
        allowed()?.into_iter().map(core_of).collect::<Option<_>>()?;
    Some((cores.len(), cores.iter().any(|cpus| cpus.contains([',', '-']))))
}

/// The allowed CPUs: one from each physical core, and only then their SMT siblings.
pub(crate) fn cores_first() -> Vec<usize> {
    order_by_sibling(allowed().unwrap_or_default(), |cpu| {
        core_of(cpu).unwrap_or_else(|| cpu.to_string())
    })
}

fn order_by_sibling(cpus: Vec<usize>, core_of: impl Fn(usize) -> String) -> Vec<usize> {
    let mut seen: HashMap<String, usize> = HashMap::new();
    let mut ranked: Vec<_> = cpus
        .into_iter()
        .map(|cpu| (*seen.entry(core_of(cpu)).and_modify(|n| *n += 1).or_default(), cpu))
        .collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, cpu)| cpu).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn physical_cores_come_before_their_siblings() {
        assert_eq!(
            super::order_by_sibling(vec![0, 1, 2, 3, 5], |cpu| (cpu / 2).to_string()),
            [0, 2, 5, 1, 3]
        );
    }
}
