//! A run from its first generation to its last.
//!
//! An engine calls nobody back, so a run that is to be looked at on the way is cut into pieces:
//!
//! ```text
//! run        |-----------------------------------------------|
//! intervals  |---------------|---------------|---------------|   a checkpoint after each
//! calls      |-----|-----|---|-|-----|-----|-|---|-----|-----|   each up to the next frame
//! ```
//!
//! A plain run is one interval of one call. An interval is ended by the clock or by Ctrl-C, through
//! the engine's [`Control`].

use std::path::Path;
use std::time::Instant;

use anyhow::ensure;
use gol_core::{Control, Digest, Outcome};
use gol_io::snapshot::Origin;

use super::backend::Backend;
use super::checkpoint;
use super::options::RunOptions;
use super::output::Saver;
use super::recording::Recording;
use super::trace::{self, Trace};
use crate::terminal::{self, DeferredExit, Progress};

/// How a run ended, if no error ended it.
pub(crate) enum RunEnd {
    /// The board shows the last generation. `unsaved` has an error for each file that could not be
    /// written, which has not kept the others from being saved.
    Finished { report: RunReport, unsaved: Vec<anyhow::Error> },
    /// Ctrl-C came after `done` generations. Only a checkpoint and its trace are saved.
    Interrupted { done: u64 },
}

/// What a finished run did.
pub(crate) struct RunReport {
    /// All that were asked for.
    pub generations: u64,
    /// Those of them that a checkpoint had already done.
    pub resumed_after: Option<u64>,
    /// The time in the engine, for the rest.
    pub seconds: f64,
    /// What the engine said of its longest call, or of one that found a period.
    pub outcome: Outcome,
}

/// Advances the board on `backend` as `options` say, and writes their files.
///
/// As far as it can, it finds before the first generation that a file cannot be written.
pub(crate) fn run(backend: &mut dyn Backend, options: &RunOptions) -> anyhow::Result<RunEnd> {
    // Declared first, so that it still lives while unfinished files are cleared away.
    let _deferred = DeferredExit::for_files(options.files());
    let mut run = RunLoop::prepare(backend, options)?;
    run.advance_to_end()?;
    if run.done < options.generations {
        return Ok(RunEnd::Interrupted { done: run.done });
    }
    let unsaved = run.save_results();
    Ok(RunEnd::Finished { report: run.report, unsaved })
}

/// A run that is under way.
struct RunLoop<'a> {
    backend: &'a mut dyn Backend,
    options: &'a RunOptions,
    origin: Origin,
    /// The generations so far, with those of a checkpoint that was resumed.
    done: u64,
    report: RunReport,
    saver: Option<Saver<'a>>,
    trace: Option<Trace<'a>>,
    recording: Option<Recording<'a>>,
}

impl<'a> RunLoop<'a> {
    /// Checks the files, and takes up an earlier run's checkpoint and trace.
    fn prepare(backend: &'a mut dyn Backend, options: &'a RunOptions) -> anyhow::Result<Self> {
        let total = options.generations;
        if let Some(checkpoint) = &options.checkpoint {
            // Its first save would tell too late: the trace is replaced just before that.
            backend.check_writable(&checkpoint.path)?;
        }
        let recording = match &options.timeline {
            Some(timeline) => Some(Recording::prepare(backend, timeline)?),
            None => None,
        };
        let saver = match &options.output {
            Some(output) => Some(Saver::prepare(backend, output, total)?),
            None => None,
        };

        // A digest reads the whole board, and only snapshots need it.
        let takes_snapshots =
            options.checkpoint.is_some() || saver.as_ref().is_some_and(Saver::saves_a_snapshot);
        let digest = if takes_snapshots { backend.digest() } else { Digest(0) };
        let origin = Origin { digest, generation: options.first_generation };

        let trace = match &options.trace {
            Some(trace) => Some(Trace::prepare(backend, trace, total)?),
            None => None,
        };

        let outcome = Outcome::new(0, 1);
        let report = RunReport { generations: total, resumed_after: None, seconds: 0.0, outcome };
        let mut run = Self { backend, options, origin, done: 0, report, saver, trace, recording };
        if let Some(checkpoint) = &options.checkpoint
            && checkpoint::is_resumable(run.backend, checkpoint, origin, total)?
        {
            run.resume(&checkpoint.path)?;
        } else if let Some(trace) = &mut run.trace {
            trace.resume(run.backend, 0, &[])?;
        }
        Ok(run)
    }

    /// Goes on from the checkpoint at `path`, and from the trace that was saved with it.
    fn resume(&mut self, path: &Path) -> anyhow::Result<()> {
        let total = self.options.generations;
        let first_counts = match &self.trace {
            Some(trace) => trace.first_counts(self.backend, total)?,
            None => Vec::new(),
        };
        let generation = self.backend.load_snapshot(path)?;
        // The file may have changed since its header was checked.
        self.done = generation.wrapping_sub(self.origin.generation).min(total);
        self.report.resumed_after = Some(self.done);
        if let Some(trace) = &mut self.trace {
            trace.resume(self.backend, self.done, &first_counts)?;
        }
        let (name, done) = (path.display(), self.done);
        terminal::note(format_args!("going on from {name}, after {done} of {total} generations"));
        Ok(())
    }

    /// Runs in intervals, with checkpoints between them, to the last generation or to Ctrl-C.
    fn advance_to_end(&mut self) -> anyhow::Result<()> {
        let progress = Progress::new();
        self.observe()?;
        self.save_checkpoint()?;
        loop {
            self.watch_interval(&progress)?;
            if self.done == self.options.generations {
                return Ok(());
            }
            self.save_checkpoint()?;
            if self.backend.any(terminal::interrupted()) {
                return Ok(());
            }
        }
    }

    /// Runs one interval, while another thread shows its progress and ends it for a checkpoint.
    fn watch_interval(&mut self, progress: &Progress) -> anyhow::Result<()> {
        let start = Instant::now();
        let done_before = self.done as f64;
        let total = self.options.generations as f64;
        let every = self.options.checkpoint.as_ref().map(|checkpoint| checkpoint.every);
        let should_stop = |control: &Control| {
            progress.show("running", (done_before + control.progress() as f64) / total);
            let checkpoint_is_due = every.is_some_and(|every| start.elapsed() >= every);
            // Every interval must get somewhere, or frequent checkpoints would hold the run still.
            checkpoint_is_due && control.progress() > 0
        };

        // Under MPI, a rank that cannot start its watcher must stop them all. So each rank calls
        // `any` once: with false if its watcher started, and with true if not.
        let watched = terminal::watched(should_stop, |control| {
            ensure!(!self.backend.any(false), "another rank could not start a thread");
            self.advance_interval(control)
        });
        match watched {
            Ok(interval) => interval,
            Err(no_watcher) => {
                self.backend.any(true);
                Err(no_watcher)
            }
        }
    }

    /// Calls the engine until the run is over or `control` is stopped.
    fn advance_interval(&mut self, control: &Control) -> anyhow::Result<()> {
        loop {
            let target = self.next_stop();
            self.call_engine(target - self.done, control)?;
            let was_stopped = self.done < target;
            if was_stopped || self.done == self.options.generations {
                return Ok(());
            }
        }
    }

    /// The next generation at which the board must be looked at.
    fn next_stop(&self) -> u64 {
        let total = self.options.generations;
        let next = total.min(self.done.saturating_add(1));
        let frame = self.saver.as_ref().and_then(|saver| saver.next_frame(next));
        let stop = frame.unwrap_or(total);
        if self.trace.is_some() { stop.min(self.done + trace::GENERATIONS_A_CALL) } else { stop }
    }

    /// Makes one timed call of the engine, and observes the board that it leaves.
    fn call_engine(&mut self, generations: u64, control: &Control) -> anyhow::Result<()> {
        if let Some(recording) = &mut self.recording {
            recording.start_call(self.backend);
        }
        let start = Instant::now();
        let outcome = self.backend.advance(generations, control)?;
        self.report.seconds += start.elapsed().as_secs_f64();
        if let Some(recording) = &mut self.recording {
            recording.end_call(self.backend, outcome.workers);
        }

        if let Some(trace) = &mut self.trace {
            trace.collect(self.backend)?;
        }

        self.done += outcome.generations;
        if outcome.generations > 0 {
            self.observe()?;
        }
        let is_longest = outcome.generations >= self.report.outcome.generations;
        if is_longest || outcome.period.is_some() {
            self.report.outcome = outcome;
        }
        Ok(())
    }

    /// Shows the board to the animation.
    fn observe(&mut self) -> anyhow::Result<()> {
        if let Some(saver) = &mut self.saver {
            saver.observe(self.backend, self.done)?;
        }
        Ok(())
    }

    /// The generation that the board shows.
    fn generation(&self) -> u64 {
        self.origin.generation + self.done
    }

    fn save_checkpoint(&mut self) -> anyhow::Result<()> {
        let Some(checkpoint) = &self.options.checkpoint else { return Ok(()) };
        self.save_trace()?; // First, so that it never ends before the checkpoint does.
        self.backend.save_snapshot(&checkpoint.path, self.generation(), self.origin)
    }

    fn save_trace(&mut self) -> anyhow::Result<()> {
        if let Some(trace) = &mut self.trace {
            trace.save(self.backend)?;
        }
        Ok(())
    }

    /// Saves every file that can be saved, and gives the errors of the rest.
    fn save_results(&mut self) -> Vec<anyhow::Error> {
        let mut errors = Vec::new();
        // A checkpoint saves the trace with it.
        let saved = match self.options.checkpoint {
            Some(_) => self.save_checkpoint(),
            None => self.save_trace(),
        };
        errors.extend(saved.err());
        self.trace = None; // The reader of its pipe may wait for the end before it opens the next.
        if let Some(saver) = self.saver.take() {
            errors.extend(saver.save(self.backend, self.generation(), self.origin).err());
        }
        if let Some(recording) = self.recording.take() {
            let generations = self.done - self.report.resumed_after.unwrap_or(0);
            errors.extend(recording.save(self.backend, generations).err());
        }
        errors
    }
}
