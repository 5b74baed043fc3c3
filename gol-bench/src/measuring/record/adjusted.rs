//! Efficiency against what the cores could do around each run, as its probes showed.
//!
//! The probes give a rate for each CPU. There are two ways to read them:
//!
//! - The *strict* reading adds the rates up. It charges equal bands for waiting on a slow core. This
//!   is the adjusted efficiency, and only it can support a PASS.
//! - The *generous* reading takes every CPU to be as slow as the slowest. It would give a single
//!   thread 90% if that landed on the faster core of two, so only it can support a FAIL.

use super::analysis::{is_itself, set_speedup};
use super::stats::{self, Figure};
use super::{Allowance, Kind, Record, Row, Status};

/// How far an estimate's model may be off, as a share of the estimate, for each doubling of the
/// threads. docs/performance.md has the measured error on two cores; more have not been tried.
const MODEL_ERROR: f64 = 0.05;
/// An estimate whose own samples leave a wider interval than this is refused.
const WIDEST_ESTIMATE: f64 = 0.2;

pub(super) fn compare_with_probes(row: &mut Row, record: &Record) {
    let mut strict = None;
    let mut generous = None;
    if row.efficiency.is_some() && !row.probes.is_empty() {
        let work = record.relative_work(row);
        strict = efficiency(row, work, mean_rate);
        generous =
            efficiency(row, work, |seconds| 1.0 / seconds.iter().copied().fold(0.0, f64::max));
    } else if record.probed
        && row.kind == Kind::Parallel
        && record.baseline_of(row).is_some_and(|baseline| is_itself(baseline, row))
    {
        strict = row.raw();
        generous = row.raw();
    }

    if row.status == Status::Estimate && record.probed {
        strict = strict.and_then(|figure| as_an_estimate(figure, row.threads, record));
        generous = None;
        set_speedup(row, strict.map(|figure| figure.times(row.threads as f64)));
    }
    (row.adjusted_efficiency, row.adjusted_efficiency_interval) = Figure::split(strict);
    (row.generous_efficiency, row.generous_efficiency_interval) = Figure::split(generous);
}

/// The median, over the runs, of a run's rate over that of its threads at `rate_of_a_cpu` each.
/// Rates are in baseline jobs a second, and a run does `work` of them.
fn efficiency(row: &Row, work: f64, rate_of_a_cpu: fn(&[f64]) -> f64) -> Option<Figure> {
    let mut efficiencies = Vec::new();
    for (seconds, probes) in row.samples.iter().zip(&row.probes) {
        efficiencies.push(work / seconds / (row.threads as f64 * rate_of_a_cpu(probes)));
    }
    Figure::median(&efficiencies)
}

fn mean_rate(seconds: &[f64]) -> f64 {
    seconds.iter().map(|seconds| 1.0 / seconds).sum::<f64>() / seconds.len() as f64
}

/// `figure` with the model's error in its interval, or `None` if the machine is too noisy for it.
fn as_an_estimate(figure: Figure, threads: usize, record: &Record) -> Option<Figure> {
    // The barrier is timed on real threads, and needs two CPUs to itself.
    if figure.width() > Some(WIDEST_ESTIMATE) || record.busy_cpu(2).is_some() {
        return None;
    }
    let error = MODEL_ERROR * (threads as f64).log2() * figure.value;
    let interval = figure.interval.map(|[low, high]| [(low - error).max(0.0), high + error]);
    Some(Figure { interval, ..figure })
}

/// What the machine allows, from the probes of the last contender's leading row. A run of the first
/// release has samples of its own for this.
pub(super) fn find_allowance(record: &mut Record) {
    if record.probed {
        let probed = record.rows.iter().filter(|row| row.threads > 1 && !row.probes.is_empty());
        let row = record.leading_row(&probed.collect::<Vec<&Row>>());
        record.allowance = row.and_then(|row| {
            Some(Allowance {
                runs: row.threads,
                alone: record.baseline_of(row)?.samples.clone(),
                together: row.probes.iter().map(|seconds| 1.0 / mean_rate(seconds)).collect(),
                ..Allowance::default()
            })
        });
    }
    if let Some(allowance) = &mut record.allowance {
        let ratio = stats::ratio(&allowance.alone, &allowance.together);
        (allowance.efficiency, allowance.efficiency_interval) = Figure::split(ratio);
    }
}
