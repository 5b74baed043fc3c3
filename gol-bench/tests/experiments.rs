//! The three dense engines against the reference, and when things go wrong.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use gol_bench::{Experiment, Grade, NamedEngine, Status, Workload};
use gol_core::kernel::{self, Builtin};
use gol_core::{Board, Cell, Control, Engine, Error, Rule, Settings, Size, conformance, reference};

const ENGINES: [fn(Settings) -> Box<dyn Engine>; 3] = [
    |settings| Box::new(gol_seq::GameOfLife::new(settings)),
    |settings| Box::new(gol_threads::GameOfLife::new(settings)),
    |settings| Box::new(gol_rayon::GameOfLife::new(settings)),
];

fn soup(side: usize) -> Board {
    conformance::soup_with_seams(Size::new(side, side).unwrap(), 1)
}

#[test]
fn every_engine_conforms_with_every_kernel() {
    for make in ENGINES {
        conformance::check_engine(make).unwrap();
    }
}

#[test]
fn every_engine_runs_a_function_that_makes_immortals() {
    let amber = kernel::from_fn("amber", |cell, around| {
        match around.iter().filter(|it| it.is_live()).count() {
            6 => Cell::Immortal,
            live => Rule::CONWAY.next(cell, live),
        }
    });
    for make in ENGINES {
        conformance::Suite::new()
            .with_kernel(amber.clone())
            .with_rules([Rule::CONWAY])
            .check(make)
            .unwrap();
    }
}

#[test]
fn one_workers_panic_is_an_error_and_nobody_is_left_waiting() {
    for make in ENGINES {
        for fatal_row in [0, 13, 999] {
            let rows = AtomicU32::new(0);
            let fragile = kernel::from_rows("fragile", move |_, _, _| {
                assert!(rows.fetch_add(1, Relaxed) != fatal_row, "boom")
            });
            let engine = make(Settings::new().with_kernel(fragile).with_threads(5));
            assert_eq!(
                engine.advance(&mut soup(20), u64::MAX, &Control::new()),
                Err(Error::Panicked("boom".into()))
            );
        }
    }
}

#[test]
fn a_stop_leaves_the_whole_board_of_the_generation_reported() {
    for make in ENGINES
        .into_iter()
        .chain([|settings| Box::new(gol_sparse::GameOfLife::new(settings)) as _] as [fn(_) -> _; 1])
    {
        for stop_at_row in [0, 29, 30, 1000] {
            let (control, rows) = (std::sync::Arc::new(Control::new()), AtomicU32::new(0));
            let shared = control.clone();
            let stopping = kernel::from_fn("stopping", move |cell, around| {
                if rows.fetch_add(1, Relaxed) == 30 * stop_at_row {
                    shared.stop();
                }
                Rule::CONWAY.next(cell, around.iter().filter(|it| it.is_live()).count())
            });
            let (mut board, mut expected) = (soup(30), soup(30));
            let settings = Settings::new().with_kernel(stopping).with_threads(7).with_depth(2);
            let done = make(settings).advance(&mut board, u64::MAX, &control).unwrap().generations;
            reference::advance(&mut expected, done).unwrap();
            assert_eq!((board, control.progress()), (expected, done));
        }
    }
}

#[test]
fn threads_are_honoured_up_to_one_a_row_and_small_jobs_get_one() {
    let workers = |settings, side| {
        ENGINES[1](settings).advance(&mut soup(side), 3, &Control::new()).map(|it| it.workers)
    };
    assert_eq!(workers(Settings::new().with_threads(256), 300), Ok(256));
    assert_eq!(workers(Settings::new().with_threads(256), 9), Ok(9));
    assert_eq!(workers(Settings::new(), 100), Ok(1));
    assert!(
        workers(Settings::new().with_threads(0), 9).is_err()
            && workers(Settings::new().with_depth(0), 9).is_err()
    );
}

#[test]
fn an_experiment_catches_a_wrong_engine_and_times_the_others() {
    let idle =
        kernel::from_rows("idle", |_, rows, next| next.copy_from_slice(&rows[1][1..=next.len()]));
    let record = Experiment::scale(Workload::board("seams", soup(40)))
        .engine(NamedEngine::parallel("lazy", move |settings| {
            ENGINES[1](settings.with_kernel(idle.clone()))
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
        [("seq", Status::Ok, 6), ("lazy", Status::Wrong, 0), ("rayon", Status::Ok, 6)]
    );
    assert_eq!(record.verdicts()[0].grade, Grade::Fail);
}
