//! The `--timeline` of `scale`.

use std::path::Path;

use gol_measure::{Record, timeline};

use super::console::note;
use crate::terminal::DeferredExit;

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
    let _deferred = DeferredExit::for_files([path]);
    Ok(timeline::save(path, &charts)?)
}
