//! Experiments, as a library user runs them.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use gol_bench::{Cause, Experiment, Grade, NamedEngine, Status, Workload};
use gol_core::kernel::{self, Builtin};
use gol_core::{Board, Control, Engine, Error, Outcome, Plan, Settings, Size, conformance};

fn soup(side: usize) -> Board {
    conformance::soup_with_seams(Size::new(side, side).unwrap(), 1)
}

#[test]
fn an_experiment_catches_a_wrong_engine_and_times_the_others() {
    let idle =
        kernel::from_rows("idle", |_, rows, next| next.copy_from_slice(&rows[1][1..=next.len()]));
    let record = Experiment::scale(Workload::board("seams", soup(40)))
        .engine(NamedEngine::parallel("lazy", move |settings| {
            gol_threads::GameOfLife::new(settings.with_kernel(idle.clone()))
        }))
        .engine("rayon".parse().unwrap())
        .kernel(Builtin::GHOST)
        .threads([2])
        .generations(9)
        .rounds(6)
        .require("1%@2".parse().unwrap())
        .run()
        .unwrap();
    let rows: Vec<_> = record
        .rows()
        .iter()
        .map(|row| (row.engine.as_str(), row.status, row.samples.len()))
        .collect();
    assert_eq!(
        rows,
        [
            ("seq", Status::Ok, 6),
            ("lazy", Status::Wrong, 0),
            ("rayon", Status::Ok, 6),
            // It brings a kernel of its own, so it is its own baseline on one thread.
            ("lazy", Status::Wrong, 0)
        ]
    );
    assert_eq!(record.verdicts()[0].grade, Grade::Fail);
}

/// gol-threads, under settings that `change` has had its say in.
fn threads_with(change: impl Fn(Settings) -> Settings + Send + Sync + 'static) -> NamedEngine {
    NamedEngine::parallel("changed", move |settings| gol_threads::GameOfLife::new(change(settings)))
}

fn on_two_threads(engine: NamedEngine) -> Experiment {
    let workload = Workload::board("seams", soup(40));
    Experiment::compare(workload).engine(engine).threads([2]).generations(3).rounds(6)
}

fn has_two_cpus() -> bool {
    std::thread::available_parallelism().unwrap().get() >= 2
}

/// The lists of CPUs on which the workers of an experiment found themselves allowed.
#[cfg(target_os = "linux")]
fn cpus_of_workers(set_up: fn(Experiment) -> Experiment) -> HashSet<String> {
    let seen = Arc::new(Mutex::new(HashSet::new()));
    let log = Arc::clone(&seen);
    let spy = kernel::from_rows("spy", move |rule, rows, next| {
        let status = std::fs::read_to_string("/proc/thread-self/status").unwrap();
        let list = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:"));
        log.lock().unwrap().insert(list.unwrap().trim().to_owned());
        for (x, next) in next.iter_mut().enumerate() {
            let cell = rows[1][x + 1];
            let block =
                rows.iter().flat_map(|row| &row[x..x + 3]).filter(|it| it.is_live()).count();
            *next = rule.next(cell, block - usize::from(cell.is_live()));
        }
    });
    let engine = threads_with(move |settings| match settings.threads() {
        Some(2) => settings.with_kernel(spy.clone()),
        _ => settings,
    });
    assert!(set_up(on_two_threads(engine)).run().unwrap().all_right());
    seen.lock().unwrap().clone()
}

#[cfg(target_os = "linux")]
#[test]
fn pinned_workers_get_a_cpu_each_and_the_caller_gets_its_own_back() {
    let is_one_cpu = |list: &String| list.parse::<usize>().is_ok();
    let before = std::thread::available_parallelism().unwrap();

    let pinned = cpus_of_workers(|mut experiment| {
        experiment.spec.pinned = true;
        experiment
    });
    assert!(pinned.iter().all(is_one_cpu), "{pinned:?}");
    assert_eq!(pinned.len(), before.get().min(2));
    assert_eq!(std::thread::available_parallelism().unwrap(), before);

    let free = cpus_of_workers(|experiment| experiment);
    assert!(free.iter().all(|list| is_one_cpu(list) != has_two_cpus()), "{free:?}");
}

#[test]
fn a_parallel_row_is_probed_explained_and_drawn_but_no_sample_is_recorded() {
    let recorded_runs = Arc::new(AtomicUsize::new(0));
    let count = Arc::clone(&recorded_runs);
    let engine = threads_with(move |settings| {
        count.fetch_add(usize::from(settings.recorder().is_some()), Relaxed);
        settings
    });
    let record = on_two_threads(engine).with_timelines().run().unwrap();

    let row = &record.rows()[1];
    assert_eq!(row.adjusted_efficiency_interval.is_some(), has_two_cpus());
    let losses = row.losses.unwrap();
    let lost: f64 = losses.by_cause().map(|(_, share)| share).sum();
    assert!((row.efficiency.unwrap() + lost + losses.baseline - 1.0).abs() < 1e-9);
    assert_eq!((record.reasons().len(), row.samples.len()), (1, 6));
    assert_eq!(recorded_runs.load(Relaxed), 3);

    let [(drawn, timeline)] = record.timelines().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((drawn, timeline.lanes.len()), (row, 2));
}

/// It has bands for two threads and says so, but advances them in turn.
struct Pretender(Settings);

impl Engine for Pretender {
    fn advance(&self, board: &mut Board, count: u64, control: &Control) -> Result<Outcome, Error> {
        Plan::new(board, count, &self.0)?.run_in_turn(board, control)
    }
}

#[test]
fn an_engine_without_threads_never_passes_however_little_is_asked() {
    for judge in [|experiment| experiment, Experiment::adjusted] {
        let experiment = on_two_threads(NamedEngine::parallel("pretender", Pretender));
        let record = judge(experiment.require("0%@2".parse().unwrap())).run().unwrap();
        assert_eq!(record.rows()[1].cause, Some(Cause::OneThread));
        assert_eq!(record.verdicts()[0].grade, Grade::Inconclusive);
    }
}
