//! The board: cells packed in bits, with their rule and edges.
//!
//! The `live` plane has a bit for each cell that is not 0. The upper planes, of which Life needs
//! one for its immortals, are subsets of it, and do not exist until they are needed. A missing
//! plane is the same as an empty one. All are laid out row after row, as a [`Row`] describes.

use super::rule::ONLY_LIFE_LIKE;
use crate::{Cell, Edges, Error, Row, Rows, Rule, Size, memory};

/// The steps from a cell to each of its neighbours, in reading order.
pub(crate) const AROUND: [(isize, isize); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A grid of cells, with the rule and the edges under which it advances.
///
/// A cell is found by its column `x` and its row `y`, counted from 0 at the top left. It takes one
/// bit, or two on a board with immortals. Two boards are equal if their size, cells, rule and edges
/// are. As text, a board is rows of the digits 0, 1 and 2 with white space between rows:
///
/// ```
/// use gol_core::{Board, Cell, Edges};
///
/// let mut board = "010 002".parse::<Board>()?.with_edges(Edges::Dead);
/// assert_eq!(board.to_rows(), [[0, 1, 0], [0, 0, 2]]);
///
/// board.set(0, 1, Cell::Alive)?;
/// assert_eq!(board.to_string(), "010\n102\n");
/// assert_eq!(board.population(), 3);
/// # Ok::<(), gol_core::Error>(())
/// ```
///
/// Under a [`Rule`] of many states a cell is no [`Cell`], but the number of its state: see
/// [`Board::state`] and [`Board::from_states`].
///
/// # Errors
/// A method that allocates a plane gives [`Error::OutOfMemory`] if it cannot. Only `clone` aborts
/// instead; [`Board::try_clone`] does not.
#[derive(Clone)]
pub struct Board {
    size: Size,
    rule: Rule,
    edges: Edges,
    live: Vec<u64>,
    /// As many words for each row as `upper_planes` take.
    upper: Vec<u64>,
    upper_planes: usize,
}

impl Board {
    /// A torus of dead cells under Conway's rule.
    pub fn new(size: Size) -> Result<Self, Error> {
        let live = memory::zeroed(size.words_per_row().saturating_mul(size.height()))?;
        let (rule, edges) = Default::default();
        Ok(Self { size, rule, edges, live, upper: Vec::new(), upper_planes: 0 })
    }

    /// A board whose cell in column `x` of row `y` is `cell(x, y)`, asked in reading order.
    pub fn from_fn(size: Size, mut cell: impl FnMut(usize, usize) -> Cell) -> Result<Self, Error> {
        Self::from_states(Rule::CONWAY, size, |x, y| cell(x, y) as u8)
    }

    /// A board from rows of 0, 1 and 2.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are no cells, if the rows differ in length, or for any other
    /// number. The message counts rows and columns from 1, as an editor does.
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, Error> {
        let mut board = Self::new(Size::of_rows(rows)?)?;
        for (y, row) in rows.iter().enumerate() {
            for (x, &number) in row.as_ref().iter().enumerate() {
                let Some(cell) = Cell::from_number(number) else {
                    return Err(Error::Invalid(format!(
                        "row {} holds {number} in column {}; a cell is 0, 1 or 2",
                        y + 1,
                        x + 1
                    )));
                };
                board.set(x, y, cell)?;
            }
        }
        Ok(board)
    }

    /// The cells as rows of the numbers of their states: for Life, 0, 1 and 2.
    pub fn to_rows(&self) -> Vec<Vec<u8>> {
        let mut rows = Vec::with_capacity(self.height());
        for y in 0..self.height() {
            let row = self.row(y);
            rows.push((0..self.width()).map(|x| row.state(x)).collect());
        }
        rows
    }

    /// A copy, or an error where `clone` would abort for lack of memory.
    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self { live: memory::copied(&self.live)?, upper: memory::copied(&self.upper)?, ..*self })
    }

    /// The same cells under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The same cells within other edges.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// The width and the height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.size.width()
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.size.height()
    }

    /// The rule.
    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What lies past the edges.
    #[inline]
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The cell in column `x` of row `y`. Panics if there is none, or the rule has many states.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> Cell {
        assert!(x < self.width() && y < self.height(), "({x}, {y}) is outside {}", self.size);
        assert!(self.rule.is_life_like(), "{ONLY_LIFE_LIKE}");
        self.row(y).get(x)
    }

    /// The cell at any position: wrapped round a torus, or dead past a dead edge.
    #[inline]
    pub fn at(&self, x: isize, y: isize) -> Cell {
        let column = self.edges.index(x, self.width());
        let row = self.edges.index(y, self.height());
        match (column, row) {
            (Some(x), Some(y)) => self.get(x, y),
            _ => Cell::Dead,
        }
    }

    /// The eight neighbours of a cell, in reading order: NW, N, NE, W, E, SW, S, SE.
    #[inline]
    pub fn neighbours(&self, x: usize, y: usize) -> [Cell; 8] {
        AROUND.map(|(dx, dy)| self.at(x as isize + dx, y as isize + dy))
    }

    /// Overwrites the cell in column `x` of row `y`. Panics if there is none.
    ///
    /// The first immortal allocates a plane, which is the only way that this can fail.
    #[inline]
    pub fn set(&mut self, x: usize, y: usize, cell: Cell) -> Result<(), Error> {
        self.set_state(x, y, cell as u8)
    }

    /// Row `y`, packed. Panics if there is none.
    #[inline]
    pub fn row(&self, y: usize) -> Row<'_> {
        let words = y * self.size.words_per_row()..(y + 1) * self.size.words_per_row();
        let planes = self.upper_planes;
        let immortal = (planes > 0).then(|| &self.upper[planes * words.start..planes * words.end]);
        Row { live: &self.live[words], immortal }
    }

    /// Overwrites row `y`, ignoring bits past the width. Panics if `row` has another length.
    pub fn set_row(&mut self, y: usize, row: Row<'_>) -> Result<(), Error> {
        self.allow_upper_planes(row.planes_in_use(self.width()))?;
        self.rows_mut().set_row(y, row);
        Ok(())
    }

    /// The number of cells that are not 0: for Life, those that are alive or immortal.
    pub fn population(&self) -> u64 {
        self.live.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Whether any cell is immortal.
    pub fn has_immortals(&self) -> bool {
        self.rule.is_life_like() && self.upper.iter().any(|&word| word != 0)
    }

    /// Gives the board a plane for immortals, if it has none.
    ///
    /// Boards that are parts of a larger one must agree on this, or their ghost rows differ in
    /// length.
    pub fn allow_immortals(&mut self) -> Result<(), Error> {
        self.allow_upper_planes(1)
    }

    #[inline]
    pub(super) fn allow_upper_planes(&mut self, planes: usize) -> Result<(), Error> {
        if planes > self.upper_planes { self.set_upper_planes(planes) } else { Ok(()) }
    }

    /// Adds empty planes, or drops some, so that there are so many.
    pub(super) fn set_upper_planes(&mut self, planes: usize) -> Result<(), Error> {
        let mut upper: Vec<u64> = memory::zeroed(self.live.len().saturating_mul(planes))?;
        let words = self.size.words_per_row();
        let kept = words * planes.min(self.upper_planes);
        for y in 0..self.height() {
            let old = &self.upper[y * words * self.upper_planes..][..kept];
            upper[y * words * planes..][..kept].copy_from_slice(old);
        }
        self.upper = upper;
        self.upper_planes = planes;
        Ok(())
    }

    /// Lends out all the rows.
    #[inline]
    pub(crate) fn rows_mut(&mut self) -> Rows<'_> {
        let (width, upper_planes) = (self.width(), self.upper_planes);
        let immortal = (upper_planes > 0).then_some(&mut self.upper[..]);
        Rows { width, live: &mut self.live, immortal, upper_planes }
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        if self.size != other.size || self.rule != other.rule || self.edges != other.edges {
            return false;
        }
        if self.live != other.live {
            return false;
        }
        // A missing plane is the same as an empty one.
        (0..self.height()).all(|y| {
            let [own, others] = [self, other].map(|board| board.row(y));
            let planes = own.planes_in_use(self.width());
            planes == others.planes_in_use(self.width())
                && own.upper_planes().take(planes).eq(others.upper_planes().take(planes))
        })
    }
}

impl Eq for Board {}
