//! Writing pictures and coordinate lists, of boards that have no immortals.

use std::io::Write;

use gol_core::Board;

use super::pairs::Order;
use crate::pattern::Pattern;
use crate::{Error, Format, Marks};

/// Writes every cell, with nothing between them.
pub(crate) fn write_picture(out: &mut dyn Write, board: &Board, marks: Marks) -> Result<(), Error> {
    let mut cells = Vec::new();
    let mut line = String::new();
    for y in 0..board.height() {
        board.row(y).unpack(board.width(), &mut cells);
        line.clear();
        line.extend(cells.iter().map(|&cell| if cell == 0 { marks.dead() } else { marks.alive() }));
        writeln!(out, "{line}")?;
    }
    Ok(())
}

/// Writes the header that `format` has, a number to a line, and the live cells in reading order.
pub(crate) fn write_list(
    out: &mut dyn Write,
    board: &Board,
    format: Format,
    generations: u64,
) -> Result<(), Error> {
    let header = [board.height() as u64, board.width() as u64, generations, board.population()];
    for number in &header[..format.header_numbers().unwrap_or(0)] {
        writeln!(out, "{number}")?;
    }

    let order = Order::of(format);
    let separator = if format == order.format(true) { ',' } else { ' ' };
    board.runs(&mut |run| {
        let y = run.start.y;
        for x in run.start.x..run.start.x + run.len {
            match order {
                Order::RowFirst => writeln!(out, "{y}{separator}{x}")?,
                Order::XFirst => writeln!(out, "{x}{separator}{y}")?,
            }
        }
        Ok(())
    })
}
