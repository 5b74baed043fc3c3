//! Finding out where a job stands, from its checkpoint.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use gol_io::snapshot::{Header, Origin};

use super::site::Site;
use crate::cli::console::note;

/// Loads the checkpoint at `path`, if it is to be resumed and exists. Gives the generations of the
/// job's `total` that it has done.
pub(super) fn resume(
    site: &mut dyn Site,
    path: &Path,
    wanted: bool,
    origin: Origin,
    total: u64,
) -> anyhow::Result<Option<u64>> {
    let (name, shape, mut exists) = (path.display(), site.shape(), false);
    site.once(&mut || {
        exists = path.metadata().is_ok_and(|file| file.is_file() && (wanted || file.len() > 0));
        if !exists {
            return Ok(());
        }
        let header = File::open(path).map_err(gol_io::Error::from).and_then(Header::read);
        let header = header.with_context(|| format!("{name} is no checkpoint to go on from or replace"))?;
        let same_job = (header.size, header.rule, header.edges) == shape && header.origin == origin;
        if !wanted {
            note(format_args!("{name} is replaced, and the run starts afresh; --resume goes on from a checkpoint"));
            return Ok(());
        } else if !same_job {
            let Header { size, rule, edges, origin: theirs, .. } = header;
            bail!(
                "{name} is the checkpoint of a different job: {size}, {rule}, {edges}, from the board {}, where this one \
                 is {}, {}, {}, from {}; repeat that job's command, or name another file",
                theirs.digest, shape.0, shape.1, shape.2, origin.digest
            );
        }
        let done = header.generation.wrapping_sub(origin.generation);
        ensure!(done <= total, "{name} has already done {done} generations, more than the {total} of this job; raise -g");
        Ok(())
    })?;
    if !site.any(exists && wanted) {
        return Ok(None);
    }
    let done = site.load_snapshot(path)?.wrapping_sub(origin.generation).min(total);
    note(format_args!("going on from {name}, after {done} of {total} generations"));
    Ok(Some(done))
}
