//! Choosing the CPUs to measure on: a physical core each, the least busy and the fastest first.

use std::collections::HashMap;
use std::time::Duration;
use std::{fs, thread};

use serde::{Deserialize, Serialize};

use super::cpus;

/// Linux counts idle time in hundredths of a second, so this shows a CPU's load to a tenth.
const LOAD_WINDOW: Duration = Duration::from_millis(100);
/// Loads within one step of this size count as equal.
const LOAD_STEP: f64 = 0.25;
/// Cores of one kind differ by some percent in their top speed. Kinds differ by more than this.
const SAME_KIND: f64 = 0.85;

/// A CPU that this process may use.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cpu {
    /// Its number in the system.
    pub number: usize,
    /// The share of its time that other programs took, around the measurement.
    pub busy: f64,
    /// Its top speed over that of the fastest, as far as the system says.
    pub capacity: f64,
}

impl Cpu {
    /// Whether it is of a slower kind than the machine's fastest cores.
    pub fn is_slow_kind(&self) -> bool {
        self.capacity < SAME_KIND
    }
}

/// Raises each of `cpus` to its load in the next tenth of a second, if that is more.
pub fn add_load_now(cpus: &mut [Cpu]) {
    let before = ticks_now();
    thread::sleep(LOAD_WINDOW);
    let after = ticks_now();
    for cpu in cpus {
        if let (Some(before), Some(after)) = (before.get(&cpu.number), after.get(&cpu.number)) {
            cpu.busy = cpu.busy.max(after.busy_share_since(before));
        }
    }
}

/// The allowed CPUs, best first. Empty except on Linux.
pub fn best_first() -> Vec<Cpu> {
    let mut cpus = describe();
    add_load_now(&mut cpus);
    // Several measurements that start at once, in containers say, should not all take the first.
    fastrand::shuffle(&mut cpus);
    rank(cpus, core_name)
}

/// The allowed CPUs: one from each physical core, and only then their SMT siblings.
pub fn cores_first() -> Vec<usize> {
    rank(describe(), core_name).iter().map(|cpu| cpu.number).collect()
}

fn core_name(cpu: usize) -> String {
    cpus::core_of(cpu).unwrap_or_else(|| cpu.to_string())
}

/// The allowed CPUs, as if they were idle.
fn describe() -> Vec<Cpu> {
    let numbers = cpus::allowed().unwrap_or_default();
    // Arm machines give a capacity. Intel's fast and slow cores show in their top clock.
    let from_capacity = relative(&numbers, "cpu_capacity");
    let from_clock = relative(&numbers, "cpufreq/cpuinfo_max_freq");
    let mut described = Vec::new();
    for (index, &number) in numbers.iter().enumerate() {
        let capacity = from_capacity[index].min(from_clock[index]);
        described.push(Cpu { number, busy: 0.0, capacity });
    }
    described
}

/// The figure in each CPU's `file`, over the greatest. One that is missing counts as the greatest.
fn relative(numbers: &[usize], file: &str) -> Vec<f64> {
    let read = |&cpu: &usize| cpus::fact(cpu, file)?.parse::<f64>().ok();
    let figures: Vec<Option<f64>> = numbers.iter().map(read).collect();
    let greatest = figures.iter().flatten().copied().fold(1.0, f64::max);
    figures.iter().map(|figure| figure.unwrap_or(greatest) / greatest).collect()
}

/// What counts against a CPU, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Drawbacks {
    /// The CPUs of its core that come before it.
    earlier_siblings: usize,
    /// In steps of [`LOAD_STEP`].
    core_load: usize,
    is_slow_kind: bool,
}

/// `cpus` in the order of their [`Drawbacks`]. Those that are equal keep their order.
fn rank(mut cpus: Vec<Cpu>, core_of: impl Fn(usize) -> String) -> Vec<Cpu> {
    let step = |busy: f64| (busy / LOAD_STEP) as usize;
    cpus.sort_by_key(|cpu| step(cpu.busy));
    let cores: Vec<String> = cpus.iter().map(|cpu| core_of(cpu.number)).collect();

    // A core is as busy as its busiest CPU, since they share it. That one is inserted last.
    let mut core_load: HashMap<&str, usize> = HashMap::new();
    for (cpu, core) in cpus.iter().zip(&cores) {
        core_load.insert(core, step(cpu.busy));
    }
    let mut siblings_seen: HashMap<&str, usize> = HashMap::new();
    let mut ranked = Vec::new();
    for (&cpu, core) in cpus.iter().zip(&cores) {
        let earlier_siblings = siblings_seen.entry(core).or_default();
        let drawbacks = Drawbacks {
            earlier_siblings: *earlier_siblings,
            core_load: core_load[core.as_str()],
            is_slow_kind: cpu.is_slow_kind(),
        };
        ranked.push((drawbacks, cpu));
        *earlier_siblings += 1;
    }
    ranked.sort_by_key(|&(drawbacks, _)| drawbacks);
    ranked.into_iter().map(|(_, cpu)| cpu).collect()
}

/// The seconds that the host of a virtual machine has taken from `cpus` so far, added up.
pub(crate) fn stolen_seconds(cpus: &[usize]) -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    let ticks = if cpus.is_empty() { HashMap::new() } else { ticks_now() };
    let stolen: u64 = cpus.iter().filter_map(|cpu| ticks.get(cpu)).map(|it| it.stolen).sum();
    stolen as f64 / TICKS_A_SECOND
}

fn ticks_now() -> HashMap<usize, Ticks> {
    ticks(&fs::read_to_string("/proc/stat").unwrap_or_default())
}

/// One CPU's time since the machine started.
struct Ticks {
    all: u64,
    idle: u64,
    /// It had work, but the host of this virtual machine ran something else.
    stolen: u64,
}

impl Ticks {
    fn busy_share_since(&self, before: &Self) -> f64 {
        let all = self.all.saturating_sub(before.all);
        let idle = self.idle.saturating_sub(before.idle);
        all.saturating_sub(idle) as f64 / all.max(1) as f64
    }
}

/// Reads the lines `cpuN user nice system idle iowait irq softirq steal ...` of `/proc/stat`.
fn ticks(stat: &str) -> HashMap<usize, Ticks> {
    stat.lines().filter_map(ticks_in).collect()
}

/// A CPU's number and its time, if `line` is about one CPU.
fn ticks_in(line: &str) -> Option<(usize, Ticks)> {
    let (number, counts) = line.strip_prefix("cpu")?.split_once(' ')?;
    let counts: Vec<u64> = counts.split(' ').flat_map(str::parse).collect();
    let [user, nice, system, idle, iowait, irq, softirq, ref rest @ ..] = counts[..] else {
        return None;
    };
    let stolen = rest.first().copied().unwrap_or(0);
    let busy = user + nice + system + irq + softirq;
    let idle = idle + iowait;
    Some((number.parse().ok()?, Ticks { all: busy + idle, idle, stolen }))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The order of CPUs with these loads and capacities. CPUs 0 and 1 share a core, and so on.
    fn order(cpus: &[(f64, f64)]) -> Vec<usize> {
        let cpu = |(number, &(busy, capacity))| Cpu { number, busy, capacity };
        let ranked = rank(cpus.iter().enumerate().map(cpu).collect(), |cpu| (cpu / 2).to_string());
        ranked.iter().map(|cpu| cpu.number).collect()
    }

    const IDLE: (f64, f64) = (0.0, 1.0);

    #[test]
    fn physical_cores_come_before_their_siblings() {
        assert_eq!(order(&[IDLE; 5]), [0, 2, 4, 1, 3]);
    }

    #[test]
    fn a_busy_cpu_sends_its_whole_core_to_the_back() {
        assert_eq!(order(&[(1.0, 1.0), IDLE, IDLE, (0.1, 1.0), IDLE]), [2, 4, 1, 3, 0]);
    }

    #[test]
    fn fast_cores_come_before_slow_ones_but_a_few_percent_are_no_kind() {
        let slow = (0.0, 0.6);
        assert_eq!(order(&[slow, slow, (0.0, 0.96), IDLE, IDLE]), [2, 4, 0, 3, 1]);
    }

    #[test]
    fn load_is_read_for_each_cpu() {
        let before = ticks("cpu  9 9 9 9 9 9 9\ncpu0 5 0 5 90 0 0 0 7\ncpu12 0 0 0 50 50 0 0 0\n");
        let after = ticks("cpu0 11 0 7 92 0 0 0 9\ncpu12 0 0 0 55 55 0 0 0\nintr 1 2\n");
        assert_eq!(before.len(), 2);
        assert_eq!(after[&0].busy_share_since(&before[&0]), 0.8);
        assert_eq!(after[&12].busy_share_since(&before[&12]), 0.0);
    }
}
