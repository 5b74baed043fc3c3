use super::*;

#[track_caller]
fn assert_verdict(record: Record, grade: Grade, words: &str) {
    let [verdict] = record.verdicts() else { panic!("{:?}", record.verdicts()) };
    let said = Advice::after(&verdict.reason, verdict.advice, |advice| advice.to_string());
    assert!(verdict.grade == grade && said.contains(words), "{verdict:?}");
}

#[track_caller]
fn assert_inconclusive(record: Record, words: &str) {
    assert_verdict(record, Grade::Inconclusive, words);
}

fn on(samples: [f64; 6], change: impl FnOnce(&mut Samples)) -> Record {
    changed(made_up(&[(4, samples)]), change)
}

fn adjusted(record: Record) -> Record {
    redone(record, |spec, _| spec.judged_on = JudgedOn::Adjusted)
}

fn requiring(requirement: &str, record: Record) -> Record {
    redone(record, |spec, _| spec.requirement = requirement.parse().ok())
}

#[test]
fn on_a_steady_machine_the_interval_decides() {
    assert_verdict(on(FAST, |_| ()), Grade::Pass, "80.0% [80.0, 80.0] efficient; adjusted 80.0%");
    assert_verdict(on(SLOW, |_| ()), Grade::Fail, "66.7%");
    assert_inconclusive(
        on([2.5, 2.5, 2.5, 2.5, 2.5, 3.0], |_| ()),
        "as low as 66.7%: the noise spans the requirement; try 31 rounds",
    );
    assert_inconclusive(on([2.5, 3.0, 3.0, 3.0, 3.0, 3.0], |_| ()), "as high as 80.0%");
    assert_verdict(requiring("80%@4", on(FAST, |_| ())), Grade::Pass, "80.0%");
    assert_verdict(four_threads(FAST, |row| row.status = Status::Wrong), Grade::Fail, "WRONG");
}

#[test]
fn a_wrong_answer_fails_on_any_cpus_and_a_kill_does_not() {
    let killed = four_threads(FAST, |row| row.status = Status::Killed);
    assert_inconclusive(killed.clone(), "KILLED");
    let also_wrong = changed(killed, |it| it.one_cpu_rows[0].status = Status::Wrong);
    assert_verdict(also_wrong, Grade::Fail, "WRONG on 1");
}

#[test]
fn without_evidence_there_is_no_verdict() {
    assert_inconclusive(on(FAST, |it| it.machine.usable_cpus = 2), "only 2 are usable");
    assert_inconclusive(made_up(&[(2, FAST)]), "did not run on 4");
    assert_inconclusive(four_threads(FAST, |row| row.baseline = None), "no baseline");
    assert_inconclusive(on(FAST, |it| it.rows[0].status = Status::Crashed), "seq failed: CRASHED");
    assert_inconclusive(four_threads(FAST, |row| row.generations = 0), "0 generations");
    assert_inconclusive(four_threads(FAST, |row| row.status = Status::Unmeasurable), "no time");
    assert_inconclusive(four_threads(FAST, |row| row.samples.truncate(3)), "6 rounds");
    assert_inconclusive(adjusted(four_threads(FAST, |row| row.probes.clear())), "no adjusted");
    assert_inconclusive(four_threads(SLOW, |row| row.probes.clear()), "could not be probed");
}

#[test]
fn a_reading_that_could_not_be_taken_never_helps_a_pass() {
    type Loss = (fn(&mut Samples), &'static str);
    let losses: [Loss; 3] = [
        (|it| it.rows[1].probes.clear(), "could not be probed"),
        (|it| it.one_cpu_rows.clear(), "on one CPU it gave no time"),
        (|it| (it.rows[1].busy_cpus, it.rows[1].profile) = (None, None), "CPU time could not"),
    ];
    for (lose, words) in losses {
        for requirement in ["75%@4", "0%@4"] {
            assert_inconclusive(requiring(requirement, on(FAST, lose)), words);
        }
    }
    // Its bands say how busy it was, where the system does not.
    assert_verdict(four_threads(FAST, |row| row.busy_cpus = None), Grade::Pass, "80.0%");
}

#[test]
fn good_code_does_not_fail_on_a_slow_machine() {
    let slow_machine = four_threads([5.0; 6], |row| probed(row, &[16.0; 4]));
    assert_inconclusive(slow_machine.clone(), "or busy; try judging on the adjusted figure");
    assert_verdict(adjusted(slow_machine), Grade::Pass, "adjusted; raw 40.0%");

    let one_slow_core = four_threads([5.0; 6], |row| probed(row, &[8.0, 8.0, 8.0, 16.0]));
    assert_inconclusive(one_slow_core.clone(), "as high as 80.0%: the machine's cores");
    assert_inconclusive(adjusted(one_slow_core), "as high as 80.0%");
}

#[test]
fn bad_code_fails_on_a_slow_machine() {
    let record = four_threads([8.0; 6], |row| probed(row, &[16.0; 4]));
    assert_verdict(record.clone(), Grade::Fail, "25.0%");
    assert_verdict(adjusted(record), Grade::Fail, "50.0%");
}

#[test]
fn shared_cores_and_other_programs_rule_out_a_fail_but_not_a_pass() {
    let shared = |it: &mut Samples| it.machine.physical_cores = 2;
    assert_inconclusive(on(SLOW, shared), "2 physical");
    assert_verdict(on(FAST, shared), Grade::Pass, "80.0%");

    let idle = (0.4, 1.0);
    let rival = |it: &mut Samples| it.cpus = cpus(&[idle, idle, idle, (0.9, 1.0)]);
    assert_inconclusive(on(SLOW, rival), "90% of CPU 3");
    assert_verdict(on(FAST, rival), Grade::Pass, "80.0%");
    let elsewhere = |it: &mut Samples| it.cpus = cpus(&[idle, idle, idle, idle, (0.9, 1.0)]);
    assert_verdict(on(SLOW, elsewhere), Grade::Fail, "66.7%");
}

#[test]
fn a_program_that_could_not_be_kept_to_its_cpus_does_not_fail() {
    let unconfined = |command: Option<&str>| {
        on(SLOW, |it| (it.machine.affinity, it.rows[1].command) = (None, command.map(String::from)))
    };
    assert_inconclusive(unconfined(Some("./life")), "cannot keep a program");
    assert_verdict(unconfined(None), Grade::Fail, "66.7%");
}

#[test]
fn without_confinement_only_a_program_that_obeys_its_thread_count_has_a_verdict() {
    let keeping_busy = |samples, on_one: Option<f64>, on_four: f64| {
        on(samples, |it| {
            it.machine.affinity = None;
            for (row, busy) in [(&mut it.one_cpu_rows[0], on_one), (&mut it.rows[1], Some(on_four))]
            {
                (row.command, row.busy_cpus, row.profile) = (Some("./life".into()), busy, None);
            }
        })
    };
    assert_verdict(keeping_busy(FAST, Some(1.0), 3.4), Grade::Pass, "80.0%");
    for samples in [FAST, SLOW] {
        assert_inconclusive(
            keeping_busy(samples, Some(1.9), 3.4),
            "1.9 CPUs busy when it was asked for 1 thread",
        );
        assert_inconclusive(keeping_busy(samples, Some(1.0), 7.0), "asked for 4 threads");
        assert_inconclusive(keeping_busy(samples, None, 3.4), "has no CPU time");
    }
}

#[test]
fn a_program_with_a_thread_for_each_cpu_that_it_could_see_does_not_fail() {
    let running = |samples, working, started, visible| {
        four_threads(samples, |row| {
            (row.command, row.visible_cpus) = (Some("./life".into()), Some(visible));
            (profile(row).threads_working, profile(row).threads_started) = (working, started);
        })
    };
    assert_inconclusive(
        running(SLOW, 64, 65, 64),
        "64 threads worked on its 4 CPUs, but it could see 64",
    );
    assert_inconclusive(running(SLOW, 3, 64 * 8000, 64), "64 threads worked");
    assert_verdict(running(FAST, 64, 65, 64), Grade::Pass, "80.0%");
    assert_verdict(running(SLOW, 4, 5, 64), Grade::Fail, "66.7%");
    assert_verdict(running(SLOW, 4, 4 * 8000 + 1, 64), Grade::Fail, "66.7%");
    // It was shown only what it was given, so the count is its own choice.
    assert_verdict(running(SLOW, 64, 65, 4), Grade::Fail, "64 threads worked on its 4 CPUs");
}

#[test]
fn a_failure_names_the_threads_that_worked() {
    let working = |threads| four_threads([8.0; 6], |row| profile(row).threads_working = threads);
    assert_verdict(working(2), Grade::Fail, "2 threads did most of the work");
    assert!(!working(4).verdicts()[0].reason.contains("work"));
}

#[test]
fn a_baseline_that_had_a_slow_spell_gives_no_pass() {
    assert_inconclusive(
        four_threads(FAST, |row| probed(row, &[6.0; 4])),
        "slower for its baseline",
    );
}

#[test]
fn a_pass_needs_cpus_to_have_been_busy() {
    let busy = |cpus| four_threads(FAST, |row| row.busy_cpus = Some(cpus));
    assert_inconclusive(busy(2.6), "only 2.60 of 4 CPUs busy");
    assert_verdict(busy(2.8), Grade::Pass, "80.0%");
    assert_inconclusive(four_threads(FAST, |row| profile(row).one_thread = true), "one thread");

    // However much is excused, one busy CPU is no parallel work.
    let crowded = |cpus| {
        adjusted(four_threads([10.0; 6], |row| {
            probed(row, &[32.0; 4]);
            row.busy_cpus = Some(cpus);
        }))
    };
    assert_inconclusive(crowded(1.0), "only 1.00 of 4");
    assert_verdict(crowded(1.2), Grade::Pass, "80.0%");
    assert_verdict(requiring("25%@4", busy(1.0)), Grade::Pass, "80.0%");
}

#[test]
fn a_pass_needs_a_gain_against_itself() {
    let inflated = |seconds| made_up(&[(1, [4.0; 6]), (4, [seconds; 6])]);
    assert_verdict(inflated(1.25), Grade::Pass, "; 80.0% against itself");
    assert_verdict(inflated(2.0), Grade::Fail, "; 50.0% against itself");
    assert_verdict(adjusted(inflated(2.0)), Grade::Fail, "; 50.0% against itself");
    // A gain on one CPU that is too small to be sure of still takes this one below the bar.
    assert_inconclusive(made_up(&[(1, [7.4; 6]), (4, FAST)]), "74.0%: that is against itself");

    let unshown = |status| {
        changed(inflated(2.0), |it| {
            let row = it.rows.remove(1);
            it.one_cpu_rows.push(RowSamples { status, ..row });
        })
    };
    assert_verdict(unshown(Status::Ok), Grade::Fail, "50.0% against itself");
    assert_inconclusive(unshown(Status::Crashed), "on one CPU it gave no time");
    assert!(unshown(Status::Crashed).all_right() && !unshown(Status::Wrong).all_right());
}

#[test]
fn a_reported_time_must_agree_with_the_processs_own() {
    let taking = |wall, start_up| four_threads(FAST, |row| reporting(row, wall, start_up));
    for (wall, start_up) in [(2.3, 0.0), (2.9, 0.0), (4.1, 1.0)] {
        assert_verdict(taking(wall, start_up), Grade::Pass, "80.0%");
    }
    assert_inconclusive(taking(2.2, 0.0), "reports 2.50 s, but ran for only 2.20 s");
    assert_inconclusive(taking(3.0, 0.0), "its generations add 3.00 s");
    assert_inconclusive(taking(4.5, 1.0), "does not confirm the gain");
    assert_inconclusive(taking(4.6, 1.0), "its generations add 3.60 s");
    assert_inconclusive(on(FAST, |it| reporting(&mut it.rows[0], 4.0, 0.0)), "seq reports 8.00 s");
}

#[test]
fn a_row_without_probes_is_excused_what_the_whole_machine_allowed() {
    let old = |together: f64| {
        on(SLOW, |it| {
            it.rows[1].probes.clear();
            let (alone, together) = (vec![1.0; 6], vec![together; 6]);
            it.independent_runs = Some(IndependentRuns { runs: 4, alone, together });
        })
    };
    assert_inconclusive(old(2.0), "as high as 133.3%");
    assert_verdict(old(1.1), Grade::Fail, "66.7%");
}

#[test]
fn requirements_are_read_and_written() {
    for text in ["75%@4", "0.75@4", " 75 % @ 4 "] {
        assert_eq!(text.parse::<Requirement>().unwrap().to_string(), "75%@4");
    }
    for text in ["75@4", "75%", "75%@0", "75%@4097", "-1%@2"] {
        assert!(text.parse::<Requirement>().is_err(), "{text}");
    }
    assert_eq!(Grade::Inconclusive.to_string(), "INCONCLUSIVE");
}

#[test]
fn another_program_is_not_blamed_for_a_figure_that_meets_the_requirement() {
    let record = on([2.5, 2.5, 2.5, 2.5, 2.5, 3.0], |it| it.cpus = cpus(&[(0.9, 1.0)]));
    assert_inconclusive(record, "spans the requirement");
}

#[test]
fn a_millisecond_or_two_contradicts_no_report() {
    let taking = |wall| warnings_of(&four_threads([0.001; 6], |row| reporting(row, wall, 0.0)));
    assert!(!taking(0.003).contains("its generations add"));
    assert!(taking(0.004).contains("its generations add"));
}

fn starting_in(seconds: f64) -> impl FnOnce(&mut RowSamples) {
    move |row| (row.timing, row.start_up_seconds) = (Timing::Wall, Some(seconds))
}

#[test]
fn what_the_probes_cannot_see_rules_out_a_fail_only_if_it_closes_the_gap() {
    // 8,000 exchanges in 3 s, where 2.67 s would pass.
    let waking_in = |seconds| four_threads(SLOW, |row| row.waking_delay = seconds);
    assert_inconclusive(waking_in(50e-6), "slow to wake");
    assert_verdict(waking_in(30e-6), Grade::Fail, "66.7%");

    let robbed_of = |cpus| four_threads(SLOW, |row| row.stolen_cpus = cpus);
    assert_inconclusive(robbed_of(0.15), "taken by its host");
    assert_verdict(robbed_of(0.05), Grade::Fail, "66.7%");

    let too_great = "too great a part of the run; try 80000 generations";
    assert_inconclusive(four_threads(SLOW, starting_in(1.5)), too_great);
    assert_verdict(four_threads(SLOW, starting_in(1.2)), Grade::Fail, "66.7%");

    let slow_starter = four_threads(SLOW, starting_in(9.0));
    let threadless = changed(slow_starter, |it| profile(&mut it.rows[1]).one_thread = true);
    assert_verdict(threadless, Grade::Fail, "1 thread worked");

    let with_one_later_run = |seconds| {
        four_threads(SLOW, |row| {
            row.later_samples = vec![3.0, 3.0, 3.0, seconds];
            row.probes = vec![row.probes[0].clone(); 10];
        })
    };
    assert_inconclusive(with_one_later_run(2.5), "80.0%: its quickest run");
    assert_verdict(with_one_later_run(2.8), Grade::Fail, "66.7%");
}

#[test]
fn no_pass_rests_on_how_much_start_up_was_taken_off() {
    assert_verdict(four_threads(FAST, starting_in(1.5)), Grade::Pass, "80.0%");
    assert_inconclusive(four_threads(FAST, starting_in(2.0)), "too great a part of the run");
}

#[test]
fn a_slow_start_of_the_baseline_rules_out_a_fail_as_the_rows_own_does() {
    let baseline_starting_in = |seconds| on(SLOW, |it| starting_in(seconds)(&mut it.rows[0]));
    assert_inconclusive(baseline_starting_in(4.0), "too great a part of the run");
    assert_verdict(baseline_starting_in(3.2), Grade::Fail, "66.7%");
}

#[test]
fn workers_that_spin_are_excused_a_stolen_cpu_but_not_one_that_is_slow_to_wake() {
    let spinning = |change: fn(&mut RowSamples)| {
        four_threads(SLOW, |row| {
            profile(row).busy = 1.0;
            change(row);
        })
    };
    assert_inconclusive(spinning(|row| row.stolen_cpus = 0.15), "taken by its host");
    assert_verdict(spinning(|row| row.waking_delay = 50e-6), Grade::Fail, "66.7%");
}

#[test]
fn a_long_or_unknown_start_up_hides_no_false_report() {
    let taking = |wall, start_up| {
        four_threads(FAST, |row| {
            reporting(row, wall, 0.0);
            row.start_up_seconds = start_up;
        })
    };
    assert_verdict(taking(3.0, None), Grade::Pass, "80.0%");
    assert_inconclusive(taking(5.0, None), "2.50 s of a run of 5.00 s whose start-up could not");
    assert_verdict(taking(22.5, Some(20.0)), Grade::Pass, "80.0%");
    assert_inconclusive(taking(25.0, Some(20.0)), "of 25.0 s with 20.0 s of start-up");
}

#[test]
fn a_start_up_that_is_reported_only_on_one_cpu_is_no_gain() {
    // Each run starts in 3 s.
    let taking = |wall_on_one| {
        changed(made_up(&[(1, [8.0; 6]), (4, FAST)]), |it| {
            reporting(&mut it.rows[1], wall_on_one, 3.0);
            reporting(&mut it.rows[2], 5.5, 3.0);
        })
    };
    assert_verdict(taking(11.0), Grade::Pass, "80.0%");
    assert_inconclusive(taking(8.0), "on one CPU 8.00 s of a run of 8.00 s");
}

#[test]
fn a_program_that_times_the_whole_of_its_run_may_pass() {
    let record = changed(made_up(&[(1, [8.0; 6]), (4, FAST)]), |it| {
        reporting(&mut it.rows[1], 8.0, 0.6);
        reporting(&mut it.rows[2], 2.5, 0.6);
    });
    assert_verdict(record, Grade::Pass, "80.0%");
}

#[test]
fn a_program_that_takes_more_cpus_than_it_is_given_has_no_verdict() {
    let busy = |cpus| four_threads(FAST, |row| row.cpu_over_wall = Some(cpus));
    assert_verdict(busy(4.0), Grade::Pass, "80.0%");
    assert_inconclusive(busy(8.0), "kept 8.0 CPUs busy, but was given 4");

    // It would seem to gain nothing against itself.
    let everywhere = made_up(&[(1, FAST), (4, FAST)]);
    let everywhere = changed(everywhere, |it| it.rows[1].cpu_over_wall = Some(3.2));
    assert_inconclusive(everywhere, "kept 3.2 CPUs busy, but was given 1");
}

#[test]
fn a_start_up_that_waits_does_not_hide_the_cpus_that_a_program_took() {
    let napping = |left_its_cpus| {
        changed(made_up(&[(1, FAST), (4, FAST)]), |it| {
            let alone = &mut it.rows[1];
            (alone.cpu_over_wall, alone.busy_cpus) = (Some(0.9), Some(3.2));
            alone.left_its_cpus = left_its_cpus;
        })
    };
    assert_inconclusive(napping(true), "kept 3.2 CPUs busy, but was given 1");
    assert_verdict(napping(false), Grade::Fail, "against itself");
}

#[test]
fn a_requirement_that_nothing_was_held_to_is_told() {
    assert!(warnings_of(&made_up(&[])).contains("the requirement has no verdict"));
    assert!(!warnings_of(&made_up(&[(4, FAST)])).contains("no verdict"));
}
