//! The face that every engine shows.

use super::observing;
use crate::{Board, Control, Error, Outcome};

/// A way to advance a board.
///
/// An engine does the scheduling: it decides who computes which cells, and when. Each of ours is a
/// crate with a `GameOfLife`. The easy way to your own is a
/// [`Strategy`](crate::strategy::Strategy). Else implement [`advance`](Self::advance), and hold it
/// to the [`conformance`](crate::conformance) suite, which also wants it to heed a stop.
///
/// ```
/// use gol_core::{Board, Control, Engine, Error, Outcome, reference};
///
/// struct Plodder;
///
/// impl Engine for Plodder {
///     fn advance(&self, board: &mut Board, generations: u64, _: &Control) -> Result<Outcome, Error> {
///         reference::advance(board, generations)?;
///         Ok(Outcome::new(generations, 1))
///     }
/// }
///
/// let lonely = [vec![0, 0, 0], vec![0, 1, 0], vec![0, 0, 2]];
/// assert_eq!(Plodder.simulate_life(&lonely, 1)?, [[0, 0, 0], [0, 0, 0], [0, 0, 2]]);
/// # Ok::<(), Error>(())
/// ```
pub trait Engine {
    /// Advances `board` in place, under its own rule and edges.
    ///
    /// A run that `control` stops is no error: it leaves a whole board, and the outcome says how
    /// far it got. After an error the cells are unspecified.
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error>;

    /// Advances `board`, and shows it to `observer` with its generation: at 0, at `every`, at twice
    /// that, and so on. The observer may end the run with [`Control::stop`].
    ///
    /// Each look costs as much as starting a run. For live counts alone, a [`Tally`](crate::Tally)
    /// is far cheaper. An `every` of 0 is an [`Error::Invalid`].
    fn observe(
        &self,
        board: &mut Board,
        generations: u64,
        every: u64,
        control: &Control,
        observer: impl FnMut(u64, &Board),
    ) -> Result<Outcome, Error>
    where
        Self: Sized,
    {
        let advance = |board: &mut Board, count: u64| self.advance(board, count, control);
        observing::run(board, generations, every, control, advance, observer)
    }

    /// The assignment's entry point: rows of 0, 1 and 2 after `life_cycles` generations of
    /// Conway's Life on a torus.
    fn simulate_life(&self, board: &[Vec<u8>], life_cycles: u64) -> Result<Vec<Vec<u8>>, Error> {
        let mut board = Board::from_rows(board)?;
        self.advance(&mut board, life_cycles, &Control::new())?;
        Ok(board.to_rows())
    }
}

impl<E: Engine + ?Sized> Engine for Box<E> {
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        (**self).advance(board, generations, control)
    }
}
