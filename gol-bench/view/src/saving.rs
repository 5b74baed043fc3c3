//! Saving the board that is on the screen. It never replaces a file.

use std::path::Path;

use anyhow::{bail, ensure};
use gol_core::Board;
use gol_io::painting::{OutputKind, PNG_SIDE, Scale, save_board_png};
use gol_io::{Format, WriteOptions};

/// That of a format which keeps all there is to `board`.
pub(crate) fn extension_for(board: &Board) -> &'static str {
    if Format::Rle.check_holds(board).is_ok() { "rle" } else { "gol" }
}

/// Saves `board`, which shows `generation`. A course file ends with `life_cycles`.
pub(crate) fn save(
    path: &Path,
    board: &Board,
    generation: u64,
    life_cycles: u64,
) -> anyhow::Result<()> {
    let kind = OutputKind::choose(path, None)?;
    // A link that leads nowhere counts as a file too.
    ensure!(path.symlink_metadata().is_err(), "{} is there already, and was kept", path.display());
    match kind {
        OutputKind::Board(_) => {
            let mut options = WriteOptions::default();
            options.generation = generation;
            options.life_cycles = Some(life_cycles);
            gol_io::save(path, board, &options)?;
        }
        OutputKind::Png => {
            save_board_png(path, board, Scale::choose(None, board.size(), PNG_SIDE)?)?
        }
        OutputKind::Gif => bail!("one generation is no animation; use .png"),
    }
    Ok(())
}
