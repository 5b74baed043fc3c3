//! Painting a pattern's runs on a board.
//!
//! A few bytes can describe a run of a million cells, and a short file must not take long to read.
//! So a long run is painted by words, and no run takes more steps than a row has words.

use gol_core::{Board, Row};

use super::geometry::Position;
use super::runs::Pattern;
use crate::Error;
use crate::bits::set_bits;

/// Paints the pattern with its own (0, 0) at `origin` on the board. Every run is known to fit.
pub(super) fn paint(
    pattern: &dyn Pattern,
    board: &mut Board,
    origin: Position,
) -> Result<(), Error> {
    // A copy of the row that a long run is painted on.
    let mut live = Vec::new();
    let mut upper = Vec::new();

    pattern.runs(&mut |run| {
        let start = origin + run.start;
        let y = start.y as usize;
        let columns = start.x as usize..(start.x + run.len) as usize;

        if columns.len() <= board.size().words_per_row() {
            for x in columns {
                board.set_state(x, y, run.state)?;
            }
            return Ok(());
        }

        // The first cell gives the board whatever planes the run needs.
        board.set_state(columns.start, y, run.state)?;
        let row = board.row(y);
        row.live.clone_into(&mut live);
        row.immortal.unwrap_or_default().clone_into(&mut upper);
        set_bits(&mut live, &columns);
        for (digit, plane) in upper.chunks_mut(live.len()).enumerate() {
            if ((run.state - 1) >> digit) & 1 == 1 {
                set_bits(plane, &columns);
            }
        }
        board.set_row(y, Row { live: &live, immortal: Some(&upper) })?;
        Ok(())
    })
}
