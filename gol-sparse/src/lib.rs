//! Life at the cost of what still moves.
//!
//! ```
//! let blinker = vec![vec![0; 5], vec![0, 1, 1, 1, 0], vec![0; 5], vec![0; 5]];
//! let after = gol_sparse::GameOfLife::default().simulate_life(&blinker, 1_000_000_000_001)?;
//! assert_eq!(after[0], [0, 0, 1, 0, 0]);
//! # Ok::<(), gol_core::Error>(())
//! ```
//!
//! The board is cut into tiles, which advance eight generations a *step*. A tile whose surroundings
//! are as they were a step ago would only repeat itself, so it sleeps. That covers still lifes and
//! periods 2, 4 and 8. While much of the board is awake, the dense kernel is faster, and is used.
//!
//! When the whole board repeats, the run jumps to its end. Repeats are found by comparing cells.
//!
//! Start reading at `run.rs`, which chooses among the three. `tiles.rs` lets tiles sleep, and
//! `search.rs` looks for repeats.

mod activity;
mod counts;
mod cycle;
mod grid;
mod paused;
mod primes;
mod run;
mod search;
mod tiles;
mod window;

use gol_core::{Board, Control, Engine, Error, Outcome, Settings, catch_panic};

use crate::paused::Paused;

/// The skipping engine.
///
/// It runs on one thread, whatever its settings say. Tiles sleep only with a bit kernel, but a
/// repeat is found with any. If the run saw one, [`Outcome::period`] is the board's least period.
///
/// After a stop, it keeps what its search for a repeat had learnt, with a copy of the board. If its
/// next run is of that board, the search goes on.
///
/// ```
/// use gol_core::{Board, Control, Engine};
/// use gol_sparse::GameOfLife;
///
/// // A glider moves one cell in four generations, so it laps this torus in twenty.
/// let glider: Board = "01000 00100 11100 00000 00000".parse()?;
/// let mut board = glider.clone();
/// let outcome = GameOfLife::default().advance(&mut board, 1_000_000_000_000, &Control::new())?;
/// assert_eq!(outcome.period, Some(20));
/// assert_eq!(board, glider);
/// # Ok::<(), gol_core::Error>(())
/// ```
///
/// # Errors
/// A run gives [`Error::OutOfMemory`] if its tiles or bands do not fit, [`Error::Invalid`] for a
/// depth of 0 or a rule of many states, and [`Error::Panicked`] if the kernel panics.
#[derive(Clone, Debug, Default)]
pub struct GameOfLife {
    settings: Settings,
    paused: Paused,
}

impl GameOfLife {
    /// An engine with these settings. `default()` chooses them for you.
    pub fn new(settings: Settings) -> Self {
        Self { settings, paused: Paused::default() }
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
        if !board.rule().is_life_like() {
            return Err(Error::Invalid(format!(
                "the sparse engine can run only Life-like rules, and not {}; choose another engine",
                board.rule()
            )));
        }
        board.fit_to_rule()?;
        catch_panic(|| run::advance(board, generations, &self.settings, control, &self.paused))
    }
}
