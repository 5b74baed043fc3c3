//! The textbook band: a byte for each cell, inside a border of ghost cells, in two buffers.

use std::ops::Range;
use std::sync::Arc;

use crate::{Band, BandSpec, Cell, Edges, Error, Rows, Side, memory};

/// Computes a row from the three around it, which have a ghost cell at each end.
pub(super) type RowStep = dyn Fn(&BandSpec, [&[Cell]; 3], &mut [Cell]) + Send + Sync;

pub(super) struct ByteBand {
    spec: BandSpec,
    step: Arc<RowStep>,
    /// The cells in a row, with its two ghost cells.
    stride: usize,
    cells: Vec<Cell>,
    next: Vec<Cell>,
}

impl ByteBand {
    pub(super) fn load(
        rows: &Rows<'_>,
        spec: &BandSpec,
        step: Arc<RowStep>,
    ) -> Result<Self, Error> {
        let stride = rows.width() + 2;
        let len = stride.saturating_mul(rows.height() + 2 * spec.depth);
        let (mut cells, next) =
            (memory::filled(Cell::Dead, len)?, memory::filled(Cell::Dead, len)?);
        let own = cells.chunks_exact_mut(stride).skip(spec.depth).take(rows.height());
        for (y, row) in own.enumerate() {
            let packed = rows.row(y);
            row[1..stride - 1].iter_mut().enumerate().for_each(|(x, cell)| *cell = packed.get(x));
            wrap(row, spec.edges);
        }
        Ok(Self { spec: spec.clone(), step, stride, cells, next })
    }

    /// The cells of `depth` rows, from `first` on.
    fn rows_from(&self, first: usize) -> Range<usize> {
        first * self.stride..(first + self.spec.depth) * self.stride
    }
}

/// Fills a row's two ghost cells. Past a dead edge they stay dead.
fn wrap(row: &mut [Cell], edges: Edges) {
    if edges == Edges::Torus {
        let last = row.len() - 1;
        (row[0], row[last]) = (row[last - 1], row[1]);
    }
}

impl Band for ByteBand {
    fn edge(&self, side: Side, words: &mut Vec<u64>) {
        let first = if side == Side::Top { self.spec.depth } else { self.spec.rows.len() };
        let cells = &self.cells[self.rows_from(first)];
        words.resize(cells.len().div_ceil(8), 0);
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(words);
        bytes.iter_mut().zip(cells).for_each(|(byte, &cell)| *byte = cell as u8);
    }

    fn set_ghosts(&mut self, side: Side, words: &[u64]) {
        if self.spec.is_wall(side) {
            return;
        }
        let first = if side == Side::Top { 0 } else { self.spec.depth + self.spec.rows.len() };
        let ghosts = self.rows_from(first);
        for (cell, &byte) in self.cells[ghosts].iter_mut().zip(bytemuck::cast_slice::<_, u8>(words))
        {
            *cell = if byte > 1 { Cell::Immortal } else { Cell::from(byte == 1) };
        }
    }

    fn advance(&mut self, generations: usize) {
        let (spec, stride) = (&self.spec, self.stride);
        for to_come in (0..generations).rev() {
            // Each generation still to come needs one more good ghost row. Walls are never written.
            let extra = |side| if spec.is_wall(side) { 0 } else { to_come };
            for y in
                spec.depth - extra(Side::Top)..spec.depth + spec.rows.len() + extra(Side::Bottom)
            {
                let around = [y - 1, y, y + 1].map(|y| &self.cells[y * stride..][..stride]);
                let next = &mut self.next[y * stride..][..stride];
                (self.step)(spec, around, &mut next[1..stride - 1]);
                wrap(next, spec.edges);
            }
            std::mem::swap(&mut self.cells, &mut self.next);
        }
    }

    fn store(&mut self, rows: &mut Rows<'_>) {
        let words = rows.words_per_row();
        for y in 0..rows.height() {
            let cells = &self.cells[(self.spec.depth + y) * self.stride + 1..][..rows.width()];
            pack(cells, &mut rows.live[y * words..], Cell::is_live);
            if let Some(plane) = &mut rows.immortal {
                pack(cells, &mut plane[y * words..], |cell| cell == Cell::Immortal);
            }
        }
    }
}

fn pack(cells: &[Cell], words: &mut [u64], is_set: impl Fn(Cell) -> bool) {
    for (word, cells) in words.iter_mut().zip(cells.chunks(64)) {
        *word = cells.iter().rfold(0, |word, &cell| word << 1 | u64::from(is_set(cell)));
    }
}
