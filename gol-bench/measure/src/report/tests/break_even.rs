//! A break-even, from made-up timings to its table.

use gol_exec::Status;
use gol_sheet::Format;

use crate::made_up::{changed, made_up, redone};
use crate::{Record, TableOptions, WorkloadFacts};

const POOR: [f64; 6] = [8.0; 6];
const GOOD: [f64; 6] = [5.0; 6];
/// From 67% to 80%.
const NOISY: [f64; 6] = [5.0, 5.0, 5.0, 6.0, 6.0, 6.0];

/// Two threads on sides of 30, 20 and 10, in that order, against 8 s for 8,000 generations.
fn sweep(seconds_from_the_smallest: [[f64; 6]; 3]) -> Record {
    redone(made_up(&[]), |spec, samples| {
        (spec.requirement, spec.break_even, spec.threads) = (None, Some(0.75), vec![2]);
        spec.workloads.clear();
        samples.rows.clear();
        for (workload, seconds) in seconds_from_the_smallest.into_iter().rev().enumerate() {
            let side = 30 - 10 * workload;
            spec.workloads.push(WorkloadFacts { width: side, height: side, ..Default::default() });
            for mut row in made_up(&[(2, seconds)]).samples.rows {
                (row.workload, row.width, row.height) = (workload, side, side);
                row.baseline = Some(2 * workload);
                samples.rows.push(row);
            }
        }
    })
}

fn line(record: &Record) -> String {
    let text = record.render(Format::Table);
    let line = text.lines().find(|line| line.starts_with("threads ")).unwrap();
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn only_what_was_measured_is_said() {
    for (seconds, finding) in [
        ([POOR, GOOD, GOOD], "threads 2 500 20 50 80 80"),
        ([POOR, GOOD, POOR], "500 20 50 80 50"),
        ([GOOD, GOOD, GOOD], "125 10 or less"),
        ([NOISY, GOOD, GOOD], "188 [125, 250] 20 or less"),
        ([POOR, NOISY, GOOD], "20 to 30"),
        ([POOR, NOISY, NOISY], "20 or more"),
        ([POOR, POOR, POOR], "not by 30"),
        ([NOISY, NOISY, NOISY], "unknown"),
    ] {
        let line = line(&sweep(seconds));
        assert!(line.contains(finding), "{finding} in {line}");
    }
}

#[test]
fn a_deeper_exchange_is_one_of_fewer() {
    let record = changed(sweep([POOR; 3]), |it| it.rows[5].depth = Some(4));
    assert_eq!(record.analysis.break_evens[0].exchange_seconds.unwrap().value, 4.0 / 2000.0);
}

#[test]
fn a_contender_that_failed_or_lacked_cpus_claims_no_more_than_it_showed() {
    let with = |status| changed(sweep([POOR, POOR, GOOD]), |it| it.rows[1].status = status);
    assert!(line(&with(Status::Timeout)).contains("not by 20"));
    assert!(line(&with(Status::Wrong)).starts_with("threads 2 WRONG"));
    let crowded = changed(sweep([GOOD; 3]), |it| it.machine.usable_cpus = 1);
    assert!(line(&crowded).starts_with("threads *2 unknown"));
}

#[test]
fn every_format_has_it() {
    let record = sweep([POOR, NOISY, GOOD]);
    for format in [Format::Markdown, Format::Latex, Format::Csv] {
        assert!(record.render(format).contains("20 to 30"), "{format:?}");
    }
    assert!(record.render(Format::Latex).contains("exchange, µs"));
    let json: serde_json::Value = serde_json::from_str(&record.render(Format::Json)).unwrap();
    assert_eq!(json["break_evens"][0]["surely_from"], serde_json::json!([30, 30]));
    let all_rows = record.render_with(&TableOptions::new(Format::Csv).verbose());
    assert_eq!(all_rows.lines().count(), 1 + 6);
    assert!(record.plot().contains("required to break even"));
}
