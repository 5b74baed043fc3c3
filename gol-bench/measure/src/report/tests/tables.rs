//! The tables for people, on made-up timings.

use gol_exec::{Kind, Status};
use gol_sheet::Format;

use crate::made_up::{changed, made_up, redone, steady};
use crate::{
    ColumnName, JudgedOn, Record, RowSamples, Sweep, TableLayout, TableOptions, WorkloadFacts,
};

fn scaling() -> Record {
    made_up(&[(2, [5.0; 6]), (4, [2.5, 2.5, 2.0, 2.5, 2.5, 4.0]), (8, [4.0; 6])])
}

fn screen() -> TableOptions {
    TableOptions::new(Format::Table).width(80)
}

/// The lines of `text`, each with single spaces.
fn squeezed(text: &str) -> Vec<String> {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

fn assert_has_lines(text: &str, wanted: &[&str]) {
    let lines = squeezed(text);
    let is_there = lines.windows(wanted.len()).any(|window| window == wanted);
    assert!(is_there, "no {wanted:#?} in\n{text}");
}

/// Each kernel is ten times as fast as the last, and so ran for ten times the generations.
fn kernels() -> Record {
    redone(made_up(&[(2, [5.0; 6])]), |spec, record| {
        spec.sweep = Sweep::Compare;
        spec.requirement = None;
        let pair = std::mem::take(&mut record.rows);
        for (kernel, generations) in [("naive", 10), ("ghost", 100), ("bits", 1000)] {
            let baseline = Some(record.rows.len());
            for row in &pair {
                let kernel = Some(kernel.into());
                record.rows.push(RowSamples { kernel, generations, baseline, ..row.clone() });
            }
        }
    })
}

#[test]
fn the_first_screen_fits_and_ends_with_the_verdict() {
    let text = scaling().render_with(&screen());
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    assert_eq!(text.lines().position(str::is_empty), Some(2), "{text}");
    assert_has_lines(&text, &["threads 4 2500 3.20 80.0 [50.0, 100.0]"]);

    let finding = text.rsplit("\n\n").next().unwrap();
    let headline = "threads on 4 threads is fastest: 3.20 times as fast as seq.";
    assert!(finding.starts_with(&format!("{headline}\n75%@4 INCONCLUSIVE")), "{text}");
}

#[test]
fn every_shape_fits_every_terminal() {
    let record = redone(scaling(), |spec, record| {
        spec.workloads[0].source = "a/long/path/".repeat(20);
        for row in &mut record.rows {
            row.engine = row.engine.repeat(20);
        }
    });
    for width in [80, 100, 140] {
        let plain = screen().width(width);
        for options in [
            plain.clone().verbose(),
            plain.clone().with_losses(),
            plain.clone().columns(ColumnName::all()),
            plain.clone().layout(TableLayout::Classic),
            plain,
        ] {
            let text = record.render_with(&options);
            assert!(text.lines().all(|line| line.chars().count() <= width), "{width}:\n{text}");
        }
    }
}

#[test]
fn a_term_is_explained_only_where_it_appears() {
    let chosen = screen().columns(["karp-flatt".parse().unwrap()]);
    let text = scaling().render_with(&chosen);
    assert_has_lines(&text, &["engine threads Karp-Flatt"]);
    assert!(text.contains("Karp-Flatt: ") && !text.contains("efficiency: "), "{text}");
    assert!(text.contains("* oversubscribed"), "{text}");

    let text = made_up(&[(2, [5.0; 6])]).render(Format::Table);
    assert!(!text.contains("Karp-Flatt") && !text.contains("oversubscribed"), "{text}");
}

#[test]
fn kernels_are_compared_in_times_for_a_generation() {
    let text = kernels().render(Format::Table);
    assert_has_lines(&text, &["engine kernel threads ms/generation vs naive efficiency, %"]);
    assert_has_lines(&text, &["seq bits 1 8.00 100", "threads bits 2 5.00 160 80.0"]);
    assert!(text.ends_with("The kernel gives 100 times, and the threads 1.60.\n"), "{text}");
}

#[test]
fn an_overview_has_the_kernels_and_then_the_strategies_on_each_board() {
    let record = redone(kernels(), |spec, it| {
        spec.overview = true;
        spec.workloads[0].rule = "B3/S23".into();
        spec.workloads.push(WorkloadFacts { width: 4000, height: 1000, ..Default::default() });
        it.rows.push(it.rows[4].clone());
        it.rows.swap(5, 6);
        it.rows.remove(1);
        for (index, baseline) in [0, 1, 1, 3, 4, 4].into_iter().enumerate() {
            it.rows[index].baseline = Some(baseline);
        }
        for row in &mut it.rows[4..] {
            (row.workload, row.width) = (1, 4000);
        }
        it.rows[2].samples = vec![16.0; 6];
    });
    let text = record.render(Format::Table);
    assert_has_lines(&text, &["ghost a row of bytes at a time 0.0125 10.0"]);
    assert_has_lines(
        &text,
        &["engine strategy 1000x1000 4000x1000", "threads team and barrier 25 80"],
    );
    assert!(text.ends_with("The kernel gives 100 times, and the threads 1.60.\n"), "{text}");
    let plot = record.plot();
    assert!(plot.contains("efficiency, %") && !plot.contains("cell updates"));
    assert!(plot.contains("1000x1000, ghost kernel, 2 threads"), "{plot}");
    assert_eq!(plot.matches("threads: team and barrier").count(), 2);

    let wrong = changed(record, |it| it.rows[5].status = Status::Wrong);
    assert_has_lines(&wrong.render(Format::Table), &["threads team and barrier 25 WRONG"]);
}

#[test]
fn a_tie_is_called_a_tie() {
    let finding = |seconds| {
        let record = redone(made_up(&[(2, [4.0; 6]), (2, seconds)]), |spec, it| {
            spec.requirement = None;
            it.rows[2].engine = "rayon".into();
        });
        record.render(Format::Table).lines().last().unwrap().to_owned()
    };
    let tie = "threads and rayon on 2 threads tie as fastest: 2.00 times as fast as seq.";
    assert_eq!(finding([4.01; 6]), tie);
    assert_eq!(finding([3.9, 4.4, 4.4, 4.4, 4.4, 4.4]), tie);
    assert!(finding([4.4; 6]).starts_with("threads on 2 threads is fastest"));
}

#[test]
fn a_noisy_winner_does_not_make_everyone_tie() {
    let noisy = [3.9, 3.9, 3.9, 3.9, 3.9, 9.0];
    let record = redone(made_up(&[(2, [4.0; 6]), (2, noisy)]), |spec, it| {
        spec.requirement = None;
        it.rows[2].engine = "rayon".into();
    });
    let text = record.render(Format::Table);
    assert!(text.contains("\nthreads and rayon on 2 threads tie as fastest: 2.05"), "{text}");
}

#[test]
fn a_contender_may_tie_with_itself_on_one_thread() {
    let record = redone(made_up(&[(2, [7.0, 7.9, 7.9, 7.9, 7.9, 9.0])]), |spec, it| {
        spec.requirement = None;
        (it.rows[0].engine, it.rows[0].kind) = ("threads".into(), gol_exec::Kind::Parallel);
    });
    let text = record.render(Format::Table);
    assert!(text.contains("threads on 1 thread and threads on 2 threads tie: no"), "{text}");
}

#[test]
fn rows_columns_and_intervals_appear_where_they_change_the_reading() {
    let sweep = |one, four, eight| {
        let record = made_up(&[(1, [one; 6]), (4, four), (8, [eight; 6])]);
        redone(record, |spec, _| spec.requirement = None)
    };
    let plain = sweep(8.1, [2.0, 2.0, 2.0, 2.0, 2.0, 2.01], 2.05);
    let text = plain.render(Format::Table);
    let all = [
        "engine threads time, ms speedup efficiency, %",
        "seq 1 8000 1.00",
        "threads 4 2000 4.00 100",
        "",
    ];
    assert_has_lines(&text, &all);
    assert!(text.contains("2 more rows") && !text.contains("loses"), "{text}");
    let verbose = plain.render_with(&TableOptions::new(Format::Table).verbose());
    assert!(["*8", "8100", "adjusted, %", "[2000, 2010]"].iter().all(|it| verbose.contains(it)));
    let with_an_estimate = changed(plain, |it| {
        it.estimates.push(RowSamples { status: Status::Estimate, ..it.rows[2].clone() });
    });
    assert!(with_an_estimate.render(Format::Table).contains("2 more rows"));

    let telling = sweep(10.0, [2.0, 2.0, 2.0, 2.0, 2.0, 2.5], 4.0);
    let telling = changed(telling, |it| it.rows[2].probes = vec![steady(&[6.0; 4]); 6]);
    let rows = [
        "threads 1 10.0 0.800 80.0 80.0",
        "threads 4 2.00 4.00 100 [80, 100] 75.0 [60.0, 75.0]",
        "threads *8 4.00 2.00 25.0",
    ];
    assert_has_lines(&telling.render(Format::Table), &rows);
}

#[test]
fn advice_is_worded_by_whoever_shows_it_and_stays_words_for_programs() {
    let options = |format| TableOptions::new(format).advice_as(|advice| format!("{advice:?}"));
    let text = scaling().render_with(&options(Format::Table));
    assert_eq!(text.matches("; try Rounds(31)").count(), 2, "{text}");
    for format in [Format::Csv, Format::Json] {
        assert!(scaling().render_with(&options(format)).contains("; try 31 rounds"));
    }
}

#[test]
fn new_columns_follow_those_of_the_last_release() {
    let csv = scaling().render(Format::Csv);
    let released = "\
        engine,kernel,threads,depth,width,height,generations,status,median,median_low,\
        median_high,speedup,speedup_low,speedup_high,efficiency,efficiency_low,efficiency_high,\
        rate,rate_is,versus_fastest,karp_flatt,amdahl,wait_share,timing,process_seconds,\
        cpu_over_wall,oversubscribed,digest,adjusted_efficiency,adjusted_efficiency_low,\
        adjusted_efficiency_high,self_efficiency,busy_cpus,cause,loss_machine,loss_one_thread,\
        loss_serial,loss_imbalance,loss_waiting,loss_thread_start,loss_extra_work,loss_baseline,\
        warnings,peak_memory_bytes,variant,checked_against,";
    assert!(csv.starts_with(released), "{csv}");
}

#[test]
fn runs_side_by_side_keep_their_own_baselines_and_verdicts() {
    let (good, poor) = (made_up(&[(4, [2.1; 6])]), made_up(&[(4, [6.0; 6])]));
    let both = Record::side_by_side([("ada", &good), ("bob", &poor)]);
    assert_eq!(both.rows()[3].baseline, Some(2));
    let text = both.render_with(&TableOptions::new(Format::Table).with_losses());
    assert!(text.contains("PASS: ada: threads") && text.contains("FAIL: bob: threads"), "{text}");
}

#[test]
fn two_programs_without_a_baseline_get_a_ratio() {
    let record = changed(made_up(&[(2, [4.0; 6]), (2, [1.0; 6])]), |record| {
        record.rows.remove(0);
        for (row, name) in record.rows.iter_mut().zip(["slow", "quick"]) {
            row.engine = name.into();
            row.command = Some(name.into());
            row.kernel = None;
            row.baseline = None;
        }
    });
    let text = record.render(Format::Table);
    let rows = ["program CPUs time, ms vs slow", "slow 2 4000 1.00", "quick 2 1000 4.00"];
    assert_has_lines(&text, &rows);
    assert!(text.contains("4.00 times as fast as slow"), "{text}");
}

#[test]
fn an_engine_is_told_from_a_program_of_its_name() {
    let record = changed(made_up(&[(1, [16.0; 6])]), |it| {
        let program = &mut it.rows[1];
        (program.engine, program.kernel, program.command) =
            ("seq".into(), None, Some("./seq".into()));
    });
    let text = record.render(Format::Table);
    assert!(text.contains("seq / bits is fastest: 2.00 times as fast as seq on"), "{text}");
    assert!(text.lines().any(|line| line.split_whitespace().take(2).eq(["seq", "bits"])), "{text}");
}

#[test]
fn a_refused_estimate_shows_no_figure() {
    let record = changed(scaling(), |record| {
        let samples = vec![2.0, 2.0, 2.0, 9.0, 9.0, 9.0];
        record.estimates.push(RowSamples {
            status: Status::Estimate,
            samples,
            ..record.rows[2].clone()
        });
    });
    assert_has_lines(&record.render(Format::Table), &["threads ~4 no estimate"]);
    let classic = record.render_with(&screen().layout(TableLayout::Classic));
    assert_has_lines(&classic, &["threads (estimate) no estimate"]);
}

#[test]
fn the_classic_table_has_threads_across_in_every_format() {
    let slow = steady(&[10.0; 2]);
    let record = changed(scaling(), |record| record.rows[1].probes = vec![slow; 6]);
    let classic = |format| TableOptions::new(format).layout(TableLayout::Classic);
    let text = record.render_with(&classic(Format::Table));
    assert_has_lines(&text, &["engine p=2 p=4 p=8*", "threads 80.0 80.0 [50.0, 100.0] 25.0"]);
    assert!(record.render_with(&classic(Format::Markdown)).contains(r"p=8\* |"));
    assert!(record.render_with(&classic(Format::Latex)).contains("engine & p=2 & p=4 & p=8*"));
    assert!(record.render_with(&classic(Format::Json)).contains(r#""efficiency_8": 0.25"#));
    let csv = record.render_with(&classic(Format::Csv));
    assert!(csv.contains("\nthreads,bits,,1000,1000,ok,0.8,0.8,0.25,"), "{csv}");

    let adjusted = record.render_with(&classic(Format::Table).adjusted());
    assert_has_lines(&adjusted, &["threads 100 80.0 [50.0, 100.0] -"]);
    let judged = redone(record, |spec, _| spec.judged_on = JudgedOn::Adjusted);
    assert!(judged.render_with(&classic(Format::Table)).starts_with("Adjusted efficiency"));
}

#[test]
fn a_sweep_of_sizes_shows_rates_and_a_finding_for_each_end() {
    let record = redone(made_up(&[(2, [5.0; 6])]), |spec, record| {
        let mut small = spec.workloads[0].clone();
        small.width = 10;
        small.height = 10;
        spec.workloads.push(small);
        for mut row in record.rows.clone() {
            row.width = 10;
            row.height = 10;
            row.workload = 1;
            row.baseline = Some(2);
            row.samples = vec![if row.kind == Kind::Parallel { 2.0 } else { 1.0 }; 6];
            record.rows.push(row);
        }
    });
    let text = record.render(Format::Table);
    assert!(text.contains("G updates/s") && !text.contains("time, "), "{text}");
    let finding = [
        "At 1000x1000, threads on 2 threads is fastest: 1.60 times as fast as seq.",
        "At 10x10, seq is fastest: 2.00 times as fast as threads on 2 threads.",
    ];
    assert_has_lines(&text, &finding);
}

#[test]
fn warnings_reach_every_format_and_layout() {
    let record = changed(scaling(), |record| record.interrupted = true);
    for format in [Format::Table, Format::Markdown, Format::Latex, Format::Csv, Format::Json] {
        for layout in [TableLayout::Rows, TableLayout::Classic] {
            let text = record.render_with(&TableOptions::new(format).layout(layout));
            assert!(text.contains("the run was interrupted"), "{text}");
        }
    }
}
