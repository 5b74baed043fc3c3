//! Efficiency against what the cores could do around each run, as its probes showed.
//!
//! The probes give a rate for each CPU, and there are two ways to read them:
//!
//! - The *adjusted* efficiency adds the rates up. It charges equal bands for waiting on a slow
//!   core, and so can support a PASS.
//! - That *against the slowest core* takes every CPU to be as slow as the slowest. It would give a
//!   single thread 90% if that landed on the faster core of two, and so can support only a FAIL.
//!
//! Where the cores are unequal only now and then, the first would say more about how often that
//! happened than about the code. So it keeps to the runs in which they were steadiest. The probes
//! alone choose those: a run's own time has no say.

use super::stats::{self, FEWEST_FOR_INTERVAL, Figure};
use crate::samples::{Probes, RowSamples};

/// Two runs had much the same machine if their [`Probes::spread`] differs by less than this factor.
const MUCH_THE_SAME: f64 = 1.1;

/// The seconds of a run, and the probes around it.
type Run<'a> = (f64, &'a Probes);

/// The adjusted efficiency of a row in which each thread does `work` baseline jobs.
pub(super) fn against_all_cores(row: &RowSamples, work: f64) -> Option<Figure> {
    efficiency(&steadiest(runs_of(row)), work, Probes::mean_rate)
}

pub(super) fn against_the_slowest_core(row: &RowSamples, work: f64) -> Option<Figure> {
    efficiency(&runs_of(row), work, Probes::slowest_rate)
}

/// The efficiency of the row's quickest run, against the quickest of its baseline and its probes.
///
/// A slow spell that begins and ends between two probes is seen by neither. But it can only hold a
/// run up, so what the quickest runs achieve, the code can.
pub(super) fn at_its_quickest(row: &RowSamples, baseline: &RowSamples, work: f64) -> Option<f64> {
    let probes = row.probes.iter().flat_map(|probes| probes.before.iter().chain(&probes.after));
    let alone = baseline.times().iter().chain(probes).copied().reduce(f64::min)?;
    let own = runs_of(row).iter().map(|&(seconds, _)| seconds).reduce(f64::min)?;
    Some(work * alone / own)
}

fn runs_of(row: &RowSamples) -> Vec<Run<'_>> {
    row.samples.iter().chain(&row.later_samples).copied().zip(&row.probes).collect()
}

/// The steady runs, if they are enough for an interval. Or else the steadiest that are enough, and
/// any others that had much the same machine: if the cores are always unequal, that is all of them.
fn steadiest(mut runs: Vec<Run<'_>>) -> Vec<Run<'_>> {
    runs.sort_by(|(_, a), (_, b)| a.spread().total_cmp(&b.spread()));
    match runs.get(FEWEST_FOR_INTERVAL - 1).map(|&(_, probes)| probes) {
        Some(last) if last.are_steady() => runs.retain(|(_, probes)| probes.are_steady()),
        Some(last) => runs.retain(|(_, probes)| probes.spread() <= MUCH_THE_SAME * last.spread()),
        None => {}
    }
    runs
}

/// The median, over the `runs`, of a thread's rate over `rate_of_a_cpu`.
fn efficiency(runs: &[Run<'_>], work: f64, rate_of_a_cpu: fn(&Probes) -> f64) -> Option<Figure> {
    let efficiency_of = |&(seconds, probes): &Run<'_>| work / seconds / rate_of_a_cpu(probes);
    stats::estimate(&runs.iter().map(efficiency_of).collect::<Vec<f64>>())
}
