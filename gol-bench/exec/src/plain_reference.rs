//! The reference as an engine, which a [`Control`] can stop.

use gol_core::{Board, Control, Engine, Error, Grid, GridEngine, Outcome, State, reference};

/// It takes no settings.
pub struct PlainReference;

impl Engine for PlainReference {
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        until_stopped(generations, control, || reference::advance(board, 1))
    }
}

impl<S: State> GridEngine<S> for PlainReference {
    fn advance_grid(
        &self,
        grid: &mut Grid<S>,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        until_stopped(generations, control, || reference::advance_grid(grid, 1))
    }
}

/// Takes a `step` for each of the `generations`, unless `control` asks for a stop first.
pub fn until_stopped(
    generations: u64,
    control: &Control,
    mut step: impl FnMut() -> Result<(), Error>,
) -> Result<Outcome, Error> {
    let mut done = 0;
    while done < generations && !control.is_stopped() {
        step()?;
        done += 1;
    }
    Ok(Outcome::new(done, 1))
}
