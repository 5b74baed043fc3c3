//! Refusing an experiment that makes no sense, before anything is allocated or timed.

use std::collections::HashSet;

use gol_core::Settings;

use super::Experiment;
use super::record::Kind;
use crate::Error;
use crate::machine::Machine;

const MAX_ROWS: usize = 10_000;
const MAX_REPEATS: usize = 10_000;
/// Our dense engines, which may take part unnamed.
const UNNAMED_ENGINES: usize = 3;

pub(super) fn check(
    experiment: &Experiment,
    threads: &[usize],
    machine: &Machine,
) -> Result<(), Error> {
    check_ranges(experiment, threads).map_err(Error::Invalid)?;
    check_contenders(experiment).map_err(Error::Invalid)?;
    if experiment.pin && machine.affinity.is_none() {
        return Err(Error::Invalid("workers can be pinned only on Linux".into()));
    }
    Ok(())
}

fn check_ranges(experiment: &Experiment, threads: &[usize]) -> Result<(), String> {
    if threads.iter().any(|count| !(1..=Settings::MAX_THREADS).contains(count)) {
        return Err(format!("threads are from 1 to {}", Settings::MAX_THREADS));
    }
    if experiment.depths.contains(&0) {
        return Err("a depth must be at least 1".into());
    }
    if experiment.rounds.is_some_and(|repeats| !(1..=MAX_REPEATS).contains(&repeats)) {
        return Err(format!("rounds are from 1 to {MAX_REPEATS}"));
    }

    let lengths = [
        experiment.engines.len() + experiment.programs.len() + UNNAMED_ENGINES,
        experiment.kernels.len(),
        experiment.depths.len(),
        experiment.workloads.len(),
        threads.len(),
    ];
    let mut rows: usize = 1;
    for length in lengths {
        rows = rows.saturating_mul(length.max(1));
    }
    if rows > MAX_ROWS {
        return Err(format!(
            "these lists make more than the limit of {MAX_ROWS} rows; shorten them"
        ));
    }
    Ok(())
}

fn check_contenders(experiment: &Experiment) -> Result<(), String> {
    let engines = experiment.engines_taking_part();
    let programs = &experiment.programs;

    let engine_names = engines.iter().map(|engine| &engine.name);
    let names: HashSet<&String> = engine_names.chain(programs.iter().map(|it| &it.name)).collect();
    if names.len() < engines.len() + programs.len() {
        return Err("two contenders have the same name; give each its own".into());
    }
    if let Some(name) = &experiment.baseline
        && programs.iter().all(|program| program.name != *name)
    {
        return Err(format!("the baseline {name:?} is the name of no program"));
    }
    if experiment.estimate && engines.is_empty() {
        return Err("an estimate is only for gol-threads; add the engine `threads`".into());
    }

    let parallel_programs = programs.len() - usize::from(experiment.baseline.is_some());
    let any_parallel = parallel_programs > 0
        || experiment.estimate
        || engines.iter().any(|engine| engine.kind == Kind::Parallel);
    if experiment.requirement.is_some() && !any_parallel {
        return Err("a requirement needs a parallel engine or program to judge".into());
    }
    Ok(())
}
