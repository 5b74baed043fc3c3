//! The flags of `run`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum, value_parser};
use gol_core::timeline::Recorder;
use gol_core::{Kernel, Size, Tally};
use gol_exec::outside::process::Seconds;
use gol_io::painting::{OutputKind, Scale};
use gol_io::{Format, FormatChoice, WriteOptions};

use super::in_place;
use crate::cli::files;
use crate::cli::input::BoardArgs;
use crate::cli::tuning::TuningArgs;
use crate::cli::values::{self, AnyEngine};
use crate::running::{
    CheckpointOptions, IfPresent, OutputOptions, RunOptions, Start, TimelineOptions, TraceOptions,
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
    #[arg(long, value_name = "SECONDS", help_heading = "Long runs")]
    pub(super) checkpoint_every: Option<Seconds>,
    /// Go on from the checkpoint, if it exists, to the same last generation
    #[arg(long, requires = "checkpoint", help_heading = "Long runs")]
    pub(super) resume: bool,
    /// Replace the checkpoint, if it exists, and start afresh
    #[arg(long, requires = "checkpoint", conflicts_with = "resume", help_heading = "Long runs")]
    restart: bool,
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

    pub(super) fn saves_over_input(&self) -> bool {
        let paths = self.output.as_deref().zip(self.board.path());
        paths.is_some_and(|(output, input)| files::replaces(output, input))
    }

    /// The run that these flags describe, for a board of `size` that was loaded as `start`.
    pub(super) fn options<B>(&self, start: &Start<B>, size: Size) -> anyhow::Result<RunOptions> {
        let generations = self.generations(start.life_cycles)?;
        ensure!(
            start.generation.checked_add(generations).is_some(),
            "the file's generation and -g together pass the limit of 2^64 - 1"
        );
        let if_present = match (self.resume, self.restart) {
            (true, _) => IfPresent::Resume,
            (_, true) => IfPresent::Replace,
            _ => IfPresent::Refuse,
        };
        let every = self.checkpoint_every.map_or(DEFAULT_CHECKPOINT_EVERY, |Seconds(time)| time);
        let title = format!("{} / {}", self.engine.name(), self.tuning.kernel.name());
        Ok(RunOptions {
            first_generation: start.generation,
            generations,
            output: self.output.as_ref().map(|path| self.output(path, start, size)).transpose()?,
            trace: self.trace.clone().map(|path| TraceOptions { path, tally: Tally::new() }),
            checkpoint: self.checkpoint.clone().map(|path| CheckpointOptions {
                path,
                every,
                if_present,
            }),
            timeline: self.timeline.clone().map(|path| TimelineOptions {
                path,
                title,
                recorder: Recorder::new(),
            }),
        })
    }

    fn output<B>(
        &self,
        path: &Path,
        start: &Start<B>,
        size: Size,
    ) -> anyhow::Result<OutputOptions> {
        let mut output = OutputOptions {
            path: path.into(),
            kind: OutputKind::choose(path, self.to)?,
            write: WriteOptions::default(),
            scale: self.scale,
            frames: self.frames.unwrap_or(DEFAULT_FRAMES),
        };
        output.write.marks = self.to.and_then(|choice| choice.marks);
        // A course file may go without a count, but the header of a list always has one.
        let may_lack_count = output.kind == OutputKind::Board(Format::Course);
        output.write.life_cycles =
            self.life_cycles.or(start.life_cycles.filter(|_| !may_lack_count));
        if self.saves_over_input() {
            in_place::keep_all(&mut output, self.to, start, size)?;
        }
        Ok(output)
    }
}
