//! Life on one thread: the baseline for every speedup.
//!
//! ```
//! let blinker = vec![vec![0; 5], vec![0, 1, 1, 1, 0], vec![0; 5], vec![0; 5]];
//! let after = gol_seq::GameOfLife::default().simulate_life(&blinker, 1)?;
//! assert_eq!(after[0], [0, 0, 1, 0, 0]);
//! # Ok::<(), gol_core::Error>(())
//! ```

use std::time::Instant;

use gol_core::{Board, Control, Engine, Error, Outcome, Plan, Settings, Side, catch_panic};

/// The sequential engine. It ignores the number of threads in its settings.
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
        let plan = Plan::with_workers(board, 1, generations, &self.settings)?;
        catch_panic(|| run(&plan, board, control))
    }
}

/// The whole board is one band, and on a torus that band is its own neighbour.
fn run(plan: &Plan<'_>, board: &mut Board, control: &Control) -> Result<Outcome, Error> {
    let start = Instant::now();
    let mut rows = plan.split(board)?.remove(0);
    let mut band = plan.load(0, &rows)?;
    let (mut edge, mut done) = (Vec::new(), 0);

    for generations in plan.rounds().take_while(|_| !control.is_stopped()) {
        for side in Side::BOTH {
            band.edge(side.opposite(), &mut edge);
            band.set_ghosts(side, &edge);
        }
        band.advance(generations);
        done += generations as u64;
        control.add_progress(generations as u64);
    }

    band.store(&mut rows);
    let elapsed = start.elapsed();
    Ok(plan.outcome(done).with_times(elapsed, &[elapsed]))
}
