//! Writing images, with binary samples.

use std::io::Write;

use gol_core::Board;

use crate::Error;
use crate::row_buffer::unpack;

const WHITE: u8 = 255;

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

/// Writes a byte for each cell, of a board that has no immortals.
pub(crate) fn write_pgm(out: &mut dyn Write, board: &Board) -> Result<(), Error> {
    write!(out, "P5\n{} {}\n{WHITE}\n", board.width(), board.height())?;
    let mut samples = Vec::new();
    for y in 0..board.height() {
        unpack(board.row(y), board.width(), &mut samples);
        for sample in &mut samples {
            *sample *= WHITE;
        }
        out.write_all(&samples)?;
    }
    Ok(())
}
