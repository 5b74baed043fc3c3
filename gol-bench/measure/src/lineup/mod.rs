//! From an experiment's lists to its rows.
//!
//! | File | Job |
//! |---|---|
//! | `sections` | Which rows belong together, and whom each is held against |
//! | `rows` | The rows of one workload |
//!
//! A row's baseline may come after it, so baselines are linked up last.

mod rows;
mod sections;

use std::collections::HashMap;

use gol_core::Control;
use gol_exec::Error;
use gol_exec::input::Input;
use gol_exec::job::Job;
use gol_exec::machine::choice::Cpu;
use gol_exec::machine::{Machine, available_memory};

use self::rows::{RowBuilder, Step, Unlinked};
use self::sections::Sections;
use super::authority::Authority;
use super::baseline::Ladder;
use super::entry::{Entry, Role};
use super::record::{Sweep, WorkloadFacts};
use super::{Experiment, Workload, memory, validation};

/// The thread count that a default sweep always reaches: that of the assignment.
const FEWEST_IN_SWEEP: usize = 4;

/// Everything that is going to be timed.
#[derive(Default)]
pub(super) struct Lineup {
    pub inputs: Vec<Input>,
    pub workloads: Vec<WorkloadFacts>,
    /// For each workload, what gives its right answers in place of our kernels.
    pub authorities: Vec<Option<Authority>>,
    /// The rows of the table come first, so that an index of one is also its index in the record.
    pub entries: Vec<Entry>,
    /// The CPUs to use, best first. A row of p threads has the first p.
    pub cpus: Vec<usize>,
}

impl Lineup {
    pub(super) fn of(
        experiment: &Experiment,
        machine: &Machine,
        cpus: &[Cpu],
        control: &Control,
    ) -> Result<Self, Error> {
        let threads = thread_counts(experiment, machine.usable_cpus);
        let ladder = Ladder::of(experiment)?;
        validation::check(experiment, &ladder, &threads, machine)?;
        memory::check(experiment, &ladder, &threads, available_memory())?;

        let cpus = cpus.iter().map(|cpu| cpu.number).collect();
        let mut lineup = Self { cpus, ..Self::default() };
        let mut unlinked = Vec::new();
        for (index, workload) in experiment.workloads.iter().enumerate() {
            let for_one_thread = Step { threads: 1, input: lineup.inputs.len() };
            let sweep = lineup.add_inputs(experiment, workload, &threads, control)?;
            let widest = *sweep.last().expect("there is a thread count");
            let sections = Sections::of(experiment, &ladder, lineup.trial(widest, control))?;

            let builder =
                RowBuilder { experiment, sections, lineup: &lineup, index, for_one_thread, sweep };
            let rows = builder.all()?;
            lineup.workloads[index].name_variants(rows.iter().map(|it| &it.entry.row));
            unlinked.extend(rows);
        }
        Ok(Self { entries: link(unlinked), ..lineup })
    }

    /// Adds a workload and its inputs, of which there are several only in a weak sweep. Gives the
    /// input for each of the `threads`.
    fn add_inputs(
        &mut self,
        experiment: &Experiment,
        workload: &Workload,
        threads: &[usize],
        control: &Control,
    ) -> Result<Vec<Step>, Error> {
        let is_weak = experiment.sweep == Sweep::Weak;
        let input = if is_weak { workload.grown(1)? } else { workload.make()? };
        let mut facts = WorkloadFacts::of(&workload.description, &input);
        let authority = Authority::over(&input, experiment, control)?;
        if let Some(authority) = &authority
            && experiment.reference.is_some()
        {
            facts.variant = Some(format!("the rule of {}", authority.name));
        }
        self.workloads.push(facts);
        self.authorities.push(authority);
        let first = self.inputs.len();
        self.inputs.push(input);

        let mut sweep = Vec::new();
        for &threads in threads {
            if is_weak && threads > 1 {
                sweep.push(Step { threads, input: self.inputs.len() });
                self.inputs.push(workload.grown(threads)?);
            } else {
                sweep.push(Step { threads, input: first });
            }
        }
        Ok(sweep)
    }

    /// One generation of `step`.
    fn trial<'a>(&'a self, step: Step, control: &'a Control) -> Job<'a, Input> {
        let board = &self.inputs[step.input];
        Job { board, generations: 1, threads: step.threads, cpus: &self.cpus, control }
    }
}

fn thread_counts(experiment: &Experiment, cpus: usize) -> Vec<usize> {
    let mut threads = experiment.threads.clone();
    if threads.is_empty() {
        threads.push(cpus);
        if experiment.sweep != Sweep::Compare {
            let powers = (0..).map(|power| 1 << power);
            threads.extend(powers.take_while(|&count| count <= cpus.max(FEWEST_IN_SWEEP)));
        }
    }
    if let Some(requirement) = experiment.requirement {
        threads.push(requirement.threads);
    }
    threads.sort_unstable();
    threads.dedup();
    threads
}

/// Puts the rows of the table first, and gives each entry its group and the index of its baseline:
/// the first row on one thread at that address.
fn link(mut unlinked: Vec<Unlinked>) -> Vec<Entry> {
    unlinked.sort_by_key(|it| (it.entry.role != Role::Shown, it.comes_last));
    let mut on_one_thread = HashMap::new();
    for (index, it) in unlinked.iter().enumerate() {
        if it.entry.threads == 1 {
            on_one_thread.entry((it.entry.row.workload, it.address.clone())).or_insert(index);
        }
    }

    let mut groups = HashMap::new();
    let mut entries = Vec::new();
    for Unlinked { mut entry, address, baseline, .. } in unlinked {
        let workload = entry.row.workload;
        let section = baseline.as_ref().unwrap_or(&address).section;
        let unused_group = groups.len();
        entry.group = *groups.entry((workload, section)).or_insert(unused_group);
        entry.row.baseline = baseline.map(|address| on_one_thread[&(workload, address)]);
        entries.push(entry);
    }
    entries
}
