//! The textbook band: a byte for each cell, laid out as [`PaddedRows`].

use std::sync::Arc;

use crate::band::padded::PaddedRows;
use crate::{Band, BandSpec, Cell, Edges, Error, Flank, GridEdges, RowBuffer, Rows, Side};

/// Computes a row from the three around it, which have a ghost cell at each end.
pub(super) type RowStep<C = Cell> = dyn Fn(&BandSpec, [&[C]; 3], &mut [C]) + Send + Sync;

/// A cell in a byte: one of Life's, or the number of any state.
pub(super) trait Byte: Copy + Send + 'static {
    fn from_state(state: u8) -> Self;
    fn state(self) -> u8;
}

impl Byte for Cell {
    fn from_state(state: u8) -> Self {
        if state > 1 { Self::Immortal } else { Self::from(state == 1) }
    }

    fn state(self) -> u8 {
        self as u8
    }
}

impl Byte for u8 {
    fn from_state(state: u8) -> Self {
        state
    }

    fn state(self) -> u8 {
        self
    }
}

/// A band that leaves the arithmetic to a [`RowStep`].
pub(super) struct ByteBand<C> {
    spec: BandSpec,
    step: Arc<RowStep<C>>,
    cells: PaddedRows<C>,
}

impl<C: Byte> ByteBand<C> {
    /// Unpacks `rows`. The ghost rows are dead until they are set.
    pub(super) fn load(
        rows: &Rows<'_>,
        spec: &BandSpec,
        step: Arc<RowStep<C>>,
    ) -> Result<Self, Error> {
        let dead = C::from_state(0);
        let edges = match spec.edges {
            Edges::Torus => GridEdges::Torus,
            Edges::Dead => GridEdges::Fixed(dead),
        };
        let mut states = Vec::new();
        let unpack = |y: usize, row: &mut [C]| {
            rows.row(y).unpack(rows.width(), &mut states);
            from_states(row, &states[spec.place.columns.clone()]);
        };
        let cells = PaddedRows::new(spec.place.clone(), edges, dead, unpack)?;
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
                    u64::from(cells.iter().map(|cell| u8::from(cell.state() > 0)).sum::<u8>());
            }
        }
        population
    }
}

impl<C: Byte> Band for ByteBand<C> {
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
        to_states(bytemuck::cast_slice_mut(words), rim);
    }

    fn set_ghosts(&mut self, side: Side, words: &[u64]) {
        let Some(ghosts) = self.cells.ghosts(side) else { return };
        from_states(ghosts, bytemuck::cast_slice(words));
    }

    fn store(&mut self, rows: &mut Rows<'_>) {
        let (rule, columns) = (self.spec.rule, self.cells.columns());
        let last_state = (rule.states() - 1) as u8;
        let mut states = vec![0; rows.width()];
        let mut packed = RowBuffer::default();
        for (y, cells) in self.cells.rows().enumerate() {
            if columns.len() < rows.width() {
                rows.row(y).unpack(rows.width(), &mut states); // The rest is other blocks'.
            }
            to_states(&mut states[columns.clone()], cells);
            let highest = states.iter().fold(0, |most, &state| most.max(state));
            assert!(
                highest <= last_state,
                "the rule {rule} gave the state {highest}, but its cells are from 0 to {last_state}"
            );
            rows.set_row(y, packed.pack(&states));
        }
    }

    fn column_edge(&self, flank: Flank, words: &mut Vec<u64>) -> Result<(), Error> {
        words.resize(self.cells.column_rim_len().div_ceil(8), 0);
        self.cells.copy_column_rim(flank, bytemuck::cast_slice_mut(words), C::state);
        Ok(())
    }

    fn set_ghost_columns(&mut self, flank: Flank, words: &[u64]) {
        self.cells.set_ghost_columns(flank, bytemuck::cast_slice(words), C::from_state);
    }
}

fn from_states<C: Byte>(cells: &mut [C], states: &[u8]) {
    for (cell, &state) in cells.iter_mut().zip(states) {
        *cell = C::from_state(state);
    }
}

fn to_states<C: Byte>(states: &mut [u8], cells: &[C]) {
    for (state, cell) in states.iter_mut().zip(cells) {
        *state = cell.state();
    }
}
