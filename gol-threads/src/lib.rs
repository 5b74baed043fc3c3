//! Life on `std::thread` and `std::sync::Barrier`, by hand.
//!
//! ```
//! use gol_core::Settings;
//! use gol_threads::GameOfLife;
//!
//! let blinker = vec![vec![0; 5], vec![0, 1, 1, 1, 0], vec![0; 5], vec![0; 5]];
//! let after = GameOfLife::new(Settings::new().with_threads(4)).simulate_life(&blinker, 1)?;
//! assert_eq!(after[0], [0, 0, 1, 0, 0]);
//! # Ok::<(), gol_core::Error>(())
//! ```
//!
//! Workers start once a call, and each keeps one band. In every exchange a worker posts its two rims,
//! waits at the barrier, collects its neighbours' rims as ghosts, and advances.
//!
//! | Read | For |
//! |---|---|
//! | `team.rs` | The exchange. Start here. |
//! | `mailbox.rs` | How rims change hands with one barrier an exchange |
//! | `threads.rs` | Starting and joining the threads, and what if one cannot start |
//! | `meeting.rs` | What if a worker fails, or is asked to stop |
//! | `barrier.rs` | Making the barrier quick |

mod barrier;
mod mailbox;
mod meeting;
mod team;
mod threads;

use gol_core::{
    Automaton, Board, Control, Engine, Error, Grid, GridEngine, Outcome, Plan, Settings, State,
};

/// The hand-threaded engine.
///
/// Each worker keeps one band of equal height for the whole run, so an exchange takes as long as the
/// slowest core does. Without a number of threads in its settings, it uses as many as pay.
///
/// ```
/// use gol_core::{Control, Engine, Settings, Size, Soup};
///
/// let engine = gol_threads::GameOfLife::new(Settings::new().with_threads(4));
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
        team::run(&plan, &self.settings, board, control)
    }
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
