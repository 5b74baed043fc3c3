use super::*;

/// Checks the cause of the last row, its share and its sentence, and that all the shares add up.
#[track_caller]
fn assert_loses(record: Record, cause: Cause, share: f64, words: &str) {
    let row = record.rows.last().unwrap();
    let losses = row.losses.unwrap();
    assert_eq!(row.cause, Some(cause), "{losses:?}");
    assert_close(Some(row.efficiency.unwrap() + losses.total() + losses.baseline), 1.0);
    assert!(losses.by_cause().all(|(_, share)| share >= 0.0), "{losses:?}");
    let own = losses.by_cause().find(|&(other, _)| other == cause);
    assert_close(Some(own.map_or(losses.total(), |(_, share)| share)), share);
    assert!(record.reasons()[0].contains(words), "{words:?} in {:?}", record.reasons());
}

/// Half efficient, and half busy, after a `change` to its profile.
fn half_idle(change: impl FnOnce(&mut Profile)) -> Record {
    four_threads([4.0; 6], |row| change(profile(row)))
}

#[test]
fn under_a_tenth_is_no_cause() {
    assert_loses(made_up(&[(4, [2.0 / 0.92; 6])]), Cause::None, 0.08, "loses under 10%");
    assert_loses(made_up(&[(4, [1.6; 6])]), Cause::None, 0.0, "on 4 threads");
    assert_loses(made_up(&[(4, [2.0 / 0.88; 6])]), Cause::Waiting, 0.12, "loses 12% to waiting");
}

#[test]
fn idle_time_goes_to_what_the_watched_run_showed_and_the_rest_is_waiting() {
    assert_loses(
        half_idle(|it| it.serial = 0.4),
        Cause::Serial,
        0.4,
        "serial stretch on one thread;",
    );
    assert_loses(half_idle(|it| it.imbalance = 0.9), Cause::Imbalance, 0.5, "equal share");
    assert_loses(
        half_idle(|it| it.thread_start = 0.3),
        Cause::ThreadStart,
        0.3,
        "800000 generations",
    );
    assert_loses(half_idle(|_| ()), Cause::Waiting, 0.5, "a depth of 4");
    let already_deep = four_threads([4.0; 6], |row| row.depth = Some(64));
    assert_loses(already_deep, Cause::Waiting, 0.5, "a 4000x4000 board");
    assert_loses(half_idle(|it| it.sight = Sight::Threads), Cause::Waiting, 0.5, "no lock");
    assert_loses(half_idle(|it| it.sight = Sight::Totals), Cause::Waiting, 0.5, "or a serial part");
}

#[test]
fn two_causes_that_are_close_are_both_named() {
    assert_loses(half_idle(|it| it.serial = 0.28), Cause::Serial, 0.28, ", and 22% to waiting");
}

#[test]
fn busy_time_that_was_not_useful_is_extra_work() {
    let busy = |change: fn(&mut Row)| {
        four_threads([4.0; 6], |row| {
            profile(row).busy = 0.9;
            row.busy_cpus = Some(3.6);
            change(row);
        })
    };
    assert_loses(busy(|_| ()), Cause::ExtraWork, 0.4, "caches); try a 4000x4000 board");
    assert_loses(
        busy(|row| profile(row).sight = Sight::Threads),
        Cause::ExtraWork,
        0.4,
        "each cell once",
    );
    assert_loses(busy(|row| row.depth = Some(12)), Cause::ExtraWork, 0.4, "contention");
    assert_loses(busy(|row| row.depth = Some(13)), Cause::ExtraWork, 0.4, "ghost rows; try a 4000");
    let asked = busy(|row| (row.depth, row.depth_asked) = (Some(128), Some(128)));
    assert_loses(asked, Cause::ExtraWork, 0.4, "ghost rows; try a depth of 8");
}

#[test]
fn making_threads_again_and_again_costs_cpu_time_too() {
    let churning = |threads_started| {
        half_idle(|it| *it = Profile { busy: 0.9, thread_start: 0.3, threads_started, ..*it })
    };
    assert_loses(churning(15), Cause::ThreadStart, 0.5, "it starts about 15");
    let seldom = half_idle(|it| {
        *it = Profile { busy: 1.0, thread_start: 0.05, threads_started: 15, ..*it };
    });
    assert_loses(seldom, Cause::ExtraWork, 0.45, "extra work");
    assert_loses(churning(14), Cause::ExtraWork, 0.4, "extra work");
}

#[test]
fn a_run_of_under_a_millisecond_cannot_repay_its_threads() {
    let brief = changed(made_up(&[(4, [5e-4; 6])]), |record| {
        record.rows[0].samples = vec![2e-4; 6];
        probed(&mut record.rows[1], &[2e-4; 4]);
    });
    assert_loses(brief, Cause::ThreadStart, 0.9, "too short");
}

#[test]
fn slow_or_unequal_cores_are_the_machines_fault() {
    let slow = four_threads([4.0; 6], |row| probed(row, &[16.0; 4]));
    assert_loses(slow, Cause::Machine, 0.5, "quote the adjusted 100%");
    let unequal = four_threads([4.0; 6], |row| {
        probed(row, &[8.0, 8.0, 16.0, 16.0]);
        *profile(row) = Profile { busy: 2.0 / 3.0, imbalance: 0.2, ..*profile(row) };
    });
    assert_loses(unequal, Cause::Machine, 0.5, "unequal");
    assert_loses(made_up(&[(8, [2.0; 6])]), Cause::Machine, 0.5, "CPUs; try a machine with a core");
}

#[test]
fn a_slow_baseline_hides_no_cause() {
    let flattered = |change: fn(&mut Profile)| {
        changed(made_up(&[(1, [2.0; 6]), (4, [2.0; 6])]), |record| {
            profile(&mut record.rows[2]).busy = 0.25;
            change(profile(&mut record.rows[2]));
        })
    };
    assert_close(flattered(|_| ()).rows[2].losses.map(|losses| losses.baseline), -0.75);
    assert_loses(flattered(|it| it.imbalance = 0.7), Cause::Imbalance, 0.7, "imbalance");
    assert_loses(flattered(|it| it.one_thread = true), Cause::OneThread, 0.75, "one thread");
}

#[test]
fn a_row_of_one_thread_can_only_do_extra_work_and_gets_no_sentence() {
    let record = made_up(&[(1, [16.0; 6])]);
    assert_eq!(record.rows[1].cause, Some(Cause::ExtraWork));
    assert_eq!((record.rows[0].losses, record.reasons().len()), (None, 0));
}

#[test]
fn the_sentence_is_about_the_required_threads_or_else_the_most_that_had_cpus() {
    assert!(made_up(&[(1, [8.0; 6]), (8, FAST)]).reasons()[0].contains("on 8 threads"));
    let record = made_up(&[(2, [5.0; 6]), (4, FAST), (8, FAST)]);
    for (requirement, words) in [("75%@2", "2 threads"), ("75%@8", "4 threads")] {
        let record = changed(record.clone(), |it| it.requirement = requirement.parse().ok());
        assert!(record.reasons()[0].contains(words), "{:?}", record.reasons());
    }
}

#[test]
fn the_words_for_causes_are_the_keys_of_the_losses() {
    let json = serde_json::to_value(Losses::default()).unwrap();
    for (cause, _) in Losses::default().by_cause() {
        assert_eq!(serde_json::to_value(cause).unwrap(), cause.to_string());
        assert_eq!(json[cause.to_string()], 0.0);
    }
}

#[test]
fn unequal_cores_excuse_only_what_the_generous_reading_forgives() {
    // 40% raw, 53.3% strict and 80% generous: 26.7 points are excused, and 20 are its own.
    let record = four_threads([5.0; 6], |row| {
        probed(row, &[8.0, 8.0, 16.0, 16.0]);
        *profile(row) = Profile { busy: 0.5, imbalance: 0.1, ..*profile(row) };
    });
    let losses = record.rows[1].losses.unwrap();
    assert_close(Some(losses.imbalance), 0.0);
    assert_close(Some(losses.waiting), 0.2);
    assert_loses(record, Cause::Machine, 0.4, "the machine");
}

#[test]
fn one_thread_loses_all_but_one_cpu_and_the_rest_is_told_apart() {
    let record =
        changed(made_up(&[(2, [40.0; 6])]), |it| profile(&mut it.rows[1]).one_thread = true);
    assert_close(record.rows[1].losses.map(|losses| losses.extra_work), 0.4);
    assert_loses(record, Cause::OneThread, 0.5, "one thread");

    let on_a_slow_machine = changed(made_up(&[(2, [400.0; 6])]), |record| {
        probed(&mut record.rows[1], &[400.0; 2]);
        profile(&mut record.rows[1]).one_thread = true;
    });
    assert_loses(on_a_slow_machine, Cause::OneThread, 0.5, "49% to the machine");
}

#[test]
fn spinning_for_a_slow_core_is_the_machines_fault_too() {
    let record = four_threads([4.0; 6], |row| {
        probed(row, &[8.0, 8.0, 16.0, 16.0]);
        profile(row).busy = 1.0;
    });
    assert_loses(record, Cause::Machine, 0.5, "the machine");
}

#[test]
fn a_watched_run_that_seems_busier_than_its_cpus_gives_no_negative_share() {
    assert_loses(half_idle(|it| it.busy = 1.2), Cause::ExtraWork, 0.5, "extra work");
}

#[test]
fn working_alone_beside_a_busy_cpu_is_the_machines_fault() {
    let record = changed(half_idle(|it| it.serial = 0.4), |record| {
        record.cpus = cpus(&[(0.0, 1.0), (0.0, 1.0), (0.0, 1.0), (0.9, 1.0)]);
    });
    assert_loses(record, Cause::Machine, 0.4, "the machine");
}

#[test]
fn on_a_busy_machine_one_thread_may_be_all_that_got_a_cpu() {
    let alone = four_threads([8.0; 6], |row| profile(row).one_thread = true);
    assert!(!alone.reasons[0].contains("other programs"));
    let starved = changed(alone, |record| {
        record.cpus = cpus(&[(0.0, 1.0), (1.0, 1.0), (1.0, 1.0), (1.0, 1.0)]);
    });
    assert!(starved.reasons[0].contains("one thread, unless other programs"));
}

#[test]
fn on_a_busy_machine_a_worker_may_only_seem_to_have_too_much_to_do() {
    let imbalanced = four_threads([4.0; 6], |row| {
        *profile(row) = Profile { busy: 0.5, imbalance: 0.5, ..Profile::default() };
    });
    assert!(!imbalanced.reasons[0].contains("other programs"));
    let starved = changed(imbalanced, |record| {
        record.cpus = cpus(&[(0.0, 1.0), (1.0, 1.0), (1.0, 1.0), (1.0, 1.0)]);
    });
    assert_eq!(starved.rows[1].cause, Some(Cause::Imbalance));
    assert!(starved.reasons[0].contains("unless other programs"));
}

#[test]
fn a_watched_run_of_an_odd_shape_is_passed_over_however_usual_its_busy_share() {
    let imbalanced = |busy| Profile { busy, imbalance: 0.4, ..Profile::default() };
    let odd = Profile { busy: 0.55, serial: 0.4, ..Profile::default() };
    assert_eq!(
        Profile::most_usual(&[imbalanced(0.5), odd, imbalanced(0.58), imbalanced(0.6)]),
        Some(2)
    );
    assert_eq!(Profile::most_usual(&[]), None);
}

#[test]
fn a_grave_fault_of_its_own_is_named_before_a_slow_machine() {
    let on_slow_cores = |own_efficiency: f64| {
        four_threads([6.0 / own_efficiency; 6], |row| {
            probed(row, &[24.0; 4]);
            profile(row).busy = own_efficiency;
            profile(row).serial = 1.0;
        })
    };
    assert_loses(on_slow_cores(0.75), Cause::Serial, 0.25, ", and 50% to the machine");
    assert_loses(on_slow_cores(0.9), Cause::Machine, 0.6, "quote the adjusted 90%");
}

#[test]
fn extra_work_that_the_quickest_run_lacks_was_a_slow_spell() {
    let mostly_unlucky =
        four_threads([4.0, 4.0, 2.0, 4.0, 4.0, 4.0], |row| profile(row).busy = 1.0);
    assert_loses(mostly_unlucky, Cause::Machine, 0.5, "to the machine");
}

#[test]
fn waiting_for_a_cpu_that_is_slow_to_wake_is_the_machines_fault() {
    // 8,000 rounds in 2.5 s, of which a fifth is waiting.
    let waking_in = |seconds| four_threads(FAST, |row| row.waking_delay = seconds);
    assert_loses(waking_in(100e-6), Cause::Machine, 0.11, "to the machine");
    assert_loses(waking_in(12.5e-6), Cause::Waiting, 0.178, "to waiting");

    let taking_turns = four_threads([4.0; 6], |row| row.stolen_cpus = 1.0);
    assert_loses(taking_turns, Cause::Waiting, 0.225, "to the machine");
}

#[test]
fn idle_time_that_only_the_watched_run_had_is_no_waiting() {
    let busy_when_left_alone = four_threads([4.0; 6], |row| {
        profile(row).sight = Sight::Threads;
        row.busy_cpus = Some(3.6);
    });
    assert_loses(busy_when_left_alone, Cause::ExtraWork, 0.4, "extra CPU time");
}

#[test]
fn idle_time_that_only_the_timed_runs_had_is_no_extra_work() {
    let sleepy_when_left_alone = four_threads([2.5; 6], |row| {
        *profile(row) = Profile { sight: Sight::Threads, busy: 0.95, ..Profile::default() };
        row.busy_cpus = Some(3.2);
    });
    assert_close(Some(sleepy_when_left_alone.rows[1].losses.unwrap().extra_work), 0.0);
    assert_loses(sleepy_when_left_alone, Cause::Machine, 0.15, "the machine");
}
