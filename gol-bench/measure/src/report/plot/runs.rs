//! The rows of one run or two, what varies among them, and what to call them.

use gol_exec::{Kind, Status};
use gol_sheet as text;
use gol_sheet::chart::{Fill, Style};
use gol_sheet::distinct;

use crate::analysis::label;
use crate::report::survey::is_refused;
use crate::spec::{Across, Sweep, WorkloadFacts};
use crate::{Grade, Record, Row};

/// A name of more characters than this loses its middle.
const LONGEST_NAME: usize = 80;

#[derive(Clone, Copy, Debug)]
pub(super) struct Runs<'a> {
    pub old: Option<&'a Record>,
    pub new: &'a Record,
}

/// Which run a row is from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum When {
    Only,
    Before,
    After,
}

/// A row, with the run that it is from.
#[derive(Clone, Copy)]
pub(super) struct Plotted<'a> {
    pub row: &'a Row,
    pub record: &'a Record,
    pub when: When,
    /// The grade that this very row earned, if any.
    pub grade: Option<Grade>,
}

impl<'a> Runs<'a> {
    /// The rows and the estimates, with those of the old run first.
    pub(super) fn rows(self) -> Vec<Plotted<'a>> {
        match self.old {
            Some(old) => [rows_of(old, When::Before), rows_of(self.new, When::After)].concat(),
            None => rows_of(self.new, When::Only),
        }
    }

    /// What was swept, with what matters most first. Where nothing was, there are only bars.
    pub(super) fn sweeps(self) -> Vec<Across> {
        let rows = self.rows();
        let parallel = rows.iter().filter(|it| it.row.kind == Kind::Parallel);
        let thread_counts = distinct(parallel.map(|it| it.row.threads));
        let depths = distinct(rows.iter().filter_map(|it| it.row.tuning.depth));

        let mut sweeps = Vec::new();
        // The boards of an overview have different kernels, so no curve joins them.
        if sweeps_sizes(self.new) && !self.new.spec.overview {
            sweeps.push(Across::Size);
        }
        if depths.len() > 1 {
            sweeps.push(Across::Depth);
        }
        if self.new.spec.sweep != Sweep::Compare && (thread_counts.len() > 1 || sweeps.is_empty()) {
            sweeps.insert(0, Across::Threads);
        }
        sweeps
    }
}

fn rows_of(record: &Record, when: When) -> Vec<Plotted<'_>> {
    let required_threads = record.spec.requirement.map(|requirement| requirement.threads);
    let mut rows = Vec::new();
    for row in record.rows_in_reading_order().into_iter().filter(|row| !is_refused(row)) {
        let is_judged = Some(row.threads) == required_threads;
        let verdict = record.verdicts().iter().find(|it| is_judged && it.contender == row.label);
        let grade = verdict.map(|verdict| verdict.grade);
        rows.push(Plotted { row, record, when, grade });
    }
    rows
}

/// Whether each of several workloads has a place of its own on an axis of size. A curve from one
/// rule to another would put their difference down to the size.
fn sweeps_sizes(record: &Record) -> bool {
    let sizes = distinct(record.spec.workloads.iter().map(|it| cells(it).to_bits()));
    let rules = distinct(record.spec.workloads.iter().map(WorkloadFacts::rule_and_edges));
    sizes.len() > 1 && sizes.len() == record.spec.workloads.len() && rules.len() == 1
}

pub(super) fn cells(workload: &WorkloadFacts) -> f64 {
    workload.width as f64 * workload.height as f64
}

impl Plotted<'_> {
    pub(super) fn workload(&self) -> &WorkloadFacts {
        &self.record.spec.workloads[self.row.workload]
    }

    /// A name that all its rows `across` a sweep share, in both runs, and no other row has.
    pub(super) fn contender(&self, across: Across) -> String {
        let row = self.row;
        let mut name = label(row, &self.record.spec, &self.record.samples, across);
        if row.kind == Kind::Parallel && across != Across::Threads {
            name += &format!(", {}", row.threads_in_words());
        }
        if row.kind == Kind::Skipping {
            name += " (effective)";
        }
        name
    }

    /// Figures that had too few CPUs, or none, are hollow.
    pub(super) fn fill(&self) -> Fill {
        if self.row.oversubscribed || self.row.status == Status::Estimate {
            Fill::Hollow
        } else {
            Fill::Solid
        }
    }
}

impl When {
    /// Its word in a name, where there are two runs.
    pub(super) fn word(self) -> Option<&'static str> {
        match self {
            Self::Only => None,
            Self::Before => Some("before"),
            Self::After => Some("after"),
        }
    }

    pub(super) fn tint(self, style: Style) -> Style {
        if self == Self::Before { style.pale() } else { style }
    }
}

/// `name`, without its middle if it would crowd out the data.
pub(super) fn shortened(name: &str) -> String {
    text::shortened(name, LONGEST_NAME)
}
