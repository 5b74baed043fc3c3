//! The reference as an engine, which a [`Control`] can stop.

use gol_core::{
    Board, Control, Engine, Error, Grid, GridEngine, Outcome, Settings, State, reference,
};

/// Of its settings it heeds only a kernel's function, which it runs in place of a board's rule.
pub(crate) struct PlainReference(pub Settings);

impl Engine for PlainReference {
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        until_stopped(generations, control, || match self.0.kernel().variant() {
            Some(next) => reference::advance_with(board, 1, next),
            None => reference::advance(board, 1),
        })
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
fn until_stopped(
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
