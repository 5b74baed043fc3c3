//! How a board is cut into blocks.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Size};

/// How an engine that works on blocks, as gol-blocks does, cuts one for each thread.
///
/// As text it is `square`, `rows`, `columns`, or a number of blocks across.
///
/// ```
/// use gol_core::{BlockShape, Size};
///
/// let size = Size::new(1000, 1000)?;
/// assert_eq!(BlockShape::Square.across(size, 12), 3); // And 4 down.
/// assert_eq!("columns".parse::<BlockShape>()?.across(size, 12), 12);
/// assert_eq!(BlockShape::Across(5).across(size, 12), 4);
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BlockShape {
    /// As near to squares as the number of blocks allows, which gives the fewest ghost cells.
    #[default]
    Square,
    /// Whole rows, which are bands.
    Rows,
    /// Whole columns.
    Columns,
    /// So many side by side, or else the most below that into which the blocks divide evenly.
    Across(usize),
}

impl BlockShape {
    /// How many lie side by side, when a board of `size` is cut into so many `blocks`.
    pub fn across(self, size: Size, blocks: usize) -> usize {
        let choices = (1..=blocks.min(size.width())).filter(|&it| blocks.is_multiple_of(it));
        // In proportion to a block's width and height together.
        let border = |across: usize| {
            size.width() as u64 * (blocks / across) as u64 + size.height() as u64 * across as u64
        };
        let chosen = match self {
            // Of two that tie, the first has the longer rows, which are quicker to copy.
            Self::Square => choices.min_by_key(|&across| border(across)),
            Self::Rows => None,
            Self::Columns => choices.max(),
            Self::Across(most) => choices.filter(|&across| across <= most).max(),
        };
        chosen.unwrap_or(1)
    }
}

impl fmt::Display for BlockShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Square => f.pad("square"),
            Self::Rows => f.pad("rows"),
            Self::Columns => f.pad("columns"),
            Self::Across(blocks) => blocks.fmt(f),
        }
    }
}

impl FromStr for BlockShape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match (text, text.parse()) {
            ("square", _) => Ok(Self::Square),
            ("rows", _) => Ok(Self::Rows),
            ("columns", _) => Ok(Self::Columns),
            (_, Ok(blocks @ 1..)) => Ok(Self::Across(blocks)),
            _ => Err(Error::Invalid(format!(
                "{text:?} is no shape of blocks: write square, rows, columns, or how many lie side \
                 by side"
            ))),
        }
    }
}
