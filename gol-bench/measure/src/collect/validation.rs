//! Refusing a settled experiment that makes no sense, before anything is allocated or timed.

use gol_core::Settings;
use gol_exec::machine::cpus;
use gol_exec::{Kind, Program};
use gol_sheet::distinct;

use super::teams::{Baseline, Teams};
use crate::Panel;
use crate::experiment::Experiment;
use crate::spec::Spec;

const MAX_ROWS: usize = 10_000;
const MAX_ROUNDS: usize = 10_000;

pub(super) fn check(experiment: &Experiment, teams: &Teams) -> Result<(), String> {
    let spec = &experiment.spec;
    check_ranges(spec, experiment.workloads.len())?;
    if distinct(spec.engines.iter().chain(&spec.programs)).len()
        < spec.engines.len() + spec.programs.len()
    {
        return Err("two contenders have the same name; give each its own".into());
    }
    let has_own_state = experiment.workloads.iter().any(|workload| workload.own_state().is_some());
    if has_own_state && !spec.kernels.is_empty() {
        return Err("a kernel advances only boards; leave it out, or use a board".into());
    }
    if has_own_state && spec.estimate {
        return Err("an estimate is only for boards; leave it out".into());
    }
    if spec.estimate && teams.engines().next().is_none() {
        return Err("an estimate is only for gol-threads; add the engine `threads`".into());
    }
    if spec.break_even.is_some() && (!has_efficiency(experiment, teams) || spec.threads == [1]) {
        return Err("a break-even needs two threads or more, and a parallel engine, or a program \
                    that has a baseline or {threads} in its command"
            .into());
    }
    if spec.pinned && !cpus::can_confine_threads() {
        return Err("workers can be pinned only on Linux".into());
    }
    if spec.requirement.is_some() { check_can_be_judged(spec, teams) } else { Ok(()) }
}

/// Whether the record can have figures for `panel`.
pub(super) fn can_draw(panel: Panel, experiment: &Experiment, teams: &Teams) -> bool {
    let (spec, has_efficiency) = (&experiment.spec, has_efficiency(experiment, teams));
    match panel {
        Panel::Time | Panel::Rate => true,
        Panel::Speedup => has_efficiency || teams.engines().count() > 0 || spec.baseline.is_some(),
        Panel::Efficiency => has_efficiency || spec.estimate,
        Panel::Losses => has_efficiency && spec.threads != [1],
    }
}

/// Whether any contender is parallel, and has a baseline.
fn has_efficiency(experiment: &Experiment, teams: &Teams) -> bool {
    let has_a_baseline = |program: &Program| match &experiment.spec.baseline {
        Some(baseline) => program.name != *baseline,
        None => program.command.takes_threads(),
    };
    teams.engines().any(|engine| engine.kind == Kind::Parallel)
        || experiment.programs.iter().any(has_a_baseline)
}

fn check_ranges(spec: &Spec, workloads: usize) -> Result<(), String> {
    if spec.threads.iter().any(|count| !(1..=Settings::MAX_THREADS).contains(count)) {
        return Err(format!("threads are from 1 to {}", Settings::MAX_THREADS));
    }
    if spec.depths.contains(&0) || spec.bands_per_thread.contains(&0) {
        return Err("a depth, and the bands for each thread, must be at least 1".into());
    }
    if spec.rounds.is_some_and(|rounds| !(1..=MAX_ROUNDS).contains(&rounds)) {
        return Err(format!("rounds are from 1 to {MAX_ROUNDS}"));
    }
    // gol-seq may take part unnamed.
    let contenders = spec.engines.len() + spec.programs.len() + 1;
    let cuts = spec.bands_per_thread.len().max(spec.block_shapes.len());
    let lengths =
        [contenders, spec.kernels.len(), spec.depths.len(), cuts, spec.threads.len(), workloads];
    if lengths.iter().fold(1, |rows: usize, &length| rows.saturating_mul(length.max(1))) > MAX_ROWS
    {
        return Err(format!(
            "these lists make more than the limit of {MAX_ROWS} rows; shorten them"
        ));
    }
    Ok(())
}

fn check_can_be_judged(spec: &Spec, teams: &Teams) -> Result<(), String> {
    if let Baseline::Engine { engine, .. } = &teams.baseline
        && engine.kind == Kind::Skipping
    {
        return Err(format!(
            "{} skips cells, so an efficiency against it cannot be judged; name another baseline",
            engine.name
        ));
    }
    let has_a_program = spec.programs.iter().any(|name| Some(name) != spec.baseline.as_ref());
    if has_a_program || teams.engines().any(|engine| engine.kind == Kind::Parallel) {
        return Ok(());
    }
    Err("a requirement needs a parallel engine or program to judge; an estimate is never judged"
        .into())
}
