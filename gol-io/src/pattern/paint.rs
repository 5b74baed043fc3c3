//! Painting a pattern's runs on a board.
//!
//! A few bytes can describe a run of a million cells, and a short file must not take long to read.
//! So a long run is painted by words, and no run takes more steps than a row has words.

use gol_core::{Board, Cell, Row};

use super::geometry::Position;
use super::runs::Pattern;
use crate::Error;
use crate::row_buffer::set_bits;

/// Paints the pattern with its own (0, 0) at `origin` on the board. Every run is known to fit.
pub(super) fn paint(
    pattern: &dyn Pattern,
    board: &mut Board,
    origin: Position,
) -> Result<(), Error> {
    // A copy of the row that a long run is painted on.
    let mut live = Vec::new();
    let mut immortal = Vec::new();

    pattern.runs(&mut |run| {
        let start = origin + run.start;
        let y = start.y as usize;
        let columns = start.x as usize..(start.x + run.len) as usize;

        if columns.len() <= board.size().words_per_row() {
            for x in columns {
                board.set(x, y, run.cell)?;
            }
            return Ok(());
        }

        let row = board.row(y);
        row.live.clone_into(&mut live);
        row.immortal.unwrap_or_default().clone_into(&mut immortal);
        immortal.resize(live.len(), 0);
        set_bits(&mut live, &columns);
        if run.cell == Cell::Immortal {
            set_bits(&mut immortal, &columns);
        }
        board.set_row(y, Row { live: &live, immortal: Some(&immortal) })?;
        Ok(())
    })
}
