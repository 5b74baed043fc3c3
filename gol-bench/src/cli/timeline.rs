//! `--timeline`, which `run` and `scale` share.

use std::path::Path;

use anyhow::ensure;

use super::console::note;
use super::run::full_path;
use crate::terminal::Patient;
use crate::{Record, timeline};

/// Refuses a `path` of the wrong kind, or one that is among the command's `other_files`.
pub(super) fn check_name(path: &Path, other_files: &[Option<&Path>]) -> anyhow::Result<()> {
    timeline::check_extension(path)?;
    for &other in other_files {
        ensure!(full_path(other) != full_path(Some(path)), "--timeline needs a file of its own");
    }
    Ok(())
}

/// Saves the timelines of the rows of `record`, or says why there are none.
pub(super) fn save_rows(path: &Path, record: &Record) -> anyhow::Result<()> {
    let charts = record.timeline_charts();
    if charts.is_empty() {
        note(format_args!(
            "{} was not written: a timeline needs a parallel row of 2 or more threads that ran to \
             its end, and for an outside program it needs Linux",
            path.display()
        ));
        return Ok(());
    }
    let _patient = Patient::for_files([path]);
    Ok(timeline::save(path, &charts)?)
}
