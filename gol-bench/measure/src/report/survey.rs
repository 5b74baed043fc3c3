//! What a table for people needs to know of all its rows, worked out once.

use std::hash::Hash;

use gol_exec::{Kind, Status};
use gol_sheet::{distinct, grouped, shortened};

use super::heading;
use super::options::{TableLayout, TableOptions};
use crate::analysis::{Figure, NOTICEABLE, Row, times_as_fast};
use crate::record::Record;
use crate::spec::JudgedOn;

/// The most letters of a name in a column's title.
const NAME_IN_TITLE: usize = 12;
/// Rates that differ by no more than this share are a tie, however steady they are.
const TIE: f64 = 0.01;

pub(super) struct Survey<'a> {
    pub record: &'a Record,
    /// The rows to show, in order.
    pub rows: Vec<&'a Row>,
    /// Whether the caller leaves it to us what to show.
    pub is_brief: bool,
    /// Whether they are shown as an overview.
    pub is_overview: bool,
    /// For each workload, its fastest row.
    pub fastest: Vec<Option<&'a Row>>,
    /// For each workload, the slowest of its rows that are baselines, or have none.
    pub slowest: Vec<Option<&'a Row>>,
    /// For each workload, what tells it from the others apart from its size.
    pub workload_names: Vec<String>,
    pub needs_kernels: bool,
    /// Whether the speedups of some workload are not all against one baseline, and so do not say
    /// which of its rows is the faster.
    pub needs_ratios: bool,
}

impl<'a> Survey<'a> {
    pub(super) fn of(record: &'a Record, options: &TableOptions) -> Self {
        let is_brief = !options.is_verbose && options.columns.is_empty();
        let has_strategies = record.rows().iter().any(|row| row.kind == Kind::Parallel);
        let is_overview = record.spec.overview
            && has_strategies
            && is_brief
            && options.layout == TableLayout::Rows;
        let mut rows = record.rows_in_reading_order();
        if is_brief && options.layout == TableLayout::Rows {
            rows.retain(|row| !repeats_another(record, row));
        }
        // An overview has a table of its own for the kernels that ran on no threads.
        let is_shared = |row: &Row| {
            let is_alike = |it: &Row| it.workload == row.workload && it.kernel == row.kernel;
            record.rows().iter().any(|it| it.kind == Kind::Parallel && is_alike(it))
        };
        rows.retain(|row| !is_overview || is_shared(row));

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
        let (workload_names, needs_kernels) =
            (heading::workload_names(record), needs_kernels(&rows));
        Self {
            record,
            rows,
            is_brief,
            is_overview,
            fastest,
            slowest,
            workload_names,
            needs_kernels,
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
        let who = if self.any(|row| !row.is_program()) { "engine" } else { "program" };
        (who, if self.any(|row| !row.counts_cpus()) { "threads" } else { "CPUs" })
    }

    /// Whether no row of its workload is surely faster than `row`.
    pub(super) fn is_best(&self, row: &Row) -> bool {
        let beats_it = |other: &Row| {
            other.workload == row.workload && pace(other) > pace(row) && !are_tied(other, row, TIE)
        };
        pace(row).is_some() && !self.any(beats_it)
    }

    /// The indices of those rows.
    pub(super) fn best_rows(&self) -> Vec<usize> {
        (0..self.rows.len()).filter(|&index| self.is_best(self.rows[index])).collect()
    }

    /// Whether the adjusted efficiency tells something that the raw one does not.
    pub(super) fn needs_adjusted(&self) -> bool {
        let gap = |row: &Row| Some((row.adjusted_efficiency? - row.efficiency?).abs());
        self.record.spec.judged_on == JudgedOn::Adjusted
            || self.any(|row| gap(row) > Some(NOTICEABLE))
    }

    /// Whether the intervals bear on a verdict, or any is wide enough to matter.
    pub(super) fn needs_intervals(&self) -> bool {
        let is_wide = |row: &Row| {
            row.raw()
                .or(row.time_figure())
                .is_some_and(|it| it.width() > Some(NOTICEABLE * it.value))
        };
        !self.is_brief || self.record.spec.requirement.is_some() || self.any(is_wide)
    }

    /// How many times as fast as its workload's slowest baseline `row` is.
    pub(super) fn ratio(&self, row: &Row) -> Option<Figure> {
        times_as_fast(row, self.slowest[row.workload]?)
    }

    /// What the ratios are against, in a word.
    pub(super) fn slowest_name(&self) -> String {
        let name = |row: &&'a Row| {
            row.chosen_kernel().filter(|_| self.needs_kernels).unwrap_or(&row.engine)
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

/// Whether kernels tell the `rows` apart: they differ, or an engine has the name of a program.
pub(super) fn needs_kernels(rows: &[&Row]) -> bool {
    let names = distinct(rows.iter().map(|row| &row.engine));
    let contenders = distinct(rows.iter().map(|row| (&row.engine, row.is_program())));
    distinct(rows.iter().filter_map(|row| row.kernel.as_ref())).len() > 1
        || names.len() < contenders.len()
}

/// Whether `row` only says again what a row above it does: one thread that is like its baseline, or
/// more threads than CPUs that are like the most which had one each.
fn repeats_another(record: &Record, row: &Row) -> bool {
    let is_required = record.spec.requirement.is_some_and(|it| it.threads == row.threads);
    if row.kind != Kind::Parallel || row.status != Status::Ok || is_required {
        return false;
    }
    let own = record.rows().iter().filter(|it| it.contender() == row.contender());
    let best = own.filter(|it| it.threads > 1 && !it.oversubscribed).max_by_key(|it| it.threads);
    let other = match row.threads {
        1 => best.and(record.baseline_of(row)).filter(|_| !is_a_baseline(record, row)),
        _ => best.filter(|_| row.oversubscribed),
    };
    other.is_some_and(|other| are_tied(row, other, NOTICEABLE))
}

/// Whether the rates of two rows differ by no more than `share`, or than their noise.
pub(super) fn are_tied(row: &Row, other: &Row, share: f64) -> bool {
    times_as_fast(row, other).is_some_and(|ratio| {
        let is_noise = ratio.interval.is_some_and(|[low, high]| low <= 1.0 && 1.0 <= high);
        is_noise || (ratio.value - 1.0).abs() <= share
    })
}
