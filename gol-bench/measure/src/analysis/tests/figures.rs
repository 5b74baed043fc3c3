use super::*;

#[test]
fn speedup_efficiency_and_serial_fractions() {
    // A tenth of 8 s is serial: 0.8 + 7.2 / p.
    let uneven = [2.6, 2.6, 2.5, 2.6, 4.0, 2.6];
    let record = made_up(&[(1, [8.0; 6]), (2, [4.4; 6]), (4, uneven), (8, [9.0; 6])]);
    let [baseline, one, two, four, eight] = record.rows() else { panic!("five rows") };
    assert_eq!((baseline.speedup, baseline.efficiency), (Some(1.0), Some(1.0)));
    assert_eq!(baseline.rate, Some(1e9));
    assert_close(four.efficiency, 8.0 / 2.6 / 4.0);
    assert_ends(four.speedup_interval, [2.0, 3.2]);
    assert_ends(four.efficiency_interval, [0.5, 0.8]);
    assert_ends(four.rate_figure().and_then(|rate| rate.interval), [2e9, 3.2e9]);
    for fraction in [two.karp_flatt, four.karp_flatt, four.amdahl] {
        assert_close(fraction, 0.1);
    }
    assert_eq!((one.karp_flatt, eight.karp_flatt), (None, None));
    assert_eq!((four.oversubscribed, eight.oversubscribed), (false, true));
    assert_eq!((eight.adjusted_efficiency, baseline.adjusted_efficiency), (None, None));
    assert_eq!(made_up(&[(2, [4.4; 6])]).rows()[1].amdahl, None);
}

#[test]
fn a_baseline_is_exactly_as_fast_as_itself_however_noisy() {
    let record = changed(made_up(&[(1, [7.0, 8.0, 9.0, 7.0, 8.0, 9.0])]), |record| {
        record.rows[1].baseline = Some(1);
        record.rows[1].probes.clear();
    });
    let own = &record.rows()[1];
    assert_eq!((own.speedup_interval, own.adjusted_efficiency), (Some([1.0; 2]), Some(1.0)));
}

#[test]
fn a_weak_sweep_compares_rates() {
    let record = redone(made_up(&[(4, [10.0; 6])]), |spec, record| {
        spec.sweep = Sweep::Weak;
        (record.rows[1].width, record.rows[1].height) = (2000, 2000);
    });
    assert_close(record.rows()[1].efficiency, 0.8);
    assert_close(record.rows()[1].adjusted_efficiency, 0.8);
    assert_eq!(record.rows()[1].karp_flatt, None);

    let idle = changed(record, |record| record.rows.iter_mut().for_each(|row| row.generations = 0));
    assert_close(idle.rows()[1].speedup, 0.8);
}

#[test]
fn wrong_rows_show_no_speed_and_skipping_ones_no_efficiency() {
    let record = changed(made_up(&[(4, [1.0; 6]), (1, [0.5; 6])]), |record| {
        record.rows[1].status = Status::Wrong;
        record.rows[2].kind = Kind::Skipping;
    });
    let [_, wrong, skipping] = record.rows() else { panic!("three rows") };
    assert_eq!((wrong.median, wrong.rate, wrong.speedup), (None, None, None));
    assert_eq!((wrong.samples.len(), wrong.adjusted_efficiency, wrong.cause), (0, None, None));
    assert_eq!((skipping.speedup, skipping.efficiency), (Some(16.0), None));
    assert!(!record.all_right() && made_up(&[]).all_right());
}

#[test]
fn kernels_that_differ_are_compared_with_the_fastest_sequential_row() {
    assert_eq!(made_up(&[(4, FAST)]).rows()[1].versus_fastest, None);
    let record = four_threads(FAST, |row| row.kernel = Some("avx2".into()));
    assert_close(record.rows()[1].versus_fastest, 3.2);
}

#[test]
fn the_adjusted_figure_pools_the_cores_and_the_other_takes_the_slowest() {
    // Two cores at full speed and two at half can do three jobs in 8 s. Equal bands do two.
    let record = four_threads([4.0; 6], |row| probed(row, &[8.0, 16.0, 8.0, 16.0]));
    let row = &record.rows()[1];
    assert_close(row.efficiency, 0.5);
    assert_close(row.adjusted_efficiency, 2.0 / 3.0);
    assert_close(row.slowest_core_efficiency.map(|it| it.value), 1.0);
    let allowance = record.analysis.allowance.unwrap();
    assert_eq!(allowance.measured.runs, 4);
    assert_close(Some(allowance.efficiency), 0.75);
}

#[test]
fn the_adjusted_figure_holds_still_while_the_machine_does_not() {
    let slowness = [1.0, 1.9, 1.4, 1.8, 1.1, 2.0];
    let record = four_threads(slowness.map(|slow| 2.5 * slow), |row| {
        row.probes = slowness.map(|slow| steady(&[8.0 * slow; 4])).into();
    });
    assert_ends(record.rows()[1].efficiency_interval, [0.4, 0.8]);
    assert_ends(record.rows()[1].adjusted_efficiency_interval, [0.8, 0.8]);
}

/// The adjusted efficiency of so many runs of each time, with such probes.
fn adjusted(runs: &[(usize, f64, [f64; 4])]) -> Option<f64> {
    let record = four_threads(FAST, |row| {
        row.samples.clear();
        row.probes.clear();
        for &(count, seconds, probes) in runs {
            row.samples.extend(vec![seconds; count]);
            row.probes.extend(vec![steady(&probes); count]);
        }
    });
    record.rows()[1].adjusted_efficiency
}

#[test]
fn the_adjusted_figure_keeps_to_the_runs_whose_cores_were_most_alike() {
    let equal = [8.0; 4];
    let unequal = [8.0, 16.0, 8.0, 16.0];
    assert_close(adjusted(&[(9, 4.0, unequal), (6, 2.0, equal)]), 1.0);
    // Too few for an interval.
    assert_close(adjusted(&[(10, 4.0, unequal), (5, 2.0, equal)]), 2.0 / 3.0);
    // A run is never dropped for being slow, nor for a slight difference in its probes.
    assert_close(adjusted(&[(6, 2.0, equal), (9, 4.0, equal)]), 0.5);
    assert!(adjusted(&[(6, 2.0, equal), (9, 4.0, [8.0, 8.0, 8.0, 8.5])]) < Some(0.51));
}

#[test]
fn the_adjusted_figure_leaves_out_runs_during_which_a_core_changed_speed() {
    let record = four_threads(FAST, |row| {
        row.samples = [vec![4.0; 9], vec![2.0; 6]].concat();
        let slowing = Probes { before: vec![6.0; 4], after: vec![12.0; 4] };
        row.probes = [vec![slowing; 9], vec![steady(&[8.0; 4]); 6]].concat();
    });
    assert_close(record.rows()[1].adjusted_efficiency, 1.0);
    // Most runs say 0.5, but this figure is never below the adjusted one.
    assert_close(record.rows()[1].slowest_core_efficiency.map(|it| it.value), 1.0);
}

#[test]
fn later_runs_count_towards_the_adjusted_figure_and_not_the_raw_one() {
    let record = four_threads([4.0; 6], |row| {
        probed(row, &[8.0, 16.0, 8.0, 16.0]);
        row.later_samples = vec![2.5; 6];
        row.probes.extend(vec![steady(&[8.0; 4]); 6]);
    });
    assert_close(record.rows()[1].efficiency, 0.5);
    assert_close(record.rows()[1].adjusted_efficiency, 0.8);
    assert_close(record.analysis.allowance.map(|it| it.efficiency), 0.75);
}

#[test]
fn a_run_is_steady_only_if_its_cores_were_both_equal_and_steady() {
    assert!(steady(&[8.0, 8.4]).are_steady());
    assert!(!steady(&[8.0, 9.0]).are_steady());
    assert!(!Probes { before: vec![8.0; 2], after: vec![9.0; 2] }.are_steady());
}

#[test]
fn a_gain_on_one_cpu_is_taken_out_of_the_figure_against_itself() {
    let record = made_up(&[(1, [4.0; 6]), (4, [1.25; 6])]);
    assert_eq!(record.rows()[1].self_efficiency, None);
    assert_close(record.rows()[2].efficiency, 1.6);
    assert_close(record.rows()[2].self_efficiency, 0.8);
}

/// A record with an estimate for four threads, on a CPU at half the baseline's speed.
fn estimated(samples: [f64; 6], change: impl FnOnce(&mut Samples)) -> Record {
    redone(made_up(&[(4, samples)]), |spec, record| {
        spec.requirement = None;
        let mut row = record.rows.remove(1);
        row.status = Status::Estimate;
        probed(&mut row, &[16.0]);
        record.estimates.push(row);
        change(record);
    })
}

#[test]
fn an_estimate_rests_on_its_probes_and_carries_the_models_error() {
    let record = estimated([5.0; 6], |_| ());
    assert_close(record.analysis.estimates[0].speedup, 3.2);
    assert_ends(record.analysis.estimates[0].efficiency_interval, [0.72, 0.88]);
    assert_eq!((record.analysis.estimates[0].cause, record.warnings().len()), (None, 0));
    assert_eq!(record.analysis.estimates[0].label, "threads / bits (estimate)");
}

#[test]
fn an_estimate_is_refused_on_a_noisy_or_busy_machine() {
    let noisy = estimated([5.0, 5.0, 5.0, 5.0, 4.0, 6.0], |_| ());
    let busy = estimated([5.0; 6], |record| record.cpus = cpus(&[(0.0, 1.0), (0.9, 1.0)]));
    for record in [noisy, busy] {
        assert_eq!(
            (record.analysis.estimates[0].efficiency, record.analysis.estimates[0].speedup),
            (None, None)
        );
        assert!(warnings_of(&record).contains("estimate is refused"));
    }
}

#[test]
fn only_a_probed_row_of_several_threads_says_what_the_machine_allows() {
    assert_eq!(made_up(&[(1, [8.0; 6]), (8, FAST)]).analysis.allowance, None);
    assert_eq!(
        made_up(&[(1, [8.0; 6]), (2, FAST), (8, FAST)]).analysis.allowance.unwrap().measured.runs,
        2
    );
}

#[test]
fn a_label_has_the_size_only_where_there_are_several() {
    assert_eq!(made_up(&[]).rows()[0].label, "seq / bits");
    let record = redone(made_up(&[]), |spec, _| spec.workloads.push(WorkloadFacts::default()));
    assert_eq!(record.rows()[0].label, "seq / bits, 1000x1000");
}
