//! What a plan can cut into bands: a board, or a grid.
//!
//! An engine never looks inside a band, so one round loop serves both. Only two types differ, and
//! the engine merely passes them on: the rows that a band is loaded from, and the words of its
//! rims.

use std::fmt::Debug;
use std::ops::Range;

use crate::engine::tally::CountingBand;
use crate::{Band, BandSpec, Board, Edges, Error, Kernel, Plan, Rows, Rule, Settings, Size, Tally};

/// Cells with their rule: a [`Board`], or a [`Grid`](crate::Grid). Nothing else can be one.
///
/// A function that is generic over this runs both, as our engines do:
///
/// ```
/// use gol_core::{Automaton, Board, Control, Error, Outcome, Settings};
///
/// fn in_three_bands(cells: &mut impl Automaton, generations: u64) -> Result<Outcome, Error> {
///     let settings = Settings::new();
///     cells.plan_for(3, generations, &settings)?.run_in_turn(cells, &Control::new())
/// }
///
/// let mut board: Board = "00000 00000 01110 00000 00000".parse()?;
/// assert_eq!(in_three_bands(&mut board, 10)?.workers, 3);
/// # Ok::<(), Error>(())
/// ```
pub trait Automaton: Sized + Send + Sync + 'static {
    /// What a rim is a list of: `u64` for a board, and the state of a cell for a grid.
    type Word: Clone + Send + Sync;
    /// A run of its rows, lent to one worker.
    type Rows<'a>: Send;

    /// The number of columns and rows.
    fn size(&self) -> Size;

    /// A plan for the threads that `settings` names, or else for as many as pay.
    ///
    /// # Errors
    /// If the threads or the depth in `settings` are out of range.
    fn plan<'a>(&self, generations: u64, settings: &'a Settings) -> Result<Plan<'a, Self>, Error> {
        let workers = Plan::workers_for(self, generations, settings)?;
        self.plan_for(workers, generations, settings)
    }

    /// A plan for exactly `workers`, up to one a row.
    ///
    /// # Errors
    /// If the depth in `settings` is 0.
    fn plan_for<'a>(
        &self,
        workers: usize,
        generations: u64,
        settings: &'a Settings,
    ) -> Result<Plan<'a, Self>, Error> {
        Plan::spanning(self, self.size().height(), workers, generations, settings)
    }

    /// What a plan keeps of it, so as to load bands while its rows are lent out.
    #[doc(hidden)]
    type Recipe: Debug + Send + Sync;

    #[doc(hidden)]
    fn recipe(&self, settings: &Settings) -> Self::Recipe;

    /// The kernel whose rate and depth a plan goes by.
    #[doc(hidden)]
    fn pacemaker(settings: &Settings) -> &dyn Kernel;

    /// Lends out all the rows.
    #[doc(hidden)]
    fn lend(&mut self, settings: &Settings) -> Result<Self::Rows<'_>, Error>;

    /// Splits off the first `count` of `rows`.
    #[doc(hidden)]
    fn take_front<'a>(rows: &mut Self::Rows<'a>, count: usize) -> Self::Rows<'a>;

    /// Copies `rows` into a new band. Panics if they are not as many as `cut` says.
    #[doc(hidden)]
    fn load(
        rows: &Self::Rows<'_>,
        cut: Cut,
        recipe: &Self::Recipe,
        settings: &Settings,
    ) -> Result<Box<dyn Band<Self>>, Error>;
}

/// Where one band lies. [`BandSpec`] explains the fields.
#[derive(Clone, Debug)]
pub struct Cut {
    pub(crate) rows: Range<usize>,
    pub(crate) board_height: usize,
    pub(crate) thinnest: usize,
    pub(crate) depth: usize,
}

impl Cut {
    pub(crate) fn assert_height(&self, height: usize) {
        assert_eq!(height, self.rows.len(), "these are not the rows of this worker");
    }
}

#[derive(Debug)]
pub struct BoardRecipe {
    rule: Rule,
    edges: Edges,
    /// Where the run's first generation goes in the tally, if there is one.
    tally_place: usize,
}

impl Automaton for Board {
    type Word = u64;
    type Rows<'a> = Rows<'a>;
    type Recipe = BoardRecipe;

    fn size(&self) -> Size {
        Board::size(self)
    }

    fn recipe(&self, settings: &Settings) -> BoardRecipe {
        let tally_place = settings.tally().map_or(0, Tally::end);
        BoardRecipe { rule: self.rule(), edges: self.edges(), tally_place }
    }

    fn pacemaker(settings: &Settings) -> &dyn Kernel {
        settings.kernel()
    }

    fn lend(&mut self, settings: &Settings) -> Result<Rows<'_>, Error> {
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
        cut: Cut,
        recipe: &BoardRecipe,
        settings: &Settings,
    ) -> Result<Box<dyn Band>, Error> {
        cut.assert_height(rows.height());
        let spec = BandSpec {
            rows: cut.rows,
            board_height: cut.board_height,
            thinnest: cut.thinnest,
            depth: cut.depth,
            rule: recipe.rule,
            edges: recipe.edges,
        };
        let band = settings.kernel().load(rows, &spec)?;
        Ok(match settings.tally() {
            Some(tally) => Box::new(CountingBand::new(band, tally.clone(), recipe.tally_place)),
            None => band,
        })
    }
}
