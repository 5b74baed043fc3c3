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
//! Each round is one parallel loop over the bands, and the end of the loop is the barrier. There
//! are no locks: a round reads one set of rims and writes the other, and the borrow checker sees
//! that this is safe.

mod rounds;

use gol_core::{Board, Control, Engine, Error, Outcome, Plan, Settings, catch_panic};
use rayon::ThreadPoolBuilder;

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
}

impl Engine for GameOfLife {
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        let plan = Plan::new(board, generations, &self.settings)?;
        if plan.workers() == 1 {
            return plan.run_in_turn(board, control);
        }
        let pool = ThreadPoolBuilder::new()
            .num_threads(plan.workers())
            .build()
            .map_err(|error| Error::ThreadStart(error.to_string()))?;
        // If a worker panics, rayon lets the others finish the loop, and then panics here.
        catch_panic(|| {
            pool.broadcast(|thread| self.settings.set_up_worker(thread.index()));
            pool.install(|| rounds::run(&plan, board, control))
        })
    }
}
