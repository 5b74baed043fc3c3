//! Choosing the CPUs to measure on.
//!
//! They are put in one order, and a row of p threads has the first p. So its baseline runs on a core
//! that the row has too. Each physical core comes once before any comes twice, and the free ones
//! before the busy. Free cores then stay together: by kind, within that by socket, and within that
//! by cache. At each level, the group that holds the most rows whole comes first.

use std::cmp::Reverse;
use std::collections::HashMap;

use gol_sheet::grouped;
use serde::{Deserialize, Serialize};

use super::topology::{self, Place};
use super::{cpus, load};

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

    /// Whether other programs had most of it.
    pub fn is_busy(&self) -> bool {
        self.busy > 0.5
    }

    fn load_steps(&self) -> usize {
        (self.busy / LOAD_STEP) as usize
    }
}

/// Raises each of `cpus` to its load in the next tenth of a second, if that is more.
pub fn add_load_now(cpus: &mut [Cpu]) {
    let shares = load::busy_shares();
    for cpu in cpus {
        cpu.busy = cpu.busy.max(shares.get(&cpu.number).copied().unwrap_or(0.0));
    }
}

/// The allowed CPUs, in the best order for rows of so many `threads`. Empty where a program cannot
/// be kept to some.
pub fn best_first(threads: &[usize]) -> Vec<Cpu> {
    let mut cpus = describe();
    add_load_now(&mut cpus);
    // Several measurements that start at once, in containers say, should not all take the first.
    // But where only their numbers tell which cores are alike, those must stay in order.
    if cfg!(target_os = "linux") {
        fastrand::shuffle(&mut cpus);
    }
    rank(cpus, topology::place_of, threads)
}

/// The allowed CPUs: one from each physical core, and only then their SMT siblings.
pub fn cores_first() -> Vec<usize> {
    rank(describe(), topology::place_of, &[]).iter().map(|cpu| cpu.number).collect()
}

/// The allowed CPUs, as if they were idle.
fn describe() -> Vec<Cpu> {
    let numbers = cpus::allowed().unwrap_or_default();
    let idle = |(&number, capacity)| Cpu { number, busy: 0.0, capacity };
    numbers.iter().zip(topology::capacities(&numbers)).map(idle).collect()
}

/// A physical core.
struct Core {
    place: Place,
    /// The least busy first. There is at least one.
    cpus: Vec<Cpu>,
}

impl Core {
    /// A core is as busy as this one, since its CPUs share it.
    fn busiest(&self) -> &Cpu {
        &self.cpus[self.cpus.len() - 1]
    }
}

/// What the cores of a group have in common, the weightiest first.
const LEVELS: [fn(&Core) -> usize; 4] = [
    |core| usize::from(core.busiest().is_slow_kind()),
    |core| core.place.socket,
    |core| core.place.cache,
    |core| core.place.core,
];

/// `cpus` in the best order for rows of so many `threads`. Those that are equal keep their order.
fn rank(mut cpus: Vec<Cpu>, place_of: impl Fn(usize) -> Place, threads: &[usize]) -> Vec<Cpu> {
    cpus.sort_by_key(Cpu::load_steps);
    let places: HashMap<_, _> = cpus.iter().map(|cpu| (cpu.number, place_of(cpu.number))).collect();
    let cores = grouped(cpus, |cpu| places[&cpu.number]).into_iter();
    let cores = cores.map(|cpus| Core { place: places[&cpus[0].number], cpus });
    let (busy, free): (Vec<Core>, Vec<Core>) = cores.partition(|core| core.busiest().is_busy());
    let mut cores = kept_together(free, &LEVELS, threads);
    cores.extend(busy);

    let most_siblings = cores.iter().map(|core| core.cpus.len()).max().unwrap_or(0);
    let mut ranked = Vec::new();
    for sibling in 0..most_siblings {
        ranked.extend(cores.iter().filter_map(|core| core.cpus.get(sibling)));
    }
    ranked
}

/// `cores`, group after group at the first of the `levels`, and within each likewise at the next.
fn kept_together(cores: Vec<Core>, levels: &[fn(&Core) -> usize], threads: &[usize]) -> Vec<Core> {
    let [level, lower @ ..] = levels else { return cores };
    let mut groups = grouped(cores, level);
    groups.sort_by_key(|group| {
        let whole_rows = threads.iter().filter(|&&count| count <= group.len()).count();
        let load: usize = group.iter().map(|core| core.busiest().load_steps()).sum();
        (Reverse(whole_rows), group[0].busiest().is_slow_kind(), load)
    });
    groups.into_iter().flat_map(|group| kept_together(group, lower, threads)).collect()
}

#[cfg(test)]
mod tests {
    use gol_sheet::distinct;

    use super::*;

    fn idle(count: usize) -> Vec<Cpu> {
        (0..count).map(|number| Cpu { number, busy: 0.0, capacity: 1.0 }).collect()
    }

    /// A machine with so many CPUs to each socket, cache and core.
    fn machine(socket: usize, cache: usize, core: usize) -> impl Fn(usize) -> Place + Copy {
        move |cpu| Place { socket: cpu / socket, cache: cpu / cache, core: cpu / core }
    }

    fn numbers(cpus: Vec<Cpu>) -> Vec<usize> {
        cpus.iter().map(|cpu| cpu.number).collect()
    }

    /// The order of `cpus` after each of many shuffles.
    fn orders(cpus: &[Cpu], place_of: impl Fn(usize) -> Place, threads: &[usize]) -> Vec<Vec<Cpu>> {
        let order = |seed| {
            let mut cpus = cpus.to_vec();
            fastrand::Rng::with_seed(seed).shuffle(&mut cpus);
            rank(cpus, &place_of, threads)
        };
        (0..50).map(order).collect()
    }

    /// How many groups of `size` neighbours the `cpus` are in.
    fn groups(cpus: &[Cpu], size: usize) -> usize {
        distinct(cpus.iter().map(|cpu| cpu.number / size)).len()
    }

    #[test]
    fn physical_cores_come_before_their_siblings() {
        assert_eq!(numbers(rank(idle(5), machine(8, 8, 2), &[])), [0, 2, 4, 1, 3]);
    }

    #[test]
    fn a_busy_cpu_sends_its_whole_core_to_the_back() {
        let mut cpus = idle(5);
        (cpus[0].busy, cpus[3].busy) = (1.0, 0.1);
        assert_eq!(numbers(rank(cpus, machine(8, 8, 2), &[])), [2, 4, 1, 3, 0]);
    }

    #[test]
    fn a_row_keeps_to_one_cache_and_one_socket_where_it_fits() {
        for order in orders(&idle(32), machine(16, 8, 2), &[1, 2, 4, 8, 16, 32]) {
            assert_eq!(groups(&order[..4], 8), 1);
            assert_eq!(groups(&order[..8], 16), 1);
            assert_eq!(groups(&order[..16], 2), 16);
            assert_eq!(groups(&order, 1), 32);
        }
    }

    #[test]
    fn a_socket_with_too_few_free_cores_comes_later_but_a_light_load_splits_no_row() {
        let mut cpus = idle(8);
        (cpus[1].busy, cpus[5].busy, cpus[6].busy) = (0.9, 0.3, 0.3);
        for order in orders(&cpus, machine(4, 4, 1), &[1, 2, 4]) {
            assert!(order[..4].iter().all(|cpu| cpu.number >= 4), "{order:?}");
            assert_eq!((order[0].busy, order[7].number), (0.0, 1));
        }
    }

    #[test]
    fn four_slow_cores_come_before_two_fast_and_two_slow_but_not_before_four_fast() {
        let slow_among_the_first = |fast: usize, threads: &[usize]| {
            let mut cpus = idle(fast + 8);
            cpus[0].capacity = 0.96; // A few percent are no kind.
            cpus[fast..].iter_mut().for_each(|cpu| cpu.capacity = 0.6);
            let row = threads[threads.len() - 1];
            let slow =
                |order: &Vec<Cpu>| order[..row].iter().filter(|it| it.is_slow_kind()).count();
            distinct(orders(&cpus, machine(16, 16, 1), threads).iter().map(slow))
        };
        assert_eq!(slow_among_the_first(2, &[1, 2, 4]), [4]);
        assert_eq!(slow_among_the_first(2, &[1, 2]), [0]);
        assert_eq!(slow_among_the_first(4, &[1, 2, 4]), [0]);
    }
}
