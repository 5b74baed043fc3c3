//! A band of bits.
//!
//! It advances its rows, ghosts and all, as if they were a whole board. What wraps round from the
//! far side is wrong, but gets no further than the ghosts in `depth` generations. A band that is
//! the whole board wraps rightly, and so has no ghost rows at all.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::any_rule::{Choices, Polynomial};
use super::circuit::{Circuit, Conway};
use super::fold::Fold;
use super::ring::Ring;
use super::seams::{Halos, RowEnds};
use super::stripes::{stripe, unstripe};
use super::sweep::Sweep;
use super::vector::Vector;
use crate::kernel::BARRIER_SECONDS;
use crate::memory::AlignedWords;
use crate::rows::clear_padding;
use crate::{Band, BandSpec, Error, Rows, Rule, Side, Size};

/// The depth at which the time lost at barriers equals the time spent on ghost rows.
pub(crate) fn depth(size: Size, bands: usize, rate: f64) -> usize {
    if bands == 1 {
        return 64; // There are no ghosts, so this only sets how often progress is reported.
    }
    let balanced = (BARRIER_SECONDS * rate / (2.0 * size.width() as f64)).sqrt() as usize;
    // Tall bands can afford whole sweeps, which save trips to memory.
    balanced.max((size.height() / bands / 128).clamp(1, 32))
}

pub(super) struct BitBand<V> {
    zero: V,
    spec: BandSpec,
    fold: Fold,
    /// The band's own rows, among those of the fold.
    own: Range<usize>,
    ends: RowEnds<V>,
    halos: Halos<V>,
    live: Plane,
    immortal: Option<Plane>,
    /// One folded row, packed, for converting.
    packed: AlignedWords,
}

struct Plane {
    words: AlignedWords,
    /// The vector at which folded row 0 starts.
    origin: usize,
}

impl Plane {
    #[inline(always)]
    fn ring<V: Vector>(&mut self, fold: &Fold) -> Ring<'_, V> {
        Ring::new(self.words.words_mut(), fold.stride(), self.origin)
    }

    /// The words of folded row `y`.
    #[inline(always)]
    fn row<V: Vector>(&self, fold: &Fold, y: usize) -> Range<usize> {
        let start = (self.origin + y * fold.stride()) % (fold.slots() * fold.stride());
        start * V::LANES..(start + fold.stride()) * V::LANES
    }
}

impl<V: Vector> BitBand<V> {
    pub(super) fn load(zero: V, rows: &Rows<'_>, spec: &BandSpec) -> Result<Self, Error> {
        let alone = spec.rows.len() == spec.board_height;
        let ghosts = |side| if alone || spec.is_wall(side) { 0 } else { spec.depth };
        let own = ghosts(Side::Top)..ghosts(Side::Top) + rows.height();
        let all = own.end + ghosts(Side::Bottom);
        let fold =
            Fold::new(V::LANES, rows.width(), all, 1 + usize::from(rows.immortal.is_some()), spec);
        let (ends, halos) =
            (RowEnds::new(zero, &fold, spec.edges), Halos::new(zero, &fold, spec.edges));
        let mut packed = AlignedWords::new(fold.k * V::LANES)?;

        let mut load = |source: &[u64]| -> Result<Plane, Error> {
            let words = AlignedWords::new(fold.slots().saturating_mul(fold.stride() * V::LANES))?;
            let mut plane = Plane { words, origin: 0 };
            zero.enabled(
                #[inline(always)]
                || {
                    for y in 0..fold.height {
                        packed.words_mut().fill(0);
                        each_lane(&fold, &own, y, |lane, words| {
                            let vectors = packed.words_mut().chunks_exact_mut(V::LANES);
                            vectors
                                .zip(&source[words])
                                .for_each(|(vector, &word)| vector[lane] = word);
                        });
                        let row = plane.row::<V>(&fold, fold.halo + y);
                        let row: &mut [V::Words] =
                            cast_slice_mut(&mut plane.words.words_mut()[row]);
                        stripe(zero, cast_slice(packed.words()), &mut row[1..=fold.k]);
                        ends.join(plane.ring::<V>(&fold).row(fold.halo + y));
                    }
                },
            );
            Ok(plane)
        };
        let live = load(rows.live)?;
        let immortal = rows.immortal.as_deref().map(load).transpose()?;
        Ok(Self { zero, spec: spec.clone(), fold, own, ends, halos, live, immortal, packed })
    }

    fn is_alone(&self) -> bool {
        self.spec.rows.len() == self.spec.board_height
    }

    #[inline(always)]
    fn sweep(&mut self, circuit: impl Circuit<V>, generations: usize) {
        let Self { zero, fold, ends, halos, .. } = *self;
        let immortals = self.immortal.as_mut().map(|plane| plane.ring(&fold));
        if let Some(ring) = &immortals {
            halos.fill(ring, &fold, fold.halo);
        }
        let mut ring = self.live.ring(&fold);
        Sweep { zero, fold, ends, halos, circuit, immortals }.advance(&mut ring, generations);
        self.live.origin = ring.origin;
    }
}

/// For each lane of folded row `y` that holds some of the `own` rows, calls `visit` with the lane
/// and the place of its words among those rows, packed.
#[inline(always)]
fn each_lane(
    fold: &Fold,
    own: &Range<usize>,
    y: usize,
    mut visit: impl FnMut(usize, Range<usize>),
) {
    let words = fold.width.div_ceil(64);
    for group in 0..fold.groups {
        let rows = fold.rows_of(group);
        if y < rows.len() && own.contains(&(rows.start + y)) {
            let start = (rows.start + y - own.start) * words;
            for lane in 0..fold.lanes_per_row {
                let bound = |lane: usize| start + words.min(lane * fold.k);
                visit(group * fold.lanes_per_row + lane, bound(lane)..bound(lane + 1));
            }
        }
    }
}

impl<V: Vector> Band for BitBand<V> {
    /// The rows travel striped, since converting them would cost more than computing them.
    fn edge(&self, side: Side, words: &mut Vec<u64>) {
        words.clear();
        if self.is_alone() {
            return;
        }
        let (fold, depth) = (&self.fold, self.spec.depth);
        let first = if side == Side::Top { self.own.start } else { self.own.end - depth };
        for plane in [Some(&self.live), self.immortal.as_ref()].into_iter().flatten() {
            for (y, first_lane) in fold.places(first..first + depth) {
                let row: &[V::Words] = cast_slice(&plane.words.words()[plane.row::<V>(fold, y)]);
                for lane in first_lane..first_lane + fold.lanes_per_row {
                    words.extend(row.iter().map(|vector| vector.as_ref()[lane % V::LANES]));
                }
            }
        }
    }

    fn set_ghosts(&mut self, side: Side, words: &[u64]) {
        if self.is_alone() {
            return;
        }
        let fold = &self.fold;
        let ghosts = if side == Side::Top { 0..self.own.start } else { self.own.end..fold.rows };
        let mut lanes = words.chunks_exact(fold.stride());
        for plane in [Some(&mut self.live), self.immortal.as_mut()].into_iter().flatten() {
            for (y, first_lane) in fold.places(ghosts.clone()) {
                let row = plane.row::<V>(fold, y);
                let row: &mut [V::Words] = cast_slice_mut(&mut plane.words.words_mut()[row]);
                for (lane, words) in (first_lane..first_lane + fold.lanes_per_row).zip(&mut lanes) {
                    for (vector, &word) in row.iter_mut().zip(words) {
                        vector.as_mut()[lane % V::LANES] = word;
                    }
                }
            }
        }
    }

    fn advance(&mut self, generations: usize) {
        let (zero, rule) = (self.zero, self.spec.rule);
        if rule == Rule::CONWAY {
            zero.enabled(
                #[inline(always)]
                || self.sweep(Conway, generations),
            );
        } else if Polynomial::of(rule).needs_eights() {
            zero.enabled(
                #[inline(always)]
                || {
                    self.sweep(
                        Polynomial::of(rule).circuit::<V, true>(&Choices::new(zero)),
                        generations,
                    )
                },
            );
        } else {
            zero.enabled(
                #[inline(always)]
                || {
                    self.sweep(
                        Polynomial::of(rule).circuit::<V, false>(&Choices::new(zero)),
                        generations,
                    )
                },
            );
        }
    }

    fn store(&mut self, rows: &mut Rows<'_>) {
        let Self { zero, fold, own, live, packed, .. } = self;
        zero.enabled(
            #[inline(always)]
            || {
                for y in 0..fold.height {
                    let row: &[V::Words] =
                        cast_slice(&live.words.words()[live.row::<V>(fold, fold.halo + y)]);
                    unstripe(*zero, &row[1..=fold.k], cast_slice_mut(packed.words_mut()));
                    each_lane(fold, own, y, |lane, words| {
                        let vectors = packed.words().chunks_exact(V::LANES);
                        vectors
                            .zip(&mut rows.live[words])
                            .for_each(|(vector, word)| *word = vector[lane]);
                    });
                }
            },
        );
        let words = rows.words_per_row();
        rows.live.chunks_exact_mut(words).for_each(|row| clear_padding(row, fold.width));
    }
}
