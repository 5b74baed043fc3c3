//! What a record holds. Its JSON is these fields, so a name here can never change.

use gol_core::timeline::Timeline;
use gol_exec::machine::Machine;
use gol_exec::machine::choice::Cpu;
use gol_sheet::{distinct, grouped};
use serde::{Deserialize, Serialize};

use super::stats::Interval;
use super::{JudgedOn, Kind, Provenance, Requirement, Row, Status, Verdict, WorkloadFacts};

/// Everything that an [`Experiment`](crate::Experiment) measured.
///
/// It holds the raw samples, and the figures, verdicts and reasons that follow from them. It can be
/// [rendered](Self::render) as a table, [plotted](Self::plot), saved as JSON and
/// [opened](Self::open) again.
///
/// ```
/// # use gol_measure as gol_bench;
/// use gol_bench::{Experiment, Workload};
/// use gol_core::{Size, Soup};
///
/// let workload = Workload::soup(Soup::new(1), Size::new(100, 100)?);
/// let record = Experiment::scale(workload).threads([2]).generations(100).rounds(6).run()?;
/// for row in record.rows() {
///     println!("{}: {:?}, most of the rest lost to {:?}", row.engine, row.efficiency, row.cause);
/// }
/// assert!(record.all_right());
/// # Ok::<(), gol_exec::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    pub sweep: Sweep,
    pub machine: Machine,
    pub workloads: Vec<WorkloadFacts>,
    /// The repeats that were finished.
    pub rounds: usize,
    pub interrupted: bool,
    pub pinned: bool,
    pub(crate) allowance: Option<Allowance>,
    pub requirement: Option<Requirement>,
    pub rows: Vec<Row>,
    /// Predicted rows, kept apart so that no script takes them for measured ones.
    pub(crate) estimates: Vec<Row>,
    pub verdicts: Vec<Verdict>,
    pub warnings: Vec<String>,

    /// The arguments of the command that measured, if a command did.
    pub command: Option<Vec<String>>,
    #[serde(flatten)]
    pub(crate) provenance: Provenance,
    /// The name that was given as the baseline, if one was.
    pub baseline: Option<String>,
    /// Whether engines too were held against a program of that name.
    #[serde(default)]
    pub(crate) baseline_is_for_all: bool,
    /// Whether the right answers came from a reference of the user's own.
    #[serde(default)]
    pub(crate) has_own_reference: bool,
    /// The CPUs that could be used, in the order in which they were taken.
    #[serde(default)]
    pub cpus: Vec<Cpu>,
    /// Whether the machine was probed around each run. The first release did not do that.
    #[serde(default)]
    pub(crate) probed: bool,
    #[serde(default)]
    pub judged_on: JudgedOn,
    /// Parallel contenders on one CPU, where `rows` does not have them so.
    #[serde(default)]
    pub one_cpu_rows: Vec<Row>,
    /// A sentence for each parallel contender.
    #[serde(default)]
    pub reasons: Vec<String>,
    /// With the index of its row. They are far larger than the rest, and are not saved.
    #[serde(skip)]
    pub(crate) timelines: Vec<(usize, Timeline)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sweep {
    #[default]
    Compare,
    Scale,
    /// The board grows with the threads.
    Weak,
}

/// What the machine itself allows: the baseline alone, and several runs of it at once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Allowance {
    pub runs: usize,
    pub alone: Vec<f64>,
    pub together: Vec<f64>,
    pub efficiency: Option<f64>,
    pub efficiency_interval: Option<Interval>,
}

impl Record {
    /// A row for each contender, baselines included.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// A verdict for each parallel contender, if there was a requirement.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// For each parallel contender, a sentence on what it lost most to, and what to try.
    pub fn reasons(&self) -> &[String] {
        &self.reasons
    }

    /// Reasons to doubt the figures, each with something better to try.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The timeline of each row of several threads, if the experiment was run
    /// [`with_timelines`](crate::Experiment::with_timelines). A saved run has none.
    pub fn timelines(&self) -> impl Iterator<Item = (&Row, &Timeline)> {
        self.timelines.iter().map(|(index, timeline)| (&self.rows[*index], timeline))
    }

    /// Whether every contender gave the right answer every time.
    pub fn all_right(&self) -> bool {
        !self.rows.iter().any(|row| row.status.is_failure())
    }

    /// A contender's name, with whatever else tells it from the others in this record.
    pub fn label(&self, row: &Row) -> String {
        let label = self.label_by_size(row);
        let workload = &self.workloads[row.workload];
        let size = |facts: &WorkloadFacts| (facts.width, facts.height);
        if self.workloads.iter().filter(|other| size(other) == size(workload)).count() == 1 {
            return label;
        }
        format!("{label} ({}, {})", workload.source, workload.rule_and_edges())
    }

    /// The same, for a table that has a column to tell workloads of one size apart.
    pub(crate) fn label_by_size(&self, row: &Row) -> String {
        let mut label = row.engine.clone();
        if let Some(kernel) = row.chosen_kernel() {
            label += &format!(" / {kernel}");
        } else if let Some(variant) = &row.variant
            && self.rows.iter().any(|it| it.workload == row.workload && it.variant != row.variant)
        {
            label += &format!(" / {variant}");
        }
        if let Some(depth) = row.depth_asked {
            label += &format!(", depth {depth}");
        }
        if self.workloads.len() > 1 {
            let workload = &self.workloads[row.workload];
            label += &format!(", {}x{}", workload.width, workload.height);
        }
        if row.status == Status::Estimate { label + " (estimate)" } else { label }
    }

    /// For each workload, the distinct counts of generations that its rows ran for.
    pub(crate) fn generations_by_workload(&self) -> Vec<Vec<u64>> {
        let mut counts = vec![Vec::new(); self.workloads.len()];
        for row in &self.rows {
            counts[row.workload].push(row.generations);
        }
        counts.into_iter().map(distinct).collect()
    }

    pub(crate) fn baseline_of(&self, row: &Row) -> Option<&Row> {
        Some(&self.rows[row.baseline?])
    }

    /// The rows of each parallel contender, in order.
    pub(crate) fn parallel_series(&self) -> Vec<Vec<&Row>> {
        let rows = self.rows_in_reading_order().into_iter();
        grouped(rows.filter(|row| row.kind == Kind::Parallel), |&row| row.series())
    }

    /// The rows, with those of each contender together, from the fewest threads.
    pub(crate) fn rows_in_reading_order(&self) -> Vec<&Row> {
        let mut rows = Vec::new();
        for mut series in grouped(&self.rows, |&row| row.series()) {
            series.sort_by_key(|row| row.threads);
            rows.extend(series);
        }
        rows
    }

    /// The row that speaks for a series: that of the required threads, or else the one with the
    /// most. One that had a CPU for each thread comes before any that did not.
    pub(crate) fn leading_row<'r>(&self, series: &[&'r Row]) -> Option<&'r Row> {
        let required = self.requirement.map(|requirement| requirement.threads);
        let timed = series.iter().copied().filter(|row| row.efficiency.is_some());
        timed.max_by_key(|row| {
            (row.threads > 1, !row.oversubscribed, Some(row.threads) == required, row.threads)
        })
    }

    /// A CPU among the first `count` that other programs mostly had, if there was one.
    pub(crate) fn busy_cpu(&self, count: usize) -> Option<&Cpu> {
        self.cpus.iter().take(count).find(|cpu| cpu.busy > 0.5)
    }
}
