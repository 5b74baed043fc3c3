//! A spec, with the engines, kernels, programs and boards that it cannot hold.

use gol_core::{Kernel, Settings};
use gol_exec::machine::cpus;
use gol_exec::runner::Runner;
use gol_exec::{NamedEngine, Program};

use crate::record::Record;
use crate::spec::{JudgedOn, Requirement, Spec, Sweep};
use crate::workload::Workload;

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
/// let record = Experiment::compare(Workload::soup(Soup::new(1), Size::new(16, 16)?))
///     .engine("rayon".parse()?)
///     .kernel(Builtin::NAIVE)
///     .kernel(Builtin::GHOST)
///     .threads([2])
///     .generations(2)
///     .rounds(1)
///     .run()?;
/// assert_eq!(record.rows().len(), 4); // Each kernel on gol-seq and on gol-rayon.
/// # Ok::<(), gol_exec::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Experiment {
    /// Its names and numbers. The methods here fill in the usual ones; set any other yourself.
    pub spec: Spec,
    /// That of an earlier run, which fills in whatever is left open.
    pub(crate) saved: Option<Spec>,
    pub(crate) workloads: Vec<Workload>,
    pub(crate) engines: Vec<NamedEngine>,
    /// Settings that differ only in their kernel.
    pub(crate) kernels: Vec<Settings>,
    pub(crate) programs: Vec<Program>,
    /// What gives the right answers, if they are not those of the board's rule.
    pub(crate) reference: Option<Runner>,
    pub(crate) keeps_timelines: bool,
    pub(crate) is_brief: bool,
}

impl Experiment {
    /// An experiment of any kind of `sweep`.
    pub fn new(sweep: Sweep, workload: Workload) -> Self {
        Self {
            spec: Spec { sweep, ..Spec::default() },
            saved: None,
            workloads: vec![workload],
            engines: Vec::new(),
            kernels: Vec::new(),
            programs: Vec::new(),
            reference: None,
            keeps_timelines: false,
            is_brief: false,
        }
    }

    /// Puts contenders side by side, by default on all the usable CPUs.
    pub fn compare(workload: Workload) -> Self {
        Self::new(Sweep::Compare, workload)
    }

    /// Sweeps thread counts: by default 1, 2, 4 and on up to the usable CPUs.
    pub fn scale(workload: Workload) -> Self {
        Self::new(Sweep::Scale, workload)
    }

    /// As [`Self::scale`], but the board grows to keep the cells per thread constant. Needs a soup.
    pub fn weak(workload: Workload) -> Self {
        Self::new(Sweep::Weak, workload)
    }

    /// Adds a workload.
    pub fn workload(mut self, workload: Workload) -> Self {
        self.workloads.push(workload);
        self
    }

    /// Adds an engine. With no engine and no program, those that `gol-bench` would time take part.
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
    /// | A program | The other programs, and engines with arithmetic of their own; see also [`Spec::baseline_is_for_all`] |
    ///
    /// An engine or kernel of ours that is not taking part is added. Without a baseline, engines
    /// are measured against gol-seq, and a program with `{threads}` in its command against itself
    /// on one CPU.
    pub fn baseline(mut self, name: &str) -> Self {
        self.spec.baseline = Some(name.into());
        self
    }

    /// Runs the spec of `saved` again, so that the two can be [compared](Record::changes_from).
    ///
    /// Whatever this experiment leaves open is as it was there: the engines, kernels, depths,
    /// threads, baseline, requirement and rounds, and the generations of each row. You give the
    /// workloads, and any program, engine or reference of your own; a command in `saved` is never
    /// run.
    ///
    /// [`Self::run`] then refuses a board that has the name and size of a saved one, but other
    /// cells. It cannot tell that of a grid. [`Change`](crate::Change) has an example.
    pub fn like(self, saved: &Record) -> Self {
        Self { saved: Some(saved.spec.clone()), ..self }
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
    pub fn depths(mut self, depths: impl IntoIterator<Item = usize>) -> Self {
        self.spec.depths = depths.into_iter().collect();
        self
    }

    /// Tries these thread counts.
    pub fn threads(mut self, threads: impl IntoIterator<Item = usize>) -> Self {
        self.spec.threads = threads.into_iter().collect();
        self
    }

    /// Fixes the generations of a run. By default a trial finds a count that is long enough to
    /// time, and short enough to wait for.
    pub fn generations(mut self, generations: u64) -> Self {
        self.spec.generations = Some(generations);
        self
    }

    /// Fixes the rounds: how many times each contender is timed. By default there are 6 or more,
    /// as time allows.
    pub fn rounds(mut self, rounds: usize) -> Self {
        self.spec.rounds = Some(rounds);
        self
    }

    /// Asks for a verdict on each parallel contender.
    pub fn require(mut self, requirement: Requirement) -> Self {
        self.spec.requirement = Some(requirement);
        self
    }

    /// Judges on the adjusted efficiency, in place of the raw one: against what the cores could do
    /// around each run. For machines that are shared, or whose cores change speed.
    pub fn adjusted(mut self) -> Self {
        self.spec.judged_on = JudgedOn::Adjusted;
        self
    }

    /// Keeps a timeline of each parallel row, for [`Record::timelines`](crate::Record::timelines).
    /// They come from runs of their own, and so disturb no sample.
    pub fn with_timelines(self) -> Self {
        Self { keeps_timelines: true, ..self }
    }

    /// Answers within some ten seconds, for a first look. It leaves out the rows of one thread and
    /// of more threads than CPUs, and stops once the intervals are tight.
    pub fn in_brief(self) -> Self {
        Self { is_brief: true, ..self }
    }

    /// `settings` for a run of `threads` on `cpus`: with each worker pinned, if that was asked.
    pub(crate) fn settings_on(
        &self,
        settings: &Settings,
        threads: usize,
        cpus: &[usize],
    ) -> Settings {
        // One thread is kept to its CPU anyway, and a probe must be free to take another.
        if !self.spec.pinned || threads == 1 {
            return settings.clone();
        }
        let cpus = cpus.to_vec();
        settings.clone().with_worker_setup(move |worker| {
            cpus::confine(&[cpus[worker % cpus.len()]]);
        })
    }
}
