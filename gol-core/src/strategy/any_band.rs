//! A band of a board or of a grid, behind one face, so that no strategy need be generic.

use std::any::{Any, TypeId};
use std::sync::{Arc, PoisonError, RwLock};

use crate::{Automaton, Band, Error, Flank, Plan, Side};

/// A copy of the outermost rows of a [`Part`](super::Part), on its way to a neighbour.
///
/// It keeps its memory when it is filled again, so use one many times.
#[derive(Debug, Default)]
pub struct Rim {
    /// A board's words are not boxed, since a box is one more cache line to pass between cores.
    pub(super) of_a_board: Vec<u64>,
    of_a_grid: Option<Box<dyn Any + Send + Sync>>,
}

const ONE_RUN: &str = "a rim is filled by a part of the same run, before it is read";

impl Rim {
    fn words_mut<Word: Send + Sync + 'static>(&mut self) -> &mut Vec<Word> {
        let words: &mut dyn Any = if TypeId::of::<Word>() == TypeId::of::<u64>() {
            &mut self.of_a_board
        } else {
            self.of_a_grid.get_or_insert_with(|| Box::new(Vec::<Word>::new())).as_mut()
        };
        words.downcast_mut().expect(ONE_RUN)
    }

    fn words<Word: 'static>(&self) -> &[Word] {
        let words: &dyn Any = match &self.of_a_grid {
            Some(cells) => cells.as_ref(),
            None => &self.of_a_board,
        };
        words.downcast_ref::<Vec<Word>>().expect(ONE_RUN)
    }
}

/// One of the calls of a [`Band`].
pub(super) enum Call<'a> {
    Edge(Side, &'a mut Rim),
    SetGhosts(Side, &'a Rim),
    ColumnEdge(Flank, &'a mut Rim),
    SetGhostColumns(Flank, &'a Rim),
    Advance(usize),
    Store,
}

pub(super) trait AnyBand: Send {
    fn is_loaded(&self) -> bool;

    /// The first call loads the band, so that its memory is first touched by a thread that uses it.
    fn call(&mut self, call: Call<'_>) -> Result<(), Error>;
}

/// The bands of `plan`, not yet loaded.
pub(super) fn bands_of<'a, A: Automaton>(
    plan: &'a Plan<'a, A>,
    cells: &'a mut A,
) -> Result<Vec<Box<dyn AnyBand + 'a>>, Error> {
    let mut bands: Vec<Box<dyn AnyBand>> = Vec::new();
    for rows in plan.split(cells)? {
        let rows = Arc::new(RwLock::new(rows));
        for _ in 0..plan.layout.across {
            let index = bands.len();
            bands.push(Box::new(LazyBand { plan, index, rows: Arc::clone(&rows), band: None }));
        }
    }
    Ok(bands)
}

struct LazyBand<'a, A: Automaton> {
    plan: &'a Plan<'a, A>,
    index: usize,
    /// Blocks that lie side by side share them. After a panic the cells are unspecified anyway, so
    /// a poisoned lock is no worse than another.
    rows: Arc<RwLock<A::Rows<'a>>>,
    band: Option<Box<dyn Band<A>>>,
}

impl<A: Automaton> AnyBand for LazyBand<'_, A> {
    fn is_loaded(&self) -> bool {
        self.band.is_some()
    }

    fn call(&mut self, call: Call<'_>) -> Result<(), Error> {
        let band = match &mut self.band {
            Some(band) => band,
            None => {
                let rows = self.rows.read().unwrap_or_else(PoisonError::into_inner);
                self.band.insert(self.plan.load(self.index, &rows)?)
            }
        };
        match call {
            Call::Edge(side, rim) => band.edge(side, rim.words_mut()),
            Call::SetGhosts(side, rim) => band.set_ghosts(side, rim.words()),
            Call::ColumnEdge(flank, rim) => band.column_edge(flank, rim.words_mut())?,
            Call::SetGhostColumns(flank, rim) => band.set_ghost_columns(flank, rim.words()),
            Call::Advance(generations) => band.advance(generations),
            Call::Store => {
                band.store(&mut self.rows.write().unwrap_or_else(PoisonError::into_inner));
            }
        }
        Ok(())
    }
}
