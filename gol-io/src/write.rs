//! From a board to bytes.

use std::io::{BufWriter, Write};
use std::path::Path;

use gol_core::Board;

use crate::snapshot::{Header, Origin};
use crate::{Error, Format, WholeFile, digits, netpbm, pattern};

/// What a file may say beside the board.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WriteOptions {
    /// The count that ends a course board.
    pub life_cycles: Option<u64>,
    /// The generation that the board shows, for RLE and snapshots.
    pub generation: u64,
    /// For a snapshot, the job's first board. By default, this one.
    pub origin: Option<Origin>,
}

/// Saves `board` in the format of the path's extension, whole or not at all. Errors name the file.
pub fn save(path: &Path, board: &Board, options: &WriteOptions) -> Result<(), Error> {
    let format = Format::for_path(path)?;
    format.check_holds(board).map_err(|error| error.in_file(path))?;
    WholeFile::write_with(path, |file| write(file, board, format, options))
}

/// Writes `board` in `format`, a row at a time, or refuses if the format cannot hold it. A grid
/// holds any board.
pub fn write(
    mut out: impl Write,
    board: &Board,
    format: Format,
    options: &WriteOptions,
) -> Result<(), Error> {
    if format != Format::Grid {
        format.check_holds(board)?;
    }
    let out = &mut BufWriter::with_capacity(1 << 16, &mut out as &mut dyn Write);
    match format {
        Format::Course => digits::write_course(out, board, options.life_cycles)?,
        Format::Grid => digits::write_grid(out, board)?,
        Format::Rle => pattern::write_rle(out, board, options.generation)?,
        Format::Plaintext => pattern::write_plaintext(out, board)?,
        Format::Pbm => netpbm::write_pbm(out, board)?,
        Format::Pgm => netpbm::write_pgm(out, board)?,
        Format::Snapshot => {
            let origin = options.origin.unwrap_or_else(|| Origin::of(board, options.generation));
            let header = Header::new(board, options.generation, origin);
            header.write(&mut *out)?;
            header.write_rows(&mut *out, board, 0)?;
        }
        Format::Life105 | Format::Life106 | Format::Macrocell => unreachable!("refused above"),
    }
    Ok(out.flush()?)
}
