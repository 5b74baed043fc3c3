//! How a board is cut into tiles, and how a tile holds its cells.
//!
//! Invariant: each side of a tile is from [`STEP`] to [`SIDE`] cells long, so a tile's border lies
//! within its eight neighbours.

use std::ops::Range;

use gol_core::{Board, Edges, Plan};

/// The generations of a step, and so the width of the border that a tile borrows.
pub(crate) const STEP: usize = 8;
/// The side of the kernel's square, which holds a tile and its border.
pub(crate) const WINDOW: usize = 64;
/// The longest side of a tile.
pub(crate) const SIDE: usize = WINDOW - 2 * STEP;

/// A tile's own cells, a word to a row. Bits past its width and rows past its height are zero.
pub(crate) type Cells = [u64; SIDE];

/// The tiles along one side of the board. They differ in length by at most one cell.
pub(crate) struct GridAxis {
    pub spans: Vec<GridSpan>,
}

/// One column of tiles, or one row of them.
pub(crate) struct GridSpan {
    /// The board's columns, or its rows, that it covers.
    pub cells: Range<usize>,
    /// The span before, this one and the span after. There is none past a dead edge.
    pub around: [Option<usize>; 3],
}

impl GridAxis {
    fn new(len: usize, edges: Edges) -> Self {
        let count = len.div_ceil(SIDE);
        let mut spans = Vec::with_capacity(count);
        for index in 0..count {
            let before = edges.index(index as isize - 1, count);
            let after = edges.index(index as isize + 1, count);
            let cells = Plan::share(len, count, index);
            spans.push(GridSpan { cells, around: [before, Some(index), after] });
        }
        Self { spans }
    }

    /// The length of a span, or 0 where there is none.
    #[inline(always)]
    pub(crate) fn len_of(&self, span: Option<usize>) -> usize {
        match span {
            Some(index) => self.spans[index].cells.len(),
            None => 0,
        }
    }
}

/// Where a tile is in the grid, counted in tiles.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub column: usize,
    pub row: usize,
}

/// The places and sizes of a board's tiles, without their cells.
pub(crate) struct TileGrid {
    pub columns: GridAxis,
    pub rows: GridAxis,
}

impl TileGrid {
    /// `None` for a board too thin to lend a border.
    pub(crate) fn of(board: &Board) -> Option<Self> {
        if board.width() < STEP || board.height() < STEP {
            return None;
        }
        let columns = GridAxis::new(board.width(), board.edges());
        let rows = GridAxis::new(board.height(), board.edges());
        Some(Self { columns, rows })
    }

    /// The number of tiles.
    pub(crate) fn count(&self) -> usize {
        self.columns.spans.len() * self.rows.spans.len()
    }

    /// The number of the tile at `place`, in reading order.
    #[inline(always)]
    pub(crate) fn index(&self, place: Place) -> usize {
        place.row * self.columns.spans.len() + place.column
    }

    /// The inverse of [`Self::index`].
    pub(crate) fn place(&self, index: usize) -> Place {
        let columns = self.columns.spans.len();
        Place { column: index % columns, row: index / columns }
    }

    /// The columns of cells in the tile at `place`.
    #[inline(always)]
    pub(crate) fn width_of(&self, place: Place) -> usize {
        self.columns.spans[place.column].cells.len()
    }

    /// The rows of cells in the tile at `place`.
    #[inline(always)]
    pub(crate) fn height_of(&self, place: Place) -> usize {
        self.rows.spans[place.row].cells.len()
    }
}

/// A bit for each column in which some row of `new` differs from that of `old`.
///
/// A fold has no early exit, so it becomes vector code where `!=` would not.
#[inline(always)]
pub(crate) fn changed_columns(old: &[u64], new: &[u64]) -> u64 {
    old.iter().zip(new).fold(0, |columns, (old, new)| columns | (old ^ new))
}

/// A word whose lowest `count` bits are set, for a count up to 63.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    (1 << count) - 1
}

/// The `cells` of a packed row, as the low bits of a word.
///
/// They may straddle two words, so those are joined and shifted as one. If they lie in one word it
/// is joined to itself, and the mask drops the copy.
#[inline]
pub(crate) fn read_bits(row: &[u64], cells: &Range<usize>) -> u64 {
    let first_word = row[cells.start / 64];
    let last_word = row[(cells.end - 1) / 64];
    let joined = (u128::from(last_word) << 64) | u128::from(first_word);
    let shifted = (joined >> (cells.start % 64)) as u64;
    shifted & low_bits(cells.len())
}

/// The inverse of [`read_bits`]. It flips the bits that differ, and so leaves all others alone.
#[inline]
pub(crate) fn write_bits(row: &mut [u64], cells: &Range<usize>, bits: u64) {
    let differing = read_bits(row, cells) ^ bits;
    let flips = u128::from(differing) << (cells.start % 64);
    row[cells.start / 64] ^= flips as u64;
    row[(cells.end - 1) / 64] ^= (flips >> 64) as u64;
}
