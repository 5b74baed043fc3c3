//! Running an engine once, in this process.

use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use gol_core::timeline::{Recorder, Timeline};
use gol_core::{Board, Outcome, Settings, catch_panic};

use super::job::{Answer, Attempt, Fault, Finished, Job, Times, Watching};
use crate::machine::cpus;
use crate::machine::threads::{INTERVAL, ThreadWatch};
use crate::machine::usage::{CpuMeter, User};
use crate::{Error, NamedEngine, Status};

/// One call of an engine.
struct Call {
    board: Board,
    result: Result<Outcome, gol_core::Error>,
    times: Times,
    timeline: Option<Timeline>,
}

pub(super) fn run(
    engine: &NamedEngine,
    settings: &Settings,
    job: Job<'_>,
    watching: Watching,
) -> Result<Attempt, Error> {
    let call = match watching {
        Watching::Off | Watching::Memory => call(engine, settings, job, Watching::Off)?,
        Watching::On => watched_call(engine, settings, job)?,
    };
    match call.result {
        Ok(outcome) => Ok(Ok(Finished {
            answer: Answer::Board(call.board),
            times: call.times,
            outcome: Some(outcome),
            timeline: call.timeline,
            peak_memory_bytes: None,
            note: None,
        })),
        Err(gol_core::Error::Panicked(detail)) => {
            Ok(Err(Fault { status: Status::Crashed, detail }))
        }
        Err(error) => Err(error.into()),
    }
}

/// Bands record themselves. An engine that turns out to have none is run again, and its threads are
/// watched from outside, as a program's are.
fn watched_call(engine: &NamedEngine, settings: &Settings, job: Job<'_>) -> Result<Call, Error> {
    let recorded = call(engine, settings, job, Watching::On)?;
    if recorded.timeline.is_some() || recorded.result.is_err() {
        return Ok(recorded);
    }

    let watching = Barrier::new(2);
    let over = AtomicBool::new(false);
    let watch = || {
        let mut watch = ThreadWatch::of_this_process();
        watching.wait();
        while !over.load(Relaxed) {
            thread::sleep(INTERVAL);
            watch.look();
        }
        watch
    };
    thread::scope(|scope| {
        let Ok(watcher) = thread::Builder::new().spawn_scoped(scope, watch) else {
            return Ok(recorded);
        };
        watching.wait();
        let call = catch_panic(|| Ok(call(engine, settings, job, Watching::Off)));
        over.store(true, Relaxed);
        let watch = watcher.join().expect("looking cannot panic");
        let call = call??;
        let timeline = watch.timeline(Duration::from_secs_f64(call.times.wall));
        Ok(Call { timeline, ..call })
    })
}

fn call(
    engine: &NamedEngine,
    settings: &Settings,
    job: Job<'_>,
    watching: Watching,
) -> Result<Call, Error> {
    let mut board = job.board.try_clone()?;
    let mut settings = settings.clone().with_threads(job.threads);
    // Threads keep to the CPUs of the one that starts them.
    Ok(cpus::confined(job.cpus, || {
        let recorder = (watching == Watching::On).then(Recorder::new);
        if let Some(recorder) = &recorder {
            settings = settings.with_recorder(recorder.clone());
        }
        let engine = engine.build(settings);

        let meter = CpuMeter::start(User::ThisProcess);
        let start = Instant::now();
        let result = catch_panic(|| engine.advance(&mut board, job.generations, job.control));
        let wall = start.elapsed().as_secs_f64();
        let times = Times { wall, cpu: meter.seconds(), reported: None };

        let timeline = recorder.map(|recorder| recorder.timeline());
        Call { board, result, times, timeline: timeline.filter(|it| !it.lanes.is_empty()) }
    }))
}
