//! Saving the board that is on the screen. It never replaces a file.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{bail, ensure};
use gol_core::Board;
use gol_io::painting::{OutputKind, PNG_SIDE, Scale, save_board_png};
use gol_io::{Format, WriteOptions};

pub(crate) struct Save {
    pub path: PathBuf,
    pub board: Arc<Board>,
    pub generation: u64,
    /// The count that ends a course file.
    pub life_cycles: u64,
}

impl Save {
    /// Under a name that says the generation, in a format that keeps all there is to the board.
    pub(crate) fn new(board: Arc<Board>, generation: u64, life_cycles: u64) -> Self {
        let extension = if Format::Rle.check_holds(&board).is_ok() { "rle" } else { "gol" };
        let path = format!("generation-{generation}.{extension}").into();
        Self { path, board, generation, life_cycles }
    }

    /// Writes the file, and words what was done.
    pub(crate) fn write(&self) -> anyhow::Result<String> {
        let Self { path, board, generation, life_cycles } = self;
        let kind = OutputKind::for_path(path)?;
        // A link that leads nowhere counts as a file too.
        let exists = path.symlink_metadata().is_ok();
        ensure!(!exists, "{} is there already, and was kept; choose another name", path.display());
        match kind {
            OutputKind::Board(_) => {
                let mut options = WriteOptions::default();
                options.generation = *generation;
                options.life_cycles = Some(*life_cycles);
                gol_io::save(path, board, &options)?;
            }
            OutputKind::Png => {
                save_board_png(path, board, Scale::choose(None, board.size(), PNG_SIDE)?)?
            }
            OutputKind::Gif => bail!("one generation is no animation; use .png"),
        }
        Ok(format!("saved generation {generation} as {}", path.display()))
    }
}
