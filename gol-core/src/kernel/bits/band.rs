//! A band of bits, folded.
//!
//! It advances its rows, ghosts and all, as if they were a whole board. What wraps round from the
//! far side is wrong, but gets no further than the ghosts in `depth` generations.

use super::any_rule::with_circuit;
use super::census::{self, BitCount};
use super::circuit::Circuit;
use super::fold::Fold;
use super::halos::Halos;
use super::pass::Pass;
use super::plane::Plane;
use super::rims::BandRows;
use super::seams::RowEnds;
use super::vector::{Vector, enabled};
use crate::cells::rows::clear_padding;
use crate::memory::AlignedWords;
use crate::{Band, BandSpec, Error, Rows, Rule, Side};

pub(super) struct FoldedBand<V> {
    zero: V,
    rule: Rule,
    rows: BandRows,
    fold: Fold,
    ends: RowEnds<V>,
    halos: Halos<V>,
    live: Plane,
    immortal: Option<Plane>,
    /// Room for one folded row, packed, while it is converted.
    packed: AlignedWords,
}

impl<V: Vector> FoldedBand<V> {
    /// Folds `rows`. The ghost rows are dead until they are set.
    pub(super) fn load(zero: V, rows: &Rows<'_>, spec: &BandSpec) -> Result<Self, Error> {
        let band_rows = BandRows::of(spec);
        let own = band_rows.own();
        let planes = if rows.immortal.is_some() { 2 } else { 1 };
        let fold = Fold::new(V::LANES, rows.width(), band_rows.count(), planes, spec);
        let ends = RowEnds::new(zero, &fold, spec.edges);
        let halos = Halos::new(zero, &fold, spec.edges);

        let mut packed = AlignedWords::new(fold.k * V::LANES)?;
        let live = Plane::load(zero, &fold, &own, &ends, rows.live, &mut packed)?;
        let immortal = match rows.immortal.as_deref() {
            Some(source) => Some(Plane::load(zero, &fold, &own, &ends, source, &mut packed)?),
            None => None,
        };
        Ok(Self {
            zero,
            rule: spec.rule,
            rows: band_rows,
            fold,
            ends,
            halos,
            live,
            immortal,
            packed,
        })
    }

    /// Advances by the rule that `circuit` computes.
    #[inline(always)]
    fn advance_with(&mut self, circuit: impl Circuit<V>, generations: usize) {
        let Self { zero, fold, ends, halos, .. } = *self;
        let immortals = self.immortal.as_mut().map(|plane| plane.ring(&fold));
        if let Some(ring) = &immortals {
            // Immortals never change, so these halos serve every pass of the exchange.
            halos.fill(ring, &fold, fold.halo);
        }
        let mut ring = self.live.ring(&fold);
        Pass { zero, fold, ends, halos, circuit, immortals }.advance(&mut ring, generations);
        self.live.origin = ring.origin;
    }
}

impl<V: Vector> Band for FoldedBand<V> {
    /// The rim travels striped, since converting it would cost more than computing it.
    fn edge(&self, side: Side, words: &mut Vec<u64>) {
        words.clear();
        let rim = self.rows.rim(side);
        self.live.copy_out::<V>(&self.fold, rim.clone(), words);
        if let Some(plane) = &self.immortal {
            plane.copy_out::<V>(&self.fold, rim, words);
        }
    }

    fn set_ghosts(&mut self, side: Side, words: &[u64]) {
        let ghosts = self.rows.ghosts(side);
        let mut lanes = words.chunks_exact(self.fold.stride());
        self.live.copy_in::<V>(&self.fold, ghosts.clone(), &mut lanes);
        if let Some(plane) = &mut self.immortal {
            plane.copy_in::<V>(&self.fold, ghosts, &mut lanes);
        }
    }

    fn advance(&mut self, generations: usize) {
        let zero = self.zero;
        with_circuit!(zero, self.rule, circuit => self.advance_with(circuit, generations));
    }

    fn advance_counting(&mut self, generations: usize) -> Option<Vec<u64>> {
        let Self { zero, fold, .. } = *self;
        let rows_of = |lane: usize| fold.rows_of(lane / fold.lanes_per_row);
        let stretches = census::own_rows(zero, self.rows.own(), rows_of);
        let cell_bits = census::cell_bits(zero, fold.width, fold.k, fold.lanes_per_row);

        let mut populations = Vec::with_capacity(generations);
        for _ in 0..generations {
            self.advance(1);
            let ring = self.live.ring::<V>(&fold);
            populations.push(enabled!(zero, {
                let mut count = BitCount::new();
                for stretch in &stretches {
                    let mut rows = ring.walk(fold.halo + stretch.places.start);
                    for _ in stretch.places.clone() {
                        for (vector, &bits) in rows.next_row()[1..].iter().zip(&cell_bits) {
                            count.add(zero.load(vector.get()) & bits & stretch.lanes);
                        }
                    }
                }
                count.total()
            }));
        }
        Some(populations)
    }

    /// The immortals are as they were loaded, so only the live plane goes back.
    fn store(&mut self, rows: &mut Rows<'_>) {
        self.live.store(self.zero, &self.fold, &self.rows.own(), rows.live, &mut self.packed);
        // The padding has computed nonsense, and a board's must be zero.
        let words_per_row = rows.words_per_row();
        for row in rows.live.chunks_exact_mut(words_per_row) {
            clear_padding(row, self.fold.width);
        }
    }
}
