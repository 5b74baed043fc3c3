//! The flags that set up one engine, for `run` and `view`.

use clap::Args;
use gol_core::kernel::Builtin;
use gol_core::{Kernel, Rule, Settings};

use super::console::{note, note_unused};
use super::footprint::Footprint;
use super::values;
use crate::NamedEngine;
use crate::measuring::record::Kind;

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub(super) struct TuningArgs {
    /// The arithmetic
    #[arg(short, long, default_value = "auto", value_parser = values::kernel())]
    pub kernel: Builtin,
    /// Workers, up to one a row [default: as many as pay for this job]
    #[arg(short, long, value_name = "N", value_parser = values::threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,
    /// Generations between ghost exchanges; 1 is the textbook method [default: the kernel's choice]
    #[arg(long, value_name = "N", value_parser = values::positive, allow_negative_numbers = true)]
    depth: Option<usize>,
}

impl TuningArgs {
    pub(super) fn kernel_and_depth(&self) -> Settings {
        self.depth.into_iter().fold(Settings::new().with_kernel(self.kernel), Settings::with_depth)
    }

    /// The memory of a job on `engine` that keeps `copies` of the board.
    pub(super) fn footprint(&self, engine: Kind, copies: usize) -> Footprint {
        // Tiles, and their marks for finding repeats, take about four boards more than a band.
        let copies = copies + if engine == Kind::Skipping { 4 } else { 0 };
        Footprint {
            threads: self.threads.filter(|_| engine == Kind::Parallel),
            depth: self.depth,
            ..Footprint::of(self.kernel, copies)
        }
    }

    pub(super) fn settings(&self, engine: &NamedEngine) -> Settings {
        let unused = self.threads.is_some() && engine.kind != Kind::Parallel;
        note_unused(
            &[("--threads", unused)],
            &format!("on the {} engine, which uses one thread", engine.name),
        );
        if engine.kind == Kind::Skipping && self.kernel.tile_step(Rule::CONWAY).is_none() {
            note(format_args!(
                "with the {} kernel no region is skipped; only repeats of the whole board are",
                self.kernel.name()
            ));
        }
        self.threads.into_iter().fold(self.kernel_and_depth(), Settings::with_threads)
    }
}
