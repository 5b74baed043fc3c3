//! Finding out where a job stands, from its checkpoint.
//!
//! A job is known by its first board. A file that is no snapshot is never replaced, and the
//! snapshot of another job is never resumed.

use std::fmt;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, ensure};
use gol_io::snapshot::{Header, Origin};

use super::{BoardFacts, CheckpointOptions, IfPresent, RunError, Site};

/// What the user should hear before a run sets off.
#[derive(Clone, Copy)]
pub(crate) enum RunNote<'a> {
    /// An earlier checkpoint is about to be lost.
    Replacing { path: &'a Path },
    /// The checkpoint has already `done` some of the `total` generations.
    Resuming { path: &'a Path, done: u64, total: u64 },
}

impl fmt::Display for RunNote<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Replacing { path } => {
                write!(f, "{} is replaced, and the run starts afresh", path.display())
            }
            Self::Resuming { path, done, total } => {
                write!(f, "going on from {}, after {done} of {total} generations", path.display())
            }
        }
    }
}

/// Whether there is a checkpoint to go on from, for a job of `total` generations.
pub(super) fn is_resumable(
    site: &dyn Site,
    options: &CheckpointOptions,
    origin: Origin,
    total: u64,
    notify: fn(RunNote<'_>),
) -> anyhow::Result<bool> {
    let path = options.path.as_path();
    let facts = site.facts();
    let mut resumable = false;
    site.once(&mut || {
        let Some(header) = existing_header(options)? else { return Ok(()) };
        match options.if_present {
            IfPresent::Replace => notify(RunNote::Replacing { path }),
            IfPresent::Resume => {
                check_same_job(path, &header, facts, origin)?;
                check_not_past_the_end(path, &header, total)?;
                resumable = true;
            }
        }
        Ok(())
    })?;
    Ok(site.any(resumable))
}

/// Loads a checkpoint that [`is_resumable`]. Gives the generations of `total` that it has done.
pub(super) fn load(
    site: &mut dyn Site,
    path: &Path,
    origin: Origin,
    total: u64,
) -> anyhow::Result<u64> {
    let generation = site.load_snapshot(path)?;
    // The file may have changed since its header was checked.
    Ok(generation.wrapping_sub(origin.generation).min(total))
}

/// The header of the checkpoint that is already there, if there is one.
fn existing_header(options: &CheckpointOptions) -> anyhow::Result<Option<Header>> {
    let path = &options.path;
    let Ok(metadata) = path.metadata() else { return Ok(None) };
    let nothing_to_lose = metadata.len() == 0 && options.if_present == IfPresent::Replace;
    if !metadata.is_file() || nothing_to_lose {
        return Ok(None);
    }
    let header = read_header(path)
        .with_context(|| format!("{} is no checkpoint to go on from or replace", path.display()))?;
    Ok(Some(header))
}

fn read_header(path: &Path) -> Result<Header, gol_io::Error> {
    Header::read(File::open(path)?)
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

fn check_not_past_the_end(path: &Path, header: &Header, total: u64) -> Result<(), RunError> {
    let done = header.generation.wrapping_sub(header.origin.generation);
    if done > total {
        return Err(RunError::CheckpointPastTheEnd { path: path.into(), done, total });
    }
    Ok(())
}
