//! How a run is cut up: into bands of rows, and into rounds of generations.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::payoff::workers_that_pay;
use crate::tally::CountingBand;
use crate::timeline::TimedBand;
use crate::{
    Band, BandSpec, Board, Edges, Error, Kernel, Outcome, Rows, Rule, Settings, Side, Size, Tally,
};

/// The bands and rounds of one run.
///
/// Every dense engine follows one, so only their scheduling differs. An engine [splits](Self::split)
/// the board and [loads](Self::load) a band from each part. In each of the [rounds](Self::rounds) it
/// gives every band its [neighbours'](Self::neighbour) rims, and advances it. Then it stores them.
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
pub struct Plan<'a> {
    settings: &'a Settings,
    size: Size,
    rule: Rule,
    edges: Edges,
    generations: u64,
    workers: usize,
    depth: usize,
    made_at: Instant,
    /// Where the run's first generation goes in the tally, if there is one.
    tally_place: usize,
}

impl<'a> Plan<'a> {
    /// Plans for the threads that `settings` names, or else for as many as pay.
    ///
    /// # Errors
    /// If the threads or the depth in `settings` are out of range.
    pub fn new(board: &Board, generations: u64, settings: &'a Settings) -> Result<Self, Error> {
        let workers = match settings.threads() {
            Some(threads @ 1..=Settings::MAX_THREADS) => threads,
            Some(threads) => {
                let most = Settings::MAX_THREADS;
                return Err(Error::Invalid(format!("threads are from 1 to {most}, not {threads}")));
            }
            None => workers_that_pay(board.size(), generations, settings),
        };
        Self::with_workers(board, workers, generations, settings)
    }

    /// Plans for exactly `workers`, up to one a row.
    pub fn with_workers(
        board: &Board,
        workers: usize,
        generations: u64,
        settings: &'a Settings,
    ) -> Result<Self, Error> {
        Self::spanning(board, board.height(), workers, generations, settings)
    }

    /// For gol-mpi: plans for a board of `height` rows, of which `board` is only a part.
    #[doc(hidden)]
    pub fn spanning(
        board: &Board,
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
        let size = Size::new(board.width(), height)?;
        let workers = workers.clamp(1, height);
        let depth = depth(size, workers, generations, settings);
        Ok(Self {
            settings,
            size,
            rule: board.rule(),
            edges: board.edges(),
            generations,
            workers,
            depth,
            made_at: Instant::now(),
            tally_place: settings.tally().map_or(0, Tally::end),
        })
    }

    /// The number of bands. Worker `n` owns the `n`th from the top.
    pub fn workers(&self) -> usize {
        self.workers
    }

    /// The generations of each round: the depth, but for the last.
    pub fn rounds(&self) -> impl Iterator<Item = usize> + use<> {
        let total = self.generations;
        let depth = self.depth as u64;
        (0..total).step_by(self.depth).map(move |done| depth.min(total - done) as usize)
    }

    /// The rows that fall to `worker`, when `workers` share `height` rows. Some may get none.
    pub fn share(height: usize, workers: usize, worker: usize) -> Range<usize> {
        crate::size::share(height, workers, worker)
    }

    /// The worker whose band touches `side` of this one's, round the torus.
    pub fn neighbour(&self, worker: usize, side: Side) -> usize {
        match side {
            Side::Top => (worker + self.workers - 1) % self.workers,
            Side::Bottom => (worker + 1) % self.workers,
        }
    }

    /// Lends out the board's rows, a run for each worker. Panics if it is not the planned size.
    pub fn split<'b>(&self, board: &'b mut Board) -> Result<Vec<Rows<'b>>, Error> {
        assert_eq!(board.size(), self.size, "the plan is for another board");
        let mut rest = self.lend(board)?;
        let mut shares = Vec::with_capacity(self.workers);
        for worker in 0..self.workers {
            shares.push(rest.take_front(self.rows(worker).len()));
        }
        Ok(shares)
    }

    /// For gol-mpi: lends out all the rows of one part.
    #[doc(hidden)]
    pub fn lend<'b>(&self, board: &'b mut Board) -> Result<Rows<'b>, Error> {
        if self.kernel().variant().is_some() {
            board.allow_immortals()?; // A variant may make some.
        }
        Ok(board.rows_mut())
    }

    /// Loads the rows of `worker` into a band. Call it on the thread that will advance the band, so
    /// that the memory is first touched there.
    pub fn load(&self, worker: usize, rows: &Rows<'_>) -> Result<Box<dyn Band>, Error> {
        let spec = BandSpec {
            rows: self.rows(worker),
            board_height: self.size.height(),
            thinnest: self.size.height() / self.workers,
            depth: self.depth,
            rule: self.rule,
            edges: self.edges,
        };
        assert_eq!(rows.height(), spec.rows.len(), "these are not the rows of worker {worker}");
        let load = || -> Result<Box<dyn Band>, Error> {
            let band = self.kernel().load(rows, &spec)?;
            Ok(match self.settings.tally() {
                Some(tally) => Box::new(CountingBand::new(band, tally.clone(), self.tally_place)),
                None => band,
            })
        };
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
        Self::share(self.size.height(), self.workers, worker)
    }

    fn kernel(&self) -> &dyn Kernel {
        self.settings.kernel()
    }
}

/// The generations of a round: as many as are wanted, and can be had.
pub(crate) fn depth(size: Size, workers: usize, generations: u64, settings: &Settings) -> usize {
    let wanted = settings.depth().unwrap_or_else(|| settings.kernel().depth(size, workers));
    // A neighbour can only lend rows that it owns, and ghosts beyond the last generation are no use.
    let thinnest_band = size.height() / workers;
    let generations = usize::try_from(generations).unwrap_or(usize::MAX);
    wanted.min(thinnest_band).min(generations).max(1)
}
