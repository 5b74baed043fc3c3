//! The boards that contenders are given.

use std::sync::Arc;

use gol_core::{Board, Edges, Grid, Rule, Size, Soup, State};
use gol_exec::Error;
use gol_exec::input::Input;
use gol_exec::own_state::OwnState;

/// A board to time contenders on.
///
/// It is a soup, which is made when it is needed and can grow in a weak sweep, or a board of your
/// own. For a variant, it is a [grid](Self::grid), or [any state](Self::state) at all.
///
/// ```
/// # use gol_measure as gol_bench;
/// use gol_bench::Workload;
/// use gol_core::{Edges, Size, Soup};
///
/// let soup = Workload::soup(Soup::new(1), Size::new(1024, 1024)?).with_edges(Edges::Dead);
/// let glider = Workload::board("a glider", "01000 00100 11100 00000 00000".parse()?);
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Workload {
    pub(crate) description: String,
    source: Source,
    /// What was asked for in place of the source's own.
    rule: Option<Rule>,
    edges: Option<Edges>,
}

#[derive(Clone, Debug)]
enum Source {
    Board(Board),
    Soup(Soup, Size),
    Own(Arc<OwnState>),
}

impl Workload {
    /// A soup of `size`, under Conway's rule on a torus.
    pub fn soup(soup: Soup, size: Size) -> Self {
        Self::of(soup.to_string(), Source::Soup(soup, size))
    }

    /// `board`, under its own rule and edges. Headings call it `name`.
    pub fn board(name: &str, board: Board) -> Self {
        Self::of(name.into(), Source::Board(board))
    }

    /// `grid`, under its own rule and edges. Headings call it `name`.
    ///
    /// Our three dense engines run it, and every run is held to the plain reference. It has no use
    /// for kernels, outside programs, an estimate or a weak sweep, and an experiment refuses them.
    ///
    /// ```no_run
    /// # use gol_measure as gol_bench;
    /// use gol_bench::{Experiment, Workload};
    /// use gol_core::{Grid, GridRule};
    ///
    /// let wind = GridRule::new("wind", |_, [_, _, _, west, ..]| west);
    /// let grid = Grid::random(wind, "64".parse()?, 1, &[0.0, 0.5, 1.0])?;
    /// let experiment = Experiment::scale(Workload::grid("dust", grid));
    /// let record = experiment.generations(10).rounds(6).run()?;
    /// assert!(record.all_right());
    /// # Ok::<(), gol_exec::Error>(())
    /// ```
    pub fn grid<S: State>(name: &str, grid: Grid<S>) -> Self {
        Self::own(name, OwnState::of_grid(grid))
    }

    /// Any `state`, for the [functions](crate::NamedEngine::parallel_fn) that take its type. It
    /// stands for `size` cells, which matters only to rates and headings.
    ///
    /// Each run gets a clone, and is right if it ends equal to what one function gives on one
    /// thread: the named baseline, or else the first sequential one, or else the first of all. So
    /// functions that update in different orders each need an experiment of their own. Where only
    /// floats are added in another order, give the state a `PartialEq` that allows for it.
    pub fn state<T>(name: &str, state: T, size: Size) -> Self
    where
        T: Clone + PartialEq + Send + Sync + 'static,
    {
        Self::own(name, OwnState::of(state, size))
    }

    fn own(name: &str, state: OwnState) -> Self {
        Self::of(name.into(), Source::Own(Arc::new(state)))
    }

    fn of(description: String, source: Source) -> Self {
        Self { description, source, rule: None, edges: None }
    }

    /// The same cells under another rule. A soup takes all the states that the rule has.
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        if let Source::Soup(soup, _) = &mut self.source {
            *soup = soup.with_rule(rule);
        }
        Self { rule: Some(rule), ..self }
    }

    /// The same cells within other edges.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { edges: Some(edges), ..self }
    }

    pub(crate) fn make(&self) -> Result<Input, Error> {
        match &self.source {
            Source::Board(board) => self.as_asked(board.try_clone()?),
            Source::Soup(soup, size) => self.as_asked(soup.board(*size)?),
            Source::Own(_) if self.rule.is_some() || self.edges.is_some() => Err(Error::Invalid(
                "only a board takes a B/S rule and dead edges; give a grid its own".into(),
            )),
            Source::Own(state) => Ok(Input::Own(Arc::clone(state))),
        }
    }

    pub(crate) fn own_state(&self) -> Option<&OwnState> {
        match &self.source {
            Source::Own(state) => Some(state),
            Source::Board(_) | Source::Soup(..) => None,
        }
    }

    pub(crate) fn size(&self) -> Size {
        match &self.source {
            Source::Board(board) => board.size(),
            Source::Soup(_, size) => *size,
            Source::Own(state) => state.size,
        }
    }

    /// That of its board, if it is one.
    pub(crate) fn rule(&self) -> Rule {
        self.rule.unwrap_or(match &self.source {
            Source::Board(board) => board.rule(),
            Source::Soup(soup, _) => soup.rule(),
            Source::Own(_) => Rule::default(),
        })
    }

    pub(crate) fn has_immortals(&self) -> bool {
        match &self.source {
            Source::Board(board) => board.has_immortals(),
            Source::Soup(soup, _) => soup.with_immortals(0.0).is_ok_and(|mortal| mortal != *soup),
            Source::Own(_) => false,
        }
    }

    /// For a weak sweep: a square with `threads` times as many cells.
    pub(crate) fn grown_size(&self, threads: usize) -> Result<Size, Error> {
        let side = (self.size().cells() as f64 * threads as f64).sqrt().round() as usize;
        Ok(Size::new(side, side)?)
    }

    /// A soup of that size.
    pub(crate) fn grown(&self, threads: usize) -> Result<Input, Error> {
        let Source::Soup(soup, _) = self.source else {
            let cause = "a weak sweep grows the board, so it needs a soup, and not given cells";
            return Err(Error::Invalid(cause.into()));
        };
        self.as_asked(soup.board(self.grown_size(threads)?)?)
    }

    fn as_asked(&self, board: Board) -> Result<Input, Error> {
        let edges = self.edges.unwrap_or(board.edges());
        let mut board = board.with_rule(self.rule()).with_edges(edges);
        // Or else each timed run would begin with it.
        board.fit_to_rule()?;
        Ok(Input::Board(board))
    }
}
