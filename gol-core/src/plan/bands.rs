//! How a run is cut up: into bands of rows, and into rounds of generations.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::plan::automaton::Cut;
use crate::plan::payoff::workers_that_pay;
use crate::timeline::TimedBand;
use crate::{Automaton, Band, Board, Error, Kernel, Outcome, Rows, Settings, Side, Size};

/// The bands and rounds of one run.
///
/// Every dense engine follows one, so only their scheduling differs. An engine
/// [splits](Self::split) the board and [loads](Self::load) a band from each part. In each of the
/// [rounds](Self::rounds) it gives every band its [neighbours'](Self::neighbour) rims, and advances
/// it. Then it stores them.
///
/// A plain `Plan` is for a [`Board`]. [`Automaton::plan`] makes one for a board or a grid alike.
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
/// assert_eq!(plan.rounds().collect::<Vec<usize>>(), [2, 2, 1]);
/// assert_eq!(plan.neighbour(0, Side::Top), 2);
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Plan<'a, A: Automaton = Board> {
    settings: &'a Settings,
    size: Size,
    recipe: A::Recipe,
    generations: u64,
    workers: usize,
    depth: usize,
    made_at: Instant,
}

impl<'a> Plan<'a> {
    /// Plans for the threads that `settings` names, or else for as many as pay.
    ///
    /// # Errors
    /// If the threads or the depth in `settings` are out of range.
    pub fn new(board: &Board, generations: u64, settings: &'a Settings) -> Result<Self, Error> {
        board.plan(generations, settings)
    }

    /// Plans for exactly `workers`, up to one a row.
    pub fn with_workers(
        board: &Board,
        workers: usize,
        generations: u64,
        settings: &'a Settings,
    ) -> Result<Self, Error> {
        board.plan_for(workers, generations, settings)
    }

    /// Lends out the board's rows, a run for each worker. Panics if it is not the planned size.
    pub fn split<'b>(&self, board: &'b mut Board) -> Result<Vec<Rows<'b>>, Error> {
        self.split_any(board)
    }

    /// Loads the rows of `worker` into a band. Call it on the thread that will advance the band, so
    /// that the memory is first touched there.
    pub fn load(&self, worker: usize, rows: &Rows<'_>) -> Result<Box<dyn Band>, Error> {
        self.load_any(worker, rows)
    }

    /// The rows that fall to `worker`, when `workers` share `height` rows. Some may get none.
    pub fn share(height: usize, workers: usize, worker: usize) -> Range<usize> {
        crate::cells::size::share(height, workers, worker)
    }
}

impl<'a, A: Automaton> Plan<'a, A> {
    /// The threads that `settings` names, or else as many as pay.
    pub(crate) fn workers_for(
        board: &A,
        generations: u64,
        settings: &Settings,
    ) -> Result<usize, Error> {
        match settings.threads() {
            Some(threads @ 1..=Settings::MAX_THREADS) => Ok(threads),
            Some(threads) => {
                let most = Settings::MAX_THREADS;
                Err(Error::Invalid(format!("threads are from 1 to {most}, not {threads}")))
            }
            None => {
                let kernel = A::pacemaker(settings);
                Ok(workers_that_pay(board.size(), generations, kernel, settings.depth()))
            }
        }
    }

    /// For gol-mpi: plans for a board of `height` rows, of which `board` is only a part.
    #[doc(hidden)]
    pub fn spanning(
        board: &A,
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
        let size = Size::new(board.size().width(), height)?;
        let workers = workers.clamp(1, height);
        let depth = depth(size, workers, generations, A::pacemaker(settings), settings.depth());
        let recipe = board.recipe(settings);
        Ok(Self { settings, size, recipe, generations, workers, depth, made_at: Instant::now() })
    }

    /// The number of bands. Worker `n` owns the `n`th from the top.
    pub fn workers(&self) -> usize {
        self.workers
    }

    /// The generations between two exchanges of rims.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The generations of each round: the depth, but for the last.
    pub fn rounds(&self) -> impl Iterator<Item = usize> + use<A> {
        let total = self.generations;
        let depth = self.depth as u64;
        (0..total).step_by(self.depth).map(move |done| depth.min(total - done) as usize)
    }

    /// The worker whose band touches `side` of this one's, round the torus.
    pub fn neighbour(&self, worker: usize, side: Side) -> usize {
        match side {
            Side::Top => (worker + self.workers - 1) % self.workers,
            Side::Bottom => (worker + 1) % self.workers,
        }
    }

    /// As [`Plan::split`], for a board or a grid.
    pub fn split_any<'b>(&self, board: &'b mut A) -> Result<Vec<A::Rows<'b>>, Error> {
        assert_eq!(board.size(), self.size, "the plan is for another board");
        let mut rest = self.lend(board)?;
        let mut shares = Vec::with_capacity(self.workers);
        for worker in 0..self.workers {
            shares.push(A::take_front(&mut rest, self.rows(worker).len()));
        }
        Ok(shares)
    }

    /// For gol-mpi: lends out all the rows of one part.
    #[doc(hidden)]
    pub fn lend<'b>(&self, board: &'b mut A) -> Result<A::Rows<'b>, Error> {
        board.lend(self.settings)
    }

    /// As [`Plan::load`], for a board or a grid.
    pub fn load_any(&self, worker: usize, rows: &A::Rows<'_>) -> Result<Box<dyn Band<A>>, Error> {
        let cut = Cut {
            rows: self.rows(worker),
            board_height: self.size.height(),
            thinnest: self.size.height() / self.workers,
            depth: self.depth,
        };
        let load = || A::load(rows, cut, &self.recipe, self.settings);
        match self.settings.recorder() {
            Some(recorder) => TimedBand::load(recorder, worker, load),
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
        Outcome { depth: self.depth, ..Outcome::new(generations, self.workers) }
    }

    fn rows(&self, worker: usize) -> Range<usize> {
        Plan::share(self.size.height(), self.workers, worker)
    }
}

/// The generations of a round: as many as are wanted, and can be had.
pub(crate) fn depth(
    size: Size,
    workers: usize,
    generations: u64,
    kernel: &dyn Kernel,
    asked: Option<usize>,
) -> usize {
    let wanted = asked.unwrap_or_else(|| kernel.depth(size, workers));
    // A neighbour can only lend rows that it owns, and ghosts beyond the last generation are no
    // use.
    let thinnest_band = size.height() / workers;
    let generations = usize::try_from(generations).unwrap_or(usize::MAX);
    wanted.min(thinnest_band).min(generations).max(1)
}
