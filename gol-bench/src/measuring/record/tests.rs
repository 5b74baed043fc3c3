//! Statistics and verdicts, on made-up timings whose answers are known.

use super::stats::{median, median_interval, serial_fraction};
use super::*;
use crate::Format;
use crate::machine::Machine;

/// A baseline of 8 s, and an engine with these seconds at each thread count, over six rounds.
pub(crate) fn made_up(timings: &[(usize, [f64; 6])]) -> Record {
    let row = |engine: &str, kind, threads, samples: [f64; 6]| Row {
        engine: engine.into(),
        kernel: Some("bits".into()),
        threads,
        width: 1000,
        height: 1000,
        generations: 8000,
        samples: samples.into(),
        kind,
        baseline: Some(0),
        ..Row::default()
    };
    let parallel =
        timings.iter().map(|&(threads, samples)| row("threads", Kind::Parallel, threads, samples));
    let mut record = Record {
        version: VERSION,
        sweep: Sweep::Scale,
        machine: Machine { usable_cpus: 4, physical_cores: 4, ..Machine::default() },
        workloads: vec![WorkloadFacts { width: 1000, height: 1000, ..WorkloadFacts::default() }],
        rounds: 6,
        requirement: Some(Requirement::ASSIGNMENT),
        rows: [row("seq", Kind::Sequential, 1, [8.0; 6])].into_iter().chain(parallel).collect(),
        ..Record::default()
    };
    record.analyse();
    record
}

/// The record after `change`, worked out again.
pub(crate) fn changed(mut record: Record, change: impl FnOnce(&mut Record)) -> Record {
    change(&mut record);
    record.analyse();
    record
}

fn assert_close(figure: Option<f64>, expected: f64) {
    assert!(
        figure.is_some_and(|figure| (figure - expected).abs() < 1e-9),
        "{figure:?} is not {expected}"
    );
}

#[test]
fn intervals_use_the_ranks_of_the_binomial_tables() {
    let ranks = |n: u32| median_interval(&(1..=n).rev().map(f64::from).collect::<Vec<_>>());
    assert_eq!([ranks(0), ranks(5)], [None, None]);
    for (n, low, high) in
        [(6, 1.0, 6.0), (9, 2.0, 8.0), (15, 4.0, 12.0), (100, 40.0, 61.0), (2000, 956.0, 1045.0)]
    {
        assert_eq!(ranks(n), Some([low, high]), "{n}");
    }
    assert_eq!([median(&[9.0, 1.0, 2.0]), median(&[9.0, 1.0, 2.0, 4.0])], [Some(2.0), Some(3.0)]);
}

#[test]
fn intervals_hold_the_median_of_a_skewed_distribution_95_times_in_100() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut covers = || {
        let [low, high] = median_interval(&[(); 15].map(|()| -rng.f64().ln())).unwrap();
        (low..high).contains(&2f64.ln())
    };
    assert!((1900..1960).contains(&(0..2000).filter(|_| covers()).count()));
}

#[test]
fn speedup_efficiency_and_serial_fractions() {
    // A tenth of 8 s is serial: 0.8 + 7.2 / p.
    let record = made_up(&[
        (1, [8.0; 6]),
        (2, [4.4; 6]),
        (4, [2.6, 2.6, 2.5, 2.6, 4.0, 2.6]),
        (8, [9.0; 6]),
    ]);
    let [baseline, one, two, four, eight] = &record.rows[..] else { panic!("five rows") };
    assert_eq!(
        (baseline.speedup, baseline.efficiency, baseline.rate),
        (Some(1.0), Some(1.0), Some(1e9))
    );
    assert_close(four.efficiency, 8.0 / 2.6 / 4.0);
    assert_eq!(
        (four.speedup_interval, four.efficiency_interval),
        (Some([2.0, 3.2]), Some([0.5, 0.8]))
    );
    [two.karp_flatt, four.karp_flatt, four.amdahl]
        .into_iter()
        .for_each(|fraction| assert_close(fraction, 0.1));
    assert_eq!((one.karp_flatt, eight.karp_flatt, eight.oversubscribed), (None, None, true));
    assert_eq!(serial_fraction(&[(2, 2.5)]), None);
    assert_eq!(made_up(&[(2, [4.4; 6])]).rows[1].amdahl, None);
}

#[test]
fn a_weak_sweep_compares_rates() {
    let record = changed(made_up(&[(4, [10.0; 6])]), |record| {
        (record.sweep, record.rows[1].width, record.rows[1].height) = (Sweep::Weak, 2000, 2000);
    });
    assert_close(record.rows[1].efficiency, 0.8);
    assert_eq!(record.rows[1].karp_flatt, None);
}

#[test]
fn wrong_rows_show_no_speed_and_skipping_ones_no_efficiency() {
    let record = changed(made_up(&[(4, [1.0; 6]), (1, [0.5; 6])]), |record| {
        (record.rows[1].status, record.rows[2].kind) = (Status::Wrong, Kind::Skipping);
    });
    let [_, wrong, skipping] = &record.rows[..] else { panic!("three rows") };
    assert_eq!(
        (wrong.median, wrong.rate, wrong.speedup, wrong.samples.len()),
        (None, None, None, 0)
    );
    assert_eq!((skipping.speedup, skipping.efficiency), (Some(16.0), None));
    assert!(!record.all_right());
}

#[test]
fn verdicts_follow_the_interval_and_the_machine() {
    let assert_verdict = |samples, change: fn(&mut Record), grade, words: &str| {
        let verdict = changed(made_up(&[(4, samples)]), change).verdicts.remove(0);
        assert!(verdict.grade == grade && verdict.reason.contains(words), "{verdict:?}");
    };
    let (fast, slow) = ([2.5; 6], [3.0; 6]);
    assert_verdict(fast, |_| (), Grade::Pass, "80.0%");
    assert_verdict(slow, |_| (), Grade::Fail, "66.7%");
    assert_verdict(
        [2.5, 2.5, 2.5, 2.5, 2.5, 3.0],
        |_| (),
        Grade::Inconclusive,
        "holds the requirement",
    );
    assert_verdict(
        fast,
        |record| record.machine.usable_cpus = 2,
        Grade::Inconclusive,
        "only 2 are usable",
    );
    assert_verdict(
        slow,
        |record| record.machine.physical_cores = 2,
        Grade::Inconclusive,
        "2 physical",
    );
    assert_verdict(fast, |record| record.machine.physical_cores = 2, Grade::Pass, "80.0%");
    assert_verdict(fast, |record| record.rows[1].status = Status::Wrong, Grade::Fail, "WRONG");
    assert_verdict(
        fast,
        |record| record.rows[1].baseline = None,
        Grade::Inconclusive,
        "--baseline",
    );
    assert_verdict(
        fast,
        |record| record.rows[1].samples.truncate(3),
        Grade::Inconclusive,
        "6 rounds",
    );
}

#[test]
fn doubtful_runs_draw_warnings() {
    assert_eq!(made_up(&[(4, [2.5; 6])]).warnings, [""; 0]);
    let warning =
        |change: fn(&mut Record)| changed(made_up(&[(4, [2.5; 6])]), change).warnings.concat();
    assert!(
        warning(|record| record.machine.build = crate::machine::Build::Debug).contains("--release")
    );
    assert!(warning(|record| record.rows[1].samples[0] = 9.0).contains("noisy"));
    assert!(
        warning(|record| record.rows[0].samples = vec![1e-4; 6]).contains("too small to split")
    );
}

#[test]
fn saved_runs_come_back_whole_or_are_refused() {
    let record = made_up(&[(4, [2.6, 2.7, 2.5, 2.61, 4.0, 2.6])]);
    let json = record.render(Format::Json);
    assert_eq!(Record::from_json(json.as_bytes()), Ok(record));
    for (damaged, words) in [
        (json[..json.len() / 2].to_owned(), "damaged"),
        (json.replace("\"version\": 1", "\"version\": 2"), "newer"),
        (json.replace("2.7,", "-2.7,"), "no time"),
        (json.replace("2.7,", ""), "number of samples"),
        (json.replace("\"baseline\": 0", "\"baseline\": 9"), "no row"),
        (json.replace("\"threads\": 1", "\"threads\": 0"), "impossible"),
    ] {
        assert!(Record::from_json(damaged.as_bytes()).unwrap_err().contains(words), "{words}");
    }
}
