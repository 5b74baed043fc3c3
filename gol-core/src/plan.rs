//! How a run is cut up: into bands of rows, and into rounds of generations.

use std::ops::Range;
use std::sync::LazyLock;
use std::thread;

use crate::kernel::BARRIER_SECONDS;
use crate::{
    Band, BandSpec, Board, Edges, Error, Kernel, Outcome, Rows, Rule, Settings, Side, Size,
};

/// The bands and rounds of one run. Every dense engine follows one, so only scheduling differs.
#[derive(Debug)]
pub struct Plan<'a> {
    settings: &'a Settings,
    size: Size,
    rule: Rule,
    edges: Edges,
    generations: u64,
    workers: usize,
    depth: usize,
}

impl<'a> Plan<'a> {
    /// Plans for the threads that `settings` names, or else for as many as pay.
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
        let size = Size::new(board.width(), height)?;
        let workers = workers.clamp(1, height);
        let depth = depth(size, workers, generations, settings);
        let (rule, edges) = (board.rule(), board.edges());
        Ok(Self { settings, size, rule, edges, generations, workers, depth })
    }

    /// The number of bands. Worker `n` owns the `n`th from the top.
    pub fn workers(&self) -> usize {
        self.workers
    }

    /// The generations of each round: the depth, but for the last.
    pub fn rounds(&self) -> impl Iterator<Item = usize> + use<> {
        let (total, depth) = (self.generations, self.depth);
        (0..total).step_by(depth).map(move |done| (total - done).min(depth as u64) as usize)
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
        Ok((0..self.workers).map(|worker| rest.take_front(self.rows(worker).len())).collect())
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
        self.kernel().load(rows, &spec)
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

/// A neighbour can only lend rows that it owns, and ghosts beyond the last generation are no use.
fn depth(size: Size, workers: usize, generations: u64, settings: &Settings) -> usize {
    let wanted = settings.depth().unwrap_or_else(|| settings.kernel().depth(size, workers));
    (wanted.min(size.height() / workers) as u64).min(generations).max(1) as usize
}

/// The number of workers with the least estimated time. The estimate leans towards fewer, because
/// a thread too many costs more than a thread too few.
fn workers_that_pay(size: Size, generations: u64, settings: &Settings) -> usize {
    /// Until the system has moved a new thread to a CPU of its own.
    const START_SECONDS: f64 = 400e-6;
    /// Reads files on Linux, so it is asked once, and only for jobs that are worth it.
    static CPUS: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

    let row_seconds = generations as f64 * size.width() as f64 / settings.kernel().rate();
    let alone = row_seconds * size.height() as f64;
    if alone < 8.0 * START_SECONDS {
        return 1;
    }
    let seconds = |workers: usize| {
        if workers == 1 {
            return alone;
        }
        let depth = depth(size, workers, generations, settings);
        let barrier = BARRIER_SECONDS * (2 + workers) as f64;
        row_seconds * (size.height().div_ceil(workers) + 2 * depth) as f64
            + generations.div_ceil(depth as u64) as f64 * barrier
            + (2.0 + workers as f64 / 8.0) * START_SECONDS
    };
    let choices = 1..=CPUS.min(size.height());
    choices.min_by(|&a, &b| seconds(a).total_cmp(&seconds(b))).unwrap_or(1)
}
