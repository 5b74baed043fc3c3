//! Finding out whether an engine computes with our code, or with its own.
//!
//! gol-seq is a fair baseline only for an engine that does the same arithmetic. Against it, one
//! that counts neighbours by hand would seem 10% efficient on one thread. Its author should not
//! have to know that, so each engine of a user's is run for one generation, and watched.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use gol_core::kernel::TileStep;
use gol_core::timeline::{Activity, Lane, Recorder};
use gol_core::{Band, BandSpec, Kernel, Rows, Rule, Settings, Size, Variant};
use gol_exec::input::Input;
use gol_exec::job::{Job, Watching};
use gol_exec::runner::Runner;
use gol_exec::{Error, Kind, NamedEngine};

use super::teams::Teams;
use crate::experiment::Experiment;

/// The names of the engines that do `trial` without their kernel, or for a grid, without bands.
pub(super) fn engines_with_their_own<'a>(
    experiment: &'a Experiment,
    teams: &Teams,
    trial: Job<'_, Input>,
) -> Result<Vec<&'a str>, Error> {
    // An earlier team may be there only for a baseline.
    let settings = &teams.teams.last().expect("there is a kernel").settings;
    let mut own = Vec::new();
    for engine in experiment.engines.iter().filter(|engine| !engine.is_ours()) {
        engine.check_accepts(trial.board)?;
        let threads = if engine.kind == Kind::Parallel { trial.threads } else { 1 };
        let settings = &experiment.settings_on(settings, threads, trial.cpus);
        let mut is_ours = (!engine.has_settings() || !trial.board.has_bands()).then_some(false);
        // It may fail only because it cannot share the rows among so many threads.
        for threads in [threads, 1] {
            if is_ours.is_none() {
                is_ours = uses_our_code(engine, settings, Job { threads, ..trial })?;
            }
        }
        if is_ours == Some(false) {
            own.push(engine.name.as_str());
        }
    }
    Ok(own)
}

/// `None` if the run fails, since it may then have ended before it came to the arithmetic.
fn uses_our_code(
    engine: &NamedEngine,
    settings: &Settings,
    job: Job<'_, Input>,
) -> Result<Option<bool>, Error> {
    let finishes_with = |settings| -> Result<bool, Error> {
        Ok(Runner::Engine(engine.clone(), settings).run_on(job, Watching::Off)?.is_ok())
    };
    match job.board {
        Input::Board(_) => {
            let was_used = Arc::new(AtomicBool::new(false));
            let spy = Spy { settings: settings.clone(), was_used: Arc::clone(&was_used) };
            let has_finished = finishes_with(settings.clone().with_kernel(spy))?;
            Ok(has_finished.then_some(was_used.load(Relaxed)))
        }
        Input::Own(_) => {
            let recorder = Recorder::new();
            let has_finished = finishes_with(settings.clone().with_recorder(recorder.clone()))?;
            let timeline = recorder.timeline();
            let mut spans = timeline.lanes.iter().flat_map(Lane::spans);
            Ok(has_finished.then_some(spans.any(|span| span.activity == Activity::Load)))
        }
    }
}

/// The kernel of `settings`, which tells when it is put to work.
struct Spy {
    settings: Settings,
    was_used: Arc<AtomicBool>,
}

impl Kernel for Spy {
    fn name(&self) -> &str {
        self.settings.kernel().name()
    }

    fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, gol_core::Error> {
        self.was_used.store(true, Relaxed);
        self.settings.kernel().load(rows, spec)
    }

    fn depth(&self, size: Size, bands: usize) -> usize {
        self.settings.kernel().depth(size, bands)
    }

    fn rate(&self) -> f64 {
        self.settings.kernel().rate()
    }

    fn variant(&self) -> Option<&Variant> {
        self.settings.kernel().variant()
    }

    fn fixed_rule(&self) -> Option<Rule> {
        self.settings.kernel().fixed_rule()
    }

    fn tile_step(&self, rule: Rule) -> Option<TileStep> {
        self.was_used.store(true, Relaxed);
        self.settings.kernel().tile_step(rule)
    }
}
