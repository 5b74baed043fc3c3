//! What a record holds. Its JSON is these fields, so a name here can never change.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::stats::Interval;
use super::{Requirement, Verdict};

use crate::machine::Machine;

/// Everything that an [`Experiment`](crate::Experiment) measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub(crate) version: u32,
    pub(crate) sweep: Sweep,
    pub(crate) machine: Machine,
    pub(crate) workloads: Vec<WorkloadFacts>,
    /// The timed rounds that were finished.
    pub(crate) rounds: usize,
    pub(crate) interrupted: bool,
    pub(crate) pinned: bool,
    pub(crate) allowance: Option<Allowance>,
    pub(crate) requirement: Option<Requirement>,
    pub(crate) rows: Vec<Row>,
    /// Predicted rows, kept apart so that no script takes them for measured ones.
    pub(crate) estimates: Vec<Row>,
    pub(crate) verdicts: Vec<Verdict>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sweep {
    #[default]
    Compare,
    Scale,
    /// The board grows with the threads.
    Weak,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WorkloadFacts {
    /// A file's name, or a soup's recipe.
    pub source: String,
    pub width: usize,
    pub height: usize,
    pub rule: String,
    pub edges: String,
    /// Of the board before it is advanced.
    pub digest: String,
    pub generations_chosen: bool,
}

/// What the machine itself allows: one sequential run alone, and several of them at once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Allowance {
    pub runs: usize,
    pub alone: Vec<f64>,
    pub together: Vec<f64>,
    pub efficiency: Option<f64>,
    pub efficiency_interval: Option<Interval>,
}

/// One contender at one thread count. A figure that means nothing is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The engine's name, or an outside program's.
    pub engine: String,
    /// The kernel's name. An outside program has none.
    pub kernel: Option<String>,
    /// The workers that ran, or the CPUs given to an outside program.
    pub threads: usize,
    /// The generations between ghost exchanges.
    pub depth: Option<usize>,
    /// The board's width.
    pub width: usize,
    /// The board's height.
    pub height: usize,
    /// The generations of each run.
    pub generations: u64,
    /// Whether every run was right.
    pub status: Status,
    /// The seconds of each run, in order. Empty unless all were right.
    pub samples: Vec<f64>,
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
    /// Whether there were more threads than usable CPUs.
    pub oversubscribed: bool,
    /// The digest of the board that came out.
    pub digest: Option<String>,
    /// What went wrong, if the status is a failure.
    pub failure: Option<String>,

    pub(crate) kind: Kind,
    /// Indices into the record's workloads and rows. A baseline is its own.
    pub(crate) workload: usize,
    pub(crate) baseline: Option<usize>,
    pub(crate) depth_asked: Option<usize>,
    pub(crate) checked_against: Option<String>,
    /// The rate over that of the fastest dense sequential row on the same board.
    pub(crate) versus_fastest: Option<f64>,
    pub(crate) karp_flatt: Option<f64>,
    /// The serial fraction that fits all the thread counts of this contender best.
    pub(crate) amdahl: Option<f64>,
    pub(crate) wait_share: Option<f64>,
    pub(crate) timing: Timing,
    pub(crate) command: Option<String>,
    pub(crate) process_seconds: Option<f64>,
    pub(crate) cpu_over_wall: Option<f64>,
}

impl Row {
    /// What the rows of one contender share, across thread counts.
    pub(crate) fn series(&self) -> (&str, Option<&str>, Option<usize>, usize) {
        (&self.engine, self.kernel.as_deref(), self.depth_asked, self.workload)
    }

    pub(crate) fn updates(&self) -> f64 {
        self.width as f64 * self.height as f64 * self.generations as f64
    }

    pub(crate) fn rate_interval(&self) -> Option<Interval> {
        self.median_interval.map(|[low, high]| [self.updates() / high, self.updates() / low])
    }
}

/// What a contender's figures mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    #[default]
    Sequential,
    Parallel,
    /// It does not compute every cell, so its rate is effective, and it has no efficiency.
    Skipping,
}

/// Where a row's seconds come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Timing {
    /// The whole call of the engine.
    #[default]
    Engine,
    /// What the program reported as `seconds: X`.
    Reported,
    /// The program's wall time, less that of a run of 0 generations.
    Wall,
}

impl Timing {
    /// Its name in JSON and CSV.
    pub(crate) fn key(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// How a contender fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// Every run gave the right answer.
    #[default]
    Ok,
    /// The figures are predicted, not measured.
    Estimate,
    /// The answers were right, but the time is lost in that of starting the program.
    Unmeasurable,
    /// A run gave a wrong answer.
    Wrong,
    /// It panicked, was killed by a signal, or ended with an error.
    Crashed,
    /// It passed the time limit.
    Timeout,
    /// Its output was no answer.
    Unreadable,
    /// Its output did not stop.
    Endless,
    /// The program could not be started.
    Missing,
}

impl Status {
    pub(crate) fn is_failure(self) -> bool {
        !matches!(self, Self::Ok | Self::Estimate | Self::Unmeasurable)
    }

    /// Its name in JSON and CSV.
    pub(crate) fn key(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ok => "ok",
            Self::Estimate => "estimate",
            Self::Unmeasurable => "too short to time",
            Self::Wrong => "WRONG",
            Self::Crashed => "CRASHED",
            Self::Timeout => "TIMEOUT",
            Self::Unreadable => "UNREADABLE OUTPUT",
            Self::Endless => "ENDLESS OUTPUT",
            Self::Missing => "MISSING PROGRAM",
        })
    }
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

    /// Whether every contender gave the right answer every time.
    pub fn all_right(&self) -> bool {
        !self.rows.iter().any(|row| row.status.is_failure())
    }

    /// A contender's name, with whatever else tells it from the others in this record.
    pub(crate) fn label(&self, row: &Row) -> String {
        let mut label = row.engine.clone();
        if let Some(kernel) = &row.kernel {
            label += &format!(" / {kernel}");
        }
        if let Some(depth) = row.depth_asked {
            label += &format!(", depth {depth}");
        }
        if let Some(workload) =
            self.workloads.get(row.workload).filter(|_| self.workloads.len() > 1)
        {
            label += &format!(", {}x{}", workload.width, workload.height);
        }
        if row.status == Status::Estimate { label + " (estimate)" } else { label }
    }
}
