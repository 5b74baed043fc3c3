//! Writing images, of boards that have no immortals.

use std::io::Write;

use gol_core::Board;

use crate::row_buffer::unpack;
use crate::{Error, digits};

/// Writes a bit for each cell. Each row is padded to whole bytes.
pub(crate) fn write_pbm(out: &mut dyn Write, board: &Board) -> Result<(), Error> {
    write!(out, "P4\n{} {}\n", board.width(), board.height())?;
    let mut bytes = Vec::new();
    for y in 0..board.height() {
        bytes.clear();
        for word in board.row(y).live {
            // The leftmost cell is a word's lowest bit, but the highest of a PBM byte.
            bytes.extend_from_slice(&word.reverse_bits().to_be_bytes());
        }
        out.write_all(&bytes[..board.width().div_ceil(8)])?;
    }
    Ok(())
}

/// Writes a digit and a space for each cell, and a line for each row.
pub(crate) fn write_plain_pbm(out: &mut dyn Write, board: &Board) -> Result<(), Error> {
    write!(out, "P1\n{} {}\n", board.width(), board.height())?;
    digits::write_grid(out, board)
}

/// Writes a byte for each cell: 0, or `white` for a live one.
pub(crate) fn write_pgm(out: &mut dyn Write, board: &Board, white: u8) -> Result<(), Error> {
    write!(out, "P5\n{} {}\n{white}\n", board.width(), board.height())?;
    let mut samples = Vec::new();
    for y in 0..board.height() {
        unpack(board.row(y), board.width(), &mut samples);
        for sample in &mut samples {
            *sample *= white;
        }
        out.write_all(&samples)?;
    }
    Ok(())
}
