//! Reading a saved run.

use std::io::BufReader;
use std::path::Path;

use serde::Deserialize;

use super::{Record, Requirement, Row, Status};
use crate::Error;

/// The version of the JSON. Keys may be added within a version, but never changed or removed.
pub(crate) const VERSION: u32 = 1;
/// Far more than any run that a person would wait for.
const MAX_BYTES: u64 = 64 << 20;

impl Record {
    /// Reads a run that was saved as [`Format::Json`](crate::Format::Json).
    pub fn open(path: &Path) -> Result<Self, Error> {
        let in_file = |cause: String| Error::Invalid(format!("{}: {cause}", path.display()));
        let mut bytes = Vec::new();
        let text = std::fs::File::open(path).map(|file| BufReader::new(gol_io::text(file)));
        text.and_then(|text| {
            std::io::copy(&mut std::io::Read::take(text, MAX_BYTES + 1), &mut bytes)
        })
        .map_err(|error| in_file(error.to_string()))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(in_file(format!(
                "this is no saved run: it passes the limit of {} MiB",
                MAX_BYTES >> 20
            )));
        }
        Self::from_json(&bytes).map_err(in_file)
    }

    /// The figures are worked out afresh from the samples.
    pub(super) fn from_json(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
            /// Only a gradebook, or the table of another command, has one.
            heading: Option<Vec<String>>,
        }
        let damaged = |cause: &dyn std::fmt::Display| {
            format!(
                "this is not a saved run, or it is damaged ({cause}); make one with `compare --save` or `scale --save`"
            )
        };
        let Versioned { version, heading } =
            serde_json::from_slice(bytes).map_err(|error| damaged(&error))?;
        if heading.is_some() {
            return Err("this is a finished table, such as a gradebook, and not a run saved by `compare` or `scale`".into());
        } else if version > VERSION {
            return Err(format!(
                "the run has version {version}, newer than version {VERSION}, which this program reads; upgrade the program"
            ));
        }
        let mut record: Self = serde_json::from_slice(bytes).map_err(|error| damaged(&error))?;
        if let Some(fault) = record.fault() {
            return Err(damaged(&fault));
        }
        record.analyse();
        Ok(record)
    }

    fn fault(&self) -> Option<String> {
        let are_times =
            |samples: &[f64]| samples.iter().all(|seconds| (1e-12..1e12).contains(seconds));
        let row_fault = |row: &Row| {
            let timed = matches!(row.status, Status::Ok | Status::Estimate);
            [
                (!are_times(&row.samples), "a sample that is no time"),
                (
                    timed && row.samples.len() != self.rounds,
                    "another number of samples than there were rounds",
                ),
                (
                    row.threads == 0 || gol_core::Size::new(row.width, row.height).is_err(),
                    "impossible threads or size",
                ),
                (row.workload >= self.workloads.len(), "no workload"),
                (
                    self.rows.iter().any(|other| disagree(row, other)),
                    "another digest than a row of the same job",
                ),
                (
                    row.baseline.is_some_and(|index| index >= self.rows.len()),
                    "a baseline that is no row",
                ),
            ]
            .into_iter()
            .find_map(|(found, fault)| found.then_some(fault))
        };
        if self.version == 0 || self.rows.is_empty() {
            return Some("it has no rows, or no version".into());
        } else if self
            .allowance
            .as_ref()
            .is_some_and(|runs| !are_times(&runs.alone) || !are_times(&runs.together))
        {
            return Some("the machine's own samples are no times".into());
        }
        if self
            .requirement
            .is_some_and(|required| required.to_string().parse::<Requirement>().is_err())
        {
            return Some("its requirement is impossible".into());
        }
        let mut rows = self.rows.iter().chain(&self.estimates).zip(1..);
        rows.find_map(|(row, number)| Some(format!("row {number} has {}", row_fault(row)?)))
    }
}

/// Whether two right rows of one job claim different boards. Kernels may differ, since one may be a variant.
fn disagree(row: &Row, other: &Row) -> bool {
    let job =
        |row: &Row| (row.status, row.workload, row.width, row.generations, row.digest.is_some());
    row.status == Status::Ok
        && job(row) == job(other)
        && row.kernel == other.kernel
        && row.digest != other.digest
}
