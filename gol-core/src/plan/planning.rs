//! The plan of a run, and the bands that it loads.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::layout::Layout;
use super::payoff::workers_that_pay;
use crate::timeline::{Clock, watched};
use crate::{Automaton, Band, Board, Error, Kernel, Outcome, Settings, Side, Size};

/// The bands and exchanges of one run, of a [`Board`] or a [`Grid`](crate::Grid).
///
/// Every dense engine follows one, so only their scheduling differs. An engine
/// [splits](Self::split) the board and [loads](Self::load) a band from each part. In each of the
/// [exchanges](Self::exchanges) it gives every band its [neighbours'](Self::neighbour) rims, and
/// advances it. Then it stores them. A [`Strategy`](crate::strategy::Strategy) has all that done
/// for it.
///
/// ```
/// use gol_core::{Board, Plan, Settings, Side, Size};
///
/// let mut board = Board::new(Size::new(64, 10)?)?;
/// let settings = Settings::new().with_threads(3).with_depth(2);
/// let plan = Plan::new(&board, 5, &settings)?;
///
/// let heights: Vec<usize> = plan.split(&mut board)?.iter().map(|rows| rows.height()).collect();
/// assert_eq!(heights, [4, 3, 3]);
/// assert_eq!(plan.exchanges().collect::<Vec<usize>>(), [2, 2, 1]);
/// assert_eq!(plan.neighbour(0, Side::Top), 2);
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Plan<'a, A: Automaton = Board> {
    settings: &'a Settings,
    pub(crate) layout: Layout,
    facts: A::Facts,
    made_at: Instant,
}

impl Plan<'_> {
    /// The rows that fall to `worker`, when `workers` share `height` rows. Some may get none.
    pub fn share(height: usize, workers: usize, worker: usize) -> Range<usize> {
        crate::cells::size::share(height, workers, worker)
    }
}

impl<'a, A: Automaton> Plan<'a, A> {
    /// A band for each of the threads that `settings` names, or else for as many as pay.
    ///
    /// # Errors
    /// If the threads or the depth in `settings` are out of range.
    pub fn new(board: &A, generations: u64, settings: &'a Settings) -> Result<Self, Error> {
        let workers = match settings.threads() {
            Some(threads @ 1..=Settings::MAX_THREADS) => threads,
            Some(threads) => {
                let most = Settings::MAX_THREADS;
                return Err(Error::Invalid(format!("threads are from 1 to {most}, not {threads}")));
            }
            None => {
                let kernel = A::kernel(&board.facts(settings), settings);
                workers_that_pay(board.size(), generations, kernel, settings.depth())
            }
        };
        Self::with_workers(board, workers, generations, settings)
    }

    /// A band for each of exactly `workers`, up to one a row.
    ///
    /// # Errors
    /// If the depth in `settings` is 0.
    pub fn with_workers(
        board: &A,
        workers: usize,
        generations: u64,
        settings: &'a Settings,
    ) -> Result<Self, Error> {
        Self::spanning(board, board.size().height(), workers, generations, settings)
    }

    /// As [`Self::with_workers`], for a board of `height` rows of which this process holds only a
    /// `part`, as a rank of gol-mpi does.
    pub fn spanning(
        part: &A,
        height: usize,
        workers: usize,
        generations: u64,
        settings: &'a Settings,
    ) -> Result<Self, Error> {
        if settings.depth() == Some(0) {
            return Err(Error::Invalid("the depth must be at least 1".into()));
        }
        if settings.bands_per_thread() == Some(0) {
            return Err(Error::Invalid("each thread needs at least 1 band".into()));
        }
        let size = Size::new(part.size().width(), height)?;
        let facts = part.facts(settings);
        let kernel = A::kernel(&facts, settings);
        let layout = Layout::new(size, generations, workers, kernel, settings.depth());
        Ok(Self { settings, layout, facts, made_at: Instant::now() })
    }

    /// The kernel whose rate and depth it goes by. Under a rule of many states, or for a grid,
    /// that is not the one in the settings.
    pub fn kernel(&self) -> &'a dyn Kernel {
        A::kernel(&self.facts, self.settings)
    }

    /// The number of threads or ranks. Worker `n` owns the `n`th band from the top.
    pub fn workers(&self) -> usize {
        self.layout.workers
    }

    /// The generations between two swaps of rims.
    pub fn depth(&self) -> usize {
        self.layout.depth
    }

    /// The generations of each exchange: the depth, but for the last.
    pub fn exchanges(&self) -> impl Iterator<Item = usize> + use<A> {
        let layout = self.layout;
        (0..layout.exchanges()).map(move |exchange| layout.generations_of(exchange))
    }

    /// Another name for [`Self::exchanges`].
    pub fn rounds(&self) -> impl Iterator<Item = usize> + use<A> {
        self.exchanges()
    }

    /// The band that touches `side` of this one, on a torus.
    pub fn neighbour(&self, band: usize, side: Side) -> usize {
        self.layout.neighbour(band, side)
    }

    /// Lends out the board's rows, a run for each band. Panics if it is not the planned size.
    pub fn split<'b>(&self, board: &'b mut A) -> Result<Vec<A::Rows<'b>>, Error> {
        assert_eq!(board.size(), self.layout.size, "the plan is for another board");
        let mut rest = self.lend(board)?;
        let mut shares = Vec::with_capacity(self.layout.down());
        // Blocks that lie side by side share their rows.
        for band in (0..self.layout.bands).step_by(self.layout.across) {
            shares.push(A::take_front(&mut rest, self.layout.place(band).rows.len()));
        }
        Ok(shares)
    }

    /// Lends out all the rows of the `part` that a [spanning](Self::spanning) plan was made from.
    pub fn lend<'b>(&self, part: &'b mut A) -> Result<A::Rows<'b>, Error> {
        part.lend(self.settings)
    }

    /// Loads band number `band` from its `rows`. Call it on the thread that will advance the band,
    /// so that the memory is first touched there.
    pub fn load(&self, band: usize, rows: &A::Rows<'_>) -> Result<Box<dyn Band<A>>, Error> {
        let load = || A::load(rows, self.layout.place(band), &self.facts, self.settings);
        let load = || match self.settings.before_each_call.clone() {
            Some(before) => watched(move |activity| before(band, activity), load),
            None => load(),
        };
        match self.settings.recorder() {
            Some(recorder) => watched(Clock::new(recorder, band), load),
            None => load(),
        }
    }

    /// The time since the plan was made. Every engine times its run by this, so that all their
    /// clocks start at the same point: before any thread does.
    pub fn elapsed(&self) -> Duration {
        self.made_at.elapsed()
    }

    /// The outcome of a run that followed this plan for `generations`.
    pub fn outcome(&self, generations: u64) -> Outcome {
        Outcome { depth: self.depth(), ..Outcome::new(generations, self.workers()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_bands_are_not_more_workers() {
        let board = Board::new(Size::new(9, 9).unwrap()).unwrap();
        let settings = Settings::new().with_threads(2);
        let mut plan = Plan::new(&board, 1, &settings).unwrap();
        for (each, bands) in [(4, 8), (5, 9)] {
            plan.layout = plan.layout.with_bands_per_thread(each);
            assert_eq!((plan.layout.bands, plan.outcome(1).workers), (bands, 2));
        }
    }
}
