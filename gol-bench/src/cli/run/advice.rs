//! Wording what happened in a run with the flags that the user can change.

use std::path::Path;

use anyhow::anyhow;
use gol_core::{Edges, Rule};
use gol_io::{Format, FormatChoice};

use super::RunArgs;
use crate::cli::console::{note, say};
use crate::cli::input::format_as_word;
use crate::running::{BoardFacts, OutputKind, RunError, RunNote};

/// Adds advice to a [`RunError`]. Any other error is left as it is.
pub(super) fn for_error(error: anyhow::Error) -> anyhow::Error {
    let Some(cause) = error.downcast_ref::<RunError>() else { return error };
    match cause {
        RunError::LastGenerationTooLarge => {
            anyhow!("the file's generation and -g together pass the limit of 2^64 - 1")
        }
        RunError::CheckpointPastTheEnd { .. } => anyhow!("{cause}; raise -g"),
        RunError::TraceTooLong { limit } => {
            anyhow!("--trace has a limit of {limit} generations; lower -g")
        }
        RunError::NoMemoryForTrace(source) => anyhow!("not enough memory for --trace: {source}"),
        RunError::TraceIncomplete { .. } | RunError::TraceOfAnotherJob { .. } => {
            anyhow!("{cause}; leave out --trace or --resume")
        }
        RunError::PictureTooLarge(picture) => {
            let cells_to_a_pixel = picture.cells_to_a_pixel;
            anyhow!("at this --scale {cause}; use a smaller one, such as 1/{cells_to_a_pixel}")
        }
        RunError::NoMemoryForFrame => anyhow!("{cause}; use a smaller --scale"),
        #[cfg(feature = "mpi")]
        RunError::TooLargeToGather { log_limit } => anyhow!(
            "--print board, and -o in any format but .gol, pass the whole board through rank 0, \
             which has a limit of 2^{log_limit} cells; use --print count or -o FILE.gol"
        ),
    }
}

pub(super) fn give_note(news: RunNote<'_>) {
    match news {
        RunNote::Replacing { .. } => {
            note(format_args!("{news}; --resume goes on from a checkpoint"));
        }
        RunNote::Resuming { .. } => note(news),
    }
}

/// Says how far the run got, and how to go on.
pub(super) fn after_interruption(args: &RunArgs, done: u64, total: u64) {
    let advice = match &args.checkpoint {
        Some(path) if makes_an_animation(args) => format!(
            "saved in {}, but the animation is lost; to go on, run the same command with --resume \
             and without -o",
            path.display()
        ),
        Some(path) => {
            format!("saved in {}; run the same command with --resume to go on", path.display())
        }
        None => "nothing was saved; --checkpoint FILE keeps a long run".into(),
    };
    say(format_args!("interrupted after {done} of {total} generations: {advice}"));
}

fn makes_an_animation(args: &RunArgs) -> bool {
    let Some(path) = &args.output else { return false };
    matches!(OutputKind::choose(path, args.to), Ok(OutputKind::Gif))
}

/// Notes the flags that bring back whatever the board saved at `path` does not record.
pub(super) fn for_loading(path: &Path, named: Option<FormatChoice>, board: BoardFacts) {
    let Ok(OutputKind::Board(format)) = OutputKind::choose(path, named) else { return };
    let mut flags = Vec::new();
    if format.is_bare_list() || format == Format::Picture {
        flags.push(format!("--from {}", format_as_word(named.unwrap_or(format.into()))));
    }
    if format.is_bare_list() || format == Format::Plaintext {
        flags.push(format!("--size {}", board.size));
    }
    // A file that names no rule or edges is read with the default ones.
    if !format.keeps_rule() {
        if board.rule != Rule::default() {
            flags.push(format!("--rule {}", board.rule));
        }
        if board.edges != Edges::default() {
            flags.push(format!("--edges {}", board.edges));
        }
    }
    if !flags.is_empty() {
        let flags = flags.join(" ");
        let path = path.display();
        note(format_args!("{format} does not record everything; load {path} with {flags}"));
    }
}
