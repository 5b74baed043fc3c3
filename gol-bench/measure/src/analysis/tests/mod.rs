//! The rules of the analysis, on made-up timings whose answers are known.

mod figures;
mod losses;
mod statistics;
mod verdicts;
mod warnings;

use crate::made_up::{changed, made_up, redone, steady};
use crate::*;

/// 80% and 66.7% efficient on four threads.
const FAST: [f64; 6] = [2.5; 6];
const SLOW: [f64; 6] = [3.0; 6];

#[track_caller]
fn assert_close(figure: Option<f64>, expected: f64) {
    let is_close = figure.is_some_and(|figure| (figure - expected).abs() < 1e-9);
    assert!(is_close, "{figure:?} is not {expected}");
}

#[track_caller]
fn assert_ends(interval: Option<[f64; 2]>, [low, high]: [f64; 2]) {
    assert_close(interval.map(|ends| ends[0]), low);
    assert_close(interval.map(|ends| ends[1]), high);
}

/// A record of one row of four threads, after a `change` to that row.
fn four_threads(samples: [f64; 6], change: impl FnOnce(&mut RowSamples)) -> Record {
    changed(made_up(&[(4, samples)]), |it| change(&mut it.rows[1]))
}

/// Gives every run of `row` these probes.
fn probed(row: &mut RowSamples, seconds: &[f64]) {
    row.probes = vec![steady(seconds); 6];
}

fn profile(row: &mut RowSamples) -> &mut Profile {
    row.profile.as_mut().unwrap()
}

/// Makes `row` a program's, which reports its samples, and runs so long with and without its work.
fn reporting(row: &mut RowSamples, wall: f64, start_up: f64) {
    row.command = Some("./life".into());
    row.timing = Timing::Reported;
    row.process_seconds = Some(wall);
    row.start_up_seconds = Some(start_up);
}

fn warnings_of(record: &Record) -> String {
    record.warnings().iter().map(Note::to_string).collect::<Vec<_>>().join("\n")
}

fn cpus(loads_and_capacities: &[(f64, f64)]) -> Vec<gol_exec::machine::choice::Cpu> {
    let cpu =
        |(number, &(busy, capacity))| gol_exec::machine::choice::Cpu { number, busy, capacity };
    loads_and_capacities.iter().enumerate().map(cpu).collect()
}
