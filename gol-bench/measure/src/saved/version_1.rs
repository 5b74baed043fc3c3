//! Migrating a saved run of version 1, which has rows but does not say what was asked for.

use gol_exec::Kind;
use gol_sheet::distinct;
use serde_json::Value;

use crate::samples::{Detail, RowSamples, Samples};
use crate::spec::Spec;

/// Gives its keys their present names.
pub(super) fn rename_keys(run: &mut Value) {
    // Without probes around each run, there was one of the machine as a whole.
    if run["probed"] != true {
        rename(run, "allowance", "independent_runs");
    }
    for list in ["rows", "one_cpu_rows"] {
        for row in run.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten() {
            rename(row, "strayed", "left_its_cpus");
            if let Some(profile) = row.get_mut("profile") {
                rename(profile, "sight", "detail");
            }
        }
    }
}

fn rename(object: &mut Value, old: &str, new: &str) {
    if let Some(object) = object.as_object_mut()
        && let Some(value) = object.remove(old)
    {
        object.insert(new.into(), value);
    }
}

/// Works out from the rows what the run does not say.
pub(super) fn complete(spec: &mut Spec, samples: &mut Samples) {
    for row in &mut samples.rows {
        row.visible_cpus = row.is_program().then_some(samples.machine.usable_cpus);
        if let Some(profile) = &mut row.profile {
            let named = profile.busy + profile.thread_start + profile.serial + profile.imbalance;
            let idle = if profile.detail == Detail::Threads { (1.0 - named).max(0.0) } else { 0.0 };
            profile.waiting = row.wait_share.unwrap_or(idle);
        }
    }
    let rows = &samples.rows;
    let programs = || rows.iter().filter(|row| row.is_program());
    spec.programs = distinct(programs().map(|row| row.engine.clone()));
    if spec.baseline.is_none() {
        spec.baseline =
            programs().find(|row| row.kind == Kind::Sequential).map(|it| it.engine.clone());
    }

    // A row that is there only as a baseline will be added again as one.
    let names_a_kernel = spec.baseline.as_ref().is_some_and(|name| name.contains('/'));
    let is_the_named_baseline = |row: &RowSamples| {
        let baseline = samples.baseline_of(row).filter(|_| names_a_kernel);
        baseline.is_some_and(|it| it.engine == row.engine && it.kernel == row.kernel)
    };
    let mut listed: Vec<_> =
        rows.iter().filter(|it| !it.is_program() && !is_the_named_baseline(it)).collect();
    let is_gol_seq = |row: &&RowSamples| row.engine == "seq" && row.tuning.depth.is_none();
    if !listed.iter().all(is_gol_seq) {
        listed.retain(|row| !is_gol_seq(row));
    }
    spec.engines = distinct(listed.iter().map(|row| row.engine.clone()));
    spec.kernels = distinct(listed.iter().filter_map(|row| row.chosen_kernel().map(String::from)));
    spec.depths = distinct(rows.iter().filter_map(|row| row.tuning.depth));
    let swept = (0..)
        .zip(rows)
        .filter(|&(index, row)| row.kind == Kind::Parallel && row.baseline != Some(index));
    spec.threads = distinct(swept.map(|(_, row)| row.threads));
    if spec.threads.is_empty() {
        spec.threads.push(1);
    }
    spec.estimate = !samples.estimates.is_empty();

    spec.generations_by_kernel = samples.generations_by_kernel(spec);
    let were_chosen = spec.workloads.iter().any(|workload| workload.generations_chosen);
    if let (&[count], false) = (&distinct(rows.iter().map(|row| row.generations))[..], were_chosen)
    {
        spec.generations = Some(count);
    }
    let fixes_rounds = |word: &String| word.starts_with("--rounds") || word.starts_with("--like");
    let were_fixed = samples.command.as_ref().is_none_or(|words| words.iter().any(fixes_rounds));
    spec.rounds = (were_fixed && !samples.interrupted).then_some(samples.rounds);
}
