//! Filling in what an experiment leaves open: from a saved run, or else with the defaults.
//!
//! Afterwards its spec names just the engines, kernels and programs that it holds.

use std::fmt::Display;

use gol_core::Settings;
use gol_core::kernel::Builtin;
use gol_core::strategy::Split;
use gol_exec::machine::cpus;
use gol_exec::{Error, Kind, NamedEngine};

use crate::experiment::Experiment;
use crate::spec::{Spec, Sweep, WorkloadFacts};

pub(super) fn settled(experiment: &Experiment) -> Result<Experiment, Error> {
    let mut it = experiment.clone();
    if let Some(saved) = it.saved.take() {
        take_over(&mut it, saved)?;
    }
    if it.engines.is_empty() {
        let engine = |name: &String| name.parse().map_err(|error| lacking("engines", &error));
        it.engines = it.spec.engines.iter().map(engine).collect::<Result<_, _>>()?;
    }
    if it.kernels.is_empty() {
        for name in &it.spec.kernels {
            let kernel: Builtin = name.parse().map_err(|error| lacking("kernels", &error))?;
            it.kernels.push(Settings::new().with_kernel(kernel));
        }
    }
    if it.engines.is_empty() && it.programs.is_empty() {
        it.engines = default_engines(&it.spec, &it.kernels);
    }
    it.spec.engines = it.engines.iter().map(|engine| engine.name.clone()).collect();
    it.spec.kernels = it.kernels.iter().map(|it| it.kernel().name().into()).collect();
    it.spec.programs = it.programs.iter().map(|program| program.name.clone()).collect();
    it.spec.has_own_reference = it.reference.is_some();
    let Spec { threads, sweep, requirement, .. } = &mut it.spec;
    if threads.is_empty() {
        threads.extend(sweep.default_threads(cpus::usable_cores(), cpus::usable()));
    }
    threads.extend(requirement.map(|requirement| requirement.threads));
    threads.sort_unstable();
    threads.dedup();
    // One thread only repeats the baseline, and more than there are CPUs only take turns.
    let is_telling = |threads: &usize| (2..=cpus::usable()).contains(threads);
    if it.is_brief && it.spec.threads.iter().any(is_telling) {
        it.spec.threads.retain(is_telling);
    }
    Ok(it)
}

/// A comparison has all that compute every cell with one of the `kernels`. A sweep has many rows for
/// each engine, so of ours it has only the two for everyday use, and any that cut blocks of a given shape.
fn default_engines(spec: &Spec, kernels: &[Settings]) -> Vec<NamedEngine> {
    let kernels = if kernels.is_empty() { &[Settings::new()] } else { kernels };
    let mut engines = NamedEngine::all();
    engines.retain(|engine| {
        let is_usual = ["seq", "threads", "rayon"].contains(&engine.name.as_str());
        let runs_a_kernel = kernels.iter().any(|it| engine.substitute_for(it.kernel()).is_none());
        let is_comparable = engine.kind != Kind::Skipping && runs_a_kernel;
        let is_tuned = engine.split() == Some(Split::Blocks) && !spec.block_shapes.is_empty();
        !engine.is_ours() || is_usual || is_tuned || (spec.sweep == Sweep::Compare && is_comparable)
    });
    engines
}

/// Takes from `saved` all that a file can be trusted with, which a program's command is not.
fn take_over(it: &mut Experiment, mut saved: Spec) -> Result<(), Error> {
    if saved.has_own_reference && it.reference.is_none() {
        let cause = "the saved run took its right answers from a reference of its own; give it";
        return Err(Error::Invalid(cause.into()));
    }
    if let (Some(name), [], []) = (saved.programs.first(), &it.engines[..], &it.programs[..]) {
        return Err(Error::Invalid(format!(
            "the saved run timed the program {name:?}, which is not started unless you add it"
        )));
    }
    let is_left_out = |name: &String| it.programs.iter().all(|program| program.name != *name);
    saved.baseline.take_if(|name| saved.programs.contains(name) && is_left_out(name));

    // A count that suited one size may take hours on another.
    let sizes = || it.workloads.iter().map(|it| (it.size().width(), it.size().height()));
    if saved.sweep != Sweep::Weak
        && sizes().any(|size| saved.workloads.iter().all(|old| old.size() != size))
    {
        saved.generations = None;
    }
    saved.overview &= it.programs.is_empty()
        && it.kernels.is_empty()
        && sizes().eq(saved.workloads.iter().map(WorkloadFacts::size));
    it.spec = it.spec.clone().or(&saved);
    Ok(())
}

fn lacking(what: &str, cause: &dyn Display) -> Error {
    Error::Invalid(format!("the saved run's {what} are not all here, so name your own: {cause}"))
}
