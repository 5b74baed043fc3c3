//! `gol-bench compare` and `gol-bench scale`.

mod args;
mod defaults;

use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use gol_io::WholeFile;
use gol_measure::{Record, Requirement, Sweep, parse_share};

use self::args::MeasureArgs;
use super::console::{Exit, note_if_unused};

/// Put engines and kernels side by side
///
/// Bare, it shows what each kernel gives, and each strategy on a small soup and a large one.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench compare
  gol-bench compare --break-even --plot break-even.svg
  gol-bench compare --size 100,1024,4096 --plot sizes.svg
  gol-bench compare --engines threads --kernels ghost,auto --depth 1,8
  gol-bench compare --kernels naive,auto --baseline seq/naive
  gol-bench compare --engines seq,sparse --size 1024 -g 100000
  gol-bench compare --exec mine=./life --engines seq --kernels naive")]
pub(super) struct CompareArgs {
    /// Find what an exchange costs each contender, and the smallest board on which it is efficient
    #[arg(long, conflicts_with = "file")]
    break_even: bool,
    /// The efficiency of --break-even, like 90% [default: 75%]
    #[arg(long, value_name = "EFFICIENCY", value_parser = share_alone)]
    require: Option<f64>,
    #[command(flatten)]
    measure: MeasureArgs,
}

/// Sweep thread counts, for an efficiency table
///
/// Bare, it doubles the threads up to the usable CPUs, on a 4096 x 4096 soup.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench scale
  gol-bench scale --require 75%@4 --plot scale.svg      With a verdict and a plot
  gol-bench scale --estimate                            On a machine with too few cores
  gol-bench scale --weak --size 2048 --format latex
  gol-bench scale --like before.json --save after.json  The same work again
  gol-bench scale --exec seq=./seq --exec par=./par --baseline seq --require 75%@4")]
pub(super) struct ScaleArgs {
    #[command(flatten)]
    efficiency: EfficiencyArgs,
    /// Also predict gol-threads as if each thread had a core
    #[arg(long)]
    estimate: bool,
    #[command(flatten)]
    measure: MeasureArgs,
    /// Also save what each worker did, and when: .svg, or .json for Perfetto
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    timeline: Option<PathBuf>,
}

/// Which efficiency is measured, and what it is held to, for `scale` and `grade`.
#[derive(Args)]
pub(super) struct EfficiencyArgs {
    /// Give a verdict, like 75%@4: exit code 0 for PASS, 1 for FAIL, 3 for INCONCLUSIVE
    #[arg(long, value_name = "EFFICIENCY@THREADS")]
    pub require: Option<Requirement>,
    /// Judge on the adjusted efficiency: against what the cores could do around each run
    #[arg(long)]
    pub adjust: bool,
    /// Grow a square board with the threads, so that each has the cells of --size
    #[arg(long)]
    pub weak: bool,
}

pub(super) fn compare(mut args: CompareArgs) -> anyhow::Result<Exit> {
    let saved = args.measure.saved_run()?;
    ensure!(!is_weak(saved.as_ref()), "the saved run is a weak sweep; repeat it with `scale`");
    args.measure.output.check_paths(args.measure.inputs(saved.as_ref()))?;
    let mut assignment = args.measure.programs.open_assignment()?;
    if args.break_even && saved.is_none() {
        defaults::for_break_even(&mut args.measure, &mut assignment)?;
    }
    let mut experiment = args.measure.experiment(Sweep::Compare, saved.as_ref(), &assignment)?;
    let earlier = saved.and_then(|saved| saved.spec().break_even);
    if args.break_even || earlier.is_some() {
        let usual = assignment.timing.require.unwrap_or(Requirement::ASSIGNMENT).efficiency;
        experiment.spec.break_even = args.require.or(earlier).or(Some(usual));
    } else {
        ensure!(args.require.is_none(), "--require needs --break-even; for a verdict, use `scale`");
    }
    args.measure.run(&experiment, None)
}

fn share_alone(text: &str) -> anyhow::Result<f64> {
    ensure!(
        !text.contains('@'),
        "write it alone, like 75%, and the threads with -t; `scale` gives verdicts"
    );
    Ok(parse_share(text)?)
}

pub(super) fn scale(args: &ScaleArgs) -> anyhow::Result<Exit> {
    let saved = args.measure.saved_run()?;
    let mut files = args.measure.inputs(saved.as_ref());
    if let Some(path) = &args.timeline {
        crate::timeline::check_extension(path)?;
        WholeFile::check(path)?;
        files.writes("--timeline", Some(path));
    }
    args.measure.output.check_paths(files)?;

    let EfficiencyArgs { require, adjust, weak } = args.efficiency;
    let sweep = if weak || is_weak(saved.as_ref()) { Sweep::Weak } else { Sweep::Scale };
    let assignment = args.measure.programs.open_assignment()?;
    let mut experiment = args.measure.experiment(sweep, saved.as_ref(), &assignment)?;
    let require = require.or(assignment.timing.require.filter(|_| saved.is_none()));
    if adjust {
        let is_judged =
            require.is_some() || saved.is_some_and(|it| it.spec().requirement.is_some());
        note_if_unused("--adjust", !is_judged, "without --require");
        experiment = experiment.adjusted();
    }
    experiment.spec.requirement = require;
    experiment.spec.estimate = args.estimate;
    let is_plain = require.is_none() && !args.estimate && assignment.path.is_none();
    if is_plain && args.measure.wants_only_a_first_look() {
        experiment = experiment.in_brief();
    }
    if args.timeline.is_some() {
        experiment = experiment.with_timelines();
    }
    args.measure.run(&experiment, args.timeline.as_deref())
}

fn is_weak(saved: Option<&Record>) -> bool {
    saved.is_some_and(|saved| saved.spec().sweep == Sweep::Weak)
}
