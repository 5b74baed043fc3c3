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
//! Workers start once a call, and each keeps one band. In every round a worker posts its two edges,
//! waits at the barrier, collects its neighbours' edges as ghosts, and advances.

mod barrier;
mod mailbox;
mod team;

use std::thread::Builder;

use gol_core::{Board, Control, Engine, Error, Outcome, Plan, Settings};

/// The hand-threaded engine.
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
        team::run(&plan, &self.settings, board, control, |worker| {
            Builder::new().name(format!("gol-{worker}"))
        })
    }
}
