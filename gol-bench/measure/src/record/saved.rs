//! Reading a saved run.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs::File;
use std::io;
use std::io::Read;
use std::path::Path;

use gol_core::Size;
use gol_exec::Error;
use serde::Deserialize;

use super::{Probes, Record, Requirement, Row, Status};

/// The version of the JSON. Keys may be added within a version, but never changed or removed.
pub const VERSION: u32 = 1;
/// Far more than any run that a person would wait for.
const MAX_MEBIBYTES: u64 = 64;

/// What every file of ours in JSON starts with.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
    /// Only a gradebook, or the table of another command, has one.
    heading: Option<Vec<String>>,
}

impl Record {
    /// Reads a run that was saved as [`Format::Json`](crate::Format::Json), by any release.
    ///
    /// The figures are worked out afresh from the samples. Those for which it has none are `None`.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is of a newer version.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let in_file = |cause: &dyn Display| Error::Invalid(format!("{}: {cause}", path.display()));
        let limit = MAX_MEBIBYTES << 20;
        let bytes = read_up_to(path, limit + 1).map_err(|error| in_file(&error))?;
        if bytes.len() as u64 > limit {
            return Err(in_file(&format!(
                "this is no saved run: it passes the limit of {MAX_MEBIBYTES} MiB"
            )));
        }
        Self::from_json(&bytes).map_err(|cause| in_file(&cause))
    }

    pub(super) fn from_json(bytes: &[u8]) -> Result<Self, String> {
        let Versioned { version, heading } = serde_json::from_slice(bytes).map_err(damaged)?;
        if heading.is_some() {
            return Err("this is a finished table, such as a gradebook, and not a saved run".into());
        }
        if version > VERSION {
            return Err(format!(
                "the run has version {version}, newer than version {VERSION}, which this program \
                 reads; upgrade the program"
            ));
        }
        let mut record: Self = serde_json::from_slice(bytes).map_err(damaged)?;
        record.check_sense().map_err(damaged)?;
        record.analyse();
        Ok(record)
    }

    /// Checks what the analysis takes for granted.
    fn check_sense(&self) -> Result<(), String> {
        if self.version == 0 || self.rows.is_empty() {
            return Err("it has no rows, or no version".into());
        }
        if let Some(allowance) = &self.allowance
            && !(are_times(&allowance.alone) && are_times(&allowance.together))
        {
            return Err("the machine's own samples are no times".into());
        }
        if let Some(requirement) = self.requirement
            && requirement.to_string().parse::<Requirement>().is_err()
        {
            return Err("its requirement is impossible".into());
        }

        // Right rows of one job have one board. Kernels may differ, since one may be a variant.
        let mut digests = HashMap::new();
        let rows = self.rows.iter().chain(&self.estimates).chain(&self.one_cpu_rows);
        for (number, row) in (1..).zip(rows) {
            if let Some(fault) = self.fault_in(row) {
                return Err(format!("row {number} has {fault}"));
            }
            if let (Status::Ok, Some(digest)) = (row.status, &row.digest) {
                let job = (row.workload, row.width, row.generations, &row.kernel, &row.variant);
                if *digests.entry(job).or_insert(digest) != digest {
                    return Err(format!(
                        "row {number} has another digest than a row of the same job"
                    ));
                }
            }
        }
        Ok(())
    }

    fn fault_in(&self, row: &Row) -> Option<&'static str> {
        let is_timed = matches!(row.status, Status::Ok | Status::Estimate);
        let runs = row.samples.len() + row.later_samples.len();
        if !are_times(&row.samples) || !are_times(&row.later_samples) {
            Some("a sample that is no time")
        } else if !row.probes.iter().all(has_two_times_for_each_cpu) {
            Some("a probe that has no time")
        } else if is_timed && row.samples.len() != self.rounds {
            Some("another number of samples than there were repeats")
        } else if !row.probes.is_empty() && row.probes.len() != runs {
            Some("another number of probes than of samples")
        } else if row.threads == 0 || Size::new(row.width, row.height).is_err() {
            Some("impossible threads or size")
        } else if row.workload >= self.workloads.len() {
            Some("no workload")
        } else if row.baseline.is_some_and(|index| index >= self.rows.len()) {
            Some("a baseline that is no row")
        } else {
            None
        }
    }
}

fn read_up_to(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    gol_io::text(File::open(path)?).take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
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
