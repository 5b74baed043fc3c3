//! Making a failing case small enough to work through by hand.

use super::Case;
use crate::{Board, Cell, Size};

impl Case {
    /// The smallest case found that still `fails`: fewer generations, threads, rows, columns and
    /// live cells. The last case for which `fails` returned true is the result.
    ///
    /// `fails` may return false for shapes that it cannot run, and for everything once time is up.
    #[doc(hidden)]
    #[must_use]
    pub fn shrink(self, fails: impl FnMut(&Self) -> bool) -> Self {
        let mut search = Search { best: self, fails };
        search.generations();
        search.threads();
        for _ in 0..2 {
            while search.crop() {}
            search.clear_cells();
            search.generations();
        }
        search.best
    }
}

struct Search<F> {
    best: Case,
    fails: F,
}

impl<F: FnMut(&Case) -> bool> Search<F> {
    fn attempt(&mut self, case: Case) -> bool {
        let fails = (self.fails)(&case);
        if fails {
            self.best = case;
        }
        fails
    }

    fn attempt_cells(&mut self, size: Size, cell: impl Fn(&Board, usize, usize) -> Cell) -> bool {
        let old = &self.best.board;
        let Ok(board) = Board::from_fn(size, |x, y| cell(old, x, y)) else { return false };
        let board = board.with_rule(old.rule()).with_edges(old.edges());
        board != *old && self.attempt(Case { board, ..self.best })
    }

    /// Tries the first few one by one, since a fault may heal, and then bisects.
    fn generations(&mut self) {
        let mut passed = 0;
        while passed < self.best.generations {
            let generations =
                if passed < 4 { passed } else { passed.midpoint(self.best.generations) };
            if !self.attempt(Case { generations, ..self.best.clone() }) {
                passed = generations + 1;
            }
        }
    }

    fn threads(&mut self) {
        (1..self.best.threads.min(5))
            .any(|threads| self.attempt(Case { threads, ..self.best.clone() }));
    }

    /// Keeps a window of the board: at its start, middle or end, or across the wrap.
    fn crop(&mut self) -> bool {
        let (width, height) = (self.best.board.width(), self.best.board.height());
        let smaller = |side: usize| [side / 2, side - side / 4, side - 1];
        let both = smaller(width).into_iter().zip(smaller(height));
        let sizes = both
            .chain(smaller(width).map(|w| (w, height)))
            .chain(smaller(height).map(|h| (width, h)));
        sizes.filter(|&size| size != (width, height)).filter_map(|(w, h)| Size::new(w, h).ok()).any(
            |size| {
                let starts =
                    |old: usize, new: usize| [0, old - new, (old - new) / 2, old - new / 2];
                let (xs, ys) = (starts(width, size.width()), starts(height, size.height()));
                [(0, 0), (1, 1), (2, 2), (3, 3), (0, 1), (1, 0)].into_iter().any(|(i, j)| {
                    self.attempt_cells(size, |old, x, y| {
                        old.get((x + xs[i]) % width, (y + ys[j]) % height)
                    })
                })
            },
        )
    }

    /// Kills ever shorter runs of cells, down to single ones on a small board.
    fn clear_cells(&mut self) {
        let size = self.best.board.size();
        let cells = size.width() * size.height();
        let mut run = cells.next_power_of_two();
        while run > cells / 256 {
            for cleared in 0..cells.div_ceil(run) {
                self.attempt_cells(size, |old, x, y| {
                    if (y * size.width() + x) / run == cleared { Cell::Dead } else { old.get(x, y) }
                });
            }
            run /= 2;
        }
    }
}
