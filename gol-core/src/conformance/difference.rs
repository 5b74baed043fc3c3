//! Drawing a wrong result beside the right one.

use std::ops::Range;

use super::specimen::Specimen;
use crate::grid::state::is_same;

/// The most that is drawn of a board.
const MOST_COLUMNS: usize = 10;
/// However wide the cells are, a wrong one is drawn with its neighbours.
const FEWEST_COLUMNS: usize = 3;
const MOST_ROWS: usize = 16;
/// Three panels of so many characters fit in 100 columns.
const WIDEST_PANEL: usize = 30;
/// The characters around a cell's symbol: two brackets, or two spaces.
const MARGINS: usize = 2;
/// The spaces between panels.
const GAP: usize = 3;

/// Draws `input`, `expected` and `actual`, which are boards or grids of one size, with the wrong
/// cells in brackets. Of a large board it shows the part around the first wrong cell.
pub fn side_by_side<A: Specimen>(input: &A, expected: &A, actual: &A) -> String {
    let mut wrong = wrong_cells(expected, actual);
    let Some((first_x, first_y)) = wrong.next() else {
        return "no wrong cells\n".into();
    };
    let size = input.size();
    let rows = window(first_y, MOST_ROWS, size.height());
    let nearby = window(first_x, MOST_COLUMNS, size.width());
    let symbol_width = widest_symbol([input, expected, actual], &nearby, &rows);
    let cell_width = symbol_width + MARGINS;
    let columns = window(first_x, (WIDEST_PANEL / cell_width).max(FEWEST_COLUMNS), size.width());

    let count = 1 + wrong.count();
    let mut text = format!("{count} wrong cell(s), the first in row {first_y}, column {first_x}");
    if columns.len() < size.width() || rows.len() < size.height() {
        text += &format!("; shown from row {}, column {}", rows.start, columns.start);
    }
    text += " (counted from 0)\n";

    let panel = (cell_width * columns.len()).max(" expected".len()) + GAP;
    text += &format!("{:panel$}{:panel$} actual\n", " input", " expected");
    for y in rows {
        // A board that is compared with itself gets no brackets.
        let left = draw_row(input, input, y, columns.clone(), symbol_width);
        let middle = draw_row(expected, expected, y, columns.clone(), symbol_width);
        let right = draw_row(actual, expected, y, columns.clone(), symbol_width);
        text += format!("{left:panel$}{middle:panel$}{right}").trim_end();
        text.push('\n');
    }
    text
}

/// The column and the row of each wrong cell, in reading order.
fn wrong_cells<A: Specimen>(expected: &A, actual: &A) -> impl Iterator<Item = (usize, usize)> {
    let size = expected.size();
    let cells = (0..size.height()).flat_map(move |y| (0..size.width()).map(move |x| (x, y)));
    cells.filter(|&(x, y)| !is_same(expected.cell(x, y), actual.cell(x, y)))
}

fn widest_symbol<A: Specimen>(
    boards: [&A; 3],
    columns: &Range<usize>,
    rows: &Range<usize>,
) -> usize {
    let mut widest = 0;
    for board in boards {
        for y in rows.clone() {
            for x in columns.clone() {
                widest = widest.max(format!("{:?}", board.cell(x, y)).chars().count());
            }
        }
    }
    widest
}

/// Some `columns` of row `y` of `board`, with brackets where it differs from `right`.
fn draw_row<A: Specimen>(
    board: &A,
    right: &A,
    y: usize,
    columns: Range<usize>,
    width: usize,
) -> String {
    let mut text = String::new();
    for x in columns {
        let symbol = format!("{:?}", board.cell(x, y));
        if is_same(board.cell(x, y), right.cell(x, y)) {
            text += &format!(" {symbol:width$} ");
        } else {
            text += &format!("[{symbol:width$}]");
        }
    }
    text
}

/// Up to `most` of the places in `0..len`, around `centre`.
fn window(centre: usize, most: usize, len: usize) -> Range<usize> {
    let start = centre.saturating_sub(most / 2).min(len.saturating_sub(most));
    start..len.min(start + most)
}
