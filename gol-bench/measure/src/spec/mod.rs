//! What is to be measured, in names and numbers that can be saved.

mod requirement;
mod workload_facts;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use self::requirement::{Requirement, parse_share};
pub use self::workload_facts::WorkloadFacts;

/// What is to be measured, and how. Its fields are keys of a saved run.
///
/// An empty list or a `None` leaves the choice to the measurement. In the spec of a
/// [`Record`](crate::Record) the contenders, threads and generations are all filled in, so that
/// running it again does the same work.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spec {
    /// What varies from row to row.
    pub sweep: Sweep,
    /// Whether only the rows of an overview are timed. On the first of two boards those are each
    /// kernel alone, and the engines with `ghost`; on the second, the engines with the last kernel.
    pub overview: bool,
    /// The boards.
    pub workloads: Vec<WorkloadFacts>,
    /// The names of the engines.
    pub engines: Vec<String>,
    /// The names of the kernels.
    pub kernels: Vec<String>,
    /// The names of the outside programs. None is ever started because a spec names it.
    pub programs: Vec<String>,
    /// The generations between exchanges of ghost rows, in place of the kernel's choice.
    pub depths: Vec<usize>,
    /// The bands for each thread, in the engines that steal work.
    pub bands_per_thread: Vec<usize>,
    /// The names of the shapes, in the engines that cut blocks.
    pub block_shapes: Vec<String>,
    /// The thread counts.
    pub threads: Vec<usize>,
    /// The generations of every run.
    pub generations: Option<u64>,
    /// Without those, the counts that need no trial, since an earlier one found them.
    pub generations_by_kernel: Vec<KernelGenerations>,
    /// How many times each contender is timed. Without this, the time that they take decides.
    #[serde(rename = "rounds_asked")]
    pub rounds: Option<usize>,
    /// Whether each worker of an engine keeps to one CPU. Without this, the system may move them
    /// among the CPUs of their row. Linux only, and not for the threads of a plain function.
    pub pinned: bool,
    /// The name of the contender that others are held against.
    pub baseline: Option<String>,
    /// Whether a program of that name is also the baseline of the engines.
    pub baseline_is_for_all: bool,
    /// Whether the right answers come from a reference of the user's own.
    pub has_own_reference: bool,
    /// What each parallel contender gets a verdict on.
    pub requirement: Option<Requirement>,
    /// The efficiency, as a share, for which each one's smallest board is found.
    pub break_even: Option<f64>,
    /// The efficiency that is held to either.
    pub judged_on: JudgedOn,
    /// Whether gol-threads is also predicted, as if each thread had a core.
    pub estimate: bool,
}

/// What varies from row to row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sweep {
    /// The contenders.
    #[default]
    Compare,
    /// The threads.
    Scale,
    /// The threads, and the board with them.
    Weak,
}

impl Sweep {
    /// A comparison has a thread for each of the physical `cores`, or two on one core with SMT. A
    /// sweep doubles its threads up to those, and ends with all the `cpus`.
    pub fn default_threads(self, cores: usize, cpus: usize) -> BTreeSet<usize> {
        let mut threads = BTreeSet::from([cores.max(cpus.min(2))]);
        if self != Self::Compare {
            let most = cores.max(Requirement::ASSIGNMENT.threads);
            threads.extend((0..).map(|power| 1 << power).take_while(|&count| count <= most));
            threads.insert(cpus);
        }
        threads
    }
}

/// Something that the rows of one engine differ in, and that curves can run across.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Across {
    Threads,
    Size,
    Depth,
}

/// The efficiency that is held to a requirement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JudgedOn {
    /// What the clock said.
    #[default]
    Raw,
    /// That against what the cores could do around each run.
    Adjusted,
}

/// The generations that one kernel runs for, on a workload of one size.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct KernelGenerations {
    /// The workload's width and height.
    pub size: (usize, usize),
    /// `None` for outside programs.
    pub kernel: Option<String>,
    /// Those of each run.
    pub generations: u64,
}

impl Spec {
    /// This spec, with all that it leaves open taken from `saved`.
    pub(crate) fn or(self, saved: &Self) -> Self {
        let saved = saved.clone();
        let keeps_its_rows = self.sweep == Sweep::Compare
            && self.kernels.is_empty()
            && self.baseline.is_none()
            && self.break_even.is_none();
        Self {
            sweep: self.sweep,
            overview: self.overview || (saved.overview && keeps_its_rows),
            workloads: listed_or(self.workloads, saved.workloads),
            engines: listed_or(self.engines, saved.engines),
            kernels: listed_or(self.kernels, saved.kernels),
            programs: listed_or(self.programs, saved.programs),
            depths: listed_or(self.depths, saved.depths),
            bands_per_thread: listed_or(self.bands_per_thread, saved.bands_per_thread),
            block_shapes: listed_or(self.block_shapes, saved.block_shapes),
            threads: listed_or(self.threads, saved.threads),
            generations: self.generations.or(saved.generations),
            generations_by_kernel: saved.generations_by_kernel,
            rounds: self.rounds.or(saved.rounds),
            pinned: self.pinned || saved.pinned,
            baseline_is_for_all: self.baseline_is_for_all
                || (self.baseline.is_none() && saved.baseline_is_for_all),
            baseline: self.baseline.or(saved.baseline),
            has_own_reference: self.has_own_reference || saved.has_own_reference,
            requirement: self.requirement.or(saved.requirement),
            break_even: self
                .break_even
                .or(saved.break_even.filter(|_| self.sweep == Sweep::Compare)),
            judged_on: if self.judged_on == JudgedOn::Raw {
                saved.judged_on
            } else {
                self.judged_on
            },
            estimate: self.estimate || saved.estimate,
        }
    }

    /// The generations for `kernel` on a workload of `size`, unless a trial must find them. A new
    /// kernel takes the count that all the others have, if there is one.
    pub(crate) fn generations_for(
        &self,
        size: (usize, usize),
        kernel: Option<&str>,
    ) -> Option<u64> {
        let known = || self.generations_by_kernel.iter().filter(|it| it.size == size);
        let shared = known().find(|first| known().all(|it| it.generations == first.generations));
        let found = known().find(|it| it.kernel.as_deref() == kernel).or(shared);
        self.generations.or(found.map(|it| it.generations))
    }
}

fn listed_or<T>(list: Vec<T>, other: Vec<T>) -> Vec<T> {
    if list.is_empty() { other } else { list }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_threads_follow_the_physical_cores() {
        assert_eq!(Sweep::Scale.default_threads(6, 12), [1, 2, 4, 6, 12].into());
        assert_eq!(Sweep::Scale.default_threads(16, 16), [1, 2, 4, 8, 16].into());
        assert_eq!(Sweep::Scale.default_threads(2, 2), [1, 2, 4].into());
        assert_eq!(Sweep::Compare.default_threads(6, 12), [6].into());
        assert_eq!(Sweep::Compare.default_threads(1, 2), [2].into());
    }
}
