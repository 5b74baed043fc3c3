//! The two methods that courses teach, each as the step of one row of a byte band.

use crate::{BandSpec, Cell, Rule};

/// `naive`: finds each of a cell's eight neighbours by modulo, and never reads a ghost column.
pub(super) fn naive(spec: &BandSpec, rows: [&[Cell]; 3], next: &mut [Cell]) {
    let width = next.len();
    let [above, row, below] = rows.map(|row| &row[1..=width]);
    for (x, next) in next.iter_mut().enumerate() {
        let live = |row: &[Cell], dx: isize| {
            spec.edges.index(x as isize + dx, width).map_or(0, |x| usize::from(row[x].is_live()))
        };
        let count = (live(above, -1) + live(above, 0) + live(above, 1))
            + (live(row, -1) + live(row, 1))
            + (live(below, -1) + live(below, 0) + live(below, 1));
        *next = spec.rule.next(row[x], count);
    }
}

/// `ghost`: with a ghost cell at each end of the rows, every cell is an inner cell. The loop has no
/// special cases, so the compiler can vectorise it.
pub(super) fn ghost(spec: &BandSpec, rows: [&[Cell]; 3], next: &mut [Cell]) {
    if spec.rule == Rule::CONWAY {
        // Comparisons vectorise, where a look-up in the rule does not.
        each_cell(rows, next, |cell, count| match cell {
            Cell::Immortal => cell,
            _ => Cell::from(count | cell as u8 == 3),
        });
    } else {
        each_cell(rows, next, |cell, count| spec.rule.next(cell, count.into()));
    }
}

fn each_cell(rows: [&[Cell]; 3], next: &mut [Cell], rule: impl Fn(Cell, u8) -> Cell) {
    let width = next.len();
    let [[nw, n, ne], [w, centre, e], [sw, s, se]] =
        rows.map(|row| [&row[..width], &row[1..][..width], &row[2..][..width]]);
    for x in 0..width {
        let live = |cells: &[Cell]| u8::from(cells[x].is_live());
        let count =
            live(nw) + live(n) + live(ne) + live(w) + live(e) + live(sw) + live(s) + live(se);
        next[x] = rule(centre[x], count);
    }
}
