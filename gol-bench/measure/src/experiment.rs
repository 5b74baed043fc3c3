//! What to measure.

use std::sync::Arc;

use gol_core::{Kernel, Settings};
use gol_exec::machine::cpus;
use gol_exec::runner::Runner;
use gol_exec::{NamedEngine, Program};

use super::Workload;
use super::record::{JudgedOn, Sweep};
use crate::{Record, Requirement};

/// Contenders, and the work to time them on.
///
/// Start with [`compare`](Self::compare), [`scale`](Self::scale) or [`weak`](Self::weak), add what
/// you want, and [`run`](Self::run) it. Every engine runs every kernel, at every depth and thread
/// count, on every workload. gol-seq takes part with the same kernel, and is the baseline unless
/// [another](Self::baseline) is named. If an engine of yours is called `seq`, ours is `gol-seq`.
///
/// An engine that never uses the kernel which it is given has *arithmetic of its own*, and so has a
/// function. Its rows call their kernel `own`, and its baseline is the first sequential contender
/// that is like it in this, or else itself on one thread.
///
/// ```
/// # use gol_measure as gol_bench;
/// use gol_bench::{Experiment, Workload};
/// use gol_core::{Size, Soup, kernel::Builtin};
///
/// let record = Experiment::compare(Workload::soup(Soup::new(1), Size::new(64, 64)?))
///     .engine("rayon".parse()?)
///     .kernel(Builtin::NAIVE)
///     .kernel(Builtin::GHOST)
///     .threads([2])
///     .generations(10)
///     .run()?;
/// assert_eq!(record.rows().len(), 4); // Each kernel on gol-seq and on gol-rayon.
/// # Ok::<(), gol_exec::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Experiment {
    pub(super) sweep: Sweep,
    pub(super) workloads: Vec<Workload>,
    pub(super) engines: Vec<NamedEngine>,
    /// Settings that differ only in their kernel.
    pub(super) kernels: Vec<Settings>,
    pub(super) depths: Vec<usize>,
    pub(super) threads: Vec<usize>,
    pub(super) generations: Option<u64>,
    pub(super) rounds: Option<usize>,
    pub(super) pin: bool,
    pub(super) requirement: Option<Requirement>,
    pub(super) judged_on: JudgedOn,
    pub(super) estimate: bool,
    pub(super) timelines: bool,
    pub(super) programs: Vec<Program>,
    /// The name of the contender that others are held against.
    pub(super) baseline: Option<String>,
    /// Whether a program of that name is also the baseline of the engines.
    pub(super) baseline_is_for_all: bool,
    /// The run that fills in whatever is left open.
    pub(super) saved: Option<Arc<Record>>,
    /// What gives the right answers, if they are not those of the board's rule.
    pub(super) reference: Option<Runner>,
}

impl Experiment {
    /// Puts contenders side by side, by default on all the usable CPUs.
    pub fn compare(workload: Workload) -> Self {
        Self {
            sweep: Sweep::Compare,
            workloads: vec![workload],
            engines: Vec::new(),
            kernels: Vec::new(),
            depths: Vec::new(),
            threads: Vec::new(),
            generations: None,
            rounds: None,
            pin: false,
            requirement: None,
            judged_on: JudgedOn::Raw,
            estimate: false,
            timelines: false,
            programs: Vec::new(),
            baseline: None,
            baseline_is_for_all: false,
            saved: None,
            reference: None,
        }
    }

    /// Sweeps thread counts: by default 1, 2, 4 and on up to the usable CPUs.
    pub fn scale(workload: Workload) -> Self {
        Self { sweep: Sweep::Scale, ..Self::compare(workload) }
    }

    /// As [`Self::scale`], but the board grows to keep the cells per thread constant. Needs a soup.
    pub fn weak(workload: Workload) -> Self {
        Self { sweep: Sweep::Weak, ..Self::compare(workload) }
    }

    /// Adds a workload.
    pub fn workload(mut self, workload: Workload) -> Self {
        self.workloads.push(workload);
        self
    }

    /// Adds an engine. With no engine and no program, our three dense engines take part.
    pub fn engine(mut self, engine: NamedEngine) -> Self {
        self.engines.push(engine);
        self
    }

    /// Adds an outside program.
    pub fn program(mut self, program: Program) -> Self {
        self.programs.push(program);
        self
    }

    /// Names the contender that speedups are measured against, on one thread.
    ///
    /// | `name` | Is the baseline of |
    /// |---|---|
    /// | An engine, like `rayon` | Each engine, on the same kernel; programs, on the first |
    /// | An engine and a kernel, like `seq/naive` | Every row |
    /// | A program | The other programs, and engines with arithmetic of their own; see also [`Self::baseline_for_all`] |
    ///
    /// An engine or kernel of ours that is not taking part is added. Without a baseline, engines
    /// are measured against gol-seq, and a program with `{threads}` in its command against itself
    /// on one CPU.
    pub fn baseline(self, name: &str) -> Self {
        Self { baseline: Some(name.into()), ..self }
    }

    /// Measures the engines too against a program that is the [baseline](Self::baseline), and not
    /// against gol-seq.
    pub fn baseline_for_all(self) -> Self {
        Self { baseline_is_for_all: true, ..self }
    }

    /// Repeats the run `saved`, so that the two can be [compared](Record::changes_from).
    ///
    /// Whatever this experiment leaves open is as it was there: the engines, kernels, depths,
    /// threads, baseline, requirement and repeats, and the generations of each row. You give the
    /// workloads, and any program, engine or reference of your own; a command in `saved` is never
    /// run.
    ///
    /// [`Self::run`] then refuses a board that has the name and size of a saved one, but other
    /// cells. It cannot tell that of a grid. [`Change`](crate::Change) has an example.
    pub fn like(self, saved: &Record) -> Self {
        Self { saved: Some(Arc::new(saved.clone())), ..self }
    }

    /// Takes the right answers from `program`, for a variant that no rule of ours describes.
    pub fn reference(self, program: Program) -> Self {
        Self { reference: Some(Runner::Program(program)), ..self }
    }

    /// Takes the right answers from `engine` on one thread: a plain version of your own variant,
    /// say. It is not timed, unless you also [add](Self::engine) it.
    pub fn reference_engine(self, engine: NamedEngine) -> Self {
        Self { reference: Some(Runner::Engine(engine, Settings::new())), ..self }
    }

    /// Adds a kernel. With none, the fastest is used.
    pub fn kernel(mut self, kernel: impl Kernel + 'static) -> Self {
        self.kernels.push(Settings::new().with_kernel(kernel));
        self
    }

    /// Tries these depths, in place of the kernel's own.
    pub fn depths(self, depths: impl IntoIterator<Item = usize>) -> Self {
        Self { depths: depths.into_iter().collect(), ..self }
    }

    /// Tries these thread counts.
    pub fn threads(self, threads: impl IntoIterator<Item = usize>) -> Self {
        Self { threads: threads.into_iter().collect(), ..self }
    }

    /// Fixes the generations of a run. By default a trial finds a count that is long enough to
    /// time, and short enough to wait for.
    pub fn generations(self, generations: u64) -> Self {
        Self { generations: Some(generations), ..self }
    }

    /// Fixes the repeats: how many times each contender is timed. By default there are 15, or as
    /// few as 6 if they are long.
    pub fn rounds(self, rounds: usize) -> Self {
        Self { rounds: Some(rounds), ..self }
    }

    /// Keeps each worker of an engine to one CPU. Without this, the system may move them among the
    /// CPUs that their row is given. Linux only, and not for the threads of a plain function.
    pub fn pinned(self) -> Self {
        Self { pin: true, ..self }
    }

    /// Asks for a verdict on each parallel contender.
    pub fn require(self, requirement: Requirement) -> Self {
        Self { requirement: Some(requirement), ..self }
    }

    /// Judges on the adjusted efficiency, in place of the raw one: against what the cores could do
    /// around each run. For machines that are shared, or whose cores change speed.
    pub fn adjusted(self) -> Self {
        Self { judged_on: JudgedOn::Adjusted, ..self }
    }

    /// Keeps a timeline of each parallel row, for [`Record::timelines`](crate::Record::timelines).
    /// They come from runs of their own, and so disturb no sample.
    pub fn with_timelines(self) -> Self {
        Self { timelines: true, ..self }
    }

    /// Also predicts gol-threads at each thread count, as if there were a core for each.
    pub fn with_estimate(self) -> Self {
        Self { estimate: true, ..self }
    }

    /// `settings` for a run of `threads` on `cpus`: with each worker kept to one, if that was
    /// asked.
    pub(super) fn settings_on(
        &self,
        settings: &Settings,
        threads: usize,
        cpus: &[usize],
    ) -> Settings {
        // One thread is kept to its CPU anyway, and a probe must be free to take another.
        if !self.pin || threads == 1 {
            return settings.clone();
        }
        let cpus = cpus.to_vec();
        settings.clone().with_worker_setup(move |worker| {
            cpus::confine(&[cpus[worker % cpus.len()]]);
        })
    }

    /// The engines that were added, or else our dense ones if nothing was.
    pub(super) fn engines_taking_part(&self) -> Vec<NamedEngine> {
        if self.engines.is_empty() && self.programs.is_empty() {
            NamedEngine::dense().collect()
        } else {
            self.engines.clone()
        }
    }
}
