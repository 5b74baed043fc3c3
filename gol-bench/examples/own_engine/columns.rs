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
}

impl Engine for Columns {
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        let share = |worker| Plan::share(board.width(), self.threads, worker);
        let strips: Vec<Range<usize>> = (0..self.threads).map(share).collect();
        let mut done = 0;
        while done < generations && !control.is_stopped() {
            let now = &*board;
            let results: Vec<Vec<Cell>> = thread::scope(|scope| {
                let spawn = |strip| scope.spawn(move || next_strip(now, strip));
                let workers: Vec<_> = strips.iter().map(spawn).collect();
                workers.into_iter().map(|worker| worker.join().expect("no panic")).collect()
            });
            // This copy is serial. Watch what it does to the efficiency.
            for (strip, cells) in strips.iter().zip(results) {
                places(strip, board.height())
                    .zip(cells)
                    .try_for_each(|((x, y), cell)| board.set(x, y, cell))?;
            }
            done += 1;
            control.add_progress(1);
        }
        Ok(Outcome::new(done, self.threads))
    }
}

fn places(strip: &Range<usize>, height: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(|y| strip.clone().map(move |x| (x, y)))
}

fn next_strip(board: &Board, strip: &Range<usize>) -> Vec<Cell> {
    let next = |(x, y)| {
        let live = board.neighbours(x, y).iter().filter(|cell| cell.is_live()).count();
        board.rule().next(board.get(x, y), live)
    };
    places(strip, board.height()).map(next).collect()
}
