//! The description of a run: how far it goes, and which files it writes.

use std::path::{Path, PathBuf};
use std::time::Duration;

use gol_core::timeline::Recorder;
use gol_core::{Settings, Tally};
use gol_io::WriteOptions;
use gol_io::painting::{OutputKind, Scale};

/// What to do with a board. Under MPI, every rank has the same options.
pub(crate) struct RunOptions {
    /// The generation that the board shows. With `generations`, it fits in a `u64`.
    pub first_generation: u64,
    pub generations: u64,
    pub output: Option<OutputOptions>,
    pub trace: Option<TraceOptions>,
    pub checkpoint: Option<CheckpointOptions>,
    pub timeline: Option<TimelineOptions>,
}

impl RunOptions {
    /// `settings`, for an engine that counts and records what this run asks for.
    pub(crate) fn instrument(&self, mut settings: Settings) -> Settings {
        if let Some(timeline) = &self.timeline {
            settings = settings.with_recorder(timeline.recorder.clone());
        }
        if let Some(trace) = &self.trace {
            settings = settings.with_tally(trace.tally.clone());
        }
        settings
    }

    /// Every file that the run writes.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        let output = self.output.as_ref().map(|output| output.path.as_path());
        let checkpoint = self.checkpoint.as_ref().map(|checkpoint| checkpoint.path.as_path());
        let timeline = self.timeline.as_ref().map(|timeline| timeline.path.as_path());
        let trace = self.trace.as_ref().map(|trace| trace.path.as_path());
        [output, trace, checkpoint, timeline].into_iter().flatten()
    }
}

/// Where and how to save the result. A setting that does not suit the kind of file is ignored.
pub(crate) struct OutputOptions {
    pub path: PathBuf,
    pub kind: OutputKind,
    /// What the file says beside the board, but for its generation.
    pub write: WriteOptions,
    /// A picture's scale, or `None` to suit the board.
    pub scale: Option<Scale>,
    /// The most frames that an animation has. At least 1.
    pub frames: u64,
}

/// Where to save the population of each generation.
pub(crate) struct TraceOptions {
    pub path: PathBuf,
    /// Where the engine leaves its counts.
    pub tally: Tally,
}

/// Where to save what each worker did, and when.
pub(crate) struct TimelineOptions {
    /// Its extension chooses the kind of file.
    pub path: PathBuf,
    /// What ran the job.
    pub title: String,
    /// Where the engine leaves the spans of a call.
    pub recorder: Recorder,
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
    Refuse,
    Resume,
    Replace,
}
