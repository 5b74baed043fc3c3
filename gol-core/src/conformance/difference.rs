//! Drawing a wrong result beside the right one.

use std::ops::Range;

use crate::Board;

/// The most that is drawn of a board. Three panels this wide fit in 100 columns.
const MOST_COLUMNS: usize = 10;
const MOST_ROWS: usize = 16;
/// The characters of a cell: its digit, between brackets or spaces.
const CELL_WIDTH: usize = 3;
/// The spaces between panels.
const GAP: usize = 3;

/// Draws `input`, `expected` and `actual`, which have one size, with the wrong cells in brackets.
/// Of a large board it shows the part around the first wrong cell.
pub fn side_by_side(input: &Board, expected: &Board, actual: &Board) -> String {
    let Some(wrong) = WrongCells::find(expected, actual) else {
        return "no wrong cells\n".into();
    };
    let columns = window(wrong.first_x, MOST_COLUMNS, input.width());
    let rows = window(wrong.first_y, MOST_ROWS, input.height());

    let mut text = format!(
        "{} wrong cell(s), the first in row {}, column {}",
        wrong.count, wrong.first_y, wrong.first_x
    );
    if columns.len() < input.width() || rows.len() < input.height() {
        text += &format!("; shown from row {}, column {}", rows.start, columns.start);
    }
    text += " (counted from 0)\n";

    let panel = (CELL_WIDTH * columns.len()).max(" expected".len()) + GAP;
    text += &format!("{:panel$}{:panel$} actual\n", " input", " expected");
    for y in rows {
        // A board that is compared with itself gets no brackets.
        let left = draw_row(input, input, y, columns.clone());
        let middle = draw_row(expected, expected, y, columns.clone());
        let right = draw_row(actual, expected, y, columns.clone());
        text += format!("{left:panel$}{middle:panel$}{right}").trim_end();
        text.push('\n');
    }
    text
}

/// How many cells are wrong, and where the first is in reading order.
struct WrongCells {
    count: usize,
    first_x: usize,
    first_y: usize,
}

impl WrongCells {
    /// `None` if every cell is right.
    fn find(expected: &Board, actual: &Board) -> Option<Self> {
        let mut found: Option<Self> = None;
        for y in 0..expected.height() {
            for x in 0..expected.width() {
                if expected.get(x, y) == actual.get(x, y) {
                    continue;
                }
                match &mut found {
                    Some(wrong) => wrong.count += 1,
                    None => found = Some(Self { count: 1, first_x: x, first_y: y }),
                }
            }
        }
        found
    }
}

/// Some `columns` of row `y` of `board`, with brackets where it differs from `right`.
fn draw_row(board: &Board, right: &Board, y: usize, columns: Range<usize>) -> String {
    let mut text = String::new();
    for x in columns {
        let cell = board.get(x, y);
        if cell == right.get(x, y) {
            text += &format!(" {} ", cell as u8);
        } else {
            text += &format!("[{}]", cell as u8);
        }
    }
    text
}

/// Up to `most` of the places in `0..len`, around `centre`.
fn window(centre: usize, most: usize, len: usize) -> Range<usize> {
    let start = centre.saturating_sub(most / 2).min(len.saturating_sub(most));
    start..len.min(start + most)
}
