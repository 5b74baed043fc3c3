//! The flags that set up one engine, for `run` and `view`.

use clap::Args;
use gol_core::kernel::Builtin;
use gol_core::strategy::Split;
use gol_core::{BlockShape, Kernel, Rule, Settings};
use gol_exec::machine::footprint::Footprint;
use gol_exec::{Kind, NamedEngine};

use super::console::{note, note_if_unused};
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
    /// Bands for each thread of an engine that steals them: rayon or tasks [default: its choice]
    #[arg(long, value_name = "N", value_parser = values::positive, allow_negative_numbers = true)]
    bands_per_thread: Option<usize>,
    /// For the blocks engine: square, rows, columns, or how many lie side by side [default: square]
    #[arg(long, value_name = "SHAPE")]
    block_shape: Option<BlockShape>,
}

impl TuningArgs {
    /// Replaces a kernel that `engine` cannot run, so that all that is printed names the right one.
    pub(super) fn choose_a_kernel_for(&mut self, engine: &NamedEngine) {
        if let Some(kernel) = engine.substitute_for(&self.kernel) {
            let (engine, asked, used) = (&engine.name, self.kernel.name(), kernel.name());
            note(format_args!(
                "the {engine} engine cannot run the {asked} kernel, so it runs {used}"
            ));
            self.kernel = kernel;
        }
    }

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
        let is_unused = self.threads.is_some() && engine.kind != Kind::Parallel;
        let because = format!("on the {} engine, which uses one thread", engine.name);
        note_if_unused("--threads", is_unused, &because);
    }

    pub(super) fn note_unused_cuts(&self, split: Split, engine: &str) {
        let given = [self.bands_per_thread.is_some(), self.block_shape.is_some()];
        note_unused_cuts(given, &[split], &format!("the {engine} engine, which"));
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
        // What a user's engine that follows no strategy heeds is not known.
        if let Some(split) = engine.split().or(engine.is_ours().then_some(Split::Bands)) {
            self.note_unused_cuts(split, &engine.name);
        }
        if let Some(shape) = self.block_shape {
            settings = settings.with_block_shape(shape);
        }
        if let Some(bands) = self.bands_per_thread {
            settings = settings.with_bands_per_thread(bands);
        }
        settings
    }

    /// The memory of a job on `engine` that keeps `copies` of the board.
    pub(super) fn footprint(&self, engine: Kind, copies: usize) -> Footprint {
        let Self { kernel, threads, depth, bands_per_thread, .. } = *self;
        Footprint { threads, depth, bands_per_thread, ..Footprint::of(kernel, copies) }.on(engine)
    }
}

/// Notes whichever of `--bands-per-thread` and `--block-shape` is given, and suits none of the
/// `splits` of the contenders that `which` names.
pub(super) fn note_unused_cuts([has_bands, has_shape]: [bool; 2], splits: &[Split], which: &str) {
    let steals = splits.iter().any(|split| matches!(split, Split::ManyBands { .. }));
    note_if_unused(
        "--bands-per-thread",
        has_bands && !steals,
        &format!("on {which} steals no work"),
    );
    let has_blocks = splits.contains(&Split::Blocks);
    note_if_unused(
        "--block-shape",
        has_shape && !has_blocks,
        &format!("on {which} cuts no blocks"),
    );
}
