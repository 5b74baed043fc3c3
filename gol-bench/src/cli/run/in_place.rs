//! `run FILE -o FILE`: the new file holds all that the old one did, or the run is refused.

use anyhow::bail;
use gol_core::Size;
use gol_io::painting::{OutputKind, PNG_SIDE, Scale};
use gol_io::{Format, FormatChoice};

use crate::running::{OutputOptions, Source, Start};

/// Gives `output` what the input held. Unless a format was `named`, the file keeps its own where
/// that of its extension would drop something.
pub(super) fn keep_all<B>(
    output: &mut OutputOptions,
    named: Option<FormatChoice>,
    start: &Start<B>,
    size: Size,
) -> anyhow::Result<()> {
    let Some(source) = &start.source else { return Ok(()) };
    output.write.life_cycles = output.write.life_cycles.or(start.life_cycles);
    output.write.comments.clone_from(&source.comments);

    let dropped = match output.kind {
        OutputKind::Board(format) => dropped_by(format, start, source),
        OutputKind::Png if shows_every_cell(output, size) => dropped_by(Format::Png, start, source),
        OutputKind::Png | OutputKind::Gif => Some("cells"),
    };
    let Some(dropped) = dropped else { return Ok(()) };
    let can_stay = source.format.is_written() && dropped_by(source.format, start, source).is_none();
    if named.is_some() || !can_stay {
        bail!(
            "saving over {} would drop its {dropped}; name another file for -o",
            output.path.display()
        );
    }
    output.kind = OutputKind::Board(source.format);
    Ok(())
}

/// Whether a PNG picture of a board of `size` reads back as that board.
pub(super) fn shows_every_cell(output: &OutputOptions, size: Size) -> bool {
    Scale::choose(output.scale, size, PNG_SIDE).is_ok_and(Scale::shows_every_cell)
}

/// The first thing that the input holds, and that `format` cannot.
fn dropped_by<B>(format: Format, start: &Start<B>, source: &Source) -> Option<&'static str> {
    let things = [
        ("number of generations", start.life_cycles.is_some(), format.keeps_life_cycles()),
        ("rule and edges", source.has_rule, format.keeps_rule()),
        ("size", source.format.keeps_size(), format.keeps_size()),
        ("generation", start.generation > 0, format.keeps_generation()),
        ("comments", !source.comments.is_empty(), format.keeps_comments()),
    ];
    things.into_iter().find(|&(_, is_held, is_kept)| is_held && !is_kept).map(|(name, ..)| name)
}
