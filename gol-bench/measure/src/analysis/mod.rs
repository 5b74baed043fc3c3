//! From samples to figures, losses, warnings and verdicts.
//!
//! [`analyse`] is a pure function of a spec and its samples, so every rule here is tested on
//! made-up timings.
//!
//! | File | Job |
//! |---|---|
//! | `row` | A row's figures |
//! | `stats`, `amdahl`, `adjusted` | Medians and intervals; serial fractions; reading the probes |
//! | `verdict`, `trust` | The verdict as two bounds, and whether a program's times agree |
//! | `cause`, `losses`, `reasons` | What was lost to what, in shares and in words |
//! | `break_even` | The cost of an exchange, and the smallest board that repays it |
//! | `warnings`, `advice` | Reasons to doubt a table, and what to try |

mod adjusted;
mod advice;
mod amdahl;
mod break_even;
mod cause;
mod grade;
mod losses;
mod reasons;
mod row;
pub(crate) mod stats;
#[cfg(test)]
mod tests;
mod trust;
mod verdict;
mod warnings;

use std::collections::HashMap;

use gol_exec::Kind;
use gol_sheet::{distinct, grouped};
use serde::Serialize;

pub use self::advice::{Advice, Note};
pub(crate) use self::break_even::BreakEven;
pub use self::cause::{Cause, Losses};
pub use self::grade::{Grade, Verdict};
pub use self::row::Row;
pub(crate) use self::row::{label, times_as_fast};
pub use self::stats::Figure;
use self::stats::Interval;
pub(crate) use self::trust::contradiction;
pub(crate) use self::warnings::NOTICEABLE;
use crate::samples::{IndependentRuns, RowSamples, Samples};
use crate::spec::Spec;

/// All that follows from a spec and its samples. Its fields are keys of the JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Analysis {
    pub allowance: Option<Allowance>,
    pub rows: Vec<Row>,
    pub one_cpu_rows: Vec<Row>,
    pub estimates: Vec<Row>,
    pub verdicts: Vec<Verdict>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub break_evens: Vec<BreakEven>,
    pub warnings: Vec<Note>,
    pub reasons: Vec<Note>,
}

/// What the machine itself allows: the efficiency of runs that share nothing.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Allowance {
    #[serde(flatten)]
    pub measured: IndependentRuns,
    pub efficiency: f64,
    pub efficiency_interval: Option<Interval>,
}

pub(crate) fn analyse(spec: &Spec, samples: &Samples) -> Analysis {
    let figures = |rows: &[RowSamples]| -> Vec<Row> {
        rows.iter().map(|row| Row::of(row, spec, samples)).collect()
    };
    let mut rows = figures(&samples.rows);
    let mut estimates = figures(&samples.estimates);
    let one_cpu_rows = figures(&samples.one_cpu_rows);
    compare_with_fastest(&mut rows, &mut estimates);
    compare_across_threads(&mut rows, &one_cpu_rows, spec);
    for row in &mut rows {
        row.losses = losses::account(row, samples);
        row.cause = row.losses.map(|losses| losses.main_cause());
    }

    let parallel = rows.iter().filter(|row| row.kind == Kind::Parallel);
    let contenders = grouped(parallel, |&row| row.contender());
    let leaders: Vec<&Row> = contenders.iter().filter_map(|rows| leader(rows, spec)).collect();
    let verdicts =
        contenders.iter().filter_map(|rows| verdict::judge(rows, spec, samples)).collect();
    let reasons = leaders.iter().filter_map(|row| reasons::of(row)).collect();
    let allowance = allowance(&leaders, samples);
    let warnings = warnings::all(&rows, &estimates, spec, samples);
    let break_evens = break_even::all(&rows, spec, samples);
    Analysis { allowance, rows, one_cpu_rows, estimates, verdicts, break_evens, warnings, reasons }
}

/// Where kernels differ, an efficient row can still be a slow one.
fn compare_with_fastest(rows: &mut [Row], estimates: &mut [Row]) {
    let mut fastest = HashMap::new();
    for rows in grouped(rows.iter(), |row| row.workload) {
        let sequential = rows.iter().filter(|row| row.kind == Kind::Sequential);
        let rate = sequential.filter_map(|row| row.rate).fold(0.0, f64::max);
        if rate > 0.0 && distinct(rows.iter().map(|row| &row.kernel)).len() > 1 {
            fastest.insert(rows[0].workload, rate);
        }
    }
    for row in rows.iter_mut().chain(estimates) {
        row.versus_fastest = row.rate.zip(fastest.get(&row.workload)).map(|(own, best)| own / best);
    }
}

/// Fills in the figures that need a contender's other rows.
fn compare_across_threads(rows: &mut [Row], one_cpu_rows: &[Row], spec: &Spec) {
    let all: Vec<&Row> = rows.iter().chain(one_cpu_rows).collect();
    let mut found = vec![(None, None); all.len()];
    for indices in grouped(0..all.len(), |&index| all[index].contender()) {
        let own = || indices.iter().map(|&index| all[index]);
        let alone = own().find(|row| row.threads == 1).and_then(|row| row.adjusted().or(row.raw()));
        let fit = amdahl::fit(&own().filter_map(|row| row.for_amdahl(spec)).collect::<Vec<_>>());
        for &index in &indices {
            found[index] = (alone.filter(|_| all[index].threads > 1), fit);
        }
    }
    for (row, (alone, fit)) in rows.iter_mut().zip(found) {
        row.one_cpu_speedup = alone;
        row.self_efficiency = row.efficiency.zip(alone).map(|(own, alone)| own / alone.value);
        row.amdahl = fit;
    }
}

/// The row of several threads that speaks for `rows`: that of the required threads, or else the one
/// with the most. One that had a CPU for each thread comes before any that did not.
pub(crate) fn leader<'a>(rows: &[&'a Row], spec: &Spec) -> Option<&'a Row> {
    let required = spec.requirement.map(|requirement| requirement.threads);
    let timed = rows.iter().copied().filter(|row| row.threads > 1 && row.efficiency.is_some());
    timed.max_by_key(|row| (!row.oversubscribed, Some(row.threads) == required, row.threads))
}

/// From the probes of the last of the `leaders` that has any.
fn allowance(leaders: &[&Row], samples: &Samples) -> Option<Allowance> {
    let from_probes = || {
        let row = leaders.iter().rfind(|row| !row.probes.is_empty())?;
        let in_rounds = row.probes.iter().take(row.samples.len());
        let together = in_rounds.map(|probes| 1.0 / probes.mean_rate()).collect();
        let alone = samples.baseline_of(row)?.samples.clone();
        Some(IndependentRuns { runs: row.threads, alone, together })
    };
    let measured = samples.independent_runs.clone().or_else(from_probes)?;
    let Figure { value, interval } = stats::ratio(&measured.alone, &measured.together)?;
    Some(Allowance { measured, efficiency: value, efficiency_interval: interval })
}
