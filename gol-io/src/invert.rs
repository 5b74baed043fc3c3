//! Swapping dead and alive, and noticing a board that seems to need it.

use std::ops::Range;

use gol_core::{Board, Row};

use crate::bits::set_bits;
use crate::{Error, ReadOptions, Suggestion};

/// A smaller board may be full by chance: a block fills its 2 x 2.
const LEAST_CELLS_TO_DOUBT: u64 = 20;

/// Swaps dead and alive in a box on the board. Immortals stay, as do all states above 1.
pub(crate) fn invert(
    board: &mut Board,
    columns: Range<usize>,
    rows: Range<usize>,
) -> Result<(), Error> {
    let mut in_box = vec![0; board.size().words_per_row()];
    set_bits(&mut in_box, &columns);
    for y in rows {
        let row = board.row(y);
        let immortal = row.immortal.map(<[u64]>::to_vec);
        let mut live = row.live.to_vec();
        for (index, word) in live.iter_mut().enumerate() {
            let kept = row.upper_planes().fold(0, |kept, plane| kept | plane[index]);
            *word = (*word ^ in_box[index]) | kept;
        }
        board.set_row(y, Row { live: &live, immortal: immortal.as_deref() })?;
    }
    Ok(())
}

/// A note, if over three quarters of a picture is alive. Few boards are, and many negatives.
/// `alive` names what was read as alive.
pub(crate) fn note_if_crowded(board: &Board, alive: &str, options: &ReadOptions) -> Option<String> {
    let cells = board.size().cells();
    let population = board.population();
    if options.invert || cells < LEAST_CELLS_TO_DOUBT || 4 * population <= 3 * cells {
        return None;
    }
    Some(format!(
        "{}% of the cells are alive, since {alive} is read as alive; if it is dead, use {}",
        100 * population / cells,
        options.spell(Suggestion::Invert)
    ))
}
