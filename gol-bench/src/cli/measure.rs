//! `gol-bench compare` and `gol-bench scale`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;
use gol_core::kernel::Builtin;
use gol_io::WholeFile;

use super::assignment_args::AssignmentArgs;
use super::console::{Exit, note, note_unused};
use super::files::Files;
use super::report::OutputArgs;
use super::timing::{PROGRAM_SIDE, ProgramArgs, TimingArgs, apply_reference, run_experiment};
use super::{like, timeline, values, watch};
use crate::assignment::{Assignment, Stage};
use crate::checking::hunt::{Scope, Sides};
use crate::machine::cpus;
use crate::measuring::record::Kind;
use crate::measuring::record::Sweep;
use crate::{Experiment, NamedEngine, Record, Requirement};

/// Large enough that bands stay tall on many cores.
const SCALING_SIDE: usize = 4096;
/// Small enough that the naive kernel gets through some generations.
const COMPARING_SIDE: usize = 2048;

/// Put engines and kernels side by side
///
/// Bare, it times the three dense engines with the naive, ghost and fastest kernels on a
/// 2048 x 2048 soup.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench compare
  gol-bench compare --size 100,1024,4096 --plot sizes.svg
  gol-bench compare --engines threads --kernels ghost,auto --depth 1,8
  gol-bench compare --kernels naive,auto --baseline seq/naive
  gol-bench compare --engines seq,sparse --size 1024 -g 100000
  gol-bench compare --exec mine=./life --engines seq --kernels naive")]
pub(super) struct CompareArgs {
    #[command(flatten)]
    measure: MeasureArgs,
}

/// Sweep thread counts, for an efficiency table
///
/// Bare, it covers 1, 2 and 4 threads and on up to the usable CPUs, on a 4096 x 4096 soup.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench scale --require 75%@4 --plot scale.svg      The table, its plot and a verdict
  gol-bench scale --estimate                            On a machine with too few cores
  gol-bench scale --weak --size 2048 --format latex
  gol-bench scale --like before.json --save after.json  The same work again
  gol-bench scale --exec seq=./seq --exec par=./par --baseline seq --require 75%@4")]
pub(super) struct ScaleArgs {
    /// Give a verdict, like 75%@4: exit code 0 for PASS, 1 for FAIL, 3 for INCONCLUSIVE
    #[arg(long, value_name = "EFFICIENCY@THREADS")]
    require: Option<Requirement>,
    /// Judge on the adjusted efficiency: against what the cores could do around each run
    #[arg(long)]
    adjust: bool,
    /// Grow a square board with the threads, so that each has the cells of --size
    #[arg(long)]
    weak: bool,
    /// Also predict gol-threads as if each thread had a core
    #[arg(long)]
    estimate: bool,
    #[command(flatten)]
    measure: MeasureArgs,
    /// Also save what each worker did, and when: .svg, or .json for Perfetto
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    timeline: Option<PathBuf>,
}

#[derive(Args)]
#[command(mut_arg("timeout", |arg| {
    arg.help("The time allowed for each start of a program [default: 120, more for a large job]")
}))]
struct MeasureArgs {
    /// A board or a pattern, or - for standard input [default: a soup]
    file: Option<PathBuf>,
    /// Repeat the work of a run from --save; other flags change it
    #[arg(long, value_name = "RUN.json")]
    like: Option<PathBuf>,
    /// Engines; seq runs beside them [default: threads,rayon; with --exec, none]
    #[arg(short, long, alias = "engine", value_name = "LIST")]
    #[arg(value_delimiter = ',', value_parser = values::engine())]
    engines: Vec<NamedEngine>,
    /// Kernels [default: auto]
    #[arg(short, long, alias = "kernel", value_name = "LIST")]
    #[arg(value_delimiter = ',', value_parser = values::kernel())]
    kernels: Vec<Builtin>,
    /// Generations between ghost exchanges [default: the kernel's choice]
    #[arg(long = "depth", alias = "depths", value_name = "LIST")]
    #[arg(value_delimiter = ',', value_parser = values::counts)]
    depths: Vec<RangeInclusive<usize>>,
    /// What speedups are measured against: an engine, ENGINE/KERNEL like seq/naive, or the --exec
    /// that is the sequential version of the others [default: seq, with the same kernel]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    #[command(flatten)]
    timing: TimingArgs,
    /// Another program as an engine; it reads a course file and prints the grid
    #[arg(long, value_name = "NAME=COMMAND")]
    #[arg(value_parser = values::named_command, help_heading = "Outside programs")]
    exec: Vec<(String, String)>,
    /// Measure our engines too against the program that --baseline names, and not against seq
    #[arg(long, requires = "baseline", help_heading = "Outside programs")]
    baseline_for_all: bool,
    /// A program that gives the right answers, for a variant of your own
    #[arg(long, value_name = "COMMAND", help_heading = "Outside programs")]
    reference: Option<String>,
    #[command(flatten)]
    assignment: AssignmentArgs,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn compare(args: &CompareArgs) -> anyhow::Result<Exit> {
    let saved = args.measure.saved_run()?;
    ensure!(!is_weak(saved.as_ref()), "the saved run is a weak sweep; repeat it with `scale`");
    args.measure.output.check_paths(args.measure.inputs(saved.as_ref()))?;
    let assignment = args.measure.assignment()?;
    let experiment = args.measure.experiment(Sweep::Compare, saved.as_ref(), &assignment)?;
    args.measure.run(&experiment, None)
}

pub(super) fn scale(args: &ScaleArgs) -> anyhow::Result<Exit> {
    let saved = args.measure.saved_run()?;
    let mut files = args.measure.inputs(saved.as_ref());
    if let Some(path) = &args.timeline {
        crate::timeline::check_extension(path)?;
        WholeFile::check(path)?;
        files.writes("--timeline", path);
    }
    args.measure.output.check_paths(files)?;

    let sweep = if args.weak || is_weak(saved.as_ref()) { Sweep::Weak } else { Sweep::Scale };
    let assignment = args.measure.assignment()?;
    let mut experiment = args.measure.experiment(sweep, saved.as_ref(), &assignment)?;
    let require = args.require.or_else(|| args.measure.requirement_of(&assignment));
    if args.adjust {
        let is_judged = require.is_some() || saved.is_some_and(|it| it.requirement.is_some());
        note_unused(&[("--adjust", !is_judged)], "without --require");
        experiment = experiment.adjusted();
    }
    if let Some(requirement) = require {
        experiment = experiment.require(requirement);
    }
    if args.estimate {
        experiment = experiment.with_estimate();
    }
    if args.timeline.is_some() {
        experiment = experiment.with_timelines();
    }
    args.measure.run(&experiment, args.timeline.as_deref())
}

fn with_kernels(mut experiment: Experiment, kernels: Vec<Builtin>) -> Experiment {
    for kernel in kernels {
        experiment = experiment.kernel(kernel);
    }
    experiment
}

/// The thread counts of `scope` that suit this machine. Empty, if it allows any.
fn threads_within(scope: &Scope, sweep: Sweep) -> Vec<usize> {
    let most = match sweep {
        Sweep::Compare => scope.nearest_threads(cpus::usable()),
        _ => scope.nearest_threads(cpus::usable().max(Requirement::ASSIGNMENT.threads)),
    };
    let mut threads = scope.threads.clone();
    threads.retain(|&count| count == most || (count < most && sweep != Sweep::Compare));
    threads
}

fn is_weak(saved: Option<&Record>) -> bool {
    saved.is_some_and(|saved| saved.sweep == Sweep::Weak)
}

impl MeasureArgs {
    /// The run that `--like` names.
    fn saved_run(&self) -> anyhow::Result<Option<Record>> {
        let Some(path) = &self.like else { return Ok(None) };
        let saved = Record::open(path)?;
        if self.exec.is_empty() && self.engines.is_empty() {
            like::refuse_programs(&saved)?;
        }
        for row in saved.program_rows() {
            if self.exec.iter().all(|(name, _)| *name != row.engine) {
                note(format_args!("the program {:?} is left out: no --exec names it", row.engine));
            }
        }
        Ok(Some(saved))
    }

    /// The assignment, with what the flags change in how its programs are run.
    fn assignment(&self) -> anyhow::Result<Assignment> {
        let mut assignment = self.assignment.open()?;
        self.programs.apply(&mut assignment);
        apply_reference(self.reference.as_ref(), &mut assignment);
        Ok(assignment)
    }

    /// The assignment's requirement, unless the flags leave out its threads.
    fn requirement_of(&self, assignment: &Assignment) -> Option<Requirement> {
        let requirement = assignment.timing.require?;
        let threads = values::flatten(&self.timing.threads);
        if !threads.is_empty() && !threads.contains(&requirement.threads) {
            note(format_args!(
                "the assignment's {requirement} is not judged, since --threads leaves out {}",
                requirement.threads
            ));
            return None;
        }
        Some(requirement)
    }

    /// The flags that say what to time, with the assignment's job where they are silent.
    fn timing(&self, sweep: Sweep, assignment: &Assignment) -> anyhow::Result<TimingArgs> {
        let scope = &assignment.scope;
        ensure!(
            scope.only_case.is_none() || (self.file.is_none() && sweep != Sweep::Weak),
            "a program with a built-in start can be given no FILE, and no --weak"
        );
        ensure!(
            sweep != Sweep::Weak || !matches!(scope.sides, Sides::Only(_)),
            "--weak needs sizes that the assignment does not allow"
        );
        let mut timing = self.timing.or(assignment)?;
        if self.file.is_some() {
            // The file takes the place of the assignment's soup.
            timing.sizes = self.timing.sizes.clone();
            timing.soup = self.timing.soup.clone();
        }
        if timing.threads.is_empty() {
            timing.threads = threads_within(scope, sweep).into_iter().map(|it| it..=it).collect();
        }
        Ok(timing)
    }

    fn experiment(
        &self,
        sweep: Sweep,
        saved: Option<&Record>,
        assignment: &Assignment,
    ) -> anyhow::Result<Experiment> {
        let programs = self.programs.programs(&self.exec, assignment, Stage::Timing)?;

        let mut experiment = match saved {
            Some(saved) => self.experiment_like(sweep, saved)?,
            None => self.fresh_experiment(sweep, &self.timing(sweep, assignment)?)?,
        };
        if let Some(reference) = assignment.reference(Stage::Timing)? {
            experiment = experiment.reference(reference);
        }
        for engine in &self.engines {
            experiment = experiment.engine(engine.clone());
        }
        for program in programs {
            experiment = experiment.program(program);
        }
        if let Some(name) = &self.baseline {
            experiment = experiment.baseline(name);
        }
        if self.baseline_for_all {
            experiment = experiment.baseline_for_all();
        }
        Ok(experiment.depths(values::flatten(&self.depths)))
    }

    /// The boards and kernels, as the flags give them.
    fn fresh_experiment(&self, sweep: Sweep, timing: &TimingArgs) -> anyhow::Result<Experiment> {
        self.note_unused_flags();
        let kernels = self.kernels(sweep);
        let all_kernels = self.with_baseline_kernel(kernels.clone());
        let side = self.default_side(sweep, &all_kernels);
        let work = timing.work(self.file.as_deref(), side, &all_kernels)?;
        Ok(with_kernels(timing.experiment(sweep, work), kernels))
    }

    /// The boards and kernels of `saved`, but for what the flags change.
    fn experiment_like(&self, sweep: Sweep, saved: &Record) -> anyhow::Result<Experiment> {
        let kernels = if self.kernels.is_empty() { Vec::new() } else { self.kernels(sweep) };
        let running = if kernels.is_empty() { like::kernels(saved) } else { kernels.clone() };
        let all_kernels = self.with_baseline_kernel(running);
        let work = like::work(saved, self.file.as_deref(), &self.timing, &all_kernels)?;
        Ok(with_kernels(self.timing.experiment(sweep, work), kernels).like(saved))
    }

    /// `kernels`, and the one that `--baseline ENGINE/KERNEL` adds.
    fn with_baseline_kernel(&self, mut kernels: Vec<Builtin>) -> Vec<Builtin> {
        if let Some(name) = &self.baseline
            && let Some((_, kernel)) = name.split_once('/')
            && let Ok(kernel) = kernel.trim().parse()
        {
            kernels.push(kernel);
        }
        kernels
    }

    fn baseline_is_a_program(&self) -> bool {
        self.exec.iter().any(|(name, _)| Some(name) == self.baseline.as_ref())
    }

    fn run(&self, experiment: &Experiment, timeline: Option<&Path>) -> anyhow::Result<Exit> {
        self.output.plot.check_panel(experiment)?;
        let record = run_experiment(experiment)?;
        // One output's failure does not lose the other.
        let shown = self.output.show(&record);
        if let Some(path) = timeline {
            timeline::save_rows(path, &record)?;
        }
        shown?;
        Ok(if watch::interrupted() { Exit::Interrupted } else { Exit::of_record(&record) })
    }

    /// Everything that is read, given the `saved` run that `--like` names.
    fn inputs(&self, saved: Option<&Record>) -> Files {
        let mut files = Files::new();
        if let Some(path) = &self.file {
            files.reads("the board", path);
        } else if let Some(saved) = saved
            && let Ok(path) = like::saved_file(&saved.workloads[0].source)
        {
            files.reads("the saved run's board", &path);
        }
        if let Some(path) = &self.like {
            files.reads("--like", path);
        }
        for (_, command) in &self.exec {
            files.runs(command);
        }
        if let Some(command) = &self.reference {
            files.runs(command);
        }
        self.assignment.add_file(&mut files);
        files
    }

    fn note_unused_flags(&self) {
        if self.baseline_is_a_program() && !self.engines.is_empty() && !self.baseline_for_all {
            note(
                "our engines are still measured against gol-seq; to measure them against the \
                 program too, add --baseline-for-all",
            );
        }
        let baseline_is_an_engine = self.baseline.is_some() && !self.baseline_is_a_program();
        if self.engines.is_empty() && !self.exec.is_empty() && !baseline_is_an_engine {
            note_unused(
                &[("--kernels", !self.kernels.is_empty()), ("--depth", !self.depths.is_empty())],
                "on outside programs; add --engines",
            );
        }
        let any_parallel = self.engines.iter().any(|engine| engine.kind == Kind::Parallel);
        if self.exec.is_empty()
            && !self.engines.is_empty()
            && !any_parallel
            && !baseline_is_an_engine
        {
            let given = !self.timing.threads.is_empty();
            note_unused(&[("--threads", given)], "without a parallel engine");
        }
    }

    fn kernels(&self, sweep: Sweep) -> Vec<Builtin> {
        if !self.kernels.is_empty() {
            let mut kernels = Vec::new();
            for &kernel in &self.kernels {
                if !kernels.contains(&kernel) {
                    kernels.push(kernel);
                }
            }
            return kernels;
        }
        let fastest = Builtin::fastest();
        let names_contenders =
            !self.engines.is_empty() || !self.exec.is_empty() || !self.depths.is_empty();
        if sweep != Sweep::Compare || names_contenders {
            return vec![fastest];
        }
        let names_a_job = self.file.is_some()
            || !self.timing.sizes.is_empty()
            || self.timing.generations.is_some();
        if names_a_job {
            note(
                "only the fastest kernel is timed, since the others may take hours on a job of \
                 your own; for all three, add --kernels naive,ghost,auto",
            );
            return vec![fastest];
        }
        vec![Builtin::NAIVE, Builtin::GHOST, fastest]
    }

    /// The side of the soup, where the user names no board.
    fn default_side(&self, sweep: Sweep, kernels: &[Builtin]) -> usize {
        if !self.exec.is_empty() {
            PROGRAM_SIDE
        } else if sweep == Sweep::Scale && !kernels.contains(&Builtin::NAIVE) {
            SCALING_SIDE
        } else {
            COMPARING_SIDE
        }
    }
}
