//! What changed from one run to another.
//!
//! Two runs were not taken in turns, so their samples are not paired, and the machine may have
//! drifted between them. So the interval of a change is the cautious one: from the worst case that
//! the two runs' own 95% intervals allow, to the best. It leaves out "no change" exactly when those
//! two do not overlap.

use std::collections::{HashMap, VecDeque};
use std::fmt;

use gol_exec::machine::Machine;

use crate::analysis::Row;
use crate::analysis::stats::{Figure, Interval};
use crate::record::Record;
use crate::samples::Tuning;

/// How one contender, at one thread count, fared in two runs.
///
/// ```no_run
/// # use gol_measure as gol_bench;
/// use gol_bench::{Experiment, Trend, Workload};
/// use gol_core::{Size, Soup};
///
/// let workload = Workload::soup(Soup::new(1), Size::new(64, 64)?);
/// let before = Experiment::compare(workload.clone()).generations(10).rounds(6).run()?;
/// let after = Experiment::compare(workload).like(&before).run()?;
/// for change in after.changes_from(&before) {
///     if change.trend == Trend::Slower {
///         println!("{} is slower: {:?}", change.row().engine, change.ratio_interval);
///     }
/// }
/// # Ok::<(), gol_exec::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change<'a> {
    /// Its row in the old run, if it had one.
    pub old: Option<&'a Row>,
    /// Its row in the new run, if it has one.
    pub new: Option<&'a Row>,
    /// The new rate over the old: above 1 is faster.
    pub ratio: Option<f64>,
    /// The least and the greatest ratio that the two rates' 95% intervals allow.
    pub ratio_interval: Option<Interval>,
    /// The new efficiency less the old: 0.05 is a gain of five points.
    pub efficiency_change: Option<f64>,
    /// The least and the greatest that the two efficiencies' 95% intervals allow.
    pub efficiency_change_interval: Option<Interval>,
    /// What the ratio amounts to.
    pub trend: Trend,
}

/// Whether a contender's rate changed by more than noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trend {
    /// The whole interval of the ratio is above 1.
    Faster,
    /// The whole interval is below 1.
    Slower,
    /// The interval holds 1.
    WithinNoise,
    /// One of the runs has too few rounds for an interval.
    TooFewRounds,
    /// One of the runs has no such row, or no time for it.
    NotComparable,
}

/// A reason, other than their code, for which two runs may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difference {
    /// The machines, the builds or the pinning.
    Machine,
    /// The boards, or their rules or edges.
    Workload,
    /// How long the runs were.
    Generations,
    /// What the efficiencies are against.
    Baseline,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Machine => "the machines, builds or pinning differ, which may explain any change",
            Self::Workload => "the workloads differ, which may explain any change",
            Self::Generations => "the generations differ, so fixed costs weigh differently",
            Self::Baseline => "the baselines differ, so the efficiencies cannot be compared",
        })
    }
}

impl<'a> Change<'a> {
    /// Its row in the new run, or else in the old.
    pub fn row(&self) -> &'a Row {
        self.new.or(self.old).expect("a change has a row in one of the runs")
    }

    /// Whether the rate has surely fallen by more than `share` of itself. With 0, this is
    /// [`Trend::Slower`].
    pub fn is_slower_by(&self, share: f64) -> bool {
        self.ratio_interval.is_some_and(|[_, high]| high < 1.0 - share)
    }

    pub(crate) fn raw_change(&self) -> Option<Figure> {
        Figure::join(self.efficiency_change, self.efficiency_change_interval)
    }

    /// As [`Self::efficiency_change`], for the adjusted efficiency.
    pub(crate) fn adjusted_change(&self) -> Option<Figure> {
        Some(difference(self.old?.adjusted()?, self.new?.adjusted()?))
    }

    fn between(old: Option<&'a Row>, new: Option<&'a Row>) -> Self {
        let mut ratio = None;
        let mut gain = None;
        if let (Some(old), Some(new)) = (old, new) {
            ratio = ratio_of_rates(old, new);
            gain = old.raw().zip(new.raw()).map(|(before, after)| difference(before, after));
        }
        let trend = trend_of(ratio);
        let (ratio, ratio_interval) = Figure::split(ratio);
        let (efficiency_change, efficiency_change_interval) = Figure::split(gain);
        Self {
            old,
            new,
            ratio,
            ratio_interval,
            efficiency_change,
            efficiency_change_interval,
            trend,
        }
    }
}

/// `None` also if either did no work, as in a run of 0 generations.
fn ratio_of_rates(old: &Row, new: &Row) -> Option<Figure> {
    let (old, new) = (old.rate_figure()?, new.rate_figure()?);
    let value = Some(new.value / old.value).filter(|ratio| ratio.is_normal());
    let both = old.interval.zip(new.interval);
    let interval = both.map(|([old_low, old_high], [low, high])| [low / old_high, high / old_low]);
    Figure::join(value, interval)
}

fn difference(old: Figure, new: Figure) -> Figure {
    let both = old.interval.zip(new.interval);
    let interval = both.map(|([old_low, old_high], [low, high])| [low - old_high, high - old_low]);
    Figure { value: new.value - old.value, interval }
}

fn trend_of(ratio: Option<Figure>) -> Trend {
    let Some(ratio) = ratio else { return Trend::NotComparable };
    match ratio.interval {
        None => Trend::TooFewRounds,
        Some([low, _]) if low > 1.0 => Trend::Faster,
        Some([_, high]) if high < 1.0 => Trend::Slower,
        Some(_) => Trend::WithinNoise,
    }
}

/// What a row has in common with its counterpart in the other run.
#[derive(PartialEq, Eq, Hash)]
struct RowKey<'a> {
    engine: &'a str,
    kernel: Option<&'a str>,
    threads: usize,
    tuning: &'a Tuning,
    /// The width and height, if they are needed to tell workloads apart.
    size: Option<(usize, usize)>,
}

impl Record {
    /// A [`Change`] for each row of this run, and then for each that only `old` has.
    ///
    /// Rows belong together if they have the same engine, kernel, threads and tuning. If
    /// either run has several workloads, they must also have the same size.
    pub fn changes_from<'a>(&'a self, old: &'a Self) -> Vec<Change<'a>> {
        let by_size = old.spec.workloads.len() > 1 || self.spec.workloads.len() > 1;
        let key = |row: &'a Row| RowKey {
            engine: &row.engine,
            kernel: row.kernel.as_deref(),
            threads: row.threads,
            tuning: &row.tuning,
            size: by_size.then_some((row.width, row.height)),
        };

        // Workloads of one size give rows of one key, which pair up in order.
        let mut waiting: HashMap<RowKey<'a>, VecDeque<usize>> = HashMap::new();
        for (index, row) in old.rows().iter().enumerate() {
            waiting.entry(key(row)).or_default().push_back(index);
        }
        let mut unpaired: Vec<Option<&Row>> = old.rows().iter().map(Some).collect();

        let mut changes = Vec::new();
        for row in self.rows() {
            let index = waiting.get_mut(&key(row)).and_then(VecDeque::pop_front);
            let before = index.and_then(|index| unpaired[index].take());
            changes.push(Change::between(before, Some(row)));
        }
        for row in unpaired.into_iter().flatten() {
            changes.push(Change::between(Some(row), None));
        }
        changes
    }

    /// Whether any contender is slower than it was in `old`, beyond noise.
    pub fn is_slower_than(&self, old: &Self) -> bool {
        self.changes_from(old).iter().any(|change| change.trend == Trend::Slower)
    }

    /// What differs from `old`, apart from the code.
    pub fn differences_from(&self, old: &Self) -> Vec<Difference> {
        let changes = self.changes_from(old);
        let pairs = || changes.iter().filter_map(|change| change.old.zip(change.new));
        let checks = [
            (Difference::Machine, machine_of(self) != machine_of(old)),
            (Difference::Workload, pairs().any(|(a, b)| work_of(old, a) != work_of(self, b))),
            (Difference::Generations, pairs().any(|(a, b)| a.generations != b.generations)),
            (
                Difference::Baseline,
                pairs().any(|(a, b)| baseline_of(old, a) != baseline_of(self, b)),
            ),
        ];
        checks.into_iter().filter_map(|(difference, holds)| holds.then_some(difference)).collect()
    }
}

/// The machine, whichever of its CPUs and whichever release of ours ran, and the pinning.
fn machine_of(record: &Record) -> (Machine, bool) {
    let machine = record.samples.machine.clone();
    (Machine { affinity: None, program_version: String::new(), ..machine }, record.spec.pinned)
}

/// What a row started from, under which rule, and its size, which in a weak sweep is its own.
fn work_of<'a>(record: &'a Record, row: &Row) -> (&'a str, String, usize, usize) {
    let workload = &record.spec.workloads[row.workload];
    let start = if workload.is_a_board() { &workload.digest } else { &workload.source };
    (start, workload.rule_and_edges(), row.width, row.height)
}

fn baseline_of<'a>(record: &'a Record, row: &Row) -> Option<(&'a str, Option<&'a str>)> {
    record.baseline_of(row).map(|baseline| (baseline.engine.as_str(), baseline.kernel.as_deref()))
}
