use gol_exec::machine::Build;

use super::*;

fn warnings(change: impl FnOnce(&mut Samples)) -> String {
    warnings_of(&changed(made_up(&[(4, FAST)]), change))
}

#[track_caller]
fn assert_warns(change: impl FnOnce(&mut Samples), words: &str) {
    let warnings = warnings(change);
    assert!(warnings.contains(words), "{words:?} in {warnings:?}");
}

#[test]
fn a_sound_run_draws_none() {
    assert_eq!(warnings(|_| ()), "");
    assert_eq!(warnings(|it| it.rows[1].samples[0] = 2.9), "");
    assert_eq!(warnings(|it| it.cpus = cpus(&[(0.3, 0.5); 4])), "");
    assert_eq!(warnings_of(&made_up(&[(1, [8.0; 6]), (8, [2.0, 2.0, 2.0, 2.0, 2.0, 9.0])])), "");
}

#[test]
fn a_doubtful_run_is_told_what_to_try() {
    assert_warns(|it| it.interrupted = true, "6 finished");
    assert_warns(|it| it.machine.build = Build::Debug, "release build");
    assert_warns(|it| it.rounds = 5, "try 6 rounds");
    assert_warns(|it| it.rows[1].samples[0] = 3.1, "vary widely from run to run; try 31 rounds");
    assert_warns(
        |it| (it.rows[1].command, it.machine.affinity) = (Some("./life".into()), None),
        "cannot keep a program",
    );
}

#[test]
fn a_short_job_is_told_to_run_longer_and_not_to_take_a_board_that_may_leave_the_cache() {
    let warnings = warnings(|it| it.rows[0].samples = vec![1e-4; 6]);
    assert!(warnings.ends_with("under 5 ms, which is too short to share; try 800000 generations"));
}

#[test]
fn busy_cpus_and_cores_of_two_kinds_are_named() {
    assert_warns(|it| it.cpus = cpus(&[(0.0, 1.0), (0.8, 1.0)]), "80% of CPU 1");
    let (fast, slow) = ((0.0, 1.0), (0.0, 0.6));
    assert_warns(|it| it.cpus = cpus(&[fast, fast, fast, slow, slow]), "3 fast and 1 slow");
    assert_eq!(warnings(|it| it.cpus = cpus(&[fast, fast, fast, fast, slow])), "");
}

#[test]
fn a_doubtful_contender_is_named() {
    assert_warns(|it| it.rows[1].status = Status::Unmeasurable, "standard error: threads / bits");
    assert_warns(|it| it.rows[1].baseline = None, "no baseline");
    assert_warns(|it| it.rows[1].probes.clear(), "no adjusted efficiency");
    assert_warns(|it| reporting(&mut it.rows[1], 1.0, 0.0), "as clock() gives");
    let crowded = |it: &mut Samples| {
        it.rows[1].command = Some("./life".into());
        profile(&mut it.rows[1]).threads_working = 5;
    };
    assert_warns(crowded, "threads / bits (5 on 4 CPUs)");
    let threadless = |it: &mut Samples| {
        reporting(&mut it.rows[1], 2.5, 0.0);
        it.rows[1].busy_cpus = Some(1.0);
    };
    assert_warns(threadless, "kept only one CPU busy");
    let has_better_arithmetic = |it: &mut Samples| {
        threadless(it);
        it.one_cpu_rows[0].samples = vec![2.5; 6];
        it.one_cpu_rows[0].probes = vec![crate::made_up::steady(&[8.0]); 6];
    };
    assert!(!warnings(has_better_arithmetic).contains("cannot be trusted"));
    assert_eq!(warnings(|it| it.rows[1].busy_cpus = Some(1.0)), ""); // It reports nothing.
    assert_eq!(warnings(|it| reporting(&mut it.rows[1], 2.5, 0.0)), "");
}

#[test]
fn a_warning_is_given_once_however_many_rows_draw_it() {
    let record = changed(made_up(&[(1, [4.0; 6]), (2, [2.5; 6]), (4, [1.25; 6])]), |it| {
        for row in &mut it.rows[2..] {
            probed(row, &[8.0, 16.0, 8.0, 16.0][..row.threads]);
        }
        for name in ["rayon", "futures"] {
            let copies = Vec::from(&it.rows[1..4]).into_iter();
            it.rows.extend(copies.map(|row| RowSamples { engine: name.into(), ..row }));
        }
    });
    let [unsteady, inflated] = record.warnings() else { panic!("{:?}", record.warnings()) };
    assert!(unsteady.text.contains("seldom equal and steady") && unsteady.contenders.is_empty());
    assert!(inflated.text.contains("rayon / bits (on 4 threads, 160%, but 80% against itself)"));
    assert_eq!(inflated.contenders, ["threads / bits", "rayon / bits", "futures / bits"]);
}
