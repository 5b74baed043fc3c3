//! The course of a run. Traces, animations and checkpoints split it into calls of the engine.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use gol_core::{Control, Digest, Kernel, Outcome};
use gol_io::snapshot::Origin;
use gol_io::{Format, WriteOptions};
use serde::Serialize;

use super::args::{Print, RunArgs};
use super::checkpoint;
use super::output::{Output, Saver};
use super::site::Site;
use super::trace::Trace;
use crate::cli::console::{self, Exit, note};
use crate::cli::input::Start;
use crate::cli::watch::{self, Patient, Progress};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(60);

/// `--print json`. Scripts rely on these keys.
#[derive(Serialize)]
struct Summary<'a> {
    width: usize,
    height: usize,
    generations: u64,
    engine: &'a str,
    kernel: &'a str,
    threads: usize,
    depth: usize,
    population: u64,
    digest: String,
    seconds: f64,
    rule: String,
    edges: String,
    period: Option<u64>,
    /// The generations that a checkpoint had already done. `seconds` is for the rest.
    resumed_after: Option<u64>,
}

struct Job<'a> {
    args: &'a RunArgs,
    site: &'a mut dyn Site,
    origin: Origin,
    total: u64,
    done: u64,
    /// The time in the engine, and what its longest call did.
    seconds: f64,
    outcome: Outcome,
    saver: Option<Saver<'a>>,
    trace: Option<Trace<'a>>,
}

pub(super) fn run(
    args: &RunArgs,
    engine: &str,
    Start { board: mut site, life_cycles, generation }: Start<impl Site>,
) -> anyhow::Result<Exit> {
    let total = args.generations(life_cycles)?;
    generation
        .checked_add(total)
        .context("the file's generation and -g together pass the limit of 2^64 - 1")?;
    let print = args.print.unwrap_or_else(|| default_print(args, &site));
    if print == Print::Board {
        site.with_board(&mut |_| Ok(()))?; // If it cannot be gathered, say so before the run.
    }

    let patient = Patient::for_files(
        [&args.output, &args.trace, &args.checkpoint].into_iter().filter_map(Option::as_deref),
    );
    let saver = args
        .output
        .as_deref()
        .map(|path| Saver::prepare(&site, path, args.scale, args.frames, total))
        .transpose()?;
    let takes_snapshots = args.checkpoint.is_some()
        || saver.as_ref().is_some_and(|saver| saver.output == Output::Board(Format::Snapshot));
    let origin =
        Origin { digest: if takes_snapshots { site.digest() } else { Digest(0) }, generation };
    let resume = |path| checkpoint::resume(&mut site, path, args.resume, origin, total);
    let resumed_after = args.checkpoint.as_deref().map(resume).transpose()?.flatten();
    let (done, mut trace) = (resumed_after.unwrap_or(0), None);
    site.once(&mut || {
        trace = args.trace.as_deref().map(|path| Trace::start(path, total, done)).transpose()?;
        Ok(())
    })?;

    let mut job = Job {
        args,
        site: &mut site,
        origin,
        total,
        done,
        seconds: 0.0,
        outcome: Outcome::new(0, 1),
        saver,
        trace,
    };
    job.advance_to_end()?;
    if job.done < total {
        let advice = match &args.checkpoint {
            Some(path) => {
                format!("saved in {}; run the same command with --resume to go on", path.display())
            }
            None => "nothing was saved; --checkpoint FILE keeps a long run".into(),
        };
        console::say(format_args!(
            "interrupted after {} of {total} generations: {advice}",
            job.done
        ));
        return Ok(Exit::Interrupted);
    }
    job.save()?;
    drop(patient);
    job.site.finished(job.seconds);
    job.print(print, engine, resumed_after)?;
    Ok(Exit::Done)
}

fn default_print(args: &RunArgs, site: &dyn Site) -> Print {
    let size = site.shape().0;
    if args.board.soup_size().is_some() || args.output.is_some() {
        return Print::Count;
    }
    if site.would_flood() {
        note(format_args!(
            "a {size} board is too large to print unasked; use --print board or -o FILE"
        ));
        return Print::Count;
    }
    Print::Board
}

impl Job<'_> {
    /// Runs in legs, with a checkpoint after each, to the last generation or to Ctrl-C.
    fn advance_to_end(&mut self) -> anyhow::Result<()> {
        let progress = Progress::new();
        let every = self
            .args
            .checkpoint
            .as_ref()
            .map(|_| self.args.checkpoint_every.unwrap_or(CHECKPOINT_EVERY));
        self.observe()?;
        self.checkpoint()?;
        loop {
            let (start, before, total) = (Instant::now(), self.done, self.total);
            let tick = |control: &Control| {
                progress
                    .show("running", (before as f64 + control.progress() as f64) / total as f64);
                control.progress() > 0 && every.is_some_and(|every| start.elapsed() >= every)
            };
            // Under MPI, one rank that cannot start its watcher must stop them all.
            let leg = |control: &Control| {
                ensure!(!self.site.any(false), "another rank could not start a thread");
                self.advance_leg(control)
            };
            watch::watched(tick, leg).inspect_err(|_| _ = self.site.any(true))??;
            self.checkpoint()?;
            if self.done == self.total || self.site.any(watch::interrupted()) {
                return Ok(());
            }
        }
    }

    fn advance_leg(&mut self, control: &Control) -> anyhow::Result<()> {
        loop {
            let next = self.total.min(self.done.saturating_add(1));
            let frame = self.saver.as_ref().map_or(self.total, |saver| saver.next_frame(next));
            let target = if self.args.trace.is_some() { next } else { frame };

            let start = Instant::now();
            let outcome = self.site.advance(target - self.done, control)?;
            self.seconds += start.elapsed().as_secs_f64();
            self.done += outcome.generations;
            if outcome.generations > 0 {
                self.observe()?;
            }
            if outcome.generations >= self.outcome.generations || outcome.period.is_some() {
                self.outcome = outcome;
            }
            if self.done < target || self.done == self.total {
                return Ok(());
            }
        }
    }

    fn observe(&mut self) -> anyhow::Result<()> {
        if self.args.trace.is_some() {
            let population = self.site.population();
            self.trace.iter_mut().for_each(|trace| trace.push(population));
        }
        self.saver.as_mut().map_or(Ok(()), |saver| saver.observe(self.site, self.done))
    }

    fn checkpoint(&self) -> anyhow::Result<()> {
        let Some(path) = &self.args.checkpoint else { return Ok(()) };
        self.save_trace()?; // First, so that it never ends before the checkpoint does.
        self.site.save_snapshot(path, self.origin.generation + self.done, self.origin)
    }

    fn save_trace(&self) -> anyhow::Result<()> {
        self.site.once(&mut || self.trace.as_ref().map_or(Ok(()), Trace::save))
    }

    fn save(&mut self) -> anyhow::Result<()> {
        let mut options = WriteOptions::default();
        (options.life_cycles, options.generation) =
            (self.args.life_cycles, self.origin.generation + self.done);
        if self.args.checkpoint.is_none() {
            self.save_trace()?;
        }
        self.saver.take().map_or(Ok(()), |saver| saver.save(self.site, &options, self.origin))
    }

    fn print(&self, print: Print, engine: &str, resumed_after: Option<u64>) -> anyhow::Result<()> {
        let ((size, rule, edges), &Outcome { workers, depth, period, .. }) =
            (self.site.shape(), &self.outcome);
        if let Some(period) = period.filter(|_| print != Print::Json) {
            note(format_args!("the board repeats with period {period}"));
        }
        match print {
            Print::None => Ok(()),
            Print::Count => {
                console::print(&format!("Number of live cells = {}\n", self.site.population()))
            }
            Print::Board => self.site.with_board(&mut |board| {
                console::print_with(|out| {
                    gol_io::write(out, board, Format::Grid, &WriteOptions::default())
                })
            }),
            Print::Json => {
                let summary = Summary {
                    width: size.width(),
                    height: size.height(),
                    generations: self.total,
                    engine,
                    kernel: self.args.tuning.kernel.name(),
                    threads: workers,
                    depth,
                    population: self.site.population(),
                    digest: self.site.digest().to_string(),
                    seconds: self.seconds,
                    rule: rule.to_string(),
                    edges: edges.to_string(),
                    period,
                    resumed_after,
                };
                console::print(&(serde_json::to_string(&summary)? + "\n"))
            }
        }
    }
}
