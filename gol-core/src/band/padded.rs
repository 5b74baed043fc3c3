//! The textbook layout of a band: its cells inside a border of ghost cells, in two buffers.
//!
//! ```text
//!   g g g g g g g     `depth` ghost rows, from the band above
//!   g · · · · · g  ┐
//!   g · · · · · g  │  the band's own rows, each with a ghost cell at both ends
//!   g · · · · · g  ┘
//!   g g g g g g g     `depth` ghost rows, from the band below
//! ```
//!
//! A generation reads one buffer and fills the other, and then the two swap. Nothing past a fixed
//! edge is ever written, so it stays as it began. The byte kernels and grids both use this.
//!
//! A *block* owns only some of the columns. Towards each neighbouring block it has `depth` ghost
//! columns inside that border. A rim of rows holds those too, which is how corners travel.

use std::ops::Range;

use crate::band::interface::Place;
use crate::{Error, Flank, GridEdges, Side, memory};

/// A band's cells, of any kind. Its row 0 is the top ghost row.
pub(crate) struct PaddedRows<S> {
    place: Place,
    edges: GridEdges<S>,
    /// The cells in a row, with its two ghost cells.
    stride: usize,
    /// Where the band's own cells lie in a row.
    own_columns: Range<usize>,
    /// The ghost columns on each flank that are computed, though nothing needs them.
    spare_columns: usize,
    /// This generation, row after row.
    cells: Vec<S>,
    /// Room for the next generation.
    next: Vec<S>,
}

impl<S: Copy> PaddedRows<S> {
    /// Any cell will do as the `filler`. `fill` writes the band's own cells of a row, given the
    /// row's number.
    pub(crate) fn new(
        place: Place,
        edges: GridEdges<S>,
        filler: S,
        mut fill: impl FnMut(usize, &mut [S]),
    ) -> Result<Self, Error> {
        let filler = match edges {
            GridEdges::Fixed(outside) => outside,
            GridEdges::Torus | GridEdges::Mirrored => filler,
        };
        let [left, right] = Flank::BOTH.map(|flank| 1 + ghost_columns(&place, edges, flank));
        let own_columns = left..left + place.columns.len();
        let stride = own_columns.end + right;
        let len = stride.saturating_mul(place.rows.len() + 2 * place.depth);
        let mut cells = memory::filled(filler, len)?;
        let next = memory::filled(filler, len)?;

        for y in 0..place.rows.len() {
            let row = &mut cells[(place.depth + y) * stride..][..stride];
            fill(y, &mut row[own_columns.clone()]);
            fill_ghost_cells(row, edges);
        }
        Ok(Self { place, edges, stride, own_columns, spare_columns: 0, cells, next })
    }

    /// For a step that never reads the ghost cells of its rows, and so is wrong at their ends.
    /// A block then computes one more ghost column on each flank.
    pub(crate) fn with_a_spare_column(self) -> Self {
        Self { spare_columns: 1, ..self }
    }

    /// The columns of the whole that the band owns.
    pub(crate) fn columns(&self) -> Range<usize> {
        self.place.columns.clone()
    }

    /// The band's own rows, from the top, without their ghost cells.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[S]> {
        self.own_rows().map(|y| &self.cells[y * self.stride..][self.own_columns.clone()])
    }

    /// The outermost `depth` of the band's own rows, with their ghost cells.
    pub(crate) fn rim(&self, side: Side) -> &[S] {
        let first = match side {
            Side::Top => self.own_rows().start,
            Side::Bottom => self.own_rows().end - self.place.depth,
        };
        &self.cells[self.depth_rows_from(first)]
    }

    /// Where a neighbour's rim goes. At a wall there is no neighbour, and no place.
    pub(crate) fn ghosts(&mut self, side: Side) -> Option<&mut [S]> {
        if self.is_wall(side) {
            return None;
        }
        let first = match side {
            Side::Top => 0,
            Side::Bottom => self.own_rows().end,
        };
        let ghosts = self.depth_rows_from(first);
        Some(&mut self.cells[ghosts])
    }

    /// The cells in a rim of columns.
    pub(crate) fn column_rim_len(&self) -> usize {
        self.place.depth * self.place.rows.len()
    }

    /// Copies the outermost `depth` of a block's own columns to `rim`, one after another.
    pub(crate) fn copy_column_rim<T>(&self, flank: Flank, rim: &mut [T], convert: impl Fn(S) -> T) {
        let first = match flank {
            Flank::Left => self.own_columns.start,
            Flank::Right => self.own_columns.end - self.place.depth,
        };
        let top = self.own_rows().start * self.stride;
        let columns = first..first + self.place.depth;
        for (x, column) in columns.zip(rim.chunks_exact_mut(self.place.rows.len())) {
            for (copy, row) in column.iter_mut().zip(self.cells[top..].chunks_exact(self.stride)) {
                *copy = convert(row[x]);
            }
        }
    }

    /// Takes in a neighbour's `rim` of columns. At a wall there is no place for it.
    pub(crate) fn set_ghost_columns<T: Copy>(
        &mut self,
        flank: Flank,
        rim: &[T],
        convert: impl Fn(T) -> S,
    ) {
        let columns = match flank {
            Flank::Left => 1..self.own_columns.start,
            Flank::Right => self.own_columns.end..self.stride - 1,
        };
        let top = self.own_rows().start * self.stride;
        for (x, column) in columns.zip(rim.chunks_exact(self.place.rows.len())) {
            for (&cell, row) in column.iter().zip(self.cells[top..].chunks_exact_mut(self.stride)) {
                row[x] = convert(cell);
            }
        }
    }

    /// Advances one generation, after which `to_come` more will follow in this exchange.
    ///
    /// `step` computes a row from the three around it, which have a ghost cell at each end.
    pub(crate) fn next_generation(&mut self, to_come: usize, step: impl Fn([&[S]; 3], &mut [S])) {
        self.reflect_in_walls();
        let stride = self.stride;
        let columns = self.columns_to_compute(to_come);
        let window = |y: usize| &self.cells[y * stride + columns.start - 1..][..columns.len() + 2];
        let rows = self.rows_to_compute(to_come);
        let (mut above, mut row) = (window(rows.start - 1), window(rows.start));
        for y in rows {
            let (below, next) = (window(y + 1), &mut self.next[y * stride..][..stride]);
            step([above, row, below], &mut next[columns.clone()]);
            fill_ghost_cells(next, self.edges);
            (above, row) = (row, below);
        }
        std::mem::swap(&mut self.cells, &mut self.next);
    }

    /// The band's own rows, between the ghost rows.
    fn own_rows(&self) -> Range<usize> {
        self.place.depth..self.place.depth + self.place.rows.len()
    }

    /// Where `depth` rows lie in a buffer, from row `first` on.
    fn depth_rows_from(&self, first: usize) -> Range<usize> {
        first * self.stride..(first + self.place.depth) * self.stride
    }

    /// Whether `side` is an edge of the whole, past which there is no other band.
    fn is_wall(&self, side: Side) -> bool {
        match (self.edges, side) {
            (GridEdges::Torus, _) => false,
            (_, Side::Top) => self.place.rows.start == 0,
            (_, Side::Bottom) => self.place.rows.end == self.place.board_height,
        }
    }

    /// The rows that a generation must compute, if `to_come` more follow it in this exchange.
    ///
    /// Each of those needs one more good ghost row, so some ghost rows are computed too.
    fn rows_to_compute(&self, to_come: usize) -> Range<usize> {
        let mut rows = self.own_rows();
        if !self.is_wall(Side::Top) {
            rows.start -= to_come;
        }
        if !self.is_wall(Side::Bottom) {
            rows.end += to_come;
        }
        rows
    }

    /// Likewise the columns, which for a band are just its own.
    fn columns_to_compute(&self, to_come: usize) -> Range<usize> {
        let more = to_come + self.spare_columns;
        let start = self.own_columns.start.saturating_sub(more).max(1);
        start..(self.own_columns.end + more).min(self.stride - 1)
    }

    /// Past a mirrored wall lies a copy of the row beside it, which changes in every generation.
    fn reflect_in_walls(&mut self) {
        let GridEdges::Mirrored = self.edges else { return };
        let own = self.own_rows();
        if self.is_wall(Side::Top) {
            self.copy_row(own.start, own.start - 1);
        }
        if self.is_wall(Side::Bottom) {
            self.copy_row(own.end - 1, own.end);
        }
    }

    fn copy_row(&mut self, from: usize, to: usize) {
        self.cells.copy_within(from * self.stride..(from + 1) * self.stride, to * self.stride);
    }
}

/// The ghost columns on `flank`: none if there is no other block there.
fn ghost_columns<S>(place: &Place, edges: GridEdges<S>, flank: Flank) -> usize {
    let has_neighbour = match (edges, flank) {
        (GridEdges::Torus, _) => place.columns.len() < place.board_width,
        (_, Flank::Left) => place.columns.start > 0,
        (_, Flank::Right) => place.columns.end < place.board_width,
    };
    if has_neighbour { place.depth } else { 0 }
}

/// Fills the ghost cell at each end of `row`.
fn fill_ghost_cells<S: Copy>(row: &mut [S], edges: GridEdges<S>) {
    let end = row.len() - 1;
    match edges {
        GridEdges::Torus => {
            row[0] = row[end - 1];
            row[end] = row[1];
        }
        GridEdges::Mirrored => {
            row[0] = row[1];
            row[end] = row[end - 1];
        }
        GridEdges::Fixed(_) => {} // They are right already.
    }
}
