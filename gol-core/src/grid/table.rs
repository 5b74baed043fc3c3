//! A rule of a cell and a count of its neighbours, as a table that vectors can look up.
//!
//! A byte shuffle looks up a whole vector of indices at once, in a table of 16 bytes. The rule's
//! table has a row for each state and a column for each count, so it is cut into such pieces:
//!
//! ```text
//!   WireWorld   count 0 1 2 3 4 5 6 7 8
//!     state 0        ┌0┐0 0 0 0 0 0 0 0
//!           1        │2│2 2 2 2 2 2 2 2     the first column, looked up by the state
//!           2        │3│3 3 3 3 3 3 3 3
//!           3        [3 1 1 3 3 3 3 3 3]    each row that varies, looked up by the count
//! ```
//!
//! Most states do not heed the count, so a rule takes few shuffles: WireWorld takes two.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64};

use super::stencil::step_all;

/// The bytes that one shuffle chooses among.
const PIECE: usize = 16;
/// The cells in a vector. A processor with narrower ones uses several, which shares out the cost of
/// the loops.
const LANES: usize = 64;
/// From 0 to 8 neighbours.
const COUNTS: usize = 9;

type Piece = [u8; PIECE];

pub(super) struct Table {
    counted: u8,
    /// By state and then by count. It has a row for every byte.
    rows: Vec<Piece>,
    /// The first column, as far as the rule's states go, in pieces of 16 states.
    first_column: Vec<Piece>,
    /// The rows that vary with the count, each after its state.
    varying: Vec<(u8, Piece)>,
}

impl Table {
    /// Asks `next` once about each of so many `states`, with each count. Any other state stays.
    pub(super) fn new(states: usize, counted: u8, next: &dyn Fn(u8, usize) -> u8) -> Self {
        let mut rows: Vec<Piece> = (0..=u8::MAX).map(|state| [state; PIECE]).collect();
        let mut varying = Vec::new();
        for (state, row) in (0..=u8::MAX).zip(&mut rows).take(states) {
            for (count, entry) in row[..COUNTS].iter_mut().enumerate() {
                *entry = next(state, count);
            }
            if row[..COUNTS].iter().any(|&entry| entry != row[0]) {
                varying.push((state, *row));
            }
        }
        let pieces = rows.chunks(PIECE).take(states.div_ceil(PIECE));
        let first_column = pieces.map(|rows| std::array::from_fn(|index| rows[index][0])).collect();
        Self { counted, rows, first_column, varying }
    }

    /// The next state of one `cell`.
    #[inline]
    pub(super) fn next(&self, cell: u8, neighbours: [u8; 8]) -> u8 {
        let count: u8 = neighbours.iter().map(|&it| u8::from(it == self.counted)).sum();
        self.rows[usize::from(cell)][usize::from(count)]
    }

    /// Computes `next` from the three rows around it, which have a ghost cell at each end.
    pub(super) fn step_row(&self, level: Level, rows: [&[u8]; 3], next: &mut [u8]) {
        dispatch!(level, simd => self.step_in_vectors(simd, rows, next));
    }

    #[inline(always)]
    fn step_in_vectors<S: Simd>(&self, simd: S, rows: [&[u8]; 3], next: &mut [u8]) {
        let Some(last) = next.len().checked_sub(LANES) else {
            return step_all(rows, next, &|cell, neighbours| self.next(cell, neighbours));
        };
        // Rows of one length share their bounds checks.
        let [above, row, below] = rows;
        let len = next.len() + 2;
        let (above, row, below) = (&above[..len], &row[..len], &below[..len]);
        for index in 0..next.len().div_ceil(LANES) {
            // The last vector overlaps the one before it, so that no cells are left over.
            let x = last.min(index * LANES);
            let window =
                [&above[x..][..LANES + 2], &row[x..][..LANES + 2], &below[x..][..LANES + 2]];
            self.step_vector(simd, window).store_slice(&mut next[x..][..LANES]);
        }
    }

    /// The future of a vector of cells, from three rows that are a cell longer at each end.
    #[inline(always)]
    fn step_vector<S: Simd>(&self, simd: S, [above, row, below]: [&[u8]; 3]) -> u8x64<S> {
        let counted = u8x64::splat(simd, self.counted);
        let counts = ones_where(simd, above, counted)
            + ones_where(simd, &above[1..], counted)
            + ones_where(simd, &above[2..], counted)
            + ones_where(simd, row, counted)
            + ones_where(simd, &row[2..], counted)
            + ones_where(simd, below, counted)
            + ones_where(simd, &below[1..], counted)
            + ones_where(simd, &below[2..], counted);

        let cells = load(simd, &row[1..]);
        let mut next = cells;
        let (place_in_piece, start_of_piece) = (cells & 0x0F, cells & 0xF0);
        for (index, piece) in self.first_column.iter().enumerate() {
            let is_here = start_of_piece.simd_eq((index * PIECE) as u8);
            next = is_here.select(look_up(simd, piece, place_in_piece), next);
        }
        for (state, piece) in &self.varying {
            next = cells.simd_eq(*state).select(look_up(simd, piece, counts), next);
        }
        next
    }
}

/// The first cells of `row`.
#[inline(always)]
fn load<S: Simd>(simd: S, row: &[u8]) -> u8x64<S> {
    u8x64::from_slice(simd, &row[..LANES])
}

/// A 1 for each of the first cells of `row` that is `counted`, and a 0 for any other.
#[inline(always)]
fn ones_where<S: Simd>(simd: S, row: &[u8], counted: u8x64<S>) -> u8x64<S> {
    load(simd, row).simd_eq(counted).select(u8x64::splat(simd, 1), u8x64::splat(simd, 0))
}

/// The entry of `piece` at each of `indices`.
#[inline(always)]
fn look_up<S: Simd>(simd: S, piece: &Piece, indices: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::from_slice(simd, piece)).swizzle_dyn_within_blocks(indices)
}
