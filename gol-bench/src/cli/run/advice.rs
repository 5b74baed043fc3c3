//! What to do next: after an interruption, and to load a saved board again.

use gol_core::{Edges, Rule};
use gol_io::painting::OutputKind;
use gol_io::{Format, FormatChoice};

use super::in_place::shows_every_cell;
use crate::cli::console::{note, say};
use crate::cli::input::format_as_word;
use crate::cli::rule_args::rule_as_words;
use crate::running::{BoardFacts, OutputOptions, RunOptions};

/// Says how far the run got, and how to go on.
pub(super) fn after_interruption(options: &RunOptions, done: u64) {
    let is_animated = options.output.as_ref().is_some_and(|output| output.kind == OutputKind::Gif);
    let advice = match options.checkpoint.as_ref().map(|checkpoint| checkpoint.path.display()) {
        Some(path) if is_animated => format!(
            "saved in {path}, but the animation is lost; to go on, run the same command with \
             --resume and without -o"
        ),
        Some(path) => format!("saved in {path}; run the same command with --resume to go on"),
        None => "nothing was saved; --checkpoint FILE keeps a long run".into(),
    };
    say(format_args!("interrupted after {done} of {} generations: {advice}", options.generations));
}

/// Notes the flags that bring back whatever `output` does not record of its board.
pub(super) fn for_loading(output: &OutputOptions, named: Option<FormatChoice>, board: BoardFacts) {
    let path = output.path.display();
    let format = match output.kind {
        OutputKind::Board(format) => format,
        OutputKind::Png if shows_every_cell(output, board.size) => Format::Png,
        OutputKind::Png => {
            return note(format_args!(
                "{path} has several cells to a pixel, so it cannot be loaded as a board; .gol can"
            ));
        }
        OutputKind::Gif => return,
    };
    let mut flags = Vec::new();
    if !format.is_recognised() {
        flags.push(format!("--from {}", format_as_word(named.unwrap_or(format.into()))));
    }
    if !format.keeps_size() {
        flags.push(format!("--size {}", board.size));
    }
    // A file that names no rule or edges is read with the default ones.
    if !format.keeps_rule() && board.rule != Rule::default() {
        flags.push(rule_as_words(board.rule).join(" "));
    }
    if !format.keeps_rule() && board.edges != Edges::default() {
        flags.push(format!("--edges {}", board.edges));
    }
    if !flags.is_empty() {
        let flags = flags.join(" ");
        note(format_args!("{format} does not record everything; load {path} with {flags}"));
    }
}
