//! What other programs, and the host of a virtual machine, take of each CPU. Only Linux says.

use std::collections::HashMap;
use std::time::Duration;
use std::{fs, thread};

/// Linux counts idle time in hundredths of a second, so this shows a CPU's load to a tenth.
const WINDOW: Duration = Duration::from_millis(100);

/// The share of the next tenth of a second for which each CPU is busy.
pub(super) fn busy_shares() -> HashMap<usize, f64> {
    let before = ticks_now();
    thread::sleep(WINDOW);
    let share =
        |(cpu, after): (usize, Ticks)| Some((cpu, after.busy_share_since(before.get(&cpu)?)));
    ticks_now().into_iter().filter_map(share).collect()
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

    #[test]
    fn load_is_read_for_each_cpu() {
        let before = ticks("cpu  9 9 9 9 9 9 9\ncpu0 5 0 5 90 0 0 0 7\ncpu12 0 0 0 50 50 0 0 0\n");
        let after = ticks("cpu0 11 0 7 92 0 0 0 9\ncpu12 0 0 0 55 55 0 0 0\nintr 1 2\n");
        assert_eq!(before.len(), 2);
        assert_eq!(after[&0].busy_share_since(&before[&0]), 0.8);
        assert_eq!(after[&12].busy_share_since(&before[&12]), 0.0);
    }
}
