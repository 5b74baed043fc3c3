//! The flags of `run`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::{Args, ValueEnum, value_parser};
use gol_core::Kernel;
use gol_io::FormatChoice;

use crate::cli::input::BoardArgs;
use crate::cli::tuning::TuningArgs;
use crate::cli::values::{self, AnyEngine};
use crate::running::{
    CheckpointOptions, IfPresent, OutputOptions, RunOptions, Scale, Start, TimelineOptions,
};

// The help of each flag repeats its default.
const DEFAULT_FRAMES: u64 = 100;
const DEFAULT_CHECKPOINT_EVERY: Duration = Duration::from_secs(60);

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
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = values::generations, allow_negative_numbers = true)]
    pub(super) generations: Option<u64>,
    #[command(flatten)]
    pub(super) board: BoardArgs,
    /// Who does the work
    #[arg(short, long, default_value = "threads", help_heading = "Engine")]
    #[arg(value_parser = values::any_engine())]
    pub(super) engine: AnyEngine,
    #[command(flatten)]
    pub(super) tuning: TuningArgs,

    /// What to print [default: board; count for a soup, with -o, or if the board would flood a
    /// terminal]
    #[arg(long, help_heading = "Output")]
    pub(super) print: Option<Print>,
    /// Save the result: .dat, .txt, .rle, .cells, .pbm, .pgm, .gol, .png, or .gif for the whole
    /// run
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub(super) output: Option<PathBuf>,
    /// The format for -o, such as p1, pgm1, row,col, swarthmore or picture:.X; `?` lists them
    /// [default: by its extension]
    #[arg(long, value_name = "FORMAT", requires = "output", help_heading = "Output")]
    pub(super) to: Option<FormatChoice>,
    /// The generations that a saved course file asks for
    #[arg(long, value_name = "N", value_parser = values::generations, help_heading = "Output")]
    pub(super) life_cycles: Option<u64>,
    /// A picture's pixels to a cell, like 4 or 1/4 [default: to suit the board]
    #[arg(long, value_parser = Scale::parse, help_heading = "Output")]
    pub(super) scale: Option<Scale>,
    /// An animation's frames, spread over the run [default: one a generation, up to 100]
    #[arg(long, value_name = "N", help_heading = "Output")]
    #[arg(value_parser = value_parser!(u64).range(1..=100_000))]
    pub(super) frames: Option<u64>,
    /// Save the population of each generation, as CSV
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) trace: Option<PathBuf>,
    /// Save what each worker did, and when: .svg, or .json for Perfetto
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub(super) timeline: Option<PathBuf>,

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
    /// The generations to advance, given the count that ended the input.
    pub(super) fn generations(&self, life_cycles: Option<u64>) -> anyhow::Result<u64> {
        self.generations
            .or(life_cycles)
            .context("no number of generations: the input has no count, so give one with -g N")
    }

    /// The run that these flags describe, for a board that was loaded as `start`.
    pub(super) fn options<B>(&self, start: &Start<B>) -> anyhow::Result<RunOptions> {
        let generations = self.generations(start.life_cycles)?;
        let mut options = RunOptions::new(start.generation, generations)?;
        options.trace = self.trace.clone();
        if let Some(path) = &self.output {
            options.output = Some(OutputOptions {
                path: path.clone(),
                format: self.to,
                life_cycles: self.life_cycles,
                scale: self.scale,
                frames: self.frames.unwrap_or(DEFAULT_FRAMES),
            });
        }
        if let Some(path) = &self.checkpoint {
            options.checkpoint = Some(CheckpointOptions {
                path: path.clone(),
                every: self.checkpoint_every.unwrap_or(DEFAULT_CHECKPOINT_EVERY),
                if_present: if self.resume { IfPresent::Resume } else { IfPresent::Replace },
            });
        }
        if let Some(path) = &self.timeline {
            let title = format!("{} / {}", self.engine.name(), self.tuning.kernel.name());
            options.timeline = Some(TimelineOptions { path: path.clone(), title });
        }
        Ok(options)
    }
}
