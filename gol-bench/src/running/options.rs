//! The description of a run: how far it goes, and which files it writes.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{RunError, Scale};

/// What to do with a board. Under MPI, every rank has the same options.
pub(crate) struct RunOptions {
    // Their sum always fits in a `u64`.
    pub(super) first_generation: u64,
    pub(super) generations: u64,

    pub output: Option<OutputOptions>,
    /// Where to save the population of each generation.
    pub trace: Option<PathBuf>,
    pub checkpoint: Option<CheckpointOptions>,
    pub timeline: Option<TimelineOptions>,
}

impl RunOptions {
    /// A run of `generations` that writes no files, for a board that shows `first_generation`.
    pub(crate) fn new(first_generation: u64, generations: u64) -> Result<Self, RunError> {
        if first_generation.checked_add(generations).is_none() {
            return Err(RunError::LastGenerationTooLarge);
        }
        Ok(Self {
            first_generation,
            generations,
            output: None,
            trace: None,
            checkpoint: None,
            timeline: None,
        })
    }

    /// Every file that the run writes.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        let output = self.output.as_ref().map(|output| output.path.as_path());
        let checkpoint = self.checkpoint.as_ref().map(|checkpoint| checkpoint.path.as_path());
        let timeline = self.timeline.as_ref().map(|timeline| timeline.path.as_path());
        [output, self.trace.as_deref(), checkpoint, timeline].into_iter().flatten()
    }
}

/// Where and how to save the result. A setting that does not suit the kind of file is ignored.
pub(crate) struct OutputOptions {
    pub path: PathBuf,
    /// The kind of file, or `None` for the path's extension to choose.
    pub format: Option<gol_io::FormatChoice>,
    /// The count that ends a course file.
    pub life_cycles: Option<u64>,
    /// A picture's scale, or `None` to suit the board.
    pub scale: Option<Scale>,
    /// The most frames that an animation has. At least 1.
    pub frames: u64,
}

/// Where to save what each worker did, and when.
pub(crate) struct TimelineOptions {
    /// Its extension chooses the kind of file.
    pub path: PathBuf,
    /// What ran the job.
    pub title: String,
}

/// A snapshot that is kept up to date, so that a run that was stopped can go on.
pub(crate) struct CheckpointOptions {
    pub path: PathBuf,
    /// The time between snapshots.
    pub every: Duration,
    pub if_present: IfPresent,
}

/// What to do with a checkpoint that is already there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum IfPresent {
    Resume,
    Replace,
}
