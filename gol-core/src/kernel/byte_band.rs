//! The textbook band: a byte for each cell, laid out as [`PaddedRows`].

use std::sync::Arc;

use crate::band::interface::Place;
use crate::band::padded::PaddedRows;
use crate::{Band, BandSpec, Cell, Edges, Error, GridEdges, Rows, Side};

/// Computes a row from the three around it, which have a ghost cell at each end.
pub(super) type RowStep = dyn Fn(&BandSpec, [&[Cell]; 3], &mut [Cell]) + Send + Sync;

/// A band that leaves the arithmetic to a [`RowStep`].
pub(super) struct ByteBand {
    spec: BandSpec,
    step: Arc<RowStep>,
    cells: PaddedRows<Cell>,
}

impl ByteBand {
    /// Unpacks `rows`. The ghost rows are dead until they are set.
    pub(super) fn load(
        rows: &Rows<'_>,
        spec: &BandSpec,
        step: Arc<RowStep>,
    ) -> Result<Self, Error> {
        let BandSpec { board_height, thinnest, depth, .. } = *spec;
        let place = Place { rows: spec.rows.clone(), board_height, thinnest, depth };
        let edges = match spec.edges {
            Edges::Torus => GridEdges::Torus,
            Edges::Dead => GridEdges::Fixed(Cell::Dead),
        };
        let unpack = |y: usize, row: &mut [Cell]| {
            let packed = rows.row(y);
            for (x, cell) in row.iter_mut().enumerate() {
                *cell = packed.get(x);
            }
        };
        let cells = PaddedRows::new(place, rows.width(), edges, Cell::Dead, unpack)?;
        Ok(Self { spec: spec.clone(), step, cells })
    }

    /// Advances one generation, after which `to_come` more will follow in this exchange.
    fn next_generation(&mut self, to_come: usize) {
        self.cells.next_generation(to_come, |rows, next| (self.step)(&self.spec, rows, next));
    }

    /// The live cells of the band's own rows.
    fn population(&self) -> u64 {
        let mut population = 0;
        for row in self.cells.rows() {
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
        let rim = self.cells.rim(side);
        words.resize(rim.len().div_ceil(8), 0);
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(words);
        for (byte, &cell) in bytes.iter_mut().zip(rim) {
            *byte = cell as u8;
        }
    }

    fn set_ghosts(&mut self, side: Side, words: &[u64]) {
        let Some(ghosts) = self.cells.ghosts(side) else { return };
        let bytes: &[u8] = bytemuck::cast_slice(words);
        for (cell, &byte) in ghosts.iter_mut().zip(bytes) {
            *cell = if byte > 1 { Cell::Immortal } else { Cell::from(byte == 1) };
        }
    }

    fn store(&mut self, rows: &mut Rows<'_>) {
        for (y, cells) in self.cells.rows().enumerate() {
            let first_word = y * rows.words_per_row();
            pack(cells, &mut rows.live[first_word..], Cell::is_live);
            if let Some(plane) = &mut rows.immortal {
                pack(cells, &mut plane[first_word..], |cell| cell == Cell::Immortal);
            }
        }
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
