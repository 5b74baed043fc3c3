//! Finding out where a job stands, from its checkpoint.
//!
//! A job is known by its first board. A checkpoint is replaced only on request, a file that is no
//! snapshot never is, and the snapshot of another job is never resumed.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use gol_io::snapshot::{Header, Origin};

use super::backend::{Backend, BoardFacts};
use super::options::{CheckpointOptions, IfPresent};

/// Whether there is a checkpoint to go on from, for a job of `total` generations.
pub(super) fn is_resumable(
    backend: &dyn Backend,
    options: &CheckpointOptions,
    origin: Origin,
    total: u64,
) -> anyhow::Result<bool> {
    let path = options.path.as_path();
    let facts = backend.facts();
    let mut resumable = false;
    backend.once(&mut || {
        let Some(header) = existing_header(options)? else { return Ok(()) };
        let done = header.generation.wrapping_sub(header.origin.generation);
        let name = path.display();
        match options.if_present {
            IfPresent::Refuse => bail!(
                "{name} is a checkpoint that has done {done} generations, and is kept; go on from \
                 it with --resume, replace it with --restart, or name another file"
            ),
            IfPresent::Replace => {}
            IfPresent::Resume => {
                check_same_job(path, &header, facts, origin)?;
                ensure!(
                    done <= total,
                    "{name} has already done {done} generations, more than the {total} of this \
                     job; raise -g"
                );
                resumable = true;
            }
        }
        Ok(())
    })?;
    Ok(backend.any(resumable))
}

/// The header of the checkpoint that is already there, if there is one.
fn existing_header(options: &CheckpointOptions) -> anyhow::Result<Option<Header>> {
    let path = &options.path;
    let Ok(metadata) = path.metadata() else { return Ok(None) };
    let nothing_to_lose = metadata.len() == 0 && options.if_present != IfPresent::Resume;
    if !metadata.is_file() || nothing_to_lose {
        return Ok(None);
    }
    let header = File::open(path).map_err(gol_io::Error::Io).and_then(Header::read);
    let refusal = || format!("{} is no checkpoint to go on from or replace", path.display());
    Ok(Some(header.with_context(refusal)?))
}

fn check_same_job(
    path: &Path,
    header: &Header,
    ours: BoardFacts,
    origin: Origin,
) -> anyhow::Result<()> {
    let theirs = BoardFacts { size: header.size, rule: header.rule, edges: header.edges };
    ensure!(
        theirs == ours && header.origin == origin,
        "{} is the checkpoint of a different job: {theirs}, from the board {}, where this one is \
         {ours}, from {}; repeat that job's command, or name another file",
        path.display(),
        header.origin.digest,
        origin.digest
    );
    Ok(())
}
