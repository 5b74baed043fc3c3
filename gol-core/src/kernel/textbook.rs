//! The two methods that courses teach, each as the step of one row of a byte band.

use crate::{BandSpec, Cell, Edges, Rule};

/// `naive`: finds each of a cell's eight neighbours by modulo, and never reads a ghost column.
pub(super) fn naive(spec: &BandSpec, rows: [&[Cell]; 3], next: &mut [Cell]) {
    let width = next.len();
    let [above, row, below] = rows.map(|row| &row[1..=width]);
    let (wraps, n) = (spec.edges == Edges::Torus, width as u32);
    for (x, next) in next.iter_mut().enumerate() {
        let live = |row: &[Cell], x: usize| usize::from(row[x].is_live());
        let column =
            |x: u32| live(above, x as usize) + live(row, x as usize) + live(below, x as usize);
        let left = if wraps || x > 0 { column((x as u32 + n - 1) % n) } else { 0 };
        let right = if wraps || x + 1 < width { column((x as u32 + 1) % n) } else { 0 };
        *next = spec.rule.next(row[x], left + live(above, x) + live(below, x) + right);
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
