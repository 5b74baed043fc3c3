//! Telling the user about a checkpoint that a launcher may cut short.
//!
//! A launcher that is told to stop sends its ranks SIGTERM, and SIGKILL soon after. The checkpoint
//! before is safe, but a rank that is killed cannot say what was lost. So it is said beforehand,
//! again as the last save starts, and by the next job afterwards.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use gol_mpi::World;

use crate::running::{CheckpointOptions, RunOptions};
use crate::terminal::{interrupted, note};

/// Open MPI kills one second after SIGTERM, and the ranks need part of that to stop.
const SLOW_SAVE: Duration = Duration::from_millis(500);

/// Removes what an earlier job left when it was killed while saving one of this job's files.
pub(crate) fn clear_unfinished_saves(world: &World, options: &RunOptions) {
    if world.rank() > 0 {
        return;
    }
    let checkpoint = options.checkpoint.as_ref().map(|checkpoint| &checkpoint.path);
    let output = options.output.as_ref().map(|output| &output.path);
    for path in [checkpoint, output].into_iter().flatten() {
        if gol_mpi::clear_unfinished_save(path) {
            note(format_args!(
                "an earlier job was killed while it saved {}, so that save was lost; \
                 its unfinished file is now removed",
                path.display()
            ));
        }
    }
}

/// What this job has seen of the saves of its checkpoint.
pub(crate) struct CheckpointWatch {
    path: PathBuf,
    saved_generation: Cell<Option<u64>>,
    has_warned: Cell<bool>,
}

impl CheckpointWatch {
    pub(crate) fn new(options: &CheckpointOptions) -> Self {
        Self {
            path: options.path.clone(),
            saved_generation: Cell::new(None),
            has_warned: Cell::new(false),
        }
    }

    pub(super) fn is_for(&self, path: &Path) -> bool {
        self.path == path
    }

    /// Has `save` write the checkpoint of `generation`. Every rank must call this.
    pub(super) fn save(
        &self,
        world: &World,
        generation: u64,
        save: impl FnOnce() -> Result<(), gol_mpi::Error>,
    ) -> Result<(), gol_mpi::Error> {
        let is_last = world.any(interrupted());
        if is_last && let Some(saved) = self.saved_generation.get() {
            note(format_args!(
                "saving generation {generation}; if the job is killed first, {} keeps \
                 generation {saved}",
                self.path.display()
            ));
        }

        let start = Instant::now();
        save()?;
        self.saved_generation.set(Some(generation));
        if !is_last {
            self.warn_once_if_slow(start.elapsed());
        }
        Ok(())
    }

    fn warn_once_if_slow(&self, took: Duration) {
        if took < SLOW_SAVE || self.has_warned.replace(true) {
            return;
        }
        note(format_args!(
            "a checkpoint takes {:.1} s, and mpirun may kill the ranks 1 s after it is told to \
             stop, which loses the work since the last one; to stop safely, send SIGTERM to a \
             rank and not to mpirun",
            took.as_secs_f64()
        ));
    }
}
