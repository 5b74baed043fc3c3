//! From an experiment's lists to its rows.

use std::collections::HashMap;
use std::sync::Arc;

use gol_core::Control;
use gol_exec::job::Job;
use gol_exec::machine::available_memory;
use gol_exec::machine::identity::Identity;
use gol_exec::runner::Runner;
use gol_exec::{Error, Kind, Status};

use super::contenders::{self, Contender};
use super::entry::{Entry, Role};
use super::reference::Reference;
use super::teams::Teams;
use super::{arithmetic, memory, validation};
use crate::experiment::Experiment;
use crate::samples::RowSamples;
use crate::spec::{Spec, Sweep, WorkloadFacts};

/// Everything that is going to be timed. A row of p threads gets the first p of `cpus`.
///
/// The rows of the table come first, so that an index of one is also its index in the samples. The
/// spec of the settled `experiment` is given its workloads, now that they have been made.
pub(super) fn line_up<'a>(
    experiment: &mut Experiment,
    cpus: &[usize],
    control: &'a Control,
) -> Result<Vec<Entry<'a>>, Error> {
    let teams = checked_teams(experiment)?;
    let mut rows = Vec::new();
    let mut workloads = Vec::new();
    for index in 0..experiment.workloads.len() {
        let teams =
            if experiment.spec.overview { teams.in_an_overview(index) } else { teams.clone() };
        workloads.push(add_workload(&mut rows, index, experiment, &teams, cpus, control)?);
    }
    let entries = linked(rows);

    let spec = &mut experiment.spec;
    spec.workloads = workloads;
    if entries.iter().all(|entry| entry.row.chosen_kernel().is_none()) {
        spec.kernels.clear();
    } else if spec.kernels.is_empty() {
        spec.kernels.extend(teams.teams.last().map(|team| team.settings.kernel().name().into()));
    }
    Ok(entries)
}

/// The teams of a settled `experiment`, if it can be run.
pub(super) fn checked_teams(experiment: &Experiment) -> Result<Teams, Error> {
    let teams = Teams::of(experiment)?;
    validation::check(experiment, &teams).map_err(Error::Invalid)?;
    memory::check(experiment, &teams, available_memory())?;
    Ok(teams)
}

/// An entry whose baseline is still only known as a contender of its workload.
struct Unlinked<'a> {
    entry: Entry<'a>,
    contender: usize,
    /// Whether it goes after all the rows that were asked for.
    comes_last: bool,
}

fn add_workload<'a>(
    rows: &mut Vec<Unlinked<'a>>,
    index: usize,
    experiment: &Experiment,
    teams: &Teams,
    cpus: &[usize],
    control: &'a Control,
) -> Result<WorkloadFacts, Error> {
    let (spec, workload) = (&experiment.spec, &experiment.workloads[index]);
    let is_weak = spec.sweep == Sweep::Weak;
    let first = Arc::new(if is_weak { workload.grown(1)? } else { workload.make()? });
    let mut facts = WorkloadFacts::of(&workload.description, &first);
    facts.generations_chosen = spec.generations.is_none();
    check_is_unchanged(&facts, &spec.workloads)?;
    let reference = Reference::of_workload(&first, experiment, control)?;
    if let (Some(reference), true) = (&reference, spec.has_own_reference) {
        facts.variant = Some(format!("the rule of {}", reference.name));
    }

    let mut inputs = HashMap::from([(1, Arc::clone(&first))]);
    for &threads in spec.threads.iter().filter(|&&threads| threads > 1) {
        inputs.insert(
            threads,
            if is_weak { Arc::new(workload.grown(threads)?) } else { Arc::clone(&first) },
        );
    }
    let threads = spec.threads.last().copied().unwrap_or(1);
    let trial = Job { board: &*inputs[&threads], generations: 1, threads, cpus, control };
    let own = arithmetic::engines_with_their_own(experiment, teams, trial)?;
    let contenders = contenders::on(&first, experiment, teams, &own)?;
    facts.name_variants(contenders.iter().map(|it| it.row.variant.as_deref()));

    for (number, contender) in contenders.iter().enumerate() {
        let height = |threads: usize| inputs[&threads].size().height();
        for (threads, role) in threads_of(contender, number, spec, height) {
            let (input, cpus) = (&inputs[&threads], &cpus[..threads.min(cpus.len())]);
            contender.runner.check_accepts(input)?;
            let row = RowSamples {
                threads,
                workload: index,
                width: input.size().width(),
                height: input.size().height(),
                baseline: contender.baseline,
                ..contender.row.clone()
            };
            let mut runner = contender.runner.clone();
            if let Runner::Engine(_, settings) = &mut runner {
                *settings = experiment.settings_on(settings, threads, cpus);
            }
            let entry = Entry::new(row, role, runner, input, cpus, reference.clone(), control);
            let comes_last = contender.has_own_arithmetic()
                && contender.row.kind == Kind::Parallel
                && !spec.threads.contains(&threads);
            rows.push(Unlinked { entry, contender: number, comes_last });
        }
    }
    Ok(facts)
}

/// The rows of contender number `index`. `height` gives that of the board for so many threads.
fn threads_of(
    contender: &Contender,
    index: usize,
    spec: &Spec,
    height: impl Fn(usize) -> usize,
) -> Vec<(usize, Role)> {
    let counts = spec.threads.iter().copied();
    if contender.row.status == Status::Estimate {
        let possible = counts.filter(|&threads| (2..=height(threads)).contains(&threads));
        return possible.map(|threads| (threads, Role::Estimate)).collect();
    }
    if contender.row.kind != Kind::Parallel {
        return vec![(1, Role::Shown)];
    }
    let mut rows = Vec::new();
    // A slow baseline shows only when a contender is timed against itself on one CPU.
    let needs_one_cpu = spec.requirement.is_some() || !contender.is_held_against_gol_seq;
    match contender.baseline.filter(|_| !spec.threads.contains(&1)) {
        Some(baseline) if baseline == index => rows.push((1, Role::Shown)),
        Some(_) if needs_one_cpu => rows.push((1, Role::OneCpu)),
        _ => {}
    }
    let has_bands = !contender.row.is_program() && !contender.has_own_arithmetic();
    for threads in counts {
        rows.push((threads, Role::Shown));
        // A band has at least one row, so any later count would repeat this one.
        if has_bands && threads >= height(threads) {
            break;
        }
    }
    rows
}

/// Puts the rows of the table first, and gives each the index of its baseline's row on one thread.
fn linked(mut rows: Vec<Unlinked<'_>>) -> Vec<Entry<'_>> {
    rows.sort_by_key(|it| (it.entry.role != Role::Shown, it.comes_last));
    let on_one_thread = rows.iter().enumerate().filter(|(_, it)| it.entry.row.threads == 1);
    let indices: HashMap<_, _> =
        on_one_thread.map(|(index, it)| ((it.entry.row.workload, it.contender), index)).collect();
    let mut entries: Vec<_> = rows.into_iter().map(|it| it.entry).collect();
    for Entry { row, .. } in &mut entries {
        row.baseline = row.baseline.map(|contender| indices[&(row.workload, contender)]);
    }
    entries
}

/// Refuses a board that has the source and size of a `saved` one, but other cells.
fn check_is_unchanged(new: &WorkloadFacts, saved: &[WorkloadFacts]) -> Result<(), Error> {
    let source = Identity::of_this_process().hide(&new.source);
    let namesakes = || saved.iter().filter(|old| old.size() == new.size() && old.source == source);
    match namesakes().next() {
        Some(old) if namesakes().all(|old| old.digest != new.digest) => {
            Err(Error::Invalid(format!(
                "{}: this is not the board of the saved run: its digest is {}, and was {}; \
             give that board, or measure both anew",
                new.source, new.digest, old.digest
            )))
        }
        _ => Ok(()),
    }
}
