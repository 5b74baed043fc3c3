//! Life on rayon.
//!
//! ```
//! use gol_core::Settings;
//! use gol_rayon::GameOfLife;
//!
//! let blinker = vec![vec![0; 5], vec![0, 1, 1, 1, 0], vec![0; 5], vec![0; 5]];
//! let after = GameOfLife::new(Settings::new().with_threads(4)).simulate_life(&blinker, 1)?;
//! assert_eq!(after[0], [0, 0, 1, 0, 0]);
//! # Ok::<(), gol_core::Error>(())
//! ```
//!
//! Each exchange is one parallel loop over the bands, and the end of the loop is the barrier. There
//! are no locks: an exchange reads one set of rims and writes the other, and the borrow checker sees
//! that this is safe.
//!
//! On a tall board there are more bands than threads. A thread that finishes its own *steals* those
//! that a slower one has not begun, so unequal cores cost far less here than in gol-threads.

mod exchanges;
mod stopwatch;

use gol_core::{
    Automaton, Board, Control, Engine, Error, Grid, GridEngine, Outcome, Plan, Settings, State,
    catch_panic,
};
use rayon::ThreadPoolBuilder;

use crate::stopwatch::Stopwatches;

/// Thinner bands lose more to their ghost rows, and to moving between caches, than stealing gains.
/// On two equal cores, bands of about this height cost 5% of the speed.
const THINNEST_STOLEN_BAND: usize = 1280;
/// With two, a thread at half speed begins its second just before another can steal it. Each
/// further band adds ghost rows, and on equal cores gains nothing.
const BANDS_TO_STEAL_FROM: usize = 3;

/// The rayon engine.
///
/// Each call has a pool of its own, and leaves rayon's global pool alone. So its times include
/// starting threads, as those of gol-threads do. Without a number of threads in its settings, it
/// uses as many as pay.
///
/// ```
/// use gol_core::{Control, Engine, Settings, Size, Soup};
///
/// let engine = gol_rayon::GameOfLife::new(Settings::new().with_threads(4));
/// let mut board = Soup::glibc(1).board(Size::new(200, 200)?)?;
/// let outcome = engine.advance(&mut board, 500, &Control::new())?;
/// assert_eq!((board.population(), outcome.workers), (1886, 4));
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GameOfLife {
    settings: Settings,
}

impl GameOfLife {
    /// An engine with these settings. `default()` chooses them for you.
    pub fn new(settings: Settings) -> Self {
        Self { settings }
    }

    /// The assignment's entry point: rows of 0, 1 and 2 after `life_cycles` generations.
    pub fn simulate_life(
        &self,
        board: &[Vec<u8>],
        life_cycles: u64,
    ) -> Result<Vec<Vec<u8>>, Error> {
        Engine::simulate_life(self, board, life_cycles)
    }

    /// Bands that the user did not ask for keep the `depth` of one band a thread: a shallower exchange
    /// would take every row to memory more often.
    fn settings_for_bands(&self, depth: usize) -> Settings {
        match self.settings.bands_per_thread() {
            Some(_) => self.settings.clone(),
            None => self.settings.clone().with_depth(depth),
        }
    }

    /// Advances a board or a grid.
    fn run<A: Automaton>(
        &self,
        board: &mut A,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        let plan = Plan::new(board, generations, &self.settings)?;
        if plan.workers() == 1 {
            return plan.run_in_turn(board, control);
        }
        let threads = plan.workers();
        let that_pay = bands_that_pay(board.size().height() / threads, plan.depth());
        let each = self.settings.bands_per_thread().unwrap_or(that_pay);
        let settings = self.settings_for_bands(plan.depth());
        let plan =
            Plan::with_workers(board, threads, generations, &settings)?.with_bands_per_thread(each);

        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .map_err(|error| Error::ThreadStart(error.to_string()))?;
        let busy = Stopwatches::new(threads);
        // If a worker panics, rayon lets the others finish the loop, and then panics here.
        let done = catch_panic(|| {
            pool.broadcast(|thread| self.settings.set_up_worker(thread.index()));
            pool.install(|| exchanges::run(&plan, board, control, &busy))
        })?;

        Ok(plan.outcome(done).with_times(plan.elapsed(), &busy.times()))
    }
}

/// The bands for each thread: several, if that leaves each tall enough.
fn bands_that_pay(rows_per_thread: usize, depth: usize) -> usize {
    let rows_per_band = rows_per_thread / BANDS_TO_STEAL_FROM;
    if rows_per_band >= THINNEST_STOLEN_BAND.max(depth) { BANDS_TO_STEAL_FROM } else { 1 }
}

impl Engine for GameOfLife {
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        self.run(board, generations, control)
    }
}

impl<S: State> GridEngine<S> for GameOfLife {
    fn advance_grid(
        &self,
        grid: &mut Grid<S>,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        self.run(grid, generations, control)
    }
}

#[cfg(test)]
mod tests {
    use super::bands_that_pay;

    #[test]
    fn a_thread_has_one_band_or_enough_to_steal_from() {
        let bands = [100, 3839, 3840, 4096, 1 << 20].map(|rows| bands_that_pay(rows, 32));
        assert_eq!(bands, [1, 1, 3, 3, 3]);
        assert_eq!(bands_that_pay(4096, 2048), 1);
    }
}
