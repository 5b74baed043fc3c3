//! Making a failing case small enough to work through by hand.
//!
//! The search is greedy: it tries a smaller case, and keeps it if it still fails. So the best case
//! so far always fails, and the search may be cut short at any point.

use super::Case;
use super::specimen::Specimen;
use crate::Size;

/// Clearing cells may make room for another crop, so the search goes through its moves twice.
const SHRINKINGS: usize = 2;
/// Counts of generations below this are tried one by one, since a fault may heal. The search
/// bisects the rest.
const FEW_GENERATIONS: u64 = 4;
/// The most threads that are tried in place of a larger number.
const FEW_THREADS: usize = 4;
/// Runs of cells are cleared only while they are longer than the board over this, which bounds
/// the attempts on a large board.
const MOST_RUNS: usize = 256;

impl<A: Specimen> Case<A> {
    /// The smallest case found that still `fails`: fewer generations, threads, rows, columns and
    /// live cells. The last case for which `fails` returned true is the result.
    ///
    /// `fails` may return false for shapes that it cannot run, and for everything once time is up.
    #[must_use]
    pub fn shrink(self, fails: impl FnMut(&Self) -> bool) -> Self {
        let mut search = Search { best: self, fails };
        search.reduce_generations();
        search.reduce_threads();
        for _ in 0..SHRINKINGS {
            while search.crop() {}
            search.clear_cells();
            search.reduce_generations();
        }
        search.best
    }
}

struct Search<A, F> {
    /// The smallest case that is known to fail.
    best: Case<A>,
    fails: F,
}

impl<A: Specimen, F: FnMut(&Case<A>) -> bool> Search<A, F> {
    /// Keeps `case` if it fails, and says whether it did.
    fn attempt(&mut self, case: Case<A>) -> bool {
        let fails = (self.fails)(&case);
        if fails {
            self.best = case;
        }
        fails
    }

    /// Attempts a board of `size`, whose cells `cell` takes from the best board so far.
    fn attempt_cells(&mut self, size: Size, cell: impl Fn(&A, usize, usize) -> A::Cell) -> bool {
        let old = &self.best.board;
        let Ok(board) = old.with_cells(size, |x, y| cell(old, x, y)) else {
            return false;
        };
        if board == *old {
            return false;
        }
        self.attempt(Case { board, ..self.best })
    }

    fn reduce_generations(&mut self) {
        // Every count below this is taken to pass.
        let mut least = 0;
        while least < self.best.generations {
            let generations =
                if least < FEW_GENERATIONS { least } else { least.midpoint(self.best.generations) };
            if !self.attempt(Case { generations, ..self.best.clone() }) {
                least = generations + 1;
            }
        }
    }

    fn reduce_threads(&mut self) {
        for threads in 1..self.best.threads.min(FEW_THREADS + 1) {
            if self.attempt(Case { threads, ..self.best.clone() }) {
                return;
            }
        }
    }

    /// Keeps the first window of the board that still fails, and says whether there was one.
    fn crop(&mut self) -> bool {
        let whole = self.best.board.size();
        for size in smaller_sizes(whole) {
            for (horizontal, vertical) in Alignment::PAIRS {
                let left = horizontal.start(whole.width(), size.width());
                let top = vertical.start(whole.height(), size.height());
                let cell = |old: &A, x: usize, y: usize| {
                    old.cell((left + x) % whole.width(), (top + y) % whole.height())
                };
                if self.attempt_cells(size, cell) {
                    return true;
                }
            }
        }
        false
    }

    /// Blanks ever shorter runs of cells, in reading order, down to single ones on a small board.
    fn clear_cells(&mut self) {
        let size = self.best.board.size();
        let cells = size.width() * size.height();
        let blank = self.best.board.blank();
        let mut run_len = cells.next_power_of_two();
        while run_len > cells / MOST_RUNS {
            for cleared_run in 0..cells.div_ceil(run_len) {
                self.attempt_cells(size, |old, x, y| {
                    let run = (y * size.width() + x) / run_len;
                    if run == cleared_run { blank } else { old.cell(x, y) }
                });
            }
            run_len /= 2;
        }
    }
}

/// The sizes to crop to: both sides cut, then only the width, then only the height.
fn smaller_sizes(whole: Size) -> Vec<Size> {
    let mut sizes = Vec::new();
    let mut add = |width, height| {
        // A short side may be cut to nothing, or not at all.
        if let Ok(size) = Size::new(width, height)
            && size != whole
        {
            sizes.push(size);
        }
    };
    let widths = shorter_sides(whole.width());
    let heights = shorter_sides(whole.height());
    for (width, height) in widths.into_iter().zip(heights) {
        add(width, height);
    }
    for width in widths {
        add(width, whole.height());
    }
    for height in heights {
        add(whole.width(), height);
    }
    sizes
}

/// The boldest cut first: a half, a quarter, and one cell.
fn shorter_sides(side: usize) -> [usize; 3] {
    [side / 2, side - side / 4, side - 1]
}

/// Where a window lies along one side of a board.
#[derive(Clone, Copy)]
enum Alignment {
    Start,
    End,
    Middle,
    AcrossTheWrap,
}

impl Alignment {
    /// The windows that are tried, as their horizontal and vertical alignments.
    const PAIRS: [(Self, Self); 6] = [
        (Self::Start, Self::Start),
        (Self::End, Self::End),
        (Self::Middle, Self::Middle),
        (Self::AcrossTheWrap, Self::AcrossTheWrap),
        (Self::Start, Self::End),
        (Self::End, Self::Start),
    ];

    /// Where a `window` of so many cells starts, on a `side` of so many.
    fn start(self, side: usize, window: usize) -> usize {
        match self {
            Self::Start => 0,
            Self::End => side - window,
            Self::Middle => (side - window) / 2,
            Self::AcrossTheWrap => side - window / 2,
        }
    }
}
