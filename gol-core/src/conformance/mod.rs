//! One suite that holds any engine or kernel to the [reference](crate::reference).
//!
//! [`check_engine`] and [`check_kernel`] run all of it. A [`Suite`] runs the part that you choose.
//! [`check_grid_engine`] does the same for cells of your own kind.
//!
//! The cases are sides of 1, 2 and 3, widths around every word and vector boundary, rows that do
//! not divide evenly, more threads than rows, bands thinner than the ghost depth, 0 generations,
//! counts that are no multiple of the depth, every neighbourhood, and immortals on corners and
//! seams, under several rules and both kinds of edge. A failure is shrunk to a small board.
//!
//! Then runs are disturbed. A stop is asked for before one. If the engine follows a
//! [`Plan`], each band in turn is also held up, one panics in each kind of call, and a stop comes
//! in the middle.

mod cases;
mod difference;
mod disturbance;
mod failure;
mod grids;
mod setup;
mod shrink;
mod specimen;
mod subject;
mod suite;
#[doc(hidden)] // For the engine crates' tests.
pub mod testing;
mod watchdog;

pub use cases::{Case, every_neighbourhood, soup_with_seams};
pub use difference::side_by_side;
pub use failure::Failure;
pub use suite::Suite;

use crate::{
    Board, Control, Engine, Error, Grid, GridEngine, Kernel, Outcome, Plan, Settings, State,
};

/// Checks the engines that `make` builds, with every kernel that this processor has.
///
/// `make` is called for each case, with the kernel, threads and depth to try. An engine may ignore
/// any of them, so long as its board is right and its outcome counts the generations.
///
/// ```
/// use gol_core::{Board, Control, Engine, Error, Outcome, conformance};
///
/// struct Idle;
///
/// impl Engine for Idle {
///     fn advance(&self, _: &mut Board, generations: u64, _: &Control) -> Result<Outcome, Error> {
///         Ok(Outcome::new(generations, 1))
///     }
/// }
///
/// let failure = conformance::check_engine(|_settings| Idle).unwrap_err();
/// assert_eq!(failure.case().generations, 1);
/// ```
///
/// # Errors
/// A [`Failure`] for the first case in which the engine is wrong, gives an error, panics, hides a
/// panic, ignores a stop, or hangs for 20 seconds. The engine runs on a thread of its own, which is
/// left behind if it hangs. So a closure for `make` must own what it uses.
pub fn check_engine<E: Engine>(
    make: impl Fn(Settings) -> E + Send + 'static,
) -> Result<(), Failure> {
    Suite::new().check(make)
}

/// Checks `kernel`, on one band and on several.
///
/// The bands take turns on one thread, so a failure is the kernel's own and happens every time.
///
/// A kernel with a [variant](Kernel::variant) is held to that function, in place of each board's
/// rule. One made by [`from_fn`](crate::kernel::from_fn) so agrees with itself whatever it
/// computes, unless you say which rule it is to be [held to](crate::kernel::ByteKernel::held_to).
///
/// ```
/// use gol_core::{Cell, conformance, kernel};
///
/// let careless = kernel::from_rows("careless", |_, _, next| next.fill(Cell::Dead));
/// let failure = conformance::check_kernel(careless).unwrap_err();
/// assert!(failure.to_string().contains("wrong cell"));
/// ```
///
/// # Errors
/// A [`Failure`] for the first case in which the kernel is wrong, gives an error or panics.
pub fn check_kernel(kernel: impl Kernel + 'static) -> Result<(), Failure> {
    Suite::new().with_kernel(kernel).check(InTurn)
}

/// Checks the engines that `make` builds, on grids like `sample`.
///
/// The cases have the sample's rule and edges, and cells drawn at random from its own, so give it
/// every state. In half of them a rare state is as likely as a common one. Their sizes, threads and
/// depths are those of [`check_engine`], and so are the disturbances.
///
/// The [reference](crate::reference::advance_grid) runs the same rule, so this tests the engine.
/// Test the rule itself on a small grid that you have worked out by hand.
///
/// ```
/// use gol_core::{Control, Error, Grid, GridEngine, GridRule, Outcome, conformance};
///
/// struct InPlace; // It forgets that a cell needs its neighbours' old states.
///
/// impl GridEngine<u8> for InPlace {
///     fn advance_grid(&self, grid: &mut Grid<u8>, count: u64, _: &Control) -> Result<Outcome, Error> {
///         for _ in 0..count {
///             for y in 0..grid.height() {
///                 for x in 0..grid.width() {
///                     grid.set(x, y, grid.rule().next(grid.get(x, y), grid.neighbours(x, y)));
///                 }
///             }
///         }
///         Ok(Outcome::new(count, 1))
///     }
/// }
///
/// let wind = GridRule::new("wind", |_, [_, _, _, west, ..]| west);
/// let sample = Grid::from_rows(wind, &[[0, 1, 2]])?;
/// let failure = conformance::check_grid_engine(&sample, |_settings| InPlace).unwrap_err();
/// assert_eq!((failure.case().board.cells().len(), failure.case().generations), (2, 1));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// A [`Failure`] for the first case in which the engine fails, as there.
pub fn check_grid_engine<S: State, E: GridEngine<S>>(
    sample: &Grid<S>,
    make: impl Fn(Settings) -> E + Send + 'static,
) -> Result<(), Failure<Grid<S>>> {
    Suite::new().check_grid(sample, make)
}

/// The engine that tries a kernel: a band for each thread asked for, all on the calling thread.
struct InTurn(Settings);

impl Engine for InTurn {
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        Plan::new(board, generations, &self.0)?.run_in_turn(board, control)
    }
}
