//! Snapshots (`.gol`): a board in a few bits a cell, with checksums.
//!
//! A header is followed by one record for each row. Records have a fixed size, so any range of rows
//! can be read or written alone, at [`Header::offset`]. `docs/formats.md` gives the bytes.
//!
//! ```
//! use gol_core::Board;
//! use gol_io::snapshot::{Header, Origin};
//!
//! let board: Board = "010 002 111".parse()?;
//! let header = Header::new(&board, 40, Origin::of(&board, 40));
//! let mut file = Vec::new();
//! header.write(&mut file)?;
//! header.write_rows(&mut file, &board, 0)?;
//!
//! let from_row_1 = &file[header.offset(1) as usize..];
//! assert_eq!(Header::read(&file[..])?.read_rows(from_row_1, 1..3)?, "002 111".parse()?);
//! # Ok::<(), gol_io::Error>(())
//! ```

mod header;
mod record;
mod stored;

use std::io::{self, Read, Write};
use std::ops::Range;

use gol_core::{Board, Size};

pub use self::header::{Header, Origin};
use self::record::RowRecord;
pub(crate) use self::stored::SIGNATURE;
use self::stored::truncated;
use crate::{Error, Format, Loaded, ReadOptions};

impl Header {
    /// Reads and checks the header at the start of `input`, and reads no further.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if the input is no snapshot, is of a newer version, or is truncated or
    /// damaged. [`Error::Board`] if no board has its size. [`Error::Io`] if `input` fails.
    pub fn read(mut input: impl Read) -> Result<Self, Error> {
        stored::read(&mut input)
    }

    /// Writes the header.
    ///
    /// # Errors
    ///
    /// [`Error::Io`] if `out` fails.
    pub fn write(&self, mut out: impl Write) -> Result<(), Error> {
        let fields = stored::encode_fields(self)?;
        out.write_all(&fields)?;
        out.write_all(&crc32fast::hash(&fields).to_le_bytes())?;
        Ok(())
    }

    /// Where the record of `row` starts. For the height, that is the length of the file.
    pub fn offset(&self, row: usize) -> u64 {
        stored::len(self) as u64 + row as u64 * RowRecord::len(self) as u64
    }

    /// Reads `rows` as a board of their own. `input` is at the [offset](Self::offset) of the first.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if a row is missing or damaged, or if `rows` end with the last row and
    /// the input does not. [`Error::Board`] if `rows` is empty, or there is no memory for them.
    /// [`Error::Io`] if `input` fails.
    pub fn read_rows(&self, mut input: impl Read, rows: Range<usize>) -> Result<Board, Error> {
        let size = Size::new(self.size.width(), rows.len())?;
        let mut board = Board::new(size)?.with_rule(self.rule).with_edges(self.edges);
        let mut record = RowRecord::new(self)?;
        for y in rows.clone() {
            if let Err(error) = input.read_exact(record.bytes_mut()) {
                if error.kind() == io::ErrorKind::UnexpectedEof {
                    return Err(truncated(&format!("row {y} of {}", self.size.height())));
                }
                return Err(Error::Io(error));
            }
            board.set_row(y - rows.start, record.decode(y)?)?;
        }
        if rows.end == self.size.height() && input.read(&mut [0])? > 0 {
            return Err(Error::refused(
                "the snapshot is damaged or altered: more data follows its last row",
            ));
        }
        Ok(board)
    }

    /// Writes the rows of `part` as those from `first_row` on. `out` is at that row's
    /// [offset](Self::offset).
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if `part` has another width, passes the last row, or has states that the
    /// header has no room for. [`Error::Io`] if `out` fails.
    pub fn write_rows(
        &self,
        mut out: impl Write,
        part: &Board,
        first_row: usize,
    ) -> Result<(), Error> {
        let fits =
            part.width() == self.size.width() && first_row + part.height() <= self.size.height();
        let has_more_planes = part.row(0).upper_planes().len() > self.upper_planes();
        if !fits || (has_more_planes && part.highest_state() > 1 << self.upper_planes()) {
            return Err(Error::refused("these rows do not match the snapshot's header"));
        }
        let mut record = RowRecord::new(self)?;
        for y in 0..part.height() {
            out.write_all(record.encode(first_row + y, part.row(y)))?;
        }
        Ok(())
    }
}

/// Reads a whole snapshot.
pub(crate) fn read(mut input: impl Read, options: &ReadOptions) -> Result<Loaded, Error> {
    let header = Header::read(&mut input)?;
    options.or_rule(Some(header.rule)).check_fits(header.size)?;
    let board = header.read_rows(input, 0..header.size.height())?;
    Ok(Loaded { generation: header.generation, ..Loaded::new(board, Format::Snapshot) })
}
