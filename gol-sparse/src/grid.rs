//! How a board is cut into tiles.

use std::ops::Range;

use gol_core::{Board, Edges, Plan};

/// The generations of a step, and so the width of the border that a tile borrows.
pub(crate) const STEP: usize = 8;
/// The longest side of a tile: with its border, it fills the kernel's 64 x 64.
pub(crate) const SIDE: usize = 64 - 2 * STEP;

/// A tile's own cells. Bits past its width and rows past its height are zero.
pub(crate) type Cells = [u64; SIDE];

/// The tiles along one side of the board. They differ in length by at most one cell.
pub(crate) struct Axis(pub Vec<Span>);

pub(crate) struct Span {
    pub cells: Range<usize>,
    /// The tile before, this one and the tile after. There is none past a dead edge.
    pub around: [Option<usize>; 3],
}

impl Axis {
    fn new(len: usize, edges: Edges) -> Self {
        let count = len.div_ceil(SIDE);
        let span = |index: usize| Span {
            cells: Plan::share(len, count, index),
            around: [-1, 0, 1].map(|offset| edges.index(index as isize + offset, count)),
        };
        Self((0..count).map(span).collect())
    }

    /// The length of a tile, or 0 where there is none.
    #[inline(always)]
    pub(crate) fn len_of(&self, tile: Option<usize>) -> usize {
        tile.map_or(0, |index| self.0[index].cells.len())
    }
}

/// A tile's column and row in the grid.
pub(crate) type Place = (usize, usize);

pub(crate) struct Grid {
    pub columns: Axis,
    pub rows: Axis,
}

impl Grid {
    /// `None` for a board too thin to lend a border.
    pub(crate) fn of(board: &Board) -> Option<Self> {
        let axis = |len: usize| (len >= STEP).then(|| Axis::new(len, board.edges()));
        Some(Self { columns: axis(board.width())?, rows: axis(board.height())? })
    }

    pub(crate) fn count(&self) -> usize {
        self.columns.0.len() * self.rows.0.len()
    }

    #[inline(always)]
    pub(crate) fn index(&self, (column, row): Place) -> usize {
        row * self.columns.0.len() + column
    }

    pub(crate) fn place(&self, index: usize) -> Place {
        (index % self.columns.0.len(), index / self.columns.0.len())
    }
}

/// A word whose lowest `count` bits are set, for a count up to 63.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    (1 << count) - 1
}

/// The `cells` of a packed row, as the low bits of a word.
#[inline]
pub(crate) fn read_bits(row: &[u64], cells: &Range<usize>) -> u64 {
    let (first, last) = (row[cells.start / 64], row[(cells.end - 1) / 64]);
    ((u128::from(last) << 64 | u128::from(first)) >> (cells.start % 64)) as u64
        & low_bits(cells.len())
}

/// The inverse of [`read_bits`].
#[inline]
pub(crate) fn write_bits(row: &mut [u64], cells: &Range<usize>, bits: u64) {
    let flipped = u128::from(read_bits(row, cells) ^ bits) << (cells.start % 64);
    row[cells.start / 64] ^= flipped as u64;
    row[(cells.end - 1) / 64] ^= (flipped >> 64) as u64;
}
