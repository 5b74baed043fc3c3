//! `gol-bench compare` and `gol-bench scale`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::Args;
use gol_core::kernel::Builtin;

use super::console::{Exit, note_unused};
use super::report::OutputArgs;
use super::timing::{PROGRAM_SIDE, ProgramArgs, TimingArgs, run_experiment};
use super::{values, watch};
use crate::measuring::record::Kind;
use crate::measuring::record::Sweep;
use crate::{Experiment, NamedEngine, Requirement};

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
    pub measure: MeasureArgs,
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
}

#[derive(Args)]
pub(super) struct MeasureArgs {
    /// A board or a pattern, or - for standard input [default: a soup]
    file: Option<PathBuf>,
    /// Engines; seq always runs, as the baseline [default: threads,rayon; with --exec, none]
    #[arg(short, long, alias = "engine", value_name = "LIST", value_delimiter = ',', value_parser = values::engine())]
    engines: Vec<NamedEngine>,
    /// Kernels [default: auto]
    #[arg(short, long, alias = "kernel", value_name = "LIST", value_delimiter = ',', value_parser = values::kernel())]
    kernels: Vec<Builtin>,
    /// Generations between ghost exchanges [default: the kernel's choice]
    #[arg(long = "depth", alias = "depths", value_name = "LIST", value_delimiter = ',', value_parser = values::counts)]
    depths: Vec<RangeInclusive<usize>>,
    #[command(flatten)]
    timing: TimingArgs,
    /// Another program as an engine; it reads a course file and prints the grid
    #[arg(long, value_name = "NAME=COMMAND", value_parser = values::named_command, help_heading = "Outside programs")]
    exec: Vec<(String, String)>,
    /// The --exec that is the sequential version of the others
    #[arg(long, value_name = "NAME", help_heading = "Outside programs")]
    baseline: Option<String>,
    #[command(flatten)]
    programs: ProgramArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn scale(args: &ScaleArgs) -> anyhow::Result<Exit> {
    measure(&args.measure, if args.weak { Sweep::Weak } else { Sweep::Scale }, |mut experiment| {
        (experiment.requirement, experiment.estimate) = (args.require, args.estimate);
        experiment
    })
}

pub(super) fn measure(
    args: &MeasureArgs,
    sweep: Sweep,
    adjust: impl FnOnce(Experiment) -> Experiment,
) -> anyhow::Result<Exit> {
    let MeasureArgs { file, engines, depths, timing, exec, .. } = args;
    let programs = args.programs.programs(exec, ProgramArgs::TIMING)?;
    let find = |name: &String| {
        exec.iter()
            .position(|(own, _)| own == name)
            .with_context(|| format!("--baseline {name:?} names no --exec"))
    };
    let baseline = args.baseline.as_ref().map(find).transpose()?;
    ensure!(
        file.is_none() || ![&args.output.save, &args.output.plot].contains(&file),
        "--save and --plot may not replace the input"
    );
    args.output.check_paths()?;

    let only_programs = engines.is_empty() && !exec.is_empty();
    note_unused(
        &[
            ("--kernels", only_programs && !args.kernels.is_empty()),
            ("--depth", only_programs && !depths.is_empty()),
        ],
        "on outside programs; add --engines",
    );
    let none_parallel = exec.is_empty()
        && !engines.is_empty()
        && engines.iter().all(|engine| engine.kind != Kind::Parallel);
    note_unused(
        &[("--threads", none_parallel && !timing.threads.is_empty())],
        "without a parallel engine",
    );

    let bare = file.is_none()
        && engines.is_empty()
        && exec.is_empty()
        && depths.is_empty()
        && timing.sizes.is_empty()
        && timing.generations.is_none();
    let kernels = match &args.kernels[..] {
        [] if bare && sweep == Sweep::Compare => {
            vec![Builtin::NAIVE, Builtin::GHOST, Builtin::fastest()]
        }
        [] => vec![Builtin::fastest()],
        named => crate::text::distinct(named.iter().copied()),
    };
    let side = match sweep {
        _ if !exec.is_empty() => PROGRAM_SIDE,
        Sweep::Scale if !kernels.contains(&Builtin::NAIVE) => 4096,
        _ => 2048,
    };
    let mut experiment = timing
        .experiment(sweep, timing.work(file.as_deref(), side, &kernels)?)
        .depths(values::flatten(depths));
    (experiment.engines, experiment.programs, experiment.baseline) =
        (engines.clone(), programs, baseline);

    let record =
        run_experiment(&adjust(kernels.into_iter().fold(experiment, Experiment::kernel)), "")?;
    args.output.show(&record)?;
    Ok(if watch::interrupted() { Exit::Interrupted } else { Exit::of_record(&record) })
}
