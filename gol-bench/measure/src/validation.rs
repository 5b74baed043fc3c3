//! Refusing an experiment that makes no sense, before anything is allocated or timed.

use std::collections::HashSet;

use gol_core::Settings;
use gol_exec::Error;
use gol_exec::machine::Machine;

use super::Experiment;
use super::baseline::{Baseline, Ladder};
use super::record::Kind;

const MAX_ROWS: usize = 10_000;
const MAX_REPEATS: usize = 10_000;
/// Our dense engines, which may take part unnamed.
const UNNAMED_ENGINES: usize = 3;

pub(super) fn check(
    experiment: &Experiment,
    ladder: &Ladder,
    threads: &[usize],
    machine: &Machine,
) -> Result<(), Error> {
    check_ranges(experiment, threads).map_err(Error::Invalid)?;
    check_names(experiment).map_err(Error::Invalid)?;
    check_own_states(experiment).map_err(Error::Invalid)?;
    check_roles(experiment, ladder).map_err(Error::Invalid)?;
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

fn check_names(experiment: &Experiment) -> Result<(), String> {
    let engines = experiment.engines_taking_part();
    let programs = &experiment.programs;

    let engine_names = engines.iter().map(|engine| &engine.name);
    let names: HashSet<&String> = engine_names.chain(programs.iter().map(|it| &it.name)).collect();
    if names.len() < engines.len() + programs.len() {
        return Err("two contenders have the same name; give each its own".into());
    }
    Ok(())
}

/// Checks that nothing which needs a board is asked of a grid, or of any other state.
fn check_own_states(experiment: &Experiment) -> Result<(), String> {
    if experiment.workloads.iter().all(|workload| workload.own_state().is_none()) {
        return Ok(());
    }
    if !experiment.kernels.is_empty() {
        return Err("a kernel advances only boards; leave it out, or use a board".into());
    }
    if experiment.estimate {
        return Err("an estimate is only for boards; leave it out".into());
    }
    Ok(())
}

/// Checks that there is a contender for each thing that is asked.
fn check_roles(experiment: &Experiment, ladder: &Ladder) -> Result<(), String> {
    if experiment.estimate && ladder.engines().next().is_none() {
        return Err("an estimate is only for gol-threads; add the engine `threads`".into());
    }
    if experiment.requirement.is_none() {
        return Ok(());
    }

    let mut parallel_programs = experiment.programs.len();
    match &ladder.baseline {
        Baseline::Program { .. } => parallel_programs -= 1,
        Baseline::Engine { engine, .. } if engine.kind == Kind::Skipping => {
            return Err(format!(
                "{} skips cells, so an efficiency against it cannot be judged; \
                 name another baseline",
                engine.name
            ));
        }
        Baseline::Engine { .. } | Baseline::Unnamed => {}
    }
    let any_parallel = parallel_programs > 0
        || experiment.estimate
        || ladder.engines().any(|engine| engine.kind == Kind::Parallel);
    if !any_parallel {
        return Err("a requirement needs a parallel engine or program to judge".into());
    }
    Ok(())
}
