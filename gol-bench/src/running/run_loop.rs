//! The course of a run.
//!
//! An engine calls nobody back, so a run that is to be looked at on the way is cut into pieces:
//!
//! ```text
//! run    |-----------------------------------------------|
//! legs   |---------------|---------------|---------------|   a checkpoint after each
//! calls  |-----|-----|---|-|-----|-----|-|---|-----|-----|   each up to an animation's next frame
//! ```
//!
//! A plain run is one leg of one call. A leg is ended by the clock or by Ctrl-C, through the
//! engine's [`Control`].

use std::path::Path;
use std::time::Instant;

use anyhow::ensure;
use gol_core::{Control, Digest, Outcome};
use gol_io::snapshot::Origin;

use super::output::Saver;
use super::recording::Recording;
use super::site::Onlookers;
use super::trace::{self, Trace};
use super::{RunNote, RunOptions, Site, checkpoint};
use crate::terminal::{self, DeferredExit, Progress};

/// How a run ended, if no error ended it.
pub(crate) enum RunEnd {
    /// The board shows the last generation. `unsaved` has an error for each file that could not be
    /// written, which has not kept the others from being saved.
    Finished { report: RunReport, unsaved: Vec<anyhow::Error> },
    /// Ctrl-C came after `done` of `total` generations. Only a checkpoint and its trace are saved.
    Interrupted { done: u64, total: u64 },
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

/// Advances the board at `site` as `options` say, and writes their files.
///
/// As far as it can, it finds before the first generation that a file cannot be written. `notify`
/// hears what becomes of an earlier checkpoint.
pub(crate) fn run(
    site: &mut dyn Site,
    options: &RunOptions,
    notify: fn(RunNote<'_>),
) -> anyhow::Result<RunEnd> {
    // Declared first, so that it still lives while unfinished files are cleared away.
    let _deferred = DeferredExit::for_files(options.files());
    let mut run = RunLoop::prepare(site, options, notify)?;
    run.advance_to_end()?;
    if run.done < options.generations {
        return Ok(RunEnd::Interrupted { done: run.done, total: options.generations });
    }
    let unsaved = run.save_results();
    Ok(RunEnd::Finished { report: run.report, unsaved })
}

/// A run that is under way.
struct RunLoop<'a> {
    site: &'a mut dyn Site,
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
    fn prepare(
        site: &'a mut dyn Site,
        options: &'a RunOptions,
        notify: fn(RunNote<'_>),
    ) -> anyhow::Result<Self> {
        let total = options.generations;
        if let Some(checkpoint) = &options.checkpoint {
            // Its first save would tell too late: the trace is replaced just before that.
            site.check_writable(&checkpoint.path)?;
        }
        let recording = match &options.timeline {
            Some(timeline) => Some(Recording::prepare(site, timeline)?),
            None => None,
        };
        let saver = match &options.output {
            Some(output) => Some(Saver::prepare(site, output, total)?),
            None => None,
        };

        // A digest reads the whole board, and only snapshots need it.
        let takes_snapshots =
            options.checkpoint.is_some() || saver.as_ref().is_some_and(Saver::saves_a_snapshot);
        let digest = if takes_snapshots { site.digest() } else { Digest(0) };
        let origin = Origin { digest, generation: options.first_generation };

        let trace = match &options.trace {
            Some(path) => Some(Trace::prepare(site, path, total)?),
            None => None,
        };

        let outcome = Outcome::new(0, 1);
        let report = RunReport { generations: total, resumed_after: None, seconds: 0.0, outcome };
        let mut run = Self { site, options, origin, done: 0, report, saver, trace, recording };
        if let Some(checkpoint) = &options.checkpoint
            && checkpoint::is_resumable(run.site, checkpoint, origin, total, notify)?
        {
            run.resume(&checkpoint.path)?;
            notify(RunNote::Resuming { path: &checkpoint.path, done: run.done, total });
        } else if let Some(trace) = &mut run.trace {
            trace.start(run.site);
        }
        Ok(run)
    }

    /// Goes on from the checkpoint at `path`, and from the trace that was saved with it.
    fn resume(&mut self, path: &Path) -> anyhow::Result<()> {
        let total = self.options.generations;
        let opening = match &self.trace {
            Some(trace) => trace.opening(self.site, total)?,
            None => Vec::new(),
        };
        self.done = checkpoint::load(self.site, path, self.origin, total)?;
        self.report.resumed_after = Some(self.done);
        if let Some(trace) = &mut self.trace {
            trace.resume(self.site, self.done, &opening)?;
        }
        Ok(())
    }

    /// Runs in legs, with checkpoints between them, to the last generation or to Ctrl-C.
    fn advance_to_end(&mut self) -> anyhow::Result<()> {
        let progress = Progress::new();
        self.observe()?;
        self.save_checkpoint()?;
        loop {
            self.watch_leg(&progress)?;
            if self.done == self.options.generations {
                return Ok(());
            }
            self.save_checkpoint()?;
            if self.site.any(terminal::interrupted()) {
                return Ok(());
            }
        }
    }

    /// Runs one leg, while another thread shows its progress and ends it when a checkpoint is due.
    fn watch_leg(&mut self, progress: &Progress) -> anyhow::Result<()> {
        let start = Instant::now();
        let done_before = self.done as f64;
        let total = self.options.generations as f64;
        let every = self.options.checkpoint.as_ref().map(|checkpoint| checkpoint.every);
        let should_stop = |control: &Control| {
            progress.show("running", (done_before + control.progress() as f64) / total);
            let checkpoint_is_due = every.is_some_and(|every| start.elapsed() >= every);
            // Every leg must get somewhere, or frequent checkpoints would hold the run still.
            checkpoint_is_due && control.progress() > 0
        };

        // Under MPI, a rank that cannot start its watcher must stop them all. So each rank calls
        // `any` once: with false if its watcher started, and with true if not.
        let watched = terminal::watched(should_stop, |control| {
            ensure!(!self.site.any(false), "another rank could not start a thread");
            self.advance_leg(control)
        });
        match watched {
            Ok(leg) => leg,
            Err(no_watcher) => {
                self.site.any(true);
                Err(no_watcher)
            }
        }
    }

    /// Calls the engine until the run is over or `control` is stopped.
    fn advance_leg(&mut self, control: &Control) -> anyhow::Result<()> {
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
            recording.start_call(self.site);
        }
        let recorder = self.recording.as_ref().map(|recording| &recording.recorder);
        let tally = self.trace.as_ref().map(|trace| &trace.tally);
        let onlookers = Onlookers { recorder, tally };
        let start = Instant::now();
        let outcome = self.site.advance(generations, control, onlookers)?;
        self.report.seconds += start.elapsed().as_secs_f64();
        if let Some(recording) = &mut self.recording {
            recording.end_call(self.site, outcome.workers);
        }

        if let Some(trace) = &mut self.trace {
            trace.collect(self.site)?;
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
            saver.observe(self.site, self.done)?;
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
        self.site.save_snapshot(&checkpoint.path, self.generation(), self.origin)
    }

    fn save_trace(&mut self) -> anyhow::Result<()> {
        if let Some(trace) = &mut self.trace {
            trace.save(self.site)?;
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
            errors.extend(saver.save(self.site, self.generation(), self.origin).err());
        }
        if let Some(recording) = self.recording.take() {
            let generations = self.done - self.report.resumed_after.unwrap_or(0);
            errors.extend(recording.save(self.site, generations).err());
        }
        errors
    }
}
