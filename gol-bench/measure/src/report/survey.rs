//! What a table for people needs to know of all its rows, worked out once.

use std::hash::Hash;

use gol_core::Kernel;
use gol_core::kernel::Builtin;
use gol_exec::{Kind, Status};
use gol_sheet::{distinct, grouped, shortened};

use super::heading;
use super::options::TableOptions;
use crate::analysis::{Figure, Row, times_as_fast};
use crate::record::Record;
use crate::spec::Sweep;

/// The most letters of a name in a column's title.
const NAME_IN_TITLE: usize = 12;

pub(super) struct Survey<'a> {
    pub record: &'a Record,
    /// The rows to show, in order.
    pub rows: Vec<&'a Row>,
    /// Whether the caller leaves it to us what to show.
    pub is_brief: bool,
    /// Whether those are only the steps from the naive kernel to the fastest on threads.
    pub is_ladder: bool,
    /// For each workload, its fastest row.
    pub fastest: Vec<Option<&'a Row>>,
    /// For each workload, the slowest of its rows that are baselines, or have none.
    pub slowest: Vec<Option<&'a Row>>,
    /// For each workload, what tells it from the others apart from its size.
    pub workload_names: Vec<String>,
    pub kernels_differ: bool,
    /// Whether the speedups of some workload are not all against one baseline, and so do not say
    /// which of its rows is the faster.
    pub needs_ratios: bool,
}

impl<'a> Survey<'a> {
    pub(super) fn of(record: &'a Record, options: &TableOptions) -> Self {
        let is_brief = !options.is_verbose && options.columns.is_empty();
        let ladder = ladder(record).filter(|_| is_brief);
        let is_ladder = ladder.is_some();
        let rows = ladder.unwrap_or_else(|| record.rows_in_reading_order());

        let mut fastest = vec![None; record.spec.workloads.len()];
        let mut slowest = fastest.clone();
        let mut needs_ratios = false;
        let timed = rows.iter().copied().filter(|row| pace(row).is_some());
        for rows in grouped(timed, |row| row.workload) {
            let stands_alone = |row: &Row| row.speedup.is_none() || is_a_baseline(record, row);
            fastest[rows[0].workload] = greatest(&rows, pace);
            slowest[rows[0].workload] =
                greatest(&rows, |row| pace(row).filter(|_| stands_alone(row)).map(|it| -it));
            // A baseline that failed gives no speedup, and so counts as none.
            let baselines = distinct(rows.iter().map(|row| row.speedup.and(row.baseline)));
            needs_ratios |= rows.len() > 1 && !matches!(baselines[..], [Some(_)]);
        }
        let (workload_names, kernels_differ) =
            (heading::workload_names(record), kernels_differ(&rows));
        Self {
            record,
            rows,
            is_brief,
            is_ladder,
            fastest,
            slowest,
            workload_names,
            kernels_differ,
            needs_ratios,
        }
    }

    pub(super) fn any(&self, test: impl Fn(&Row) -> bool) -> bool {
        self.rows.iter().any(|row| test(row))
    }

    /// Whether the rows that have `feature` differ in it.
    pub(super) fn varies<T: Clone + Eq + Hash>(&self, feature: impl Fn(&Row) -> Option<T>) -> bool {
        distinct(self.rows.iter().filter_map(|row| feature(row))).len() > 1
    }

    /// Whether the workloads differ in more than their sizes.
    pub(super) fn workloads_differ(&self) -> bool {
        self.workload_names.iter().any(|name| !name.is_empty())
    }

    /// What to call a contender, and what it is given several of.
    pub(super) fn words_for_contenders(&self) -> (&'static str, &'static str) {
        if self.any(|row| !row.is_program()) { ("engine", "threads") } else { ("program", "CPUs") }
    }

    /// The index among the rows of each workload's fastest.
    pub(super) fn best_rows(&self) -> Vec<usize> {
        let is_best =
            |row: &Row| self.fastest[row.workload].is_some_and(|it| std::ptr::eq(it, row));
        (0..self.rows.len()).filter(|&index| is_best(self.rows[index])).collect()
    }

    /// How many times as fast as its workload's slowest baseline `row` is.
    pub(super) fn ratio(&self, row: &Row) -> Option<Figure> {
        times_as_fast(row, self.slowest[row.workload]?)
    }

    /// What the ratios are against, in a word.
    pub(super) fn slowest_name(&self) -> String {
        let name = |row: &&'a Row| {
            row.chosen_kernel().filter(|_| self.kernels_differ).unwrap_or(&row.engine)
        };
        match distinct(self.slowest.iter().flatten().map(name))[..] {
            [name] => shortened(name, NAME_IN_TITLE),
            _ => "slowest".into(),
        }
    }
}

/// The first row with the greatest `figure`, among those that have one.
pub(super) fn greatest<'a>(
    rows: &[&'a Row],
    figure: impl Fn(&Row) -> Option<f64>,
) -> Option<&'a Row> {
    let figures = rows.iter().rev().filter_map(|&row| Some((row, figure(row)?)));
    figures.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(row, _)| row)
}

/// It orders the measured rows of a workload as their rates do, even for no generations.
pub(super) fn pace(row: &Row) -> Option<f64> {
    Some(row.updates().max(1.0) / row.median.filter(|_| row.status == Status::Ok)?)
}

/// Whether `row` is an estimate that the machine was too noisy for. None of its figures holds.
pub(super) fn is_refused(row: &Row) -> bool {
    row.status == Status::Estimate && row.efficiency.is_none()
}

pub(super) fn is_a_baseline(record: &Record, row: &Row) -> bool {
    record.baseline_of(row).is_some_and(|baseline| std::ptr::eq(baseline, row))
}

pub(super) fn kernels_differ(rows: &[&Row]) -> bool {
    distinct(rows.iter().filter_map(|row| row.kernel.as_ref())).len() > 1
}

/// The steps of a lecture, if `record` compares naive, ghost and one more kernel on one board:
/// each kernel on one thread, and then the last on several. A row that failed is never left out.
fn ladder(record: &Record) -> Option<Vec<&Row>> {
    let rows = record.rows_in_reading_order();
    let is_plain = |row: &&Row| row.chosen_kernel().is_some() && row.tuning.depth.is_none();
    let [first, second, last] = distinct(rows.iter().filter_map(|row| row.kernel.as_deref()))[..]
    else {
        return None;
    };
    let is_ladder = record.spec.sweep == Sweep::Compare
        && record.spec.workloads.len() == 1
        && rows.iter().all(is_plain)
        && [first, second] == [Builtin::NAIVE.name(), Builtin::GHOST.name()];
    let is_a_step = |row: &&Row| {
        row.kind != Kind::Parallel
            || row.kernel.as_deref() == Some(last)
            || row.status != Status::Ok
    };
    is_ladder.then(|| rows.iter().copied().filter(is_a_step).collect())
}
