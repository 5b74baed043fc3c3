//! Writing course boards and bare grids.

use std::io::Write;

use gol_core::Board;

use crate::Error;

/// Writes each cell and a space, as the course's harness does.
///
/// Rows of single digits have a fast path. The two bytes of a cell's text are made as one `u16`, by adding the cell's
/// number to the text `"0 "`. With no branch and no formatting, the compiler can do many cells in
/// one instruction.
pub(crate) fn write_grid(out: &mut dyn Write, board: &Board) -> Result<(), Error> {
    const ZERO_AND_SPACE: u16 = u16::from_le_bytes(*b"0 ");

    let mut cells = Vec::new();
    // Each row overwrites all but the last byte, which stays as the line end.
    let mut line = vec![b'\n'; 2 * board.width() + 1];
    for y in 0..board.height() {
        board.row(y).unpack(board.width(), &mut cells);
        if cells.iter().fold(0, |most, &cell| most.max(cell)) > 9 {
            cells.iter().try_for_each(|cell| write!(out, "{cell} "))?;
            writeln!(out)?;
            continue;
        }
        let (pairs, _) = line.as_chunks_mut::<2>();
        for (pair, &cell) in pairs.iter_mut().zip(&cells) {
            *pair = (ZERO_AND_SPACE + u16::from(cell)).to_le_bytes();
        }
        out.write_all(&line)?;
    }
    Ok(())
}

/// Writes the size of a square board, its cells, and the count if there is one.
pub(crate) fn write_course(
    out: &mut dyn Write,
    board: &Board,
    life_cycles: Option<u64>,
) -> Result<(), Error> {
    writeln!(out, "{}", board.width())?;
    write_grid(out, board)?;
    if let Some(count) = life_cycles {
        writeln!(out, "{count}")?;
    }
    Ok(())
}
