//! What a table for people needs to know of all its rows, worked out once.

use std::collections::HashSet;
use std::hash::Hash;

use gol_core::Kernel;
use gol_core::kernel::Builtin;
use gol_exec::Kind;
use gol_sheet::{distinct, shortened};

use super::options::TableOptions;
use crate::record::stats::Figure;
use crate::record::{Record, Row, Status, Sweep, stats};

/// From this many seconds on, times are no longer given in milliseconds.
const LONG_SECONDS: f64 = 10.0;
/// The most letters of a name in a column's title.
const NAME_IN_TITLE: usize = 12;

/// How the column of times is given. Times of different counts of generations do not compare.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TimeUnit {
    Milliseconds,
    Seconds,
    MillisecondsPerGeneration,
}

/// The timed rows of one workload that the others are held against.
#[derive(Clone, Copy, Default)]
pub(super) struct Podium<'a> {
    pub fastest: Option<&'a Row>,
    /// The slowest of the rows that are baselines, or have none.
    pub yardstick: Option<&'a Row>,
}

pub(super) struct Survey<'a> {
    pub record: &'a Record,
    /// The rows to show, in order.
    pub rows: Vec<&'a Row>,
    /// Whether those are only the steps from the naive kernel to the fastest on threads.
    pub is_ladder: bool,
    pub time_unit: TimeUnit,
    /// For each workload.
    pub podiums: Vec<Podium<'a>>,
    /// For each workload, as [`Record::workload_names`] gives them.
    pub workload_names: Vec<String>,
    pub kernels_differ: bool,
    /// Whether the speedups of some workload are not all against one baseline, and so do not say
    /// which of its rows is the faster.
    pub needs_ratios: bool,
}

impl<'a> Survey<'a> {
    pub(super) fn of(record: &'a Record, options: &TableOptions) -> Self {
        let shows_all = options.is_verbose || !options.columns.is_empty();
        let ladder = if shows_all { None } else { ladder(record) };
        let is_ladder = ladder.is_some();
        let rows = ladder.unwrap_or_else(|| {
            record.rows_in_reading_order().into_iter().chain(&record.estimates).collect()
        });
        Self {
            record,
            is_ladder,
            time_unit: time_unit(&rows),
            podiums: podiums(record, &rows),
            workload_names: record.workload_names(),
            kernels_differ: kernels_differ(&rows),
            needs_ratios: needs_ratios(record),
            rows,
        }
    }

    pub(super) fn any(&self, test: impl Fn(&Row) -> bool) -> bool {
        self.rows.iter().any(|row| test(row))
    }

    /// Whether the rows differ in `feature`.
    pub(super) fn varies<T: Clone + Eq + Hash>(&self, feature: impl Fn(&'a Row) -> T) -> bool {
        distinct(self.rows.iter().map(|row| feature(row))).len() > 1
    }

    /// Whether the workloads differ in more than their sizes.
    pub(super) fn workloads_differ(&self) -> bool {
        self.workload_names.iter().any(|name| !name.is_empty())
    }

    /// The index among the rows of each workload's fastest.
    pub(super) fn best_rows(&self) -> Vec<usize> {
        let is_best = |row: &Row| {
            self.podiums[row.workload].fastest.is_some_and(|fastest| std::ptr::eq(fastest, row))
        };
        (0..self.rows.len()).filter(|&index| is_best(self.rows[index])).collect()
    }

    /// How many times as fast as its workload's yardstick `row` is.
    pub(super) fn ratio(&self, row: &Row) -> Option<Figure> {
        times_as_fast(row, self.podiums[row.workload].yardstick?)
    }

    /// What the ratios are against, in a word.
    pub(super) fn yardstick_name(&self) -> String {
        let yardsticks = self.podiums.iter().filter_map(|podium| podium.yardstick);
        let name = |row: &'a Row| match row.chosen_kernel() {
            Some(kernel) if self.kernels_differ => kernel,
            _ => &row.engine,
        };
        match distinct(yardsticks.map(name))[..] {
            [name] => shortened(name, NAME_IN_TITLE),
            _ => "slowest".into(),
        }
    }
}

/// The rate of `row` over that of `other`, if both were timed.
pub(super) fn times_as_fast(row: &Row, other: &Row) -> Option<Figure> {
    let ratio = stats::ratio(&other.samples, &row.samples)?;
    if std::ptr::eq(row, other) {
        return Some(Figure { value: 1.0, interval: None });
    }
    // With no generations there are no rates, but the times still compare.
    let work = if other.generations == 0 { 1.0 } else { row.updates() / other.updates() };
    Some(ratio.times(work))
}

/// It orders the measured rows of a workload as their rates do, even for no generations.
pub(super) fn pace(row: &Row) -> Option<f64> {
    if row.status != Status::Ok {
        return None;
    }
    Some(row.updates().max(1.0) / row.median?)
}

/// Whether `row` is an estimate that the machine was too noisy for. None of its figures holds.
pub(super) fn is_refused(row: &Row) -> bool {
    row.status == Status::Estimate && row.efficiency.is_none()
}

pub(super) fn is_a_baseline(record: &Record, row: &Row) -> bool {
    record.baseline_of(row).is_some_and(|baseline| std::ptr::eq(baseline, row))
}

/// The steps of a lecture, if `record` compares naive, ghost and one more kernel on one board:
/// each kernel on one thread, and then the last on several. A row that failed is never left out.
fn ladder(record: &Record) -> Option<Vec<&Row>> {
    let is_plain = |row: &Row| row.chosen_kernel().is_some() && row.depth_asked.is_none();
    let kernels = distinct(record.rows.iter().filter_map(|row| row.kernel.as_deref()));
    let [first, second, last] = kernels[..] else { return None };
    let is_ladder = record.sweep == Sweep::Compare
        && record.workloads.len() == 1
        && record.estimates.is_empty()
        && record.rows.iter().all(is_plain)
        && first == Builtin::NAIVE.name()
        && second == Builtin::GHOST.name();
    let is_a_step = |row: &&Row| {
        row.kind != Kind::Parallel
            || row.kernel.as_deref() == Some(last)
            || row.status != Status::Ok
    };
    if is_ladder { Some(record.rows.iter().filter(is_a_step).collect()) } else { None }
}

pub(super) fn kernels_differ(rows: &[&Row]) -> bool {
    distinct(rows.iter().filter_map(|row| row.kernel.as_ref())).len() > 1
}

fn time_unit(rows: &[&Row]) -> TimeUnit {
    let timed = rows.iter().filter(|row| row.median.is_some());
    if distinct(timed.map(|row| row.generations)).len() > 1 {
        TimeUnit::MillisecondsPerGeneration
    } else if rows.iter().any(|row| row.median >= Some(LONG_SECONDS)) {
        TimeUnit::Seconds
    } else {
        TimeUnit::Milliseconds
    }
}

fn podiums<'a>(record: &'a Record, rows: &[&'a Row]) -> Vec<Podium<'a>> {
    let mut podiums = vec![Podium::default(); record.workloads.len()];
    for &row in rows.iter().filter(|row| pace(row).is_some()) {
        let podium = &mut podiums[row.workload];
        if podium.fastest.is_none_or(|fastest| pace(row) > pace(fastest)) {
            podium.fastest = Some(row);
        }
        let stands_alone = row.speedup.is_none() || is_a_baseline(record, row);
        if stands_alone && podium.yardstick.is_none_or(|slowest| pace(row) < pace(slowest)) {
            podium.yardstick = Some(row);
        }
    }
    podiums
}

fn needs_ratios(record: &Record) -> bool {
    let mut timed = vec![0; record.workloads.len()];
    let mut baselines = vec![HashSet::new(); record.workloads.len()];
    for row in record.rows.iter().filter(|row| row.median.is_some()) {
        timed[row.workload] += 1;
        // A baseline that failed gives no speedup, and so counts as none.
        baselines[row.workload].insert(row.speedup.and(row.baseline));
    }
    let lacks_one = |baselines: &HashSet<_>| baselines.len() > 1 || baselines.contains(&None);
    timed.iter().zip(&baselines).any(|(&timed, baselines)| timed > 1 && lacks_one(baselines))
}
