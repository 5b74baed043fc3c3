//! The tables for people, on made-up timings.

use gol_exec::{Kind, Status};
use gol_sheet::Format;

use crate::made_up::{changed, made_up, redone, steady};
use crate::{ColumnName, JudgedOn, Record, RowSamples, Sweep, TableLayout, TableOptions};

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
fn ladder() -> Record {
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
fn the_first_screen_fits_has_both_efficiencies_and_ends_with_the_verdict() {
    let text = scaling().render_with(&screen());
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    assert_eq!(text.lines().position(str::is_empty), Some(2), "{text}");
    assert_has_lines(&text, &["threads 4 2500 3.20 80.0 [50.0, 100.0] 80.0 [50.0, 100.0]"]);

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
fn the_ladder_climbs_from_naive_in_times_that_compare() {
    let text = ladder().render(Format::Table);
    let steps = [
        "engine kernel threads ms/generation vs naive efficiency, % adjusted, %",
        "seq naive 1 800 1.00",
        "seq ghost 1 80.0 10.0",
        "seq bits 1 8.00 100",
        "threads bits 2 5.00 160 80.0 80.0",
        "",
    ];
    assert_has_lines(&text, &steps);
    assert!(text.contains("160 times as fast as naive. The kernel gives 100 times"), "{text}");
}

#[test]
fn the_ladder_hides_no_failure() {
    let record = changed(ladder(), |record| record.rows[1].status = Status::Wrong);
    assert_has_lines(&record.render(Format::Table), &["threads naive 2 WRONG"]);
}

#[test]
fn the_ladder_hides_no_estimate() {
    let record = changed(ladder(), |it| {
        it.estimates.push(RowSamples {
            status: Status::Estimate,
            threads: 8,
            ..it.rows[5].clone()
        });
    });
    assert!(record.render(Format::Table).contains("~8"));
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
    let last = "loss_extra_work,loss_baseline,warnings,peak_memory_bytes,variant,checked_against,";
    assert!(csv.lines().next().unwrap().contains(last), "{csv}");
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
    assert!(
        record
            .render(Format::Table)
            .contains("seq / bits is fastest: 2.00 times as fast as seq on")
    );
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
