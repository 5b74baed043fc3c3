//! Reading a saved run: its spec and its samples. The figures beside them are for scripts.

#[cfg(test)]
mod tests;
mod version_1;

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;

use gol_core::Size;
use gol_exec::files::{invalid, read_text};
use gol_exec::{Error, Status};
use serde::Deserialize;
use serde_json::Value;

use crate::record::{Record, VERSION};
use crate::samples::{Probes, RowSamples, Samples};
use crate::spec::{Requirement, Spec};

/// Far more than any run that a person would wait for.
const MAX_MEBIBYTES: usize = 64;

impl Record {
    /// Reads a run that was saved as [`Format::Json`](crate::Format::Json), by any release.
    ///
    /// The figures are worked out afresh from the samples. Those for which it has none are `None`.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is of a newer version.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let text = read_text(path, MAX_MEBIBYTES)?;
        Self::from_json(text.as_bytes()).map_err(|cause| invalid(path, cause))
    }

    pub(crate) fn from_json(bytes: &[u8]) -> Result<Self, String> {
        let mut run: Value = serde_json::from_slice(bytes).map_err(damaged)?;
        if run.get("heading").is_some() {
            return Err("this is a finished table, such as a gradebook, and not a saved run".into());
        }
        let version =
            run["version"].as_u64().filter(|&it| it > 0).ok_or(damaged("it has no version"))?;
        if version > VERSION.into() {
            return Err(format!(
                "the run has version {version}, newer than version {VERSION}, which this program \
                 reads; upgrade the program"
            ));
        }
        if version == 1 {
            version_1::rename_keys(&mut run);
        }
        let mut spec = Spec::deserialize(&run).map_err(damaged)?;
        let mut samples = Samples::deserialize(&run).map_err(damaged)?;
        check_sense(&spec, &samples).map_err(damaged)?;
        if version == 1 {
            version_1::complete(&mut spec, &mut samples);
            return Ok(Self::without_names(spec, samples));
        }
        Ok(Self::new(spec, samples))
    }
}

/// Checks what the analysis takes for granted.
fn check_sense(spec: &Spec, samples: &Samples) -> Result<(), String> {
    if samples.rows.is_empty() {
        return Err("it has no rows".into());
    }
    if samples.independent_runs.iter().any(|it| !are_times(&it.alone) || !are_times(&it.together)) {
        return Err("the machine's own samples are no times".into());
    }
    if spec.requirement.is_some_and(|it| it.to_string().parse::<Requirement>().is_err())
        || spec.break_even.is_some_and(|share| !(0.0..=1.0).contains(&share))
    {
        return Err("its requirement is impossible".into());
    }

    // Right rows of one job have one board. Kernels may differ, since one may be a variant.
    let mut digests = HashMap::new();
    let rows = samples.rows.iter().chain(&samples.estimates).chain(&samples.one_cpu_rows);
    for (number, row) in (1..).zip(rows) {
        if let Some(fault) = fault_in(row, spec, samples) {
            return Err(format!("row {number} has {fault}"));
        }
        let job = (row.workload, row.width, row.generations, &row.kernel, &row.variant);
        if let (Status::Ok, Some(digest)) = (row.status, &row.digest)
            && *digests.entry(job).or_insert(digest) != digest
        {
            return Err(format!("row {number} has another digest than a row of the same job"));
        }
    }
    Ok(())
}

fn fault_in(row: &RowSamples, spec: &Spec, samples: &Samples) -> Option<&'static str> {
    let is_timed = matches!(row.status, Status::Ok | Status::Estimate);
    let runs = row.samples.len() + row.later_samples.len();
    if !are_times(&row.samples) || !are_times(&row.later_samples) {
        Some("a sample that is no time")
    } else if !row.probes.iter().all(has_two_times_for_each_cpu) {
        Some("a probe that has no time")
    } else if is_timed && row.samples.len() != samples.rounds {
        Some("another number of samples than there were rounds")
    } else if is_timed && !row.probes.is_empty() && row.probes.len() != runs {
        Some("another number of probes than of samples")
    } else if row.engine.is_empty() || row.threads == 0 || Size::new(row.width, row.height).is_err()
    {
        Some("no name, or impossible threads or size")
    } else if row.workload >= spec.workloads.len() {
        Some("no workload")
    } else if row.baseline.is_some_and(|index| index >= samples.rows.len()) {
        Some("a baseline that is no row")
    } else {
        None
    }
}

fn damaged(cause: impl Display) -> String {
    format!("this is not a saved run, or it is damaged ({cause}); measure again, and save that")
}

fn has_two_times_for_each_cpu(probes: &Probes) -> bool {
    let Probes { before, after } = probes;
    !before.is_empty() && before.len() == after.len() && are_times(before) && are_times(after)
}

fn are_times(samples: &[f64]) -> bool {
    samples.iter().all(|seconds| (1e-12..1e12).contains(seconds))
}
