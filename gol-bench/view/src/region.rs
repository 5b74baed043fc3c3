//! A rectangle of cells for the camera to frame: the whole board, its pattern, or one cell.

use std::ops::Range;

use gol_core::{Board, Row};

/// Both ranges start on the board. On a torus they may run past its wrap.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Region {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Region {
    pub(crate) fn whole(board: &Board) -> Self {
        Self { columns: 0..board.width(), rows: 0..board.height() }
    }

    /// The smallest region that holds every live cell. With none, it is the whole board.
    pub(crate) fn of_pattern(board: &Board, wraps: bool) -> Self {
        let mut used_rows = Vec::new();
        let mut all_rows_as_one = vec![0; board.size().words_per_row()];
        for y in 0..board.height() {
            let words = board.row(y).live;
            used_rows.push(words.iter().any(|&word| word != 0));
            for (merged, word) in all_rows_as_one.iter_mut().zip(words) {
                *merged |= word;
            }
        }
        let merged = Row { live: &all_rows_as_one, immortal: None };
        let used_columns: Vec<bool> = (0..board.width()).map(|x| merged.get(x).is_live()).collect();
        Self { columns: span(&used_columns, wraps), rows: span(&used_rows, wraps) }
    }
}

/// The shortest range that holds every `used` place: all but the widest gap.
fn span(used: &[bool], wraps: bool) -> Range<usize> {
    let side = used.len();
    let Some(first) = used.iter().position(|&is_used| is_used) else { return 0..side };
    let last = used.iter().rposition(|&is_used| is_used).unwrap_or(first);
    let mut shortest = first..last + 1;
    if !wraps {
        return shortest;
    }
    let mut previous = first;
    for place in (first + 1..=last).filter(|&place| used[place]) {
        let wrapped = place..previous + 1 + side;
        // Saving a few cells is not worth showing the board from an odd place.
        if 2 * wrapped.len() <= side && wrapped.len() < shortest.len() {
            shortest = wrapped;
        }
        previous = place;
    }
    shortest
}
