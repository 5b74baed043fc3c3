//! The textbook band: a byte for each cell, inside a border of ghost cells, in two buffers.
//!
//! ```text
//!   g g g g g g g     `depth` ghost rows, from the band above
//!   g · · · · · g  ┐
//!   g · · · · · g  │  the band's own rows, each with a ghost cell at both ends
//!   g · · · · · g  ┘
//!   g g g g g g g     `depth` ghost rows, from the band below
//! ```
//!
//! A generation reads one buffer and fills the other, and then the two swap. Both start dead, and
//! nothing past a dead edge is ever written, so it stays dead.

use std::ops::Range;
use std::sync::Arc;

use crate::{Band, BandSpec, Cell, Edges, Error, Rows, Side, memory};

/// Computes a row from the three around it, which have a ghost cell at each end.
pub(super) type RowStep = dyn Fn(&BandSpec, [&[Cell]; 3], &mut [Cell]) + Send + Sync;

/// A band that leaves the arithmetic to a [`RowStep`]. Its row 0 is the top ghost row.
pub(super) struct ByteBand {
    spec: BandSpec,
    step: Arc<RowStep>,
    /// The cells in a row, with its two ghost cells.
    stride: usize,
    /// This generation, row after row.
    cells: Vec<Cell>,
    /// Room for the next generation.
    next: Vec<Cell>,
}

impl ByteBand {
    /// Unpacks `rows`. The ghost rows are dead until they are set.
    pub(super) fn load(
        rows: &Rows<'_>,
        spec: &BandSpec,
        step: Arc<RowStep>,
    ) -> Result<Self, Error> {
        let width = rows.width();
        let stride = width + 2;
        let len = stride.saturating_mul(rows.height() + 2 * spec.depth);
        let mut cells = memory::filled(Cell::Dead, len)?;
        let next = memory::filled(Cell::Dead, len)?;

        for y in 0..rows.height() {
            let packed = rows.row(y);
            let row = &mut cells[(spec.depth + y) * stride..][..stride];
            for (x, cell) in row[1..=width].iter_mut().enumerate() {
                *cell = packed.get(x);
            }
            fill_ghost_cells(row, spec.edges);
        }
        Ok(Self { spec: spec.clone(), step, stride, cells, next })
    }

    /// The band's own rows, between the ghost rows.
    fn own_rows(&self) -> Range<usize> {
        self.spec.depth..self.spec.depth + self.spec.rows.len()
    }

    /// Where `depth` rows lie in a buffer, from row `first` on.
    fn depth_rows_from(&self, first: usize) -> Range<usize> {
        first * self.stride..(first + self.spec.depth) * self.stride
    }

    /// The rows that a generation must compute, if `to_come` more follow it in this round.
    ///
    /// Each of those needs one more good ghost row, so some ghost rows are computed too.
    fn rows_to_compute(&self, to_come: usize) -> Range<usize> {
        let mut rows = self.own_rows();
        if !self.spec.is_wall(Side::Top) {
            rows.start -= to_come;
        }
        if !self.spec.is_wall(Side::Bottom) {
            rows.end += to_come;
        }
        rows
    }

    /// Computes row `y` of the next generation.
    fn compute_row(&mut self, y: usize) {
        let stride = self.stride;
        let above = &self.cells[(y - 1) * stride..][..stride];
        let row = &self.cells[y * stride..][..stride];
        let below = &self.cells[(y + 1) * stride..][..stride];
        let next = &mut self.next[y * stride..][..stride];

        (self.step)(&self.spec, [above, row, below], &mut next[1..stride - 1]);
        fill_ghost_cells(next, self.spec.edges);
    }
}

impl ByteBand {
    /// Advances one generation, after which `to_come` more will follow in this round.
    fn next_generation(&mut self, to_come: usize) {
        for y in self.rows_to_compute(to_come) {
            self.compute_row(y);
        }
        std::mem::swap(&mut self.cells, &mut self.next);
    }

    /// The live cells of the band's own rows, without their ghost cells.
    fn population(&self) -> u64 {
        let mut population = 0;
        for y in self.own_rows() {
            let row = &self.cells[y * self.stride + 1..(y + 1) * self.stride - 1];
            // In a byte, with few enough cells, the compiler adds many at once.
            for cells in row.chunks(128) {
                population +=
                    u64::from(cells.iter().map(|cell| u8::from(cell.is_live())).sum::<u8>());
            }
        }
        population
    }
}

impl Band for ByteBand {
    fn advance(&mut self, generations: usize) {
        for generation in 1..=generations {
            self.next_generation(generations - generation);
        }
    }

    fn advance_counting(&mut self, generations: usize) -> Option<Vec<u64>> {
        let mut populations = Vec::new();
        for generation in 1..=generations {
            self.next_generation(generations - generation);
            populations.push(self.population());
        }
        Some(populations)
    }

    /// The rim travels as it lies: a byte to a cell, and so eight cells to a word.
    fn edge(&self, side: Side, words: &mut Vec<u64>) {
        let first = match side {
            Side::Top => self.own_rows().start,
            Side::Bottom => self.own_rows().end - self.spec.depth,
        };
        let rim = &self.cells[self.depth_rows_from(first)];
        words.resize(rim.len().div_ceil(8), 0);
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(words);
        for (byte, &cell) in bytes.iter_mut().zip(rim) {
            *byte = cell as u8;
        }
    }

    fn set_ghosts(&mut self, side: Side, words: &[u64]) {
        if self.spec.is_wall(side) {
            return;
        }
        let first = match side {
            Side::Top => 0,
            Side::Bottom => self.own_rows().end,
        };
        let ghosts = self.depth_rows_from(first);
        let bytes: &[u8] = bytemuck::cast_slice(words);
        for (cell, &byte) in self.cells[ghosts].iter_mut().zip(bytes) {
            *cell = if byte > 1 { Cell::Immortal } else { Cell::from(byte == 1) };
        }
    }

    fn store(&mut self, rows: &mut Rows<'_>) {
        for y in 0..rows.height() {
            let first_cell = (self.spec.depth + y) * self.stride + 1;
            let cells = &self.cells[first_cell..][..rows.width()];
            let first_word = y * rows.words_per_row();
            pack(cells, &mut rows.live[first_word..], Cell::is_live);
            if let Some(plane) = &mut rows.immortal {
                pack(cells, &mut plane[first_word..], |cell| cell == Cell::Immortal);
            }
        }
    }
}

/// Fills the ghost cell at each end of `row`.
fn fill_ghost_cells(row: &mut [Cell], edges: Edges) {
    match edges {
        Edges::Torus => {
            let end = row.len() - 1;
            row[0] = row[end - 1];
            row[end] = row[1];
        }
        Edges::Dead => {} // They are dead already.
    }
}

/// Packs `cells` into the start of `words`: bit `x` says whether cell `x` `is_set`.
fn pack(cells: &[Cell], words: &mut [u64], is_set: impl Fn(Cell) -> bool) {
    for (word, cells) in words.iter_mut().zip(cells.chunks(64)) {
        // The last cell goes in first, so that it is pushed up furthest.
        let mut bits = 0;
        for &cell in cells.iter().rev() {
            bits = bits << 1 | u64::from(is_set(cell));
        }
        *word = bits;
    }
}
