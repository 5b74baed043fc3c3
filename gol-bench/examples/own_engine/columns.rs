//! An engine that splits the board by columns, straight over the board, with no bands or kernels.

use std::ops::Range;
use std::thread;

use gol_core::{Board, Cell, Control, Engine, Error, Outcome, Plan, Settings};

pub(crate) struct Columns {
    threads: usize,
}

impl Columns {
    pub(crate) fn new(settings: Settings) -> Self {
        Self { threads: settings.threads().unwrap_or(4) }
    }

    /// Computes every strip at once, each on a new thread. They only read the board.
    fn next_strips(&self, board: &Board) -> Vec<Strip> {
        thread::scope(|scope| {
            let mut workers = Vec::new();
            for worker in 0..self.threads {
                let columns = Plan::share(board.width(), self.threads, worker);
                workers.push(scope.spawn(move || Strip::next(board, columns)));
            }
            workers.into_iter().map(|worker| worker.join().expect("no panic")).collect()
        })
    }
}

impl Engine for Columns {
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        let mut done = 0;
        while done < generations && !control.is_stopped() {
            // Copying the strips back is serial. Watch what that does to the efficiency.
            for strip in self.next_strips(board) {
                strip.copy_to(board)?;
            }
            done += 1;
            control.add_progress(1);
        }
        Ok(Outcome::new(done, self.threads))
    }
}

/// Some whole columns of the next generation.
struct Strip {
    columns: Range<usize>,
    /// In reading order.
    cells: Vec<Cell>,
}

impl Strip {
    fn next(board: &Board, columns: Range<usize>) -> Self {
        let mut cells = Vec::new();
        for y in 0..board.height() {
            for x in columns.clone() {
                let live = board.neighbours(x, y).iter().filter(|cell| cell.is_live()).count();
                cells.push(board.rule().next(board.get(x, y), live));
            }
        }
        Self { columns, cells }
    }

    fn copy_to(&self, board: &mut Board) -> Result<(), Error> {
        let mut index = 0;
        for y in 0..board.height() {
            for x in self.columns.clone() {
                board.set(x, y, self.cells[index])?;
                index += 1;
            }
        }
        Ok(())
    }
}
