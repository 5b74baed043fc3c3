//! Watching how the cells of a course board fall into lines.
//!
//! Line ends mean nothing to the course's harness, and a file may have none. But where rows have
//! their own lines, a short one is a mistake that the harness would fill from the next. Whether
//! they do is known only later, so the first odd line is remembered until then.

use crate::Error;

/// What has been seen of the lines so far. Lines without cells are not counted.
#[derive(Clone)]
pub(super) struct LineWatch {
    /// The size of the board.
    side: usize,
    cells_on_this_line: usize,
    finished_lines: usize,
    /// The finished lines with exactly one row's worth of cells.
    full_lines: usize,
    first_odd_line: Option<OddLine>,
}

/// A line with more or fewer cells than a row has.
#[derive(Clone, Copy)]
struct OddLine {
    line: u64,
    /// Its place among the lines with cells, counted from 1.
    row: usize,
    cells: usize,
}

impl LineWatch {
    pub(super) fn new(side: usize) -> Self {
        Self { side, cells_on_this_line: 0, finished_lines: 0, full_lines: 0, first_odd_line: None }
    }

    pub(super) fn add_cells(&mut self, cells: usize) {
        self.cells_on_this_line += cells;
    }

    pub(super) fn end_line(&mut self, line: u64) {
        let cells = std::mem::take(&mut self.cells_on_this_line);
        if cells == 0 {
            return;
        }
        self.finished_lines += 1;
        if cells == self.side {
            self.full_lines += 1;
        } else if self.first_odd_line.is_none() {
            self.first_odd_line = Some(OddLine { line, row: self.finished_lines, cells });
        }
    }

    /// Whether this line has cells on it, in a file where some row had a line to itself.
    pub(super) fn is_on_a_rows_line(&self) -> bool {
        self.cells_on_this_line > 0 && self.full_lines > 0
    }

    /// Fails if rows have their own lines, and one of them has the wrong length.
    pub(super) fn check(&self) -> Result<(), Error> {
        if let Some(OddLine { line, row, cells }) = self.first_odd_line
            && self.rows_have_own_lines()
        {
            let side = self.side;
            let fault = if cells < side { "too few" } else { "too many" };
            let cause =
                format!("row {row} has {fault} cells: {cells}, where the board's size is {side}");
            return Err(Error::at(line, cause));
        }
        Ok(())
    }

    /// They do if about half of the lines are full, or if there is a line for each row. On the
    /// smallest boards the second could be chance.
    fn rows_have_own_lines(&self) -> bool {
        let half_are_full = self.full_lines > 0 && 2 * self.full_lines + 1 >= self.finished_lines;
        let line_for_each_row = self.finished_lines == self.side && self.side > 2;
        half_are_full || line_for_each_row
    }
}
