//! Writing images, of boards that have no immortals.

use std::io::{self, Write};

use gol_core::Board;

use crate::{Error, digits};

/// Writes a bit for each cell. Each row is padded to whole bytes.
pub(crate) fn write_pbm(out: &mut dyn Write, board: &Board, comments: &[u8]) -> Result<(), Error> {
    write_header(out, "P4", board, comments)?;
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
pub(crate) fn write_plain_pbm(
    out: &mut dyn Write,
    board: &Board,
    comments: &[u8],
) -> Result<(), Error> {
    write_header(out, "P1", board, comments)?;
    digits::write_grid(out, board)
}

/// Writes a byte for each cell: 0, or `white` for a live one.
pub(crate) fn write_pgm(
    out: &mut dyn Write,
    board: &Board,
    white: u8,
    comments: &[u8],
) -> Result<(), Error> {
    write_header(out, "P5", board, comments)?;
    writeln!(out, "{white}")?;
    let mut samples = Vec::new();
    for y in 0..board.height() {
        board.row(y).unpack(board.width(), &mut samples);
        for sample in &mut samples {
            *sample *= white;
        }
        out.write_all(&samples)?;
    }
    Ok(())
}

fn write_header(out: &mut dyn Write, kind: &str, board: &Board, comments: &[u8]) -> io::Result<()> {
    writeln!(out, "{kind}")?;
    out.write_all(comments)?;
    writeln!(out, "{} {}", board.width(), board.height())
}
