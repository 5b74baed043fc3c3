//! The flags that set up one engine, for `run` and `view`.

use clap::Args;
use gol_core::kernel::Builtin;
use gol_core::{Kernel, Rule, Settings};
use gol_exec::{Kind, NamedEngine};

use super::console::{note, note_no_effect};
use super::footprint::Footprint;
use super::values;

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub(super) struct TuningArgs {
    /// The arithmetic
    #[arg(short, long, default_value = "auto", value_parser = values::kernel())]
    pub kernel: Builtin,
    /// Workers, up to one a row [default: as many as pay for this job]
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = values::threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,
    /// Generations between ghost exchanges; 1 is the textbook method [default: the kernel's
    /// choice]
    #[arg(long, value_name = "N", value_parser = values::positive, allow_negative_numbers = true)]
    depth: Option<usize>,
    /// Bands for each thread of the rayon engine, which steals them [default: as many as pay]
    #[arg(long, value_name = "N", value_parser = values::positive, allow_negative_numbers = true)]
    pub bands_per_thread: Option<usize>,
}

impl TuningArgs {
    /// The settings without `--threads`, which MPI does not take.
    pub(super) fn kernel_and_depth(&self) -> Settings {
        let settings = Settings::new().with_kernel(self.kernel);
        match self.depth {
            Some(depth) => settings.with_depth(depth),
            None => settings,
        }
    }

    /// Notes a `--threads` that `engine` does not heed.
    pub(super) fn note_unused_threads(&self, engine: &NamedEngine) {
        if self.threads.is_some() && engine.kind != Kind::Parallel {
            let because = format!("on the {} engine, which uses one thread", engine.name);
            note_no_effect("--threads", &because);
        }
    }

    /// The settings for `engine`. It notes a kernel or bands that will not do what they seem to.
    pub(super) fn settings(&self, engine: &NamedEngine) -> Settings {
        if engine.kind == Kind::Skipping && self.kernel.tile_step(Rule::CONWAY).is_none() {
            note(format_args!(
                "with the {} kernel no region is skipped; only repeats of the whole board are",
                self.kernel.name()
            ));
        }
        let mut settings = self.kernel_and_depth();
        if let Some(threads) = self.threads {
            settings = settings.with_threads(threads);
        }
        if let Some(bands) = self.bands_per_thread {
            if !engine.steals_work() {
                let because = format!("on the {} engine, which steals no work", engine.name);
                note_no_effect("--bands-per-thread", &because);
            }
            settings = settings.with_bands_per_thread(bands);
        }
        settings
    }

    /// The memory of a job on `engine` that keeps `copies` of the board.
    pub(super) fn footprint(&self, engine: Kind, copies: usize) -> Footprint {
        let mut footprint = Footprint::of(self.kernel, copies);
        footprint.depth = self.depth;
        if engine == Kind::Parallel {
            footprint.threads = self.threads;
            footprint.bands_per_thread = self.bands_per_thread;
        }
        if engine == Kind::Skipping {
            footprint = footprint.with_tiles();
        }
        footprint
    }
}
