//! The textbook band: a byte for each cell, laid out as [`PaddedRows`].

use std::sync::Arc;

use crate::band::padded::PaddedRows;
use crate::{Band, BandSpec, Cell, Edges, Error, Flank, GridEdges, Rows, Side};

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
        let edges = match spec.edges {
            Edges::Torus => GridEdges::Torus,
            Edges::Dead => GridEdges::Fixed(Cell::Dead),
        };
        let unpack = |y: usize, row: &mut [Cell]| {
            let packed = rows.row(y);
            for (x, cell) in spec.place.columns.clone().zip(row) {
                *cell = packed.get(x);
            }
        };
        let cells = PaddedRows::new(spec.place.clone(), edges, Cell::Dead, unpack)?;
        Ok(Self { spec: spec.clone(), step, cells })
    }

    /// See [`PaddedRows::with_a_spare_column`].
    pub(super) fn with_a_spare_column(self) -> Self {
        Self { cells: self.cells.with_a_spare_column(), ..self }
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
            *cell = cell_of(byte);
        }
    }

    fn store(&mut self, rows: &mut Rows<'_>) {
        let first_column = self.cells.columns().start;
        for (y, cells) in self.cells.rows().enumerate() {
            let first_word = y * rows.words_per_row();
            pack(cells, &mut rows.live[first_word..], first_column, Cell::is_live);
            if let Some(plane) = &mut rows.immortal {
                pack(cells, &mut plane[first_word..], first_column, |cell| cell == Cell::Immortal);
            }
        }
    }

    fn column_edge(&self, flank: Flank, words: &mut Vec<u64>) -> Result<(), Error> {
        words.resize(self.cells.column_rim_len().div_ceil(8), 0);
        self.cells.copy_column_rim(flank, bytemuck::cast_slice_mut(words), |cell| cell as u8);
        Ok(())
    }

    fn set_ghost_columns(&mut self, flank: Flank, words: &[u64]) {
        self.cells.set_ghost_columns(flank, bytemuck::cast_slice(words), cell_of);
    }
}

fn cell_of(byte: u8) -> Cell {
    if byte > 1 { Cell::Immortal } else { Cell::from(byte == 1) }
}

/// Packs `cells` into the bits of `words` from bit `x` on: each says whether its cell `is_set`.
/// The other bits stay, since they may be another block's.
fn pack(mut cells: &[Cell], words: &mut [u64], mut x: usize, is_set: impl Fn(Cell) -> bool) {
    while !cells.is_empty() {
        let shift = x % 64;
        let (in_word, rest) = cells.split_at(cells.len().min(64 - shift));
        // The last cell goes in first, so that it is pushed up furthest.
        let mut bits = 0;
        for &cell in in_word.iter().rev() {
            bits = bits << 1 | u64::from(is_set(cell));
        }
        let own_bits = u64::MAX >> (64 - in_word.len()) << shift;
        words[x / 64] = words[x / 64] & !own_bits | bits << shift;
        x += in_word.len();
        cells = rest;
    }
}
