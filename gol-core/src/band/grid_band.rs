//! A grid in bands, so that an engine can follow a plan for it as it does for a board.

use crate::band::padded::PaddedRows;
use crate::kernel::Builtin;
use crate::plan::automaton::Cut;
use crate::{Automaton, Band, Error, Kernel, Settings, Side, Size};
use crate::{Grid, GridEdges, GridRule, State};

/// A run of a grid's rows, lent to one worker: what [`Rows`](crate::Rows) are to a board.
///
/// An engine only passes it on, from [`Plan::split_any`](crate::Plan::split_any) to
/// [`Plan::load_any`](crate::Plan::load_any) and [`Band::store`].
#[derive(Debug)]
pub struct GridRows<'a, S> {
    width: usize,
    cells: &'a mut [S],
}

#[derive(Debug)]
pub struct GridRecipe<S> {
    rule: GridRule<S>,
    edges: GridEdges<S>,
}

impl<S: State> Automaton for Grid<S> {
    type Word = S;
    type Rows<'a> = GridRows<'a, S>;
    type Recipe = GridRecipe<S>;

    fn size(&self) -> Size {
        Grid::size(self)
    }

    fn recipe(&self, _: &Settings) -> GridRecipe<S> {
        GridRecipe { rule: self.rule().clone(), edges: self.edges() }
    }

    /// Most rules cost about as much as this kernel does.
    fn pacemaker(_: &Settings) -> &dyn Kernel {
        &Builtin::NAIVE
    }

    fn lend(&mut self, _: &Settings) -> Result<GridRows<'_, S>, Error> {
        Ok(GridRows { width: self.width(), cells: self.cells_mut() })
    }

    fn take_front<'a>(rows: &mut Self::Rows<'a>, count: usize) -> Self::Rows<'a> {
        let cells = rows.cells.split_off_mut(..count * rows.width).expect("enough rows");
        GridRows { width: rows.width, cells }
    }

    fn load(
        rows: &GridRows<'_, S>,
        cut: Cut,
        recipe: &GridRecipe<S>,
        _: &Settings,
    ) -> Result<Box<dyn Band<Self>>, Error> {
        let width = rows.width;
        cut.assert_height(rows.cells.len() / width);
        let copy = |y: usize, row: &mut [S]| row.copy_from_slice(&rows.cells[y * width..][..width]);
        let cells = PaddedRows::new(cut, width, recipe.edges, rows.cells[0], copy)?;
        Ok(Box::new(GridBand { rule: recipe.rule.clone(), cells }))
    }
}

struct GridBand<S> {
    rule: GridRule<S>,
    cells: PaddedRows<S>,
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
        for to_come in (0..generations).rev() {
            self.cells.next_generation(to_come, |rows, next| self.rule.step_row(rows, next));
        }
    }

    fn store(&mut self, rows: &mut GridRows<'_, S>) {
        for (row, own) in rows.cells.chunks_mut(rows.width).zip(self.cells.rows()) {
            row.copy_from_slice(own);
        }
    }
}
