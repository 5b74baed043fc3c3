//! Experiments, as a library user runs them.

use gol_bench::{Experiment, Grade, NamedEngine, Status, Workload};
use gol_core::kernel::{self, Builtin};
use gol_core::{Board, Size, conformance};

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
        [("seq", Status::Ok, 6), ("lazy", Status::Wrong, 0), ("rayon", Status::Ok, 6)]
    );
    assert_eq!(record.verdicts()[0].grade, Grade::Fail);
}
