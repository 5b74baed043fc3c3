//! What a plan can cut into bands: a board, or a grid.
//!
//! An engine never looks inside a band, so one loop serves both.

use std::fmt::Debug;

use crate::band::grid_band::{GridBand, GridRows};
use crate::band::interface::Place;
use crate::engine::tally::Counter;
use crate::kernel::{Builtin, TableKernel};
use crate::timeline::watched;
use crate::{
    Band, BandSpec, Banded, Board, Edges, Error, Grid, GridEdges, GridRule, Kernel, Rows, Rule,
    Settings, Size, State, Tally,
};

/// Cells with their rule: a [`Board`], or a [`Grid`]. Nothing else can be one.
///
/// A function that is generic over this runs both:
///
/// ```
/// use gol_core::{Automaton, Board, Control, Error, Outcome, Plan, Settings};
///
/// fn in_three_bands(cells: &mut impl Automaton, generations: u64) -> Result<Outcome, Error> {
///     let settings = Settings::new();
///     Plan::with_workers(cells, 3, generations, &settings)?.run_in_turn(cells, &Control::new())
/// }
///
/// let mut board: Board = "00000 00000 01110 00000 00000".parse()?;
/// assert_eq!(in_three_bands(&mut board, 10)?.generations, 10);
/// # Ok::<(), Error>(())
/// ```
pub trait Automaton: Load {}

impl Automaton for Board {}
impl<S: State> Automaton for Grid<S> {}

/// How rows become bands. Only a plan calls this, so the crate does not export it.
pub trait Load: Banded {
    /// What a plan keeps of the cells, so as to load bands while the rows are lent out.
    type Facts: Debug + Send + Sync;

    fn size(&self) -> Size;

    fn facts(&self, settings: &Settings) -> Self::Facts;

    /// The kernel whose rate and depth a plan goes by.
    fn kernel<'a>(facts: &Self::Facts, settings: &'a Settings) -> &'a dyn Kernel;

    /// Lends out all the rows.
    fn lend(&mut self, settings: &Settings) -> Result<Self::Rows<'_>, Error>;

    /// Splits off the first `count` of `rows`.
    fn take_front<'a>(rows: &mut Self::Rows<'a>, count: usize) -> Self::Rows<'a>;

    /// Copies `rows` into a new band. Panics if they are not as many as `place` says.
    fn load(
        rows: &Self::Rows<'_>,
        place: Place,
        facts: &Self::Facts,
        settings: &Settings,
    ) -> Result<Box<dyn Band<Self>>, Error>;
}

const OTHER_ROWS: &str = "these are not the rows of this band";

#[derive(Debug)]
pub struct BoardFacts {
    rule: Rule,
    edges: Edges,
    /// Where the run's first generation goes in the tally, if there is one.
    tally_place: usize,
}

impl Load for Board {
    type Facts = BoardFacts;

    fn size(&self) -> Size {
        Board::size(self)
    }

    fn facts(&self, settings: &Settings) -> BoardFacts {
        let tally_place = settings.tally().map_or(0, Tally::end);
        BoardFacts { rule: self.rule(), edges: self.edges(), tally_place }
    }

    fn kernel<'a>(facts: &BoardFacts, settings: &'a Settings) -> &'a dyn Kernel {
        if facts.rule.is_life_like() || settings.kernel().name() == Builtin::NAIVE.name() {
            return settings.kernel();
        }
        facts.rule.for_grids().map_or(settings.kernel(), |rule| kernel_like(&rule))
    }

    fn lend(&mut self, settings: &Settings) -> Result<Rows<'_>, Error> {
        self.fit_to_rule()?;
        if settings.kernel().variant().is_some() {
            self.allow_immortals()?; // A variant may make some.
        }
        Ok(self.rows_mut())
    }

    fn take_front<'a>(rows: &mut Self::Rows<'a>, count: usize) -> Self::Rows<'a> {
        rows.take_front(count)
    }

    fn load(
        rows: &Rows<'_>,
        place: Place,
        facts: &BoardFacts,
        settings: &Settings,
    ) -> Result<Box<dyn Band>, Error> {
        assert_eq!(rows.height(), place.rows.len(), "{OTHER_ROWS}");
        let BoardFacts { rule, edges, tally_place } = *facts;
        let load = || settings.kernel().load(rows, &BandSpec::new(place, rule, edges));
        match settings.tally() {
            Some(tally) => watched(Counter { tally: tally.clone(), place: tally_place }, load),
            None => load(),
        }
    }
}

impl<S: State> Load for Grid<S> {
    type Facts = (GridRule<S>, GridEdges<S>);

    fn size(&self) -> Size {
        Grid::size(self)
    }

    fn facts(&self, _: &Settings) -> Self::Facts {
        (self.rule().clone(), self.edges())
    }

    fn kernel<'a>((rule, _): &Self::Facts, _: &'a Settings) -> &'a dyn Kernel {
        kernel_like(rule)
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
        place: Place,
        (rule, edges): &Self::Facts,
        _: &Settings,
    ) -> Result<Box<dyn Band<Self>>, Error> {
        assert_eq!(rows.cells.len() / rows.width, place.rows.len(), "{OTHER_ROWS}");
        Ok(Box::new(GridBand::load(rows, place, rule.clone(), *edges)?))
    }
}

/// The kernel that costs about as much as `rule` does.
fn kernel_like<S>(rule: &GridRule<S>) -> &'static dyn Kernel {
    if rule.is_table { &TableKernel } else { &Builtin::NAIVE }
}
