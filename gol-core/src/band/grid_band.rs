//! The band of a grid.

use super::interface::Place;
use super::padded::PaddedRows;
use crate::grid::stencil::best_level;
use crate::{Band, Banded, Error, Flank, Grid, GridEdges, GridRule, Side, State};

/// A run of a grid's rows, lent to one band: what [`Rows`](crate::Rows) are to a board.
#[derive(Debug)]
pub struct GridRows<'a, S> {
    pub(crate) width: usize,
    pub(crate) cells: &'a mut [S],
}

impl<S: State> Banded for Grid<S> {
    type Word = S;
    type Rows<'a> = GridRows<'a, S>;
}

pub(crate) struct GridBand<S> {
    rule: GridRule<S>,
    cells: PaddedRows<S>,
}

impl<S: State> GridBand<S> {
    pub(crate) fn load(
        rows: &GridRows<'_, S>,
        place: Place,
        rule: GridRule<S>,
        edges: GridEdges<S>,
    ) -> Result<Self, Error> {
        let columns = place.columns.clone();
        let copy = |y: usize, row: &mut [S]| {
            row.copy_from_slice(&rows.cells[y * rows.width..][columns.clone()]);
        };
        Ok(Self { rule, cells: PaddedRows::new(place, edges, rows.cells[0], copy)? })
    }
}

impl<S: State> Band<Grid<S>> for GridBand<S> {
    fn edge(&self, side: Side, words: &mut Vec<S>) {
        words.clear();
        words.extend_from_slice(self.cells.rim(side));
    }

    fn set_ghosts(&mut self, side: Side, words: &[S]) {
        if let Some(ghosts) = self.cells.ghosts(side) {
            ghosts.copy_from_slice(words);
        }
    }

    fn advance(&mut self, generations: usize) {
        let level = best_level();
        for to_come in (0..generations).rev() {
            self.cells.next_generation(to_come, |rows, next| self.rule.step_row(level, rows, next));
        }
    }

    fn store(&mut self, rows: &mut GridRows<'_, S>) {
        for (row, own) in rows.cells.chunks_mut(rows.width).zip(self.cells.rows()) {
            row[self.cells.columns()].copy_from_slice(own);
        }
    }

    fn column_edge(&self, flank: Flank, words: &mut Vec<S>) -> Result<(), Error> {
        let any_cell = self.cells.rim(Side::Top)[0];
        words.resize(self.cells.column_rim_len(), any_cell);
        self.cells.copy_column_rim(flank, words, |cell| cell);
        Ok(())
    }

    fn set_ghost_columns(&mut self, flank: Flank, words: &[S]) {
        self.cells.set_ghost_columns(flank, words, |cell| cell);
    }
}
