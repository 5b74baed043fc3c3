//! Writing images, of boards that have no immortals.

use std::io::Write;

use gol_core::Board;

use crate::{Error, Format, digits};

/// Writes `board` in `format`, which is a kind of PBM or PGM.
pub(crate) fn write(
    out: &mut dyn Write,
    board: &Board,
    format: Format,
    comments: &[u8],
) -> Result<(), Error> {
    let kind = match format {
        Format::PlainPbm => "P1",
        Format::Pbm => "P4",
        _ => "P5",
    };
    writeln!(out, "{kind}")?;
    out.write_all(comments)?;
    writeln!(out, "{} {}", board.width(), board.height())?;
    match format {
        Format::PlainPbm => digits::write_grid(out, board),
        Format::Pbm => write_bits(out, board),
        Format::UnitPgm => write_greys(out, board, 1),
        _ => write_greys(out, board, u8::MAX),
    }
}

/// Writes a bit for each cell. Each row is padded to whole bytes.
fn write_bits(out: &mut dyn Write, board: &Board) -> Result<(), Error> {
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

/// Writes the largest value, and then a byte for each cell: 0, or `white` for a live one.
fn write_greys(out: &mut dyn Write, board: &Board, white: u8) -> Result<(), Error> {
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
