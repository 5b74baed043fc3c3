//! One suite that holds any engine or kernel to the [reference](crate::reference).
//!
//! ```
//! use gol_core::{Cell, conformance, kernel};
//!
//! let careless = kernel::from_rows("careless", |_, _, next| next.fill(Cell::Dead));
//! let failure = conformance::check_kernel(careless).unwrap_err();
//! assert!(failure.to_string().contains("wrong cell"));
//! ```
//!
//! The cases are sides of 1, 2 and 3, widths around every word and vector boundary, rows that do
//! not divide evenly, more threads than rows, bands thinner than the ghost depth, 0 generations,
//! counts that are no multiple of the depth, every neighbourhood, and immortals on corners and
//! seams, under several rules and both kinds of edge. A failure is shrunk to a small board.

mod cases;
mod difference;
mod shrink;
mod suite;

pub use cases::Case;
pub use suite::{Failure, Suite};
#[doc(hidden)] // For `gol-bench check`.
pub use {cases::every_neighbourhood, cases::soup_with_seams, difference::side_by_side};

use crate::{Board, Control, Engine, Error, Kernel, Outcome, Plan, Settings};

/// Checks the engines that `make` builds, with every kernel that this processor has.
pub fn check_engine<E: Engine>(make: impl Fn(Settings) -> E) -> Result<(), Failure> {
    Suite::new().check(make)
}

/// Checks `kernel`, on one band and on several.
pub fn check_kernel(kernel: impl Kernel + 'static) -> Result<(), Failure> {
    Suite::new().with_kernel(kernel).check(InTurn)
}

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
