//! Running an engine once, in this process.

use std::time::{Duration, Instant};

use gol_core::timeline::Recorder;
use gol_core::{Outcome, Settings, catch_panic};

use super::input::{Input, Output};
use super::job::{Answer, Attempt, Fault, Finished, Job, Resources, Sample, Watching};
use crate::machine::cpus;
use crate::machine::threads::{INTERVAL, ThreadWatch};
use crate::machine::usage::{CpuMeter, User};
use crate::{Error, NamedEngine, Status, with_watcher};

/// A user's engine that takes longer than this may have deadlocked.
const LONG: Duration = Duration::from_secs(30);

/// One call of an engine, or the error that it gave.
type Call = Result<Finished<Output>, gol_core::Error>;

pub(super) fn run(
    engine: &NamedEngine,
    settings: &Settings,
    job: Job<'_, Input>,
    watching: Watching,
) -> Result<Attempt<Output>, Error> {
    let run = || match watching {
        Watching::Off | Watching::Resources => call(engine, settings, job, Watching::Off),
        Watching::On => watched_call(engine, settings, job),
    };
    let result =
        if engine.is_ours() { run() } else { noting_if_long(&engine.name, job.threads, run) };
    match result? {
        Ok(run) => Ok(Ok(run)),
        Err(gol_core::Error::Panicked(detail)) => Ok(Err(Fault::new(Status::Crashed, detail))),
        // From an engine of ours these are the machine's doing, and would end the next row too.
        Err(error @ (gol_core::Error::OutOfMemory { .. } | gol_core::Error::ThreadStart(_)))
            if engine.is_ours() =>
        {
            Err(error.into())
        }
        Err(error) => Ok(Err(Fault::new(Status::Crashed, error.to_string()))),
    }
}

/// Nobody knows how long a user's engine should take, and its thread cannot be stopped. But one that
/// has deadlocked should not look like one that is merely being timed, so this says so, once.
fn noting_if_long<T>(name: &str, threads: usize, run: impl Fn() -> T) -> T {
    let start = Instant::now();
    let mut is_noted = false;
    let tick = || {
        if start.elapsed() >= LONG && !is_noted {
            is_noted = true;
            eprintln!(
                "note: {name:?} has not returned in {LONG:?}, on {threads} thread(s); unless it is \
                 that slow, it has deadlocked"
            );
        }
    };
    with_watcher(LONG, tick, &run).unwrap_or_else(|_| run())
}

/// Bands record themselves. An engine that turns out to have none is run again, and its threads are
/// watched from outside, as a program's are.
fn watched_call(
    engine: &NamedEngine,
    settings: &Settings,
    job: Job<'_, Input>,
) -> Result<Call, Error> {
    let recorded = call(engine, settings, job, Watching::On)?;
    if !recorded.as_ref().is_ok_and(|run| run.timeline.is_none()) {
        return Ok(recorded);
    }

    // The watcher makes it, since it leaves out the thread that does.
    let mut watch = None;
    let poll = || watch.get_or_insert_with(ThreadWatch::of_this_process).poll();
    let watched = with_watcher(INTERVAL, poll, || call(engine, settings, job, Watching::Off));
    let (Ok(call), Some(mut watch)) = (watched, watch) else { return Ok(recorded) };
    watch.poll();
    Ok(call?.map(|run| {
        let timeline = watch.timeline(Duration::from_secs_f64(run.sample.wall), run.sample.cpu);
        Finished { timeline, ..run }
    }))
}

fn call(
    engine: &NamedEngine,
    settings: &Settings,
    job: Job<'_, Input>,
    watching: Watching,
) -> Result<Call, Error> {
    let mut answer = match job.board {
        Input::Board(board) => Output::Life(Answer::Board(board.try_clone()?)),
        Input::Own(state) => Output::Own(state.try_clone()?),
    };
    let Job { generations, control, .. } = job;
    let mut settings = settings.clone().with_threads(job.threads);
    // Threads keep to the CPUs of the one that starts them.
    Ok(cpus::confined(job.cpus, || {
        let recorder = (watching == Watching::On).then(Recorder::new);
        if let Some(recorder) = &recorder {
            settings = settings.with_recorder(recorder.clone());
        }
        let built = catch_panic(|| Ok(engine.build(settings.clone())))?;

        let meter = CpuMeter::start(User::ThisProcess);
        let start = Instant::now();
        let outcome = catch_panic(|| match &mut answer {
            Output::Life(Answer::Board(board)) => built.advance(board, generations, control),
            Output::Own(state) => engine.advance_own(state, generations, settings, control),
            Output::Life(Answer::Count(_)) => unreachable!("it is a copy of the input"),
        })?;
        let sample = Sample {
            wall: start.elapsed().as_secs_f64(),
            cpu: meter.seconds(),
            workers: Some(outcome.workers.max(1)),
            depth: Some(outcome.depth),
            wait_share: wait_share(&outcome),
            ..Sample::default()
        };
        let timeline = recorder.map(|it| it.timeline()).filter(|it| !it.lanes.is_empty());
        Ok(Finished { answer, sample, timeline, resources: Resources::default(), note: None })
    }))
}

fn wait_share(outcome: &Outcome) -> Option<f64> {
    let waiting: f64 = outcome.times.iter().map(|time| time.waiting.as_secs_f64()).sum();
    let computing: f64 = outcome.times.iter().map(|time| time.computing.as_secs_f64()).sum();
    let share = waiting / (waiting + computing);
    (outcome.times.len() > 1 && share.is_finite()).then_some(share)
}
