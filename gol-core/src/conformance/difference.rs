//! Drawing a wrong result beside the right one.

use std::ops::Range;

use crate::Board;

/// Draws `input`, `expected` and `actual`, which have one size, with the wrong cells in brackets.
/// Of a large board it shows the part around the first wrong cell.
pub fn side_by_side(input: &Board, expected: &Board, actual: &Board) -> String {
    let is_wrong = |x, y| expected.get(x, y) != actual.get(x, y);
    let cells = (0..input.height()).flat_map(|y| (0..input.width()).map(move |x| (x, y)));
    let mut wrong = cells.filter(|&(x, y)| is_wrong(x, y));
    let Some((first_x, first_y)) = wrong.next() else { return "no wrong cells\n".into() };
    let (columns, rows) = (window(first_x, 10, input.width()), window(first_y, 16, input.height()));

    let mut text = format!(
        "{} wrong cell(s), the first in row {first_y}, column {first_x}",
        1 + wrong.count()
    );
    if columns.len() < input.width() || rows.len() < input.height() {
        text += &format!("; shown from row {}, column {}", rows.start, columns.start);
    }
    let panel = (3 * columns.len()).max(9) + 3;
    text += &format!(" (counted from 0)\n{:panel$}{:panel$} actual\n", " input", " expected");
    for y in rows {
        let draw = |board: &Board, marked: bool| -> String {
            let cell = |x| match board.get(x, y) as u8 {
                number if marked && is_wrong(x, y) => format!("[{number}]"),
                number => format!(" {number} "),
            };
            columns.clone().map(cell).collect()
        };
        let line = format!(
            "{:panel$}{:panel$}{}",
            draw(input, false),
            draw(expected, false),
            draw(actual, true)
        );
        text += line.trim_end();
        text.push('\n');
    }
    text
}

/// Up to `most` of the places in `0..len`, around `centre`.
fn window(centre: usize, most: usize, len: usize) -> Range<usize> {
    let start = centre.saturating_sub(most / 2).min(len.saturating_sub(most));
    start..len.min(start + most)
}
