//! Measuring again what a saved run measured.
//!
//! The rows of a record say all that is needed, so this works for the runs of every release. The
//! command of a saved program is never run: anyone can write a file.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use gol_core::Settings;
use gol_core::kernel::Builtin;
use gol_exec::machine::identity::Identity;
use gol_exec::{Error, NamedEngine};
use gol_sheet::distinct;

use super::Experiment;
use super::lineup::Lineup;
use super::record::{JudgedOn, Kind, Record, Row, WorkloadFacts};

impl Experiment {
    /// This experiment, with all that it leaves open taken from `saved`.
    pub(super) fn completed_from(&self, saved: &Record) -> Result<Self, Error> {
        if saved.has_own_reference && self.reference.is_none() {
            let cause = "the saved run took its right answers from a reference of its own; give it";
            return Err(Error::Invalid(cause.into()));
        }
        let mut experiment = self.clone();
        experiment.take_contenders(saved)?;
        if experiment.depths.is_empty() {
            experiment.depths = distinct(saved.rows.iter().filter_map(|row| row.depth_asked));
        }
        if experiment.threads.is_empty() {
            experiment.threads = saved.thread_counts();
        }
        if experiment.rounds.is_none() && !saved.interrupted {
            experiment.rounds = Some(saved.rounds);
        }
        if saved.judged_on == JudgedOn::Adjusted {
            experiment.judged_on = JudgedOn::Adjusted;
        }
        experiment.requirement = self.requirement.or(saved.requirement);
        experiment.pin |= saved.pinned;
        experiment.estimate |= !saved.estimates.is_empty();
        Ok(experiment)
    }

    fn take_contenders(&mut self, saved: &Record) -> Result<(), Error> {
        if self.engines.is_empty() {
            if self.programs.is_empty()
                && let Some(row) = saved.program_rows().first()
            {
                return Err(Error::Invalid(format!(
                    "the saved run timed the program {:?}, which is not started unless you add it",
                    row.engine
                )));
            }
            for name in distinct(saved.chosen_rows().into_iter().map(|row| &row.engine)) {
                self.engines.push(name.parse().map_err(|error| lacking("engines", &error))?);
            }
        }
        if self.kernels.is_empty() && !self.engines.is_empty() {
            for name in saved.chosen_kernels() {
                let kernel: Builtin = name.parse().map_err(|error| lacking("kernels", &error))?;
                self.kernels.push(Settings::new().with_kernel(kernel));
            }
        }

        if self.baseline.is_none()
            && let Some(name) = saved.named_baseline()
        {
            let was_a_program = saved.program_rows().iter().any(|row| row.engine == name);
            if !was_a_program || self.programs.iter().any(|program| program.name == name) {
                self.baseline = Some(name.into());
                self.baseline_is_for_all |= saved.baseline_is_for_all;
            }
        }
        Ok(())
    }
}

fn lacking(what: &str, cause: &dyn Display) -> Error {
    Error::Invalid(format!("the saved run's {what} are not all here, so name your own: {cause}"))
}

impl Record {
    /// The first row of each outside program.
    pub fn program_rows(&self) -> Vec<&Row> {
        let mut seen = HashSet::new();
        self.rows.iter().filter(|row| row.command.is_some() && seen.insert(&row.engine)).collect()
    }

    /// The first release does not record the name. There, it is the only sequential program.
    fn named_baseline(&self) -> Option<&str> {
        if let Some(name) = &self.baseline {
            return Some(name);
        }
        let row = self.program_rows().into_iter().find(|row| row.kind == Kind::Sequential)?;
        Some(&row.engine)
    }

    /// The rows of the engines and kernels that were listed. The others are there as baselines, and
    /// will be added again as such.
    fn chosen_rows(&self) -> Vec<&Row> {
        let seq = NamedEngine::baseline().name;
        let mut chosen = Vec::new();
        let mut of_seq = Vec::new();
        for row in self.rows.iter().filter(|row| row.command.is_none()) {
            if self.is_the_named_rung(row) {
                continue;
            }
            if row.engine == seq && row.depth_asked.is_none() {
                of_seq.push(row);
            } else {
                chosen.push(row);
            }
        }
        if chosen.is_empty() { of_seq } else { chosen }
    }

    /// Their kernels. If none of them used one, gol-seq's rows still tell which were listed.
    fn chosen_kernels(&self) -> Vec<&str> {
        let chosen = distinct(self.chosen_rows().into_iter().filter_map(Row::chosen_kernel));
        if !chosen.is_empty() {
            return chosen;
        }
        let others = self.rows.iter().filter(|row| !self.is_the_named_rung(row));
        distinct(others.filter_map(Row::chosen_kernel))
    }

    /// Whether the baseline is named as `ENGINE/KERNEL`, and `row` is of that engine and kernel.
    fn is_the_named_rung(&self, row: &Row) -> bool {
        let names_a_rung = self.baseline.as_ref().is_some_and(|name| name.contains('/'));
        let is_alike = |other: &Row| other.engine == row.engine && other.kernel == row.kernel;
        names_a_rung && self.baseline_of(row).is_some_and(is_alike)
    }

    /// The thread counts that were asked for. A baseline has its row on one thread regardless.
    fn thread_counts(&self) -> Vec<usize> {
        let mut counts = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            if row.kind == Kind::Parallel && row.baseline != Some(index) {
                counts.push(row.threads);
            }
        }
        if counts.is_empty() {
            counts.push(1);
        }
        distinct(counts)
    }
}

/// Refuses a board that has the source and size of a saved one, but other cells.
pub(super) fn check_boards(workloads: &[WorkloadFacts], saved: &Record) -> Result<(), Error> {
    let identity = Identity::of_this_process();
    for workload in workloads {
        let source = identity.hide(&workload.source);
        let mut digests = Vec::new();
        for old in &saved.workloads {
            if has_the_size_of(workload, old) && identity.hide(&old.source) == source {
                digests.push(&old.digest);
            }
        }
        if !digests.is_empty() && !digests.contains(&&workload.digest) {
            return Err(Error::Invalid(format!(
                "{}: this is not the board of the saved run: its digest is {}, and was {}; \
                 give that board, or measure both anew",
                workload.source, workload.digest, digests[0]
            )));
        }
    }
    Ok(())
}

fn has_the_size_of(workload: &WorkloadFacts, other: &WorkloadFacts) -> bool {
    workload.width == other.width && workload.height == other.height
}

/// The generations that `saved` has for each group of `lineup`: those of the same kernel on a board
/// of the same size. A new kernel takes the count that all the others had, if there is one.
pub(super) fn generations_by_group(lineup: &Lineup, saved: &Record) -> HashMap<usize, u64> {
    let mut by_group: HashMap<usize, u64> = HashMap::new();
    for (index, workload) in lineup.workloads.iter().enumerate() {
        let mut by_kernel = HashMap::new();
        for row in &saved.rows {
            if has_the_size_of(workload, &saved.workloads[row.workload]) {
                by_kernel.entry(&row.kernel).or_insert(row.generations);
            }
        }
        let shared = match distinct(by_kernel.values().copied())[..] {
            [count] => Some(count),
            _ => None,
        };

        for entry in lineup.entries.iter().filter(|entry| entry.row.workload == index) {
            if let Some(count) = by_kernel.get(&entry.row.kernel).copied().or(shared) {
                // A new baseline may join kernels that had counts of their own.
                let least = by_group.entry(entry.group).or_insert(count);
                *least = count.min(*least);
            }
        }
    }
    by_group
}
