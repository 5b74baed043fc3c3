use gol_exec::machine::Build;

use super::*;

fn warnings(change: impl FnOnce(&mut Record)) -> String {
    changed(made_up(&[(4, FAST)]), change).warnings().join("\n")
}

#[track_caller]
fn assert_warns(change: impl FnOnce(&mut Record), words: &str) {
    let warnings = warnings(change);
    assert!(warnings.contains(words), "{words:?} in {warnings:?}");
}

#[test]
fn a_sound_run_draws_none() {
    assert_eq!(warnings(|_| ()), "");
    assert_eq!(warnings(|it| it.rows[1].samples[0] = 2.9), "");
    assert_eq!(warnings(|it| it.cpus = cpus(&[(0.3, 0.5); 4])), "");
    assert_eq!(made_up(&[(1, [8.0; 6]), (8, [2.0, 2.0, 2.0, 2.0, 2.0, 9.0])]).warnings(), [""; 0]);
}

#[test]
fn a_doubtful_run_is_told_what_to_try() {
    assert_warns(|it| it.interrupted = true, "6 finished");
    assert_warns(|it| it.machine.build = Build::Debug, "release build");
    assert_warns(|it| it.rounds = 5, "try 6 repeats");
    assert_warns(
        |it| it.rows[0].samples = vec![1e-4; 6],
        "under 5 ms, so this mostly times starting threads; try a 4096x4096",
    );
    assert_warns(|it| it.rows[1].command = Some("./life".into()), "only on Linux");
    let brief_on_a_large_board = |record: &mut Record| {
        record.rows[0].samples = vec![1e-4; 6];
        record.rows[1].width = 4096;
    };
    assert_warns(brief_on_a_large_board, "try 800000 generations");
}

#[test]
fn a_noisy_run_is_told_to_pin_unless_it_did() {
    let noisy = |pinned| {
        move |record: &mut Record| {
            record.rows[1].samples[0] = 3.1;
            record.machine.affinity = Some(vec![0, 1, 2, 3]);
            record.pinned = pinned;
        }
    };
    assert_warns(noisy(false), "try pinned workers");
    assert_warns(noisy(true), "try 31 repeats");
    let no_engine_to_pin = |record: &mut Record| {
        noisy(false)(record);
        record.rows[1].kernel = None;
    };
    assert_warns(no_engine_to_pin, "try 31 repeats");
    assert_warns(|it| probed(&mut it.rows[1], &[10.0; 4]), "noisy or busy");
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
    assert_warns(
        |it| it.rows[1].status = Status::Unmeasurable,
        "threads / bits takes a time that is lost",
    );
    assert_warns(|it| it.rows[1].baseline = None, "has no baseline");
    assert_warns(|it| it.rows[1].probes.clear(), "no adjusted efficiency");
    assert_warns(
        |it| probed(&mut it.rows[1], &[8.0, 16.0, 8.0, 16.0]),
        "threads / bits had equal and steady cores in only 0 of 6 runs on 4 threads,",
    );
    assert_warns(|it| profile(&mut it.rows[1]).threads_working = 5, "starts 5 threads but has 4");
    assert_warns(|it| reporting(&mut it.rows[1], 1.0, 0.0), "as clock() does");
    let threadless = |record: &mut Record| {
        reporting(&mut record.rows[1], 2.5, 0.0);
        record.rows[1].busy_cpus = Some(1.0);
    };
    assert_warns(threadless, "only one CPU busy");
    assert_eq!(warnings(|it| it.rows[1].busy_cpus = Some(1.0)), ""); // It reports nothing.
    assert!(!warnings(|it| reporting(&mut it.rows[1], 2.5, 0.0)).contains("only one CPU"));
}

#[test]
fn a_flattered_row_gets_both_figures_and_only_that_row() {
    let record = made_up(&[(1, [4.0; 6]), (4, [1.25; 6])]);
    let words = "160% efficient against the baseline, but 80% against itself";
    assert!(record.warnings()[0].contains(words), "{:?}", record.warnings());
    let counts: Vec<usize> = record.rows.iter().map(|row| row.warnings.len()).collect();
    assert_eq!(counts, [0, 0, 1]);
}
