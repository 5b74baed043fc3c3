//! A board's cells as the numbers of their states, which serve under every rule.

use super::rows::upper_planes_for;
use crate::{Board, Edges, Error, Grid, GridEdges, RowBuffer, Rule, Size};

impl Board {
    /// A torus under `rule`, with `state(x, y)` in column `x` of row `y`, asked in reading order.
    ///
    /// ```
    /// use gol_core::{Board, Size, reference};
    ///
    /// let wire = [2, 1, 3, 3, 0];
    /// let mut board = Board::from_states("WireWorld".parse()?, Size::new(5, 3)?, |x, y| {
    ///     if y == 0 { wire[x] } else { 0 }
    /// })?;
    /// reference::advance(&mut board, 1)?;
    /// assert_eq!(board.to_rows()[0], [3, 2, 1, 3, 0]);
    /// # Ok::<(), gol_core::Error>(())
    /// ```
    pub fn from_states(
        rule: Rule,
        size: Size,
        mut state: impl FnMut(usize, usize) -> u8,
    ) -> Result<Self, Error> {
        let mut board = Self::new(size)?.with_rule(rule);
        let mut states = Vec::new();
        let mut packed = RowBuffer::default();
        for y in 0..size.height() {
            states.clear();
            states.extend((0..size.width()).map(|x| state(x, y)));
            board.set_row(y, packed.pack(&states))?;
        }
        Ok(board)
    }

    /// The state in column `x` of row `y`. Panics if there is no such cell.
    #[inline]
    pub fn state(&self, x: usize, y: usize) -> u8 {
        assert!(x < self.width() && y < self.height(), "({x}, {y}) is outside {}", self.size());
        self.row(y).state(x)
    }

    /// As [`Self::set`], for the number of any state.
    #[inline]
    pub fn set_state(&mut self, x: usize, y: usize, state: u8) -> Result<(), Error> {
        self.allow_upper_planes(upper_planes_for(state))?;
        self.rows_mut().set_state(x, y, state);
        Ok(())
    }

    /// The highest state that any cell is in.
    pub fn highest_state(&self) -> usize {
        if self.population() == 0 {
            return 0;
        }
        let states: Vec<usize> = (1..=u8::MAX.into()).collect();
        1 + states.partition_point(|&state| self.has_a_state_above(state))
    }

    /// Whether any cell is in a higher state than `state`, which is at least 1. It must be quick: a
    /// run waits for this before its threads start.
    fn has_a_state_above(&self, state: usize) -> bool {
        let limit = state - 1;
        if (limit + 1) >> self.row(0).upper_planes().len() > 0 {
            return false; // The planes cannot hold a higher one.
        }
        let mut is_above = vec![0; self.size().words_per_row()];
        (0..self.height()).any(|y| {
            // From the lowest digit up, the last in which a cell differs from the limit decides.
            is_above.fill(0);
            for (digit, plane) in self.row(y).upper_planes().enumerate() {
                let limit_has_it = (limit >> digit) & 1 == 1;
                for (above, word) in is_above.iter_mut().zip(plane) {
                    *above = if limit_has_it { *above & word } else { *above | word };
                }
            }
            is_above.iter().fold(0, |any, word| any | word) != 0
        })
    }

    /// Checks that the rule has the state of every cell.
    ///
    /// # Errors
    /// [`Error::Invalid`] if it has not.
    pub fn check_states(&self) -> Result<(), Error> {
        let (rule, states) = (self.rule(), self.rule().states());
        if !self.has_a_state_above(states - 1) {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "a cell is in state {}, but under the rule {rule} a cell is from 0 to {}",
            self.highest_state(),
            states - 1
        )))
    }

    /// [Checks the states](Self::check_states), and gives the board the planes that a run under its
    /// rule can need, and no more. An engine that follows no [`Plan`](crate::Plan) calls this first.
    pub fn fit_to_rule(&mut self) -> Result<(), Error> {
        self.check_states()?;
        let present = self.row(0).upper_planes().len();
        let most = self.rule().upper_planes();
        // A Life-like rule makes no immortals, so it needs their plane only if there are some.
        if present > most || (present < most && !self.rule().is_life_like()) {
            self.set_upper_planes(most)?;
        }
        Ok(())
    }

    /// The same cells, rule and edges, with a byte for each cell.
    ///
    /// # Errors
    /// As for [`Rule::for_grids`].
    pub fn to_grid(&self) -> Result<Grid<u8>, Error> {
        let grid = Grid::from_fn(self.rule().for_grids()?, self.size(), |x, y| self.state(x, y))?;
        Ok(grid.with_edges(match self.edges() {
            Edges::Torus => GridEdges::Torus,
            Edges::Dead => GridEdges::Fixed(0),
        }))
    }
}

impl Rule {
    /// How many [upper planes](crate::Row::upper_planes) its highest state needs.
    pub fn upper_planes(self) -> usize {
        upper_planes_for((self.states() - 1) as u8)
    }
}
