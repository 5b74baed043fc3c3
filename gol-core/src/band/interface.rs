//! Bands: the unit of work that kernels and engines agree on.
//!
//! ```text
//!   ┌╌╌╌╌╌╌╌╌╌╌╌╌╌╌┐
//!   ╎ ghosts, Top  ╎ ← the Bottom rim of the band above
//!   ├──────────────┤
//!   │ rim, Top     │ → the Bottom ghosts of the band above
//!   │ …            │
//!   │ rim, Bottom  │ → the Top ghosts of the band below
//!   ├──────────────┤
//!   ╎ ghosts, Bottom ← the Top rim of the band below
//!   └╌╌╌╌╌╌╌╌╌╌╌╌╌╌┘
//! ```
//!
//! Each generation spoils the outermost good ghost row, so `depth` of them last `depth`
//! generations.

use std::ops::Range;

use crate::{Board, Edges, Error, Rows, Rule};

/// The two types in which a band of a [`Board`] and a band of a [`Grid`](crate::Grid) differ.
pub trait Banded: Sized + Send + Sync + 'static {
    /// What a rim is a list of: `u64` for a board, and the state of a cell for a grid.
    type Word: Clone + Send + Sync + 'static;
    /// A run of its rows, lent to one band.
    type Rows<'a>: Send + Sync;
}

impl Banded for Board {
    type Word = u64;
    type Rows<'a> = Rows<'a>;
}

/// A run of whole rows in a kernel's own layout, with ghost rows above and below.
///
/// A [`Kernel`](crate::Kernel) makes one, and an engine drives it through these calls. A plain
/// `Band` is one of a [`Board`]: its words are `u64`, and its rows are [`Rows`].
///
/// ```
/// use gol_core::{Board, Plan, Settings, Side};
///
/// let mut board: Board = "00100 00100 00000 00000 00100".parse()?;
/// let settings = Settings::new().with_threads(1);
/// let plan = Plan::new(&board, 1, &settings)?;
/// let mut rows = plan.split(&mut board)?.remove(0);
/// let mut band = plan.load(0, &rows)?;
///
/// let mut rim = Vec::new();
/// for side in Side::BOTH {
///     band.edge(side.opposite(), &mut rim); // Alone on a torus, it is its own neighbour.
///     band.set_ghosts(side, &rim);
/// }
/// band.advance(1);
/// band.store(&mut rows);
/// assert_eq!(board, "01110 00000 00000 00000 00000".parse()?);
/// # Ok::<(), gol_core::Error>(())
/// ```
pub trait Band<A: Banded = Board>: Send {
    /// Replaces `words` with the band's *rim*: its outermost `depth` rows on `side`.
    ///
    /// The encoding is the kernel's own. Every band of a run gives the same number of words.
    fn edge(&self, side: Side, words: &mut Vec<A::Word>);

    /// Takes in the facing rim of the neighbour on `side`. A side that is a wall ignores it.
    fn set_ghosts(&mut self, side: Side, words: &[A::Word]);

    /// Advances at most `depth` generations. The ghosts on both sides must be fresh.
    fn advance(&mut self, generations: usize);

    /// As [`Self::advance`], and gives the live count of the band's own rows after each generation.
    ///
    /// Only a [`Tally`](crate::Tally) asks for this. By default a band cannot count, and gives
    /// `None`.
    fn advance_counting(&mut self, generations: usize) -> Option<Vec<u64>> {
        self.advance(generations);
        None
    }

    /// Writes the band back to the rows that it was loaded from.
    fn store(&mut self, rows: &mut A::Rows<'_>);

    /// As [`Self::edge`], for the outermost `depth` columns of a
    /// [block](crate::strategy::Split::Blocks).
    ///
    /// Only the bands of byte kernels and of grids can be blocks. A band that wraps one of those
    /// passes this call on, and any other leaves it to give its error.
    fn column_edge(&self, _flank: Flank, _words: &mut Vec<A::Word>) -> Result<(), Error> {
        let cause = "this kernel has no ghost columns; for blocks, choose one of a byte to a cell";
        Err(Error::Invalid(cause.into()))
    }

    /// As [`Self::set_ghosts`], for what [`Self::column_edge`] gave.
    fn set_ghost_columns(&mut self, _flank: Flank, _words: &[A::Word]) {}
}

/// One end of a band.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Towards row 0.
    Top,
    /// Towards the last row.
    Bottom,
}

impl Side {
    /// Both sides, in the order of `side as usize`.
    pub const BOTH: [Self; 2] = [Self::Top, Self::Bottom];

    /// The side of a neighbour that faces this one.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }
}

/// The left or the right of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flank {
    /// Towards column 0.
    Left,
    /// Towards the last column.
    Right,
}

impl Flank {
    /// Both flanks, in the order of `flank as usize`.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The flank of a neighbour that faces this one.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// What a kernel needs to know about a band, beside its cells.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BandSpec {
    /// The rows of the whole board that the band owns.
    pub rows: Range<usize>,
    /// The height of the whole board.
    pub board_height: usize,
    /// The rows of the thinnest band. A layout chosen from this is the same in every band.
    pub thinnest: usize,
    /// The ghost rows on each side: from 1 to `thinnest`.
    pub depth: usize,
    /// The board's rule.
    pub rule: Rule,
    /// The board's edges.
    pub edges: Edges,
    pub(crate) place: Place,
}

impl BandSpec {
    pub(crate) fn new(place: Place, rule: Rule, edges: Edges) -> Self {
        let Place { board_height, thinnest, depth, .. } = place;
        Self { rows: place.rows.clone(), board_height, thinnest, depth, rule, edges, place }
    }

    /// Whether `side` is a dead edge of the board.
    ///
    /// Ghost rows there must be dead in every generation, not only in the first: cells would be
    /// born in them.
    pub fn is_wall(&self, side: Side) -> bool {
        match (self.edges, side) {
            (Edges::Torus, _) => false,
            (Edges::Dead, Side::Top) => self.rows.start == 0,
            (Edges::Dead, Side::Bottom) => self.rows.end == self.board_height,
        }
    }
}

/// Where one band lies, in a board or a grid. [`BandSpec`] explains the fields.
#[derive(Clone, Debug)]
pub struct Place {
    pub(crate) rows: Range<usize>,
    /// All of them, unless the band is a block.
    pub(crate) columns: Range<usize>,
    pub(crate) board_width: usize,
    pub(crate) board_height: usize,
    pub(crate) thinnest: usize,
    pub(crate) depth: usize,
}
