//! A board's shape: its size, and what lies past its edges.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::Error;

/// A width and a height, each from 1 to [`Size::MAX_SIDE`].
///
/// The sides are checked when a size is made, so no code that is given one has to think of a board
/// without cells. As text it is `640x480`, width first, or `100` if square.
///
/// ```
/// use gol_core::Size;
///
/// let size: Size = "640x480".parse()?;
/// assert_eq!(size, Size::new(640, 480)?);
/// assert_eq!(size.cells(), 307_200);
/// assert!(Size::new(0, 480).is_err());
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: usize,
    height: usize,
}

impl Size {
    /// The longest side of a board: 2²⁴ cells.
    pub const MAX_SIDE: usize = 1 << 24;

    /// A size of `width` columns and `height` rows.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a side is 0, or longer than [`Size::MAX_SIDE`].
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            return Ok(Self { width, height });
        }
        let cause = if width == 0 || height == 0 { "has no cells" } else { "is too large" };
        Err(Error::Invalid(format!(
            "a board of size {width}x{height} {cause}: each side must be from 1 to the limit of {}",
            Self::MAX_SIDE
        )))
    }

    /// That of `rows`, which must be equally long.
    pub(crate) fn of_rows<T>(rows: &[impl AsRef<[T]>]) -> Result<Self, Error> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        for (number, row) in (1..).zip(rows) {
            let len = row.as_ref().len();
            if len != width {
                let cause = format!("row {number} has {len} cell(s), but row 1 has {width}");
                return Err(Error::Invalid(cause));
            }
        }
        Self::new(width, rows.len())
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.height
    }

    /// The number of cells.
    pub fn cells(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// The number of 64-bit words in a packed [`Row`](crate::Row).
    #[inline]
    pub fn words_per_row(self) -> usize {
        self.width.div_ceil(64)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(Error::Invalid(format!(
                "{text:?} is not a size: write 100 or 640x480, with sides from 1 to {}",
                Self::MAX_SIDE
            ))),
        }
    }
}

/// What lies past the edges of a board.
///
/// It decides who the neighbours of the outermost cells are. As text it is `torus`, the default, or
/// `dead`. More kinds may be added, so a `match` in another crate needs an arm that refuses them.
///
/// ```
/// use gol_core::{Board, Cell, Edges};
///
/// let board: Board = "001".parse()?;
/// assert_eq!(board.at(-1, 0), Cell::Alive); // Left of the first column is the last.
/// assert_eq!(board.with_edges(Edges::Dead).at(-1, 0), Cell::Dead);
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// The opposite edge.
    #[default]
    Torus,
    /// Cells that are dead for ever.
    Dead,
}

impl Edges {
    /// Where `position` falls on a side of `len` cells, or `None` past a dead edge.
    ///
    /// ```
    /// # use gol_core::Edges;
    /// assert_eq!(Edges::Torus.index(-1, 10), Some(9));
    /// assert_eq!(Edges::Dead.index(-1, 10), None);
    /// ```
    #[inline]
    pub fn index(self, position: isize, len: usize) -> Option<usize> {
        match (usize::try_from(position), self) {
            // Nearly every position is on the board, and needs no slow division.
            (Ok(index), _) if index < len => Some(index),
            (_, Self::Torus) => Some(position.rem_euclid(len as isize) as usize),
            (_, Self::Dead) => None,
        }
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Torus => "torus",
            Self::Dead => "dead",
        })
    }
}

impl FromStr for Edges {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_ascii_lowercase().as_str() {
            "torus" => Ok(Self::Torus),
            "dead" => Ok(Self::Dead),
            _ => Err(Error::Invalid(format!("edges are `torus` or `dead`, not {text:?}"))),
        }
    }
}

/// The places of `0..len` that fall to `part`, when `parts` share them as evenly as can be. The
/// first parts each take one of the places that are left over.
pub(crate) fn share(len: usize, parts: usize, part: usize) -> Range<usize> {
    let each = len / parts;
    let left_over = len % parts;
    let start = |part: usize| part * each + part.min(left_over);
    start(part)..start(part + 1)
}
