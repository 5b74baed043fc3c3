//! Efficiency against what the cores could do around each run, as its probes showed.
//!
//! The probes give a rate for each CPU. There are two ways to read them:
//!
//! - The *strict* reading adds the rates up. It charges equal bands for waiting on a slow core. This
//!   is the adjusted efficiency, and only it can support a PASS.
//! - The *generous* reading takes every CPU to be as slow as the slowest. It would give a single
//!   thread 90% if that landed on the faster core of two, so only it can support a FAIL.
//!
//! Where the cores are unequal only now and then, the strict reading would say more about how often
//! that happened than about the code. So it keeps to the runs in which they were most alike,
//! and steadiest. The probes alone choose those runs: a run's own time has no say.

use super::analysis::{is_itself, set_speedup};
use super::stats::{self, FEWEST_FOR_INTERVAL, Figure};
use super::{Allowance, Kind, Probes, Record, Row, Status};

/// How far an estimate's model may be off, as a share of the estimate, for each doubling of the
/// threads. docs/performance.md has the measured error on two cores; more have not been tried.
const MODEL_ERROR: f64 = 0.05;
/// An estimate whose own samples leave a wider interval than this is refused.
const WIDEST_ESTIMATE: f64 = 0.2;
/// Two runs had much the same machine if their [`Probes::unrest`] differs by less than this factor.
const MUCH_THE_SAME: f64 = 1.1;

/// A timed run, with the probes around it.
#[derive(Clone, Copy)]
struct Run<'a> {
    seconds: f64,
    probes: &'a Probes,
}

pub(super) fn compare_with_probes(row: &mut Row, record: &Record) {
    let mut strict = None;
    let mut generous = None;
    if row.efficiency.is_some() && !row.probes.is_empty() {
        let work = record.relative_work(row) / row.threads as f64;
        let runs = runs_of(row);
        strict = efficiency(&calmest(&runs), work, Probes::mean_rate);
        generous = efficiency(&runs, work, Probes::slowest_rate);
        // The two rest on different runs. Even so, what is shown strictly is never taken back.
        if generous.zip(strict).is_some_and(|(generous, strict)| generous.value < strict.value) {
            generous = strict;
        }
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

/// The efficiency of the row's quickest run, against the quickest of its baseline and its probes.
///
/// A slow spell that begins and ends between two probes is seen by neither. But it can only hold a
/// run up, so what the quickest runs achieve, the code can.
pub(super) fn at_its_best(row: &Row, record: &Record) -> Option<f64> {
    let alone = record.baseline_of(row)?.samples.iter().copied();
    let baseline = alone.chain(row.probes.iter().map(Probes::least_seconds)).reduce(f64::min)?;
    let own = runs_of(row).iter().map(|run| run.seconds).reduce(f64::min)?;
    Some(record.relative_work(row) * baseline / (row.threads as f64 * own))
}

fn runs_of(row: &Row) -> Vec<Run<'_>> {
    let samples = row.samples.iter().chain(&row.later_samples);
    samples.zip(&row.probes).map(|(&seconds, probes)| Run { seconds, probes }).collect()
}

/// The calm runs, if they are enough for an interval. Or else the calmest that are enough, and any
/// others that had much the same machine: if the cores are always unequal, that is all of them.
fn calmest<'a>(runs: &[Run<'a>]) -> Vec<Run<'a>> {
    let mut runs = runs.to_vec();
    runs.sort_by(|a, b| a.probes.unrest().total_cmp(&b.probes.unrest()));
    let Some(last_needed) = runs.get(FEWEST_FOR_INTERVAL - 1).map(|run| run.probes) else {
        return runs;
    };
    if last_needed.is_calm() {
        runs.retain(|run| run.probes.is_calm());
    } else {
        runs.retain(|run| run.probes.unrest() <= MUCH_THE_SAME * last_needed.unrest());
    }
    runs
}

/// The median, over the `runs`, of a thread's rate over `rate_of_a_cpu`. Rates are in baseline jobs
/// a second, and each thread does `work` of them.
fn efficiency(runs: &[Run<'_>], work: f64, rate_of_a_cpu: fn(&Probes) -> f64) -> Option<Figure> {
    let efficiency_of = |run: &Run<'_>| work / run.seconds / rate_of_a_cpu(run.probes);
    Figure::median(&runs.iter().map(efficiency_of).collect::<Vec<f64>>())
}

/// `figure` with the model's error in its interval, or `None` if the machine is too noisy for it.
fn as_an_estimate(figure: Figure, threads: usize, record: &Record) -> Option<Figure> {
    // The barrier is timed on real threads, and needs two CPUs to itself.
    if figure.width().is_some_and(|width| width > WIDEST_ESTIMATE) || record.busy_cpu(2).is_some() {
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
            let in_turns = row.probes.iter().take(row.samples.len());
            Some(Allowance {
                runs: row.threads,
                alone: record.baseline_of(row)?.samples.clone(),
                together: in_turns.map(|probes| 1.0 / probes.mean_rate()).collect(),
                ..Allowance::default()
            })
        });
    }
    if let Some(allowance) = &mut record.allowance {
        let ratio = stats::ratio(&allowance.alone, &allowance.together);
        (allowance.efficiency, allowance.efficiency_interval) = Figure::split(ratio);
    }
}
