//! What can be said of the flags of `run` before the board is read, which may take long.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use gol_io::Format;

use super::RunArgs;
use crate::cli::console::note_no_effect;
use crate::cli::timeline;
use crate::running::OutputKind;

/// Refuses flags that cannot work together, and notes those that have no effect.
pub(super) fn vet(args: &RunArgs) -> anyhow::Result<()> {
    if args.board.soup_size().is_some() {
        args.generations(None)?; // A soup brings no count of its own.
    }
    let output = match &args.output {
        Some(path) => Some(OutputKind::for_path(path)?),
        None => None,
    };
    ensure!(
        !(args.resume && output == Some(OutputKind::Gif)),
        "an animation cannot be resumed; leave out --resume, or save a .png"
    );
    if let Some(trace) = &args.trace {
        ensure!(trace != "-", "--trace needs a file; for standard output, name /dev/stdout");
    }
    check_files_differ(args, output)?;
    if let Some(path) = &args.timeline {
        let others = [&args.board.file, &args.output, &args.trace, &args.checkpoint];
        timeline::check_name(path, &others.map(Option::as_deref))?;
    }
    note_unused_flags(args, output);
    Ok(())
}

/// Refuses to write one file over another that is still needed. The output may replace the input.
fn check_files_differ(args: &RunArgs, output_kind: Option<OutputKind>) -> anyhow::Result<()> {
    let input = full_path(args.board.file.as_deref());
    let output = full_path(args.output.as_deref());
    let trace = full_path(args.trace.as_deref());
    let checkpoint = full_path(args.checkpoint.as_deref());

    if trace.is_some() {
        ensure!(
            trace != output && trace != checkpoint && trace != input,
            "--trace needs a file of its own"
        );
    }
    if checkpoint.is_some() {
        ensure!(
            checkpoint != input,
            "--checkpoint would replace the input, which --resume needs; name another file"
        );
        // A snapshot of the result is the same as the last checkpoint.
        let saves_a_snapshot = output_kind == Some(OutputKind::Board(Format::Snapshot));
        ensure!(
            checkpoint != output || saves_a_snapshot,
            "-o would replace the checkpoint; name another file"
        );
    }
    Ok(())
}

/// A spelling of `path` that can be compared with others, whether or not the file exists yet.
pub(crate) fn full_path(path: Option<&Path>) -> Option<PathBuf> {
    let path = path?;
    if let Ok(existing) = path.canonicalize() {
        return Some(existing);
    }
    let path = std::path::absolute(path).ok()?;
    match path.parent()?.canonicalize() {
        Ok(folder) => Some(folder.join(path.file_name()?)),
        Err(_) => Some(path),
    }
}

fn note_unused_flags(args: &RunArgs, output: Option<OutputKind>) {
    if args.life_cycles.is_some() && output != Some(OutputKind::Board(Format::Course)) {
        note_no_effect("--life-cycles", "without -o FILE.dat");
    }
    if args.scale.is_some() && !matches!(output, Some(OutputKind::Png | OutputKind::Gif)) {
        note_no_effect("--scale", "without -o FILE.png or FILE.gif");
    }
    if args.frames.is_some() && output != Some(OutputKind::Gif) {
        note_no_effect("--frames", "without -o FILE.gif");
    }
    if args.checkpoint_every.is_some() && args.checkpoint.is_none() {
        note_no_effect("--checkpoint-every", "without --checkpoint");
    }
}
