use super::*;

/// Checks the cause of the last row, its share and its sentence, and that all the shares add up.
#[track_caller]
fn assert_loses(record: Record, cause: Cause, share: f64, words: &str) {
    let row = record.rows().last().unwrap();
    let losses = row.losses.unwrap();
    assert_eq!(row.cause, Some(cause), "{losses:?}");
    assert_close(Some(row.efficiency.unwrap() + losses.total() + losses.baseline), 1.0);
    assert!(losses.by_cause().all(|(_, share)| share >= 0.0), "{losses:?}");
    assert_close(Some(if cause == Cause::None { losses.total() } else { losses.to(cause) }), share);
    assert!(reason(&record).contains(words), "{words:?} in {:?}", record.reasons());
}

fn reason(record: &Record) -> String {
    record.reasons()[0].to_string()
}

/// Half efficient and half busy, with no sign of why until a `change` to its profile.
fn half_idle(change: impl FnOnce(&mut Profile)) -> Record {
    four_threads([4.0; 6], |row| {
        profile(row).waiting = 0.0;
        change(profile(row));
    })
}

fn beside_other_programs(record: Record) -> Record {
    changed(record, |it| it.cpus = cpus(&[(0.0, 1.0), (0.0, 1.0), (0.0, 1.0), (0.9, 1.0)]))
}

#[test]
fn under_a_tenth_is_no_cause() {
    assert_loses(made_up(&[(4, [2.0 / 0.92; 6])]), Cause::None, 0.08, "loses under 10%");
    assert_loses(made_up(&[(4, [1.6; 6])]), Cause::None, 0.0, "on 4 threads");
    assert_loses(made_up(&[(4, [2.0 / 0.88; 6])]), Cause::Waiting, 0.12, "loses 12% to waiting");
}

#[test]
fn idle_time_goes_to_what_the_watched_runs_showed_and_the_rest_is_unexplained() {
    assert_loses(half_idle(|it| it.serial = 0.45), Cause::Serial, 0.45, "stretch on one thread");
    assert_loses(half_idle(|it| it.imbalance = 0.9), Cause::Imbalance, 0.5, "more to do");
    assert_loses(half_idle(|it| it.waiting = 0.5), Cause::Waiting, 0.5, "barriers, locks");
    assert_loses(
        half_idle(|it| it.thread_start = 0.3),
        Cause::ThreadStart,
        0.3,
        "800000 generations",
    );
    assert_loses(half_idle(|_| ()), Cause::Unexplained, 0.5, "not measured");
    assert_loses(half_idle(|it| it.serial = 0.28), Cause::Serial, 0.28, ", and 22% to causes that");
}

#[test]
fn no_cure_is_offered_where_the_signs_do_not_prove_one() {
    let signs: [fn(&mut Profile); 6] = [
        |_| (),
        |it| it.waiting = 0.5,
        |it| it.serial = 0.5,
        |it| it.imbalance = 0.5,
        |it| it.busy = 1.0,
        // As when one thread of a pool takes every band.
        |it| it.one_thread = true,
    ];
    for sign in signs {
        for detail in [Detail::Bands, Detail::Threads, Detail::Totals] {
            let reason = reason(&half_idle(|it| {
                it.detail = detail;
                sign(it);
            }));
            assert!(!reason.contains(';'), "{reason}");
        }
    }
}

#[test]
fn busy_time_that_was_not_useful_is_extra_work() {
    let busy = |depth, depth_asked| {
        four_threads([4.0; 6], |row| {
            (profile(row).busy, row.depth, row.tuning.depth) = (0.9, Some(depth), depth_asked);
        })
    };
    assert_loses(busy(128, Some(128)), Cause::ExtraWork, 0.4, "on ghost rows; try a depth of 16");
    for record in [busy(12, Some(12)), busy(128, None)] {
        assert_eq!(record.reasons()[0].advice, None);
        assert_loses(record, Cause::ExtraWork, 0.4, "extra CPU time");
    }
}

#[test]
fn without_probes_extra_work_cannot_be_told_from_slower_cores() {
    let unprobed = four_threads([4.0; 6], |row| {
        row.probes.clear();
        *profile(row) = Profile { busy: 1.0, waiting: 0.0, ..*profile(row) };
    });
    assert_loses(unprobed, Cause::Unexplained, 0.5, "not measured");
}

#[test]
fn only_threads_that_outnumber_a_team_many_times_were_started_again_and_again() {
    let starting = |threads_started, threads_working| {
        half_idle(|it| *it = Profile { thread_start: 0.5, threads_started, threads_working, ..*it })
    };
    assert_loses(starting(8000, 4), Cause::ThreadStart, 0.5, "it starts about 8000");
    let brief = changed(starting(8000, 1), |it| profile(&mut it.rows[1]).one_thread = true);
    assert_loses(brief, Cause::ThreadStart, 0.5, "it starts about 8000");
    // Of one team of 16 on a short job, few have much to do.
    let one_team =
        changed(starting(16, 1), |it| (it.machine.usable_cpus, it.rows[1].threads) = (16, 16));
    assert_eq!(one_team.rows()[1].cause, Some(Cause::ThreadStart));
    assert!(!reason(&one_team).contains("starts about"));
}

#[test]
fn slow_unequal_or_too_few_cores_are_the_machines_fault() {
    let slow = four_threads([4.0; 6], |row| probed(row, &[16.0; 4]));
    assert_loses(slow, Cause::Machine, 0.5, "the machine");
    for (busy, imbalance) in [(2.0 / 3.0, 0.2), (1.0, 0.0)] {
        let unequal = four_threads([4.0; 6], |row| {
            probed(row, &[8.0, 8.0, 16.0, 16.0]);
            *profile(row) = Profile { busy, imbalance, ..*profile(row) };
        });
        assert_loses(unequal, Cause::Machine, 0.5, "unequal");
    }
    assert_loses(made_up(&[(8, [2.0; 6])]), Cause::Machine, 0.5, "too few cores");
    assert_loses(made_up(&[(8, [4.0; 6])]), Cause::Machine, 0.5, "25% to causes that");
}

#[test]
fn unequal_cores_and_the_host_take_only_what_was_measured() {
    // 40% raw, 53.3% adjusted and 80% against the slowest core, so 20 points are its own.
    let record = four_threads([5.0; 6], |row| {
        probed(row, &[8.0, 8.0, 16.0, 16.0]);
        *profile(row) = Profile { busy: 0.5, imbalance: 0.1, ..*profile(row) };
    });
    let losses = record.rows()[1].losses.unwrap();
    assert_close(Some(losses.imbalance), 0.0);
    assert_close(Some(losses.waiting), 0.2);
    assert_loses(record, Cause::Machine, 0.4, "the machine");

    let robbed = four_threads([4.0; 6], |row| row.stolen_cpus = 0.6);
    assert_loses(robbed, Cause::Waiting, 0.35, "15% to the machine");
}

#[test]
fn a_slow_baseline_hides_no_cause() {
    let inflated = |change: fn(&mut Profile)| {
        changed(made_up(&[(1, [2.0; 6]), (4, [2.0; 6])]), |it| {
            profile(&mut it.rows[2]).busy = 0.25;
            change(profile(&mut it.rows[2]));
        })
    };
    assert_close(inflated(|_| ()).rows()[2].losses.map(|losses| losses.baseline), -0.75);
    assert_loses(inflated(|it| it.imbalance = 0.7), Cause::Imbalance, 0.7, "more to do");
    assert_loses(inflated(|it| it.one_thread = true), Cause::OneThread, 0.75, "one thread");
}

#[test]
fn a_row_of_one_thread_can_do_extra_work_and_gets_no_sentence() {
    let record = changed(made_up(&[(1, [16.0; 6])]), |it| it.rows[1].busy_cpus = Some(1.0));
    assert_eq!(record.rows()[1].cause, Some(Cause::ExtraWork));
    assert_eq!((record.rows()[0].losses, record.reasons().len()), (None, 0));
}

#[test]
fn the_sentence_is_about_the_required_threads_or_else_the_most_that_had_cpus() {
    assert!(reason(&made_up(&[(1, [8.0; 6]), (8, FAST)])).contains("on 8 threads"));
    let record = made_up(&[(2, [5.0; 6]), (4, FAST), (8, FAST)]);
    for (requirement, words) in [("75%@2", "2 threads"), ("75%@8", "4 threads")] {
        let record = redone(record.clone(), |spec, _| spec.requirement = requirement.parse().ok());
        assert!(reason(&record).contains(words), "{:?}", record.reasons());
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
fn one_thread_loses_all_but_one_cpu_and_the_rest_is_told_apart() {
    let alone = |seconds, probes| {
        changed(made_up(&[(2, [seconds; 6])]), |it| {
            probed(&mut it.rows[1], &[probes; 2]);
            let profile = profile(&mut it.rows[1]);
            (profile.one_thread, profile.busy) = (true, 0.5);
        })
    };
    assert_loses(alone(40.0, 8.0), Cause::OneThread, 0.5, "40% to extra CPU time");
    assert_loses(alone(400.0, 400.0), Cause::OneThread, 0.5, "49% to the machine");
    // Probes that were slow by chance make it seem 90% efficient.
    assert_loses(alone(8.0, 14.4), Cause::OneThread, 0.5, "one thread");
}

#[test]
fn a_watched_run_that_seems_busier_than_its_cpus_gives_no_negative_share() {
    assert_loses(half_idle(|it| it.busy = 1.2), Cause::ExtraWork, 0.5, "extra CPU time");
}

#[test]
fn beside_other_programs_idle_time_proves_nothing_unless_there_was_only_one_thread() {
    let signs: [fn(&mut Profile); 3] =
        [|it| it.serial = 0.4, |it| it.imbalance = 0.4, |it| it.one_thread = true];
    for sign in signs {
        assert_loses(
            beside_other_programs(half_idle(sign)),
            Cause::Unexplained,
            0.5,
            "not measured",
        );
    }
    let threadless = half_idle(|it| (it.one_thread, it.threads_started) = (true, 1));
    assert!(!reason(&threadless).contains("GOL_THREADS"));
    let program = changed(threadless.clone(), |it| it.rows[1].command = Some("./life".into()));
    assert!(reason(&program).contains("GOL_THREADS"));
    assert_loses(beside_other_programs(threadless), Cause::OneThread, 0.75, "one thread");
}

#[test]
fn a_grave_fault_of_its_own_is_named_before_a_slow_machine() {
    let on_slow_cores = |own_efficiency: f64| {
        four_threads([6.0 / own_efficiency; 6], |row| {
            probed(row, &[24.0; 4]);
            (profile(row).busy, profile(row).serial) = (own_efficiency, 1.0);
        })
    };
    assert_loses(on_slow_cores(0.75), Cause::Serial, 0.25, ", and 50% to the machine");
    assert_loses(on_slow_cores(0.9), Cause::Machine, 0.6, "the machine");
}

#[test]
fn a_program_is_as_busy_as_its_timed_runs_were_whatever_the_watching_did() {
    let when_left_alone = |busy_cpus, watched| {
        four_threads([4.0; 6], |row| {
            *profile(row) =
                Profile { detail: Detail::Threads, busy: watched, ..Profile::default() };
            row.busy_cpus = Some(busy_cpus);
        })
    };
    assert_loses(when_left_alone(3.6, 0.5), Cause::ExtraWork, 0.4, "extra CPU time");
    assert_loses(when_left_alone(2.0, 0.95), Cause::Unexplained, 0.5, "not measured");
}

#[test]
fn what_shared_cores_cost_is_named_as_that() {
    let on_cores = |cores, record| changed(record, |it| it.machine.physical_cores = cores);
    let all_shared = on_cores(2, four_threads([3.2; 6], |row| probed(row, &[12.8; 4])));
    assert_loses(all_shared, Cause::SharedCores, 0.375, "sharing physical cores");

    let some_shared =
        on_cores(3, four_threads([3.2; 6], |row| probed(row, &[8.0, 8.0, 12.8, 12.8])));
    assert_eq!(warnings_of(&some_shared), "");
    assert_loses(some_shared, Cause::SharedCores, 0.375, "(SMT)");

    let unprobed = four_threads([3.2; 6], |row| (row.probes, profile(row).waiting) = (vec![], 0.0));
    assert_loses(on_cores(2, unprobed), Cause::SharedCores, 0.375, "(SMT)");
    // Taking turns would cost a half, so the rest is the machine's.
    let slower = on_cores(2, four_threads([8.0; 6], |row| probed(row, &[32.0; 4])));
    assert_close(slower.rows()[1].losses.map(|losses| losses.machine), 0.25);
}
