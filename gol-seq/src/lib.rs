//! Life on one thread: the baseline for every speedup.
//!
//! ```
//! let blinker = vec![vec![0; 5], vec![0, 1, 1, 1, 0], vec![0; 5], vec![0; 5]];
//! let after = gol_seq::GameOfLife::default().simulate_life(&blinker, 1)?;
//! assert_eq!(after[0], [0, 0, 1, 0, 0]);
//! # Ok::<(), gol_core::Error>(())
//! ```
//!
//! The whole board is one band. In every exchange it refreshes its ghost rows, and then advances.
//! All of that is in `follow`, below.

use gol_core::{
    Automaton, Band, Board, Control, Engine, Error, Grid, GridEngine, Outcome, Plan, Settings,
    Side, State, catch_panic,
};

/// The sequential engine.
///
/// It runs on the caller's thread, and ignores the number of threads in its settings.
///
/// ```
/// use gol_core::{Control, Engine, Size, Soup};
///
/// let mut board = Soup::glibc(1).board(Size::new(200, 200)?)?;
/// gol_seq::GameOfLife::default().advance(&mut board, 500, &Control::new())?;
/// assert_eq!(board.population(), 1886);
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
        let plan = Plan::with_workers(board, 1, generations, &self.settings)?;
        // The kernel may be a student's own. If it panics, that is an error like any other.
        catch_panic(|| follow(&plan, board, control))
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

fn follow<A: Automaton>(
    plan: &Plan<'_, A>,
    board: &mut A,
    control: &Control,
) -> Result<Outcome, Error> {
    let mut rows = plan.split(board)?.remove(0);
    let mut band = plan.load(0, &rows)?;
    let mut rim = Vec::new();
    let mut done = 0;

    for generations in plan.exchanges() {
        if control.is_stopped() {
            break;
        }
        wrap_around(band.as_mut(), &mut rim);
        band.advance(generations);
        done += generations as u64;
        control.add_progress(generations as u64);
    }

    band.store(&mut rows);
    let elapsed = plan.elapsed();
    Ok(plan.outcome(done).with_times(elapsed, &[elapsed]))
}

/// On a torus the one band is its own neighbour: its bottom rows lie above its top rows.
///
/// Only the byte kernels and grids copy anything here. A bit band that is the whole board needs no
/// ghosts, because it wraps by itself, so its rim is empty and these calls return at once.
fn wrap_around<A: Automaton>(band: &mut dyn Band<A>, rim: &mut Vec<A::Word>) {
    band.edge(Side::Bottom, rim);
    band.set_ghosts(Side::Top, rim);
    band.edge(Side::Top, rim);
    band.set_ghosts(Side::Bottom, rim);
}
