//! `gol-bench view`: a board, animated in the terminal.

use std::io::IsTerminal;

use anyhow::ensure;
use clap::Args;
use gol_core::Kernel;

use super::console::Exit;
use super::input::BoardArgs;
use super::tuning::TuningArgs;
use super::values;
use crate::NamedEngine;
use crate::running::{self, ViewEnd, ViewOptions};

/// Watch a board in the terminal
#[derive(Args)]
#[command(after_help = "\
Examples:
  gol-bench view data/gosper_gun.dat
  gol-bench view --size 4096 --immortal 0.1%
  gol-bench view < data/original.dat

Press ? for the keys, and q to leave.")]
pub(super) struct ViewArgs {
    /// Pause after this many [default: the count that ends a course file, else never]
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = values::generations, allow_negative_numbers = true)]
    generations: Option<u64>,
    #[command(flatten)]
    board: BoardArgs,
    /// Who does the work
    #[arg(short, long, default_value = "threads", help_heading = "Engine")]
    #[arg(value_parser = values::engine())]
    engine: NamedEngine,
    #[command(flatten)]
    tuning: TuningArgs,
}

pub(super) fn view(args: &ViewArgs) -> anyhow::Result<Exit> {
    ensure!(
        std::io::stdout().is_terminal(),
        "view needs a terminal; to save pictures, use `run -o FILE.gif`"
    );
    let footprint = args.tuning.footprint(args.engine.kind, ViewOptions::BOARDS_KEPT);
    let start = args.board.load(footprint)?;
    let options = ViewOptions {
        engine: args.engine.clone(),
        settings: args.tuning.settings(&args.engine),
        caption: format!("{} / {}", args.engine.name, args.tuning.kernel.name()),
        first_generation: start.generation,
        pause_at: args.generations.or(start.life_cycles),
    };
    match running::view(&start.board, &options)? {
        ViewEnd::Left => Ok(Exit::Done),
        ViewEnd::Interrupted => Ok(Exit::Interrupted),
    }
}
