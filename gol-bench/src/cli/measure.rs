//! `gol-bench compare` and `gol-bench scale`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;
use gol_core::kernel::Builtin;
use gol_io::WholeFile;

use super::console::{Exit, note, note_unused};
use super::report::OutputArgs;
use super::timing::{PROGRAM_SIDE, ProgramArgs, TimingArgs, run_experiment};
use super::{timeline, values, watch};
use crate::measuring::record::Kind;
use crate::measuring::record::Sweep;
use crate::{Experiment, NamedEngine, Requirement};

/// Large enough that bands stay tall on many cores.
const SCALING_SIDE: usize = 4096;
/// Small enough that the naive kernel gets through some generations.
const COMPARING_SIDE: usize = 2048;

/// Put engines and kernels side by side
///
/// Bare, it times the three dense engines with the naive, ghost and fastest kernels on a 2048 x 2048 soup.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench compare
  gol-bench compare --size 100,1024,4096 --plot sizes.svg
  gol-bench compare --engines threads --kernels ghost,auto --depth 1,8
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
  gol-bench scale --exec seq=./seq --exec par=./par --baseline seq --require 75%@4")]
pub(super) struct ScaleArgs {
    /// Give a verdict, like 75%@4: exit code 0 for PASS, 1 for FAIL, 3 for INCONCLUSIVE
    #[arg(long, value_name = "EFFICIENCY@THREADS")]
    require: Option<Requirement>,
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
struct MeasureArgs {
    /// A board or a pattern, or - for standard input [default: a soup]
    file: Option<PathBuf>,
    /// Engines; seq always runs, as the baseline [default: threads,rayon; with --exec, none]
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
    #[command(flatten)]
    timing: TimingArgs,
    /// Another program as an engine; it reads a course file and prints the grid
    #[arg(long, value_name = "NAME=COMMAND")]
    #[arg(value_parser = values::named_command, help_heading = "Outside programs")]
    exec: Vec<(String, String)>,
    /// The --exec that is the sequential version of the others
    #[arg(long, value_name = "NAME", help_heading = "Outside programs")]
    baseline: Option<String>,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn compare(args: &CompareArgs) -> anyhow::Result<Exit> {
    args.measure.run(&args.measure.experiment(Sweep::Compare)?, None)
}

pub(super) fn scale(args: &ScaleArgs) -> anyhow::Result<Exit> {
    let sweep = if args.weak { Sweep::Weak } else { Sweep::Scale };
    let mut experiment = args.measure.experiment(sweep)?;
    if let Some(requirement) = args.require {
        experiment = experiment.require(requirement);
    }
    if args.estimate {
        experiment = experiment.with_estimate();
    }
    if let Some(path) = &args.timeline {
        let others =
            [&args.measure.file, &args.measure.output.save, &args.measure.output.plot.path];
        timeline::check_name(path, &others.map(Option::as_deref))?;
        WholeFile::check(path)?;
        experiment = experiment.with_timelines();
    }
    args.measure.run(&experiment, args.timeline.as_deref())
}

impl MeasureArgs {
    fn experiment(&self, sweep: Sweep) -> anyhow::Result<Experiment> {
        let programs = self.programs.programs(&self.exec, ProgramArgs::TIMING)?;
        self.refuse_mistakes()?;
        self.note_unused_flags();

        let kernels = self.kernels(sweep);
        let side = self.default_side(sweep, &kernels);
        let work = self.timing.work(self.file.as_deref(), side, &kernels)?;
        let mut experiment = self.timing.experiment(sweep, work);
        for kernel in kernels {
            experiment = experiment.kernel(kernel);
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
        Ok(experiment.depths(values::flatten(&self.depths)))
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

    /// Refuses now what would fail, or do harm, after the measuring.
    fn refuse_mistakes(&self) -> anyhow::Result<()> {
        if let Some(name) = &self.baseline {
            let is_known = self.exec.iter().any(|(own, _)| own == name);
            ensure!(is_known, "--baseline {name:?} names no --exec");
        }
        if self.file.is_some() {
            let is_kept = self.output.save != self.file && self.output.plot.path != self.file;
            ensure!(is_kept, "--save and --plot may not replace the input");
        }
        self.output.check_paths()
    }

    fn note_unused_flags(&self) {
        if self.engines.is_empty() && !self.exec.is_empty() {
            note_unused(
                &[("--kernels", !self.kernels.is_empty()), ("--depth", !self.depths.is_empty())],
                "on outside programs; add --engines",
            );
        }
        let any_parallel = self.engines.iter().any(|engine| engine.kind == Kind::Parallel);
        if self.exec.is_empty() && !self.engines.is_empty() && !any_parallel {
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
