//! Which CPUs a thread may run on.
//!
//! Linux confines threads, and so engines and programs alike. Windows confines only programs, each
//! as it is started. macOS confines nothing.

use gol_sheet::distinct;
use sysinfo::System;

use super::topology;

/// In place of a thread's number.
const CALLING_THREAD: u32 = 0;

/// With this variable set, nothing is confined, as on macOS.
const UNCONFINED: &str = "GOL_BENCH_UNCONFINED";

/// The threads that can run at once, given the affinity and the quota.
pub fn usable() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The threads that can run at once with a physical core each.
pub fn usable_cores() -> usize {
    usable().min(physical_cores())
}

/// The CPUs that the calling thread may use, if a program can be kept to some of them.
pub fn allowed() -> Option<Vec<usize>> {
    allowed_to(CALLING_THREAD).filter(|_| std::env::var_os(UNCONFINED).is_none())
}

/// Whether [`confine`] works here.
pub fn can_confine_threads() -> bool {
    cfg!(target_os = "linux") && allowed().is_some()
}

/// The CPUs that the thread with this `number` in the system may use.
#[cfg(target_os = "linux")]
pub(super) fn allowed_to(number: u32) -> Option<Vec<usize>> {
    let thread = nix::unistd::Pid::from_raw(number.try_into().ok()?);
    let set = nix::sched::sched_getaffinity(thread).ok()?;
    Some((0..nix::sched::CpuSet::count()).filter(|&cpu| set.is_set(cpu) == Ok(true)).collect())
}

/// Windows has one mask for our whole process. It is empty if that spans more than 64 CPUs.
#[cfg(windows)]
pub(super) fn allowed_to(_number: u32) -> Option<Vec<usize>> {
    use win32job::utils::{get_current_process, get_process_affinity_mask};

    let (mask, _) = get_process_affinity_mask(get_current_process()).ok()?;
    (mask != 0).then(|| (0..usize::BITS as usize).filter(|cpu| mask >> cpu & 1 == 1).collect())
}

#[cfg(not(any(target_os = "linux", windows)))]
pub(super) fn allowed_to(_number: u32) -> Option<Vec<usize>> {
    None
}

/// Confines the calling thread, and whatever it then starts, to `cpus`. Says whether that worked.
#[cfg(target_os = "linux")]
pub fn confine(cpus: &[usize]) -> bool {
    let mut set = nix::sched::CpuSet::new();
    cpus.iter().all(|&cpu| set.set(cpu).is_ok())
        && nix::sched::sched_setaffinity(nix::unistd::Pid::from_raw(0), &set).is_ok()
}

/// This system cannot confine a thread.
#[cfg(not(target_os = "linux"))]
pub fn confine(_cpus: &[usize]) -> bool {
    false
}

/// Runs `work` confined to `cpus`, if there are any, and then lets the thread go again.
pub fn confined<T>(cpus: &[usize], work: impl FnOnce() -> T) -> T {
    if cpus.is_empty() {
        return work();
    }
    let before = allowed();
    confine(cpus);
    let result = work();
    if let Some(before) = before {
        confine(&before);
    }
    result
}

/// The physical cores under the CPUs that the calling thread may use.
pub(super) fn physical_cores() -> usize {
    match allowed() {
        Some(cpus) => distinct(cpus.into_iter().map(topology::place_of)).len(),
        None => System::physical_core_count().unwrap_or_else(usable),
    }
}
