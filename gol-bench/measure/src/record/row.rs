//! One row of a record. Its JSON is these fields, so a name here can never change.

use serde::{Deserialize, Serialize};

use super::stats::{Figure, Interval};
use super::{Cause, Kind, Losses, Probes, Profile, Status};

/// One contender at one thread count. A figure that means nothing is `None`.
///
/// Of the two efficiencies, [`efficiency`](Self::efficiency) is what the clock said, and
/// [`adjusted_efficiency`](Self::adjusted_efficiency) is what the code achieved on the cores that
/// it was given. They differ where cores are shared, unequal, or slower when all of them are busy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The engine's name, or an outside program's.
    pub engine: String,
    /// The kernel's name. It is `own` for an engine with arithmetic of its own, and `grid` for the
    /// bands of a grid. An outside program has none.
    pub kernel: Option<String>,
    /// The name of the function or grid rule that it ran, in place of a board's rule.
    pub variant: Option<String>,
    /// What gave the right answer, in words.
    pub checked_against: Option<String>,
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
    /// Its 95% interval. Intervals need six repeats.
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
    /// What a parallel row lost, in shares that add up to 1 with its efficiency.
    pub losses: Option<Losses>,
    /// What it lost most to.
    pub cause: Option<Cause>,
    /// Whether there were more threads than usable CPUs.
    pub oversubscribed: bool,
    /// The digest of the board that came out.
    pub digest: Option<String>,
    /// What went wrong, if the status is a failure.
    pub failure: Option<String>,
    /// The most memory that an outside program, with its children, had resident in its warm-up run.
    /// It is known on Linux, for a run of more than a few milliseconds. An engine has none, since
    /// it shares its process with every other.
    pub peak_memory_bytes: Option<u64>,

    pub kind: Kind,
    /// Indices into the record's workloads and rows. A baseline is its own.
    pub workload: usize,
    pub baseline: Option<usize>,
    pub depth_asked: Option<usize>,
    /// The rate over that of the fastest dense sequential row on the same board.
    pub versus_fastest: Option<f64>,
    pub karp_flatt: Option<f64>,
    /// The serial fraction that fits all the thread counts of this contender best.
    pub amdahl: Option<f64>,
    pub wait_share: Option<f64>,
    pub timing: Timing,
    pub command: Option<String>,
    pub process_seconds: Option<f64>,
    pub cpu_over_wall: Option<f64>,

    /// The seconds of runs that were added to find calm ones. They serve only the figures that rest
    /// on probes, since the baseline took no turn beside them.
    #[serde(default)]
    pub later_samples: Vec<f64>,
    /// The probes around each sample, and then around each later one.
    #[serde(default)]
    pub probes: Vec<Probes>,
    /// The generous reading: as if every CPU had been as slow as the slowest.
    pub generous_efficiency: Option<f64>,
    pub generous_efficiency_interval: Option<Interval>,
    /// How many times as fast as its baseline this contender is on one CPU.
    pub head_start: Option<f64>,
    pub head_start_interval: Option<Interval>,
    /// The efficiency without that head start: against itself on one CPU.
    pub self_efficiency: Option<f64>,
    /// A program's wall time for 0 generations.
    pub start_up_seconds: Option<f64>,
    /// The CPUs that it kept busy, on average, apart from its start-up.
    pub busy_cpus: Option<f64>,
    /// Whether a program moved to CPUs of its own choice.
    #[serde(default)]
    pub strayed: bool,
    pub profile: Option<Profile>,
    /// The seconds by which one of its CPUs was slower to wake than is usual.
    #[serde(default)]
    pub waking_delay: f64,
    /// The CPUs that the host of a virtual machine took from its runs, on average.
    #[serde(default)]
    pub stolen_cpus: f64,
    /// Those of the record's warnings that bear on this row.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// What the rows of one contender share, across thread counts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SeriesKey<'a> {
    engine: &'a str,
    kernel: Option<&'a str>,
    variant: Option<&'a str>,
    depth_asked: Option<usize>,
    workload: usize,
}

impl Row {
    pub const OWN_KERNEL: &str = "own";
    pub(crate) const GRID_KERNEL: &str = "grid";

    /// The kernel that it was given and used, if there is one.
    pub(crate) fn chosen_kernel(&self) -> Option<&str> {
        self.kernel.as_deref().filter(|name| ![Self::OWN_KERNEL, Self::GRID_KERNEL].contains(name))
    }

    pub(crate) fn series(&self) -> SeriesKey<'_> {
        let Self { depth_asked, workload, .. } = *self;
        let variant = self.variant.as_deref();
        SeriesKey {
            engine: &self.engine,
            kernel: self.kernel.as_deref(),
            variant,
            depth_asked,
            workload,
        }
    }

    pub fn raw(&self) -> Option<Figure> {
        Figure::join(self.efficiency, self.efficiency_interval)
    }

    pub fn adjusted(&self) -> Option<Figure> {
        Figure::join(self.adjusted_efficiency, self.adjusted_efficiency_interval)
    }

    pub(crate) fn generous(&self) -> Option<Figure> {
        Figure::join(self.generous_efficiency, self.generous_efficiency_interval)
    }

    /// Its threads as people say them: `2 threads` for an engine, and `2 CPUs` for a program.
    pub fn threads_in_words(&self) -> String {
        let unit = if self.command.is_some() { "CPU" } else { "thread" };
        format!("{} {unit}{}", self.threads, if self.threads == 1 { "" } else { "s" })
    }

    /// The times that its workers must have met.
    pub fn rounds(&self) -> u64 {
        self.generations.div_ceil(self.depth.unwrap_or(1).max(1) as u64)
    }

    /// The share of a run that it may have been idle for CPUs that were slow to wake, or were taken
    /// away. While any one is gone, workers that must meet all wait.
    pub(crate) fn idle_for_absent_cpus(&self) -> f64 {
        (self.waking_share() + self.stolen_cpus).min(self.waiting_share())
    }

    /// The most that such CPUs may have cost it. The wait for one that was taken away need not look
    /// like waiting: a worker may spin, or the one that was robbed may seem to have more to do.
    pub(crate) fn most_lost_to_absent_cpus(&self) -> f64 {
        self.waking_share().min(self.waiting_share()) + self.stolen_cpus
    }

    fn waking_share(&self) -> f64 {
        self.median.map_or(0.0, |seconds| self.waking_delay * self.rounds() as f64 / seconds)
    }

    fn waiting_share(&self) -> f64 {
        self.profile.map_or(0.0, |it| (1.0 - it.busy - it.serial - it.imbalance).max(0.0))
    }

    pub fn updates(&self) -> f64 {
        self.width as f64 * self.height as f64 * self.generations as f64
    }

    pub(crate) fn rate_interval(&self) -> Option<Interval> {
        self.median_interval.map(|[low, high]| [self.updates() / high, self.updates() / low])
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
