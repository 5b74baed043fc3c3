//! What can be said of the flags of `run` before the board is read, which may take long.

use anyhow::{bail, ensure};
use gol_core::strategy::Split;
use gol_io::painting::OutputKind;
use gol_io::{Destination, Format};
use gol_measure::timeline;

use super::args::RunArgs;
use crate::cli::console::note_if_unused;
use crate::cli::files::Files;
use crate::cli::values::AnyEngine;

/// Refuses flags that cannot work together, and notes those that have no effect.
pub(super) fn validate(args: &RunArgs) -> anyhow::Result<()> {
    if args.board.soup_size().is_some() {
        args.generations(None)?; // A soup brings no count of its own.
    }
    let output = match &args.output {
        Some(path) if path == "-" => {
            bail!("-o needs a file; for standard output, name /dev/stdout and add --print none")
        }
        Some(path) => Some(OutputKind::choose(path, args.to)?),
        None => None,
    };
    ensure!(
        !(args.resume && output == Some(OutputKind::Gif)),
        "an animation cannot be resumed; leave out --resume, or save a .png"
    );
    if let Some(trace) = &args.trace {
        ensure!(trace != "-", "--trace needs a file; for standard output, name /dev/stdout");
    }
    if let Some(path) = &args.checkpoint {
        ensure!(
            !Destination::is_stream(path) || path == "/dev/null",
            "--checkpoint needs a file that can be replaced and read back, and {} is a pipe or a \
             device; name another",
            path.display()
        );
    }
    if let Some(path) = &args.timeline {
        timeline::check_extension(path)?;
    }
    files(args, output).check()?;
    note_unused_flags(args, output);
    Ok(())
}

/// Everything that the run reads and writes.
fn files(args: &RunArgs, output: Option<OutputKind>) -> Files {
    const BOARD: &str = "the board";

    let mut files = Files::new();
    files.reads(BOARD, args.board.path());
    files.writes("--checkpoint", args.checkpoint.as_deref());
    files.writes("-o", args.output.as_deref());
    files.writes("--trace", args.trace.as_deref());
    files.writes("--timeline", args.timeline.as_deref());

    files.may_replace("-o", BOARD);
    // A snapshot of the result is the same as the last checkpoint.
    if output == Some(OutputKind::Board(Format::Snapshot)) {
        files.may_replace("-o", "--checkpoint");
    }
    files
}

fn note_unused_flags(args: &RunArgs, output: Option<OutputKind>) {
    let keeps_count =
        matches!(output, Some(OutputKind::Board(format)) if format.keeps_life_cycles());
    let drops_count = args.life_cycles.is_some() && !keeps_count && !args.saves_over_input();
    note_if_unused("--life-cycles", drops_count, "without -o FILE.dat or --to swarthmore");
    let is_a_picture = matches!(output, Some(OutputKind::Png | OutputKind::Gif));
    let lacks_picture = args.scale.is_some() && !is_a_picture;
    note_if_unused("--scale", lacks_picture, "without -o FILE.png or FILE.gif");
    let lacks_animation = args.frames.is_some() && output != Some(OutputKind::Gif);
    note_if_unused("--frames", lacks_animation, "without -o FILE.gif");
    let lacks_checkpoint = args.checkpoint_every.is_some() && args.checkpoint.is_none();
    note_if_unused("--checkpoint-every", lacks_checkpoint, "without --checkpoint");
    if let AnyEngine::Mpi = args.engine {
        args.tuning.note_unused_cuts(Split::Bands, args.engine.name());
    }
}
