//! The flags of `run`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum};

use super::output::Output;
use crate::cli::console::note_unused;
use crate::cli::input::BoardArgs;
use crate::cli::picture::Scale;
use crate::cli::tuning::TuningArgs;
use crate::cli::values::{self, AnyEngine};

/// Advance one board
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench run < data/original.dat                       As the course's harness does
  gol-bench run --size 200 --rng glibc -g 500             The NCSA exercise: 1886 live cells
  gol-bench run --size 4096 -g 1000 --print json          With its time and digest
  gol-bench run data/gosper_gun.dat -g 90 -o gun.gif      An animation
  gol-bench run --size 65536 -g 100000 --checkpoint big.gol --resume")]
pub(crate) struct RunArgs {
    /// How many to advance [default: the count that ends a course file]
    #[arg(short, long, value_name = "N", value_parser = values::generations, allow_negative_numbers = true)]
    pub(super) generations: Option<u64>,
    #[command(flatten)]
    pub(super) board: BoardArgs,
    /// Who does the work
    #[arg(short, long, default_value = "threads", value_parser = values::any_engine(), help_heading = "Engine")]
    pub(super) engine: AnyEngine,
    #[command(flatten)]
    pub(super) tuning: TuningArgs,

    /// What to print [default: board; count for a soup, with -o, or if the board would flood a terminal]
    #[arg(long, help_heading = "Output")]
    pub(super) print: Option<Print>,
    /// Save the result: .dat, .txt, .rle, .cells, .pbm, .pgm, .gol, .png, or .gif for the whole run
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub(super) output: Option<PathBuf>,
    /// The count that ends a saved course file
    #[arg(long, value_name = "N", value_parser = values::generations, help_heading = "Output")]
    pub(super) life_cycles: Option<u64>,
    /// A picture's pixels to a cell, like 4 or 1/4 [default: to suit the board]
    #[arg(long, value_parser = Scale::parse, help_heading = "Output")]
    pub(super) scale: Option<Scale>,
    /// An animation's frames, spread over the run [default: one a generation, up to 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000), help_heading = "Output")]
    pub(super) frames: Option<u64>,
    /// Save the population of each generation, as CSV
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) trace: Option<PathBuf>,

    /// Keep a snapshot of the run up to date
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    pub(super) checkpoint: Option<PathBuf>,
    /// The time between snapshots [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, help_heading = "Long runs")]
    pub(super) checkpoint_every: Option<Duration>,
    /// Go on from the checkpoint, if it exists, to the same last generation
    #[arg(long, requires = "checkpoint", help_heading = "Long runs")]
    pub(super) resume: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Print {
    Board,
    Count,
    Json,
    None,
}

impl RunArgs {
    pub(super) fn generations(&self, life_cycles: Option<u64>) -> anyhow::Result<u64> {
        self.generations
            .or(life_cycles)
            .context("no number of generations: the input has no count, so give one with -g N")
    }

    /// What can be said before the board is read, which may take long.
    pub(super) fn vet(&self) -> anyhow::Result<()> {
        if self.board.soup_size().is_some() {
            self.generations(None)?;
        }
        let output = self.output.as_deref().map(Output::for_path).transpose()?;
        ensure!(
            !(self.resume && output == Some(Output::Gif)),
            "an animation cannot be resumed; leave out --resume, or save a .png"
        );

        ensure!(
            self.trace.as_ref().is_none_or(|path| path != "-"),
            "--trace needs a file; for standard output, name /dev/stdout"
        );
        let files = [&self.output, &self.trace, &self.checkpoint, &self.board.file];
        let [output_file, trace, checkpoint, input] = files.map(|path| {
            path.as_ref()
                .and_then(|path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok())
        });
        ensure!(
            trace.is_none() || ![&output_file, &checkpoint, &input].contains(&&trace),
            "--trace needs a file of its own"
        );
        ensure!(
            checkpoint.is_none() || checkpoint != input,
            "--checkpoint would replace the input, which --resume needs; name another file"
        );
        ensure!(
            checkpoint.is_none()
                || checkpoint != output_file
                || output == Some(Output::Board(gol_io::Format::Snapshot)),
            "-o would replace the checkpoint; name another file"
        );

        let is = |kinds: &[Output]| output.is_some_and(|output| kinds.contains(&output));
        note_unused(
            &[(
                "--life-cycles",
                self.life_cycles.is_some() && !is(&[Output::Board(gol_io::Format::Course)]),
            )],
            "without -o FILE.dat",
        );
        note_unused(
            &[("--scale", self.scale.is_some() && !is(&[Output::Png, Output::Gif]))],
            "without -o FILE.png or FILE.gif",
        );
        note_unused(
            &[("--frames", self.frames.is_some() && !is(&[Output::Gif]))],
            "without -o FILE.gif",
        );
        note_unused(
            &[("--checkpoint-every", self.checkpoint_every.is_some() && self.checkpoint.is_none())],
            "without --checkpoint",
        );
        Ok(())
    }
}
