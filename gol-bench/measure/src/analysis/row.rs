//! The figures of one row. Each field is a key of the JSON.

use std::ops::Deref;

use gol_exec::{Kind, Status};
use gol_sheet::numbers::counted;
use serde::Serialize;

use super::adjusted;
use super::amdahl::{self, Speedup};
use super::cause::{Cause, Losses};
use super::stats::{self, Figure, Interval};
use crate::samples::{RowSamples, Samples, Tuning};
use crate::spec::{Across, Spec, Sweep};

/// How far an estimate's model may be off, as a share of the estimate, for each doubling of the
/// threads. docs/performance.md has the measured error on two cores; more have not been tried.
const MODEL_ERROR: f64 = 0.05;
/// An estimate whose own samples leave a wider interval than this is refused.
const WIDEST_ESTIMATE: f64 = 0.2;
/// A speedup on one CPU that is surely greater than this is more than noise.
const SLOW_BASELINE: f64 = 1.1;

/// One contender at one thread count. A figure that means nothing is `None`.
///
/// It has the fields of its [`RowSamples`] too, such as `engine`, `threads` and `samples`.
///
/// Of the two efficiencies, [`efficiency`](Self::efficiency) is what the clock said, and
/// [`adjusted_efficiency`](Self::adjusted_efficiency) is what the code achieved on the cores that
/// it was given. They differ where cores are shared, unequal, or slower when all of them are busy.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub(crate) measured: RowSamples,
    /// The contender's name, with whatever else tells it from the others in its record.
    #[serde(skip)]
    pub label: String,
    /// Whether there were more threads than usable CPUs.
    pub oversubscribed: bool,
    /// Whether each thread had a CPU, but some shared a physical core.
    pub shares_cores: bool,
    /// The median of the samples.
    pub median: Option<f64>,
    /// Its 95% interval. Intervals need six rounds.
    pub median_interval: Option<Interval>,
    /// Cell updates a second, at the median.
    pub rate: Option<f64>,
    /// The rate over that of the baseline.
    pub speedup: Option<f64>,
    /// Its 95% interval.
    pub speedup_interval: Option<Interval>,
    /// The speedup over the threads: 1.0 is ideal.
    pub efficiency: Option<f64>,
    /// Its 95% interval.
    pub efficiency_interval: Option<Interval>,
    /// The rate over what its CPUs could do around each run, as the baseline showed on all of them
    /// at once. Only a parallel row with a CPU for each thread has one.
    pub adjusted_efficiency: Option<f64>,
    /// Its 95% interval.
    pub adjusted_efficiency_interval: Option<Interval>,
    /// The same, as if every CPU had been as slow as the slowest.
    pub slowest_core_efficiency: Option<Figure>,
    /// That of its quickest run, against the baseline's quickest.
    pub quickest_run_efficiency: Option<f64>,
    /// How many times as fast as its baseline this contender is on one CPU.
    pub one_cpu_speedup: Option<Figure>,
    /// The efficiency against itself on one CPU.
    pub self_efficiency: Option<f64>,
    /// The rate over that of the fastest sequential row on the same board, where kernels differ.
    pub versus_fastest: Option<f64>,
    /// The share of the work that acts as if it were serial.
    pub karp_flatt: Option<f64>,
    /// The serial fraction that fits all the thread counts of this contender.
    pub amdahl: Option<f64>,
    /// What a parallel row lost, in shares that add up to 1 with its efficiency.
    pub losses: Option<Losses>,
    /// What it lost most to.
    pub cause: Option<Cause>,
}

impl Deref for Row {
    type Target = RowSamples;

    fn deref(&self) -> &RowSamples {
        &self.measured
    }
}

impl Row {
    /// The figures that need no other row than the baseline.
    pub(super) fn of(measured: &RowSamples, spec: &Spec, samples: &Samples) -> Self {
        let is_estimate = measured.status == Status::Estimate;
        let mut row = Self {
            measured: RowSamples { samples: measured.times().into(), ..measured.clone() },
            label: label(measured, spec, samples, Across::Threads),
            oversubscribed: !is_estimate && measured.threads > samples.machine.usable_cpus,
            shares_cores: !is_estimate && samples.machine.shares_cores(measured.threads),
            ..Self::default()
        };
        (row.median, row.median_interval) = Figure::split(stats::estimate(&row.samples));
        row.rate = row.median.map(|median| row.updates() / median);

        let Some(baseline) = samples.baseline_of(measured) else { return row };
        let mut speedup = times_as_fast(measured, baseline);
        if speedup.is_some() && row.kind == Kind::Parallel {
            row.compare_with_probes(baseline, samples);
        }
        let threads = row.threads as f64;
        if is_estimate {
            let efficiency = row.adjusted().or(speedup.map(|it| it.over(threads)));
            let efficiency = efficiency.and_then(|it| as_an_estimate(it, threads, samples));
            (row.adjusted_efficiency, row.adjusted_efficiency_interval) = Figure::split(efficiency);
            speedup = efficiency.map(|it| it.times(threads));
        }
        (row.speedup, row.speedup_interval) = Figure::split(speedup);
        if row.kind != Kind::Skipping {
            let efficiency = speedup.map(|it| it.over(threads));
            (row.efficiency, row.efficiency_interval) = Figure::split(efficiency);
        }
        row.karp_flatt = row.for_amdahl(spec).and_then(amdahl::karp_flatt);
        row
    }

    /// Its threads as people say them: `2 threads`, or `2 CPUs` for a program that was given those.
    pub fn threads_in_words(&self) -> String {
        counted(self.threads as u64, if self.counts_cpus() { "CPU" } else { "thread" })
    }

    /// A program may run any threads on the CPUs that it is given, as far as the machine has them.
    pub(crate) fn counts_cpus(&self) -> bool {
        self.is_program() && !self.oversubscribed
    }

    fn compare_with_probes(&mut self, baseline: &RowSamples, samples: &Samples) {
        let work = relative_work(self, baseline) / self.threads as f64;
        let is_own_baseline = self.is(baseline);
        let adjusted = match is_own_baseline {
            true => times_as_fast(self, baseline),
            false => adjusted::against_all_cores(self, work),
        };
        (self.adjusted_efficiency, self.adjusted_efficiency_interval) = Figure::split(adjusted);
        self.quickest_run_efficiency = adjusted::at_its_quickest(self, baseline, work);

        let by_the_whole_machine = || {
            let runs = samples.independent_runs.as_ref()?;
            let allowed = stats::ratio(&runs.alone, &runs.together)?.value.min(1.0);
            Some(times_as_fast(self, baseline)?.over(self.threads as f64 * allowed))
        };
        // The two rest on different runs. Even so, what the stricter one shows is never taken back.
        let slowest = adjusted::against_the_slowest_core(self, work).or_else(by_the_whole_machine);
        let both = slowest.into_iter().chain(adjusted);
        self.slowest_core_efficiency = both.reduce(|a, b| if b.value > a.value { b } else { a });
    }

    /// The efficiency with its interval.
    pub fn raw(&self) -> Option<Figure> {
        Figure::join(self.efficiency, self.efficiency_interval)
    }

    /// The adjusted efficiency with its interval.
    pub fn adjusted(&self) -> Option<Figure> {
        Figure::join(self.adjusted_efficiency, self.adjusted_efficiency_interval)
    }

    pub(crate) fn time_figure(&self) -> Option<Figure> {
        Figure::join(self.median, self.median_interval)
    }

    pub(crate) fn speedup_figure(&self) -> Option<Figure> {
        Figure::join(self.speedup, self.speedup_interval)
    }

    pub(crate) fn rate_figure(&self) -> Option<Figure> {
        let rates = |[low, high]: Interval| [self.updates() / high, self.updates() / low];
        Figure::join(self.rate, self.median_interval.map(rates))
    }

    /// Its speedup on one CPU, if that shows beyond doubt that its baseline is slow.
    pub(super) fn gain_from_a_slow_baseline(&self) -> Option<Figure> {
        self.one_cpu_speedup.filter(|speedup| speedup.is_surely_at_least(SLOW_BASELINE))
    }

    /// Its threads and speedup, if Amdahl's law has anything to say about them.
    pub(super) fn for_amdahl(&self, spec: &Spec) -> Option<Speedup> {
        let has_its_cores = !self.oversubscribed && !self.shares_cores;
        let applies = spec.sweep == Sweep::Scale && self.threads > 1 && has_its_cores;
        self.speedup.filter(|_| applies).map(|speedup| Speedup { threads: self.threads, speedup })
    }
}

/// The rate of `row` over that of `other`, if both were timed.
pub(crate) fn times_as_fast(row: &RowSamples, other: &RowSamples) -> Option<Figure> {
    let ratio = stats::ratio(other.times(), row.times())?;
    if row.is(other) && row.samples == other.samples {
        return Some(Figure { value: 1.0, interval: ratio.interval.and(Some([1.0, 1.0])) });
    }
    Some(ratio.times(relative_work(row, other)))
}

/// With no generations there are no rates, but the times still compare.
fn relative_work(row: &RowSamples, other: &RowSamples) -> f64 {
    if other.generations == 0 { 1.0 } else { row.updates() / other.updates() }
}

/// `figure` with the model's error in its interval, or `None` if the machine is too noisy for it.
fn as_an_estimate(figure: Figure, threads: f64, samples: &Samples) -> Option<Figure> {
    // The barrier is timed on real threads, and needs two CPUs to itself.
    if figure.width() > Some(WIDEST_ESTIMATE) || samples.busy_cpu(2).is_some() {
        return None;
    }
    let error = MODEL_ERROR * threads.log2() * figure.value;
    let interval = figure.interval.map(|[low, high]| [(low - error).max(0.0), high + error]);
    Some(Figure { interval, ..figure })
}

/// A name that the rows of one contender share `across` a sweep, and no other contender has.
pub(crate) fn label(row: &RowSamples, spec: &Spec, samples: &Samples, across: Across) -> String {
    let is_another_variant =
        |it: &RowSamples| it.workload == row.workload && it.variant != row.variant;
    let variant = row.variant.as_deref().filter(|_| samples.rows.iter().any(is_another_variant));
    let mut label = row.engine.clone();
    if let Some(name) = row.chosen_kernel().or(variant) {
        label += &format!(" / {name}");
    }
    let depth = row.tuning.depth.filter(|_| across != Across::Depth);
    label += &Tuning { depth, ..row.tuning.clone() }.suffix();
    let workload = &spec.workloads[row.workload];
    if spec.workloads.len() > 1 && across != Across::Size {
        label += &format!(", {}x{}", workload.width, workload.height);
    }
    if spec.workloads.iter().filter(|other| other.size() == workload.size()).count() > 1 {
        label += &format!(" ({}, {})", workload.source, workload.rule_and_edges());
    }
    if row.status == Status::Estimate { label + " (estimate)" } else { label }
}
