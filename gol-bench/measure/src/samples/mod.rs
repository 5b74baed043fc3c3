//! What was measured. These fields are keys of a saved run, and every time is in seconds.

mod probes;
mod profile;
mod tuning;

use gol_core::timeline::Timeline;
use gol_exec::machine::Machine;
use gol_exec::machine::choice::Cpu;
use gol_exec::{Kind, Status};
use gol_sheet::distinct;
use serde::{Deserialize, Serialize};

pub use self::probes::{IndependentRuns, Probes};
pub use self::profile::{Detail, Profile};
pub use self::tuning::Tuning;
use crate::spec::{KernelGenerations, Spec};

/// The least time that a clock can show.
pub(crate) const RESOLUTION: f64 = 1e-9;

/// Each probe starts its baseline once on every CPU of a row. So that the starts of a program grow
/// no faster than the rows, it probes a wider row than this only for a verdict.
pub(crate) const WIDEST_PROGRAM_PROBE: usize = 4;

/// All that a measurement found, before any figure is worked out.
///
/// The rows are written by the analysis, which adds its figures to each.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Samples {
    /// What it ran on.
    pub machine: Machine,
    /// The CPUs that could be used, best first. A row of p threads had the first p.
    #[serde(default)]
    pub cpus: Vec<Cpu>,
    /// When it started, in UTC: `2026-03-01T09:30:00Z`.
    pub date: Option<String>,
    /// The arguments of the command that measured, if a command did.
    pub command: Option<Vec<String>>,
    /// What built this crate and its engines, as `rustc --version` says it.
    pub compiler: Option<String>,
    /// The threads that ran or waited for a CPU, on average, in the minute before it started.
    pub load_average: Option<f64>,
    /// The rounds that were finished. In each, every contender is timed once.
    pub rounds: usize,
    /// Whether it was stopped before the last round.
    pub interrupted: bool,
    /// A probe of the machine as a whole, which stands in for a row's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub independent_runs: Option<IndependentRuns>,
    /// Each contender at each thread count.
    #[serde(skip_serializing)]
    pub rows: Vec<RowSamples>,
    /// Parallel contenders on one CPU, where `rows` does not have them so.
    #[serde(default, skip_serializing)]
    pub one_cpu_rows: Vec<RowSamples>,
    /// Predicted rows, kept apart so that no script takes them for measured ones.
    #[serde(skip_serializing)]
    pub estimates: Vec<RowSamples>,
}

impl Samples {
    pub(crate) fn baseline_of(&self, row: &RowSamples) -> Option<&RowSamples> {
        Some(&self.rows[row.baseline?])
    }

    /// The same contender on one CPU.
    pub(crate) fn on_one_cpu(&self, row: &RowSamples) -> Option<&RowSamples> {
        let mut all = self.rows.iter().chain(&self.one_cpu_rows);
        all.find(|other| other.threads == 1 && other.contender() == row.contender())
    }

    /// Names a CPU among the first `count` that other programs mostly had, if there was one.
    pub(crate) fn busy_cpu(&self, count: usize) -> Option<String> {
        let Cpu { busy, number, .. } = self.cpus.iter().take(count).find(|cpu| cpu.is_busy())?;
        let share = 100.0 * busy;
        Some(format!("the machine is busy: other programs had {share:.0}% of CPU {number}"))
    }

    /// The generations that the rows ran for, so that `spec` can be run again with no trial.
    pub(crate) fn generations_by_kernel(&self, spec: &Spec) -> Vec<KernelGenerations> {
        distinct(self.rows.iter().map(|row| KernelGenerations {
            size: spec.workloads[row.workload].size(),
            kernel: row.kernel.clone(),
            generations: row.generations,
        }))
    }
}

/// What was measured of one contender at one thread count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RowSamples {
    /// The engine's name, or an outside program's.
    pub engine: String,
    /// The kernel's name. It is `own` for an engine with arithmetic of its own, and `grid` for the
    /// bands of a grid. An outside program has none.
    pub kernel: Option<String>,
    /// The name of the function or grid rule that it ran, in place of a board's rule.
    pub variant: Option<String>,
    /// An outside program's command.
    pub command: Option<String>,
    /// What its figures mean.
    pub kind: Kind,
    /// The workers that ran, or the CPUs given to an outside program.
    pub threads: usize,
    /// The generations between exchanges of ghost rows.
    pub depth: Option<usize>,
    /// The settings that it was told to use.
    #[serde(flatten)]
    pub tuning: Tuning,
    /// An index into the spec's workloads.
    pub workload: usize,
    /// The board's width.
    pub width: usize,
    /// The board's height.
    pub height: usize,
    /// The generations of each run.
    pub generations: u64,
    /// The index of the row that it is held against. A baseline is its own.
    pub baseline: Option<usize>,

    /// Whether every run was right.
    pub status: Status,
    /// What went wrong, if the status is a failure.
    pub failure: Option<String>,
    /// What gave the right answer, in words.
    pub checked_against: Option<String>,
    /// The digest of the board that came out.
    pub digest: Option<String>,

    /// The seconds of its run in each round. Empty unless all were right.
    pub samples: Vec<f64>,
    /// Those of runs that were added to find steady ones. They serve only the figures that rest on
    /// probes, since the baseline took no turn beside them.
    pub later_samples: Vec<f64>,
    /// The probes around each sample, and then around each later one.
    pub probes: Vec<Probes>,
    /// Which clock the samples are by.
    pub timing: Timing,
    /// A program's whole wall time.
    pub process_seconds: Option<f64>,
    /// A program's wall time for 0 generations.
    pub start_up_seconds: Option<f64>,
    /// A program's CPU time over its wall time.
    pub cpu_over_wall: Option<f64>,
    /// The CPUs that it kept busy, on average, apart from its start-up.
    pub busy_cpus: Option<f64>,
    /// The share of their time that its workers say they waited.
    pub wait_share: Option<f64>,
    /// The CPUs that the host of a virtual machine took from its runs, on average.
    pub stolen_cpus: f64,
    /// The seconds by which one of its CPUs was slower to wake than is usual.
    pub waking_delay: f64,

    /// The most that an outside program, with its children, had resident in its warm-up run. It is
    /// known on Linux, for a run of more than a few milliseconds.
    pub peak_memory_bytes: Option<u64>,
    /// Whether a program moved to CPUs of its own choice.
    pub left_its_cpus: bool,
    /// The CPUs that the system showed a program, whichever it was given.
    pub visible_cpus: Option<usize>,
    /// What its watched runs showed.
    pub profile: Option<Profile>,
    /// That of one of them, if it was asked for. It is far larger than the rest, and is not saved.
    #[serde(skip)]
    pub timeline: Option<Timeline>,
}

/// What the rows of one contender share, across thread counts.
pub(crate) type ContenderKey<'a> = (usize, &'a str, Option<&'a str>, Option<&'a str>, &'a Tuning);

impl RowSamples {
    pub(crate) const OWN_KERNEL: &str = "own";
    pub(crate) const GRID_KERNEL: &str = "grid";

    pub(crate) fn is_program(&self) -> bool {
        self.command.is_some()
    }

    /// The kernel that it was given and used, if there is one.
    pub(crate) fn chosen_kernel(&self) -> Option<&str> {
        self.kernel.as_deref().filter(|name| ![Self::OWN_KERNEL, Self::GRID_KERNEL].contains(name))
    }

    pub(crate) fn contender(&self) -> ContenderKey<'_> {
        let Self { workload, engine, kernel, variant, tuning, .. } = self;
        (*workload, engine, kernel.as_deref(), variant.as_deref(), tuning)
    }

    /// Whether `other` is this very row.
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.contender() == other.contender() && self.threads == other.threads
    }

    /// The times that its workers must have met.
    pub(crate) fn exchanges(&self) -> u64 {
        self.generations.div_ceil(self.depth.unwrap_or(1).max(1) as u64)
    }

    pub(crate) fn updates(&self) -> f64 {
        self.width as f64 * self.height as f64 * self.generations as f64
    }

    /// Its samples, if they count. No speed is shown for an answer that is not right.
    pub(crate) fn times(&self) -> &[f64] {
        if matches!(self.status, Status::Ok | Status::Estimate) { &self.samples } else { &[] }
    }

    /// Whether it started threads again and again, and not one team with a few helpers.
    pub(crate) fn replaces_threads(&self) -> bool {
        self.profile
            .is_some_and(|it| it.threads_started > 3 * it.threads_working.max(self.threads) + 2)
    }
}

/// Where a row's seconds come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    /// The whole call of the engine.
    #[default]
    Engine,
    /// What the program reported as `seconds: X`.
    Reported,
    /// The program's wall time, less the share that is start-up.
    Wall,
}

impl Timing {
    /// Its name in JSON and CSV.
    pub fn key(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
