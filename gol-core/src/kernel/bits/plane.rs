//! The memory of a folded band, and the ways that rows get into it and out of it.
//!
//! A board's packed rows are converted in two steps, one folded row at a time. First the words of
//! every group's row are dealt out to that group's lanes. Then [`stripe`] rearranges the bits
//! within all the lanes at once. Storing undoes the two steps.

use std::ops::Range;
use std::slice::ChunksExact;

use bytemuck::{cast_slice, cast_slice_mut};

use super::fold::{Fold, RowPlace};
use super::ring::Ring;
use super::seams::RowEnds;
use super::stripes::{stripe, unstripe};
use super::vector::{Vector, enabled};
use crate::Error;
use crate::memory::AlignedWords;

/// One bit for each cell of a band: whether it is live, or whether it is immortal.
pub(super) struct Plane {
    words: AlignedWords,
    /// The vector at which folded row 0 starts.
    pub origin: usize,
}

impl Plane {
    /// Folds the packed rows in `source`, which become the `own` rows of `fold`. `packed` is room
    /// for `k` vectors.
    pub(super) fn load<V: Vector>(
        zero: V,
        fold: &Fold,
        own: &Range<usize>,
        ends: &RowEnds<V>,
        source: &[u64],
        packed: &mut AlignedWords,
    ) -> Result<Self, Error> {
        let words = AlignedWords::new(fold.slots().saturating_mul(fold.stride() * V::LANES))?;
        let mut plane = Self { words, origin: 0 };
        enabled!(zero, {
            for y in 0..fold.height {
                packed.words_mut().fill(0);
                each_lane(fold, own, y, |lane, words| {
                    let vectors = packed.words_mut().chunks_exact_mut(V::LANES);
                    for (vector, &word) in vectors.zip(&source[words]) {
                        vector[lane] = word;
                    }
                });
                let row = plane.row_mut::<V>(fold, fold.halo + y);
                stripe(zero, cast_slice(packed.words()), &mut row[1..=fold.k]);
                ends.join(plane.ring::<V>(fold).row(fold.halo + y));
            }
        });
        Ok(plane)
    }

    /// The inverse of [`Plane::load`], but for the padding of `target`, which gets nonsense.
    pub(super) fn store<V: Vector>(
        &self,
        zero: V,
        fold: &Fold,
        own: &Range<usize>,
        target: &mut [u64],
        packed: &mut AlignedWords,
    ) {
        enabled!(zero, {
            for y in 0..fold.height {
                let row = self.row::<V>(fold, fold.halo + y);
                unstripe(zero, &row[1..=fold.k], cast_slice_mut(packed.words_mut()));
                each_lane(fold, own, y, |lane, words| {
                    let vectors = packed.words().chunks_exact(V::LANES);
                    for (vector, word) in vectors.zip(&mut target[words]) {
                        *word = vector[lane];
                    }
                });
            }
        });
    }

    /// Appends the band's `rows` to `words`, still striped: `stride` words for each of their lanes.
    pub(super) fn copy_out<V: Vector>(
        &self,
        fold: &Fold,
        rows: Range<usize>,
        words: &mut Vec<u64>,
    ) {
        for RowPlace { y, lanes } in fold.places(rows) {
            let row = self.row::<V>(fold, y);
            for lane in lanes {
                // The remainder changes nothing, but spares a bounds check for each word.
                words.extend(row.iter().map(|vector| vector.as_ref()[lane % V::LANES]));
            }
        }
    }

    /// Overwrites the band's `rows` with what [`Plane::copy_out`] gave, a lane to each chunk.
    pub(super) fn copy_in<V: Vector>(
        &mut self,
        fold: &Fold,
        rows: Range<usize>,
        chunks: &mut ChunksExact<'_, u64>,
    ) {
        for RowPlace { y, lanes } in fold.places(rows) {
            let row = self.row_mut::<V>(fold, y);
            for (lane, words) in lanes.zip(&mut *chunks) {
                for (vector, &word) in row.iter_mut().zip(words) {
                    vector.as_mut()[lane % V::LANES] = word;
                }
            }
        }
    }

    /// The plane as a pass sees it.
    #[inline(always)]
    pub(super) fn ring<V: Vector>(&mut self, fold: &Fold) -> Ring<'_, V> {
        Ring::new(self.words.words_mut(), fold.stride(), self.origin)
    }

    #[inline(always)]
    fn row<V: Vector>(&self, fold: &Fold, y: usize) -> &[V::Words] {
        cast_slice(&self.words.words()[self.words_of::<V>(fold, y)])
    }

    #[inline(always)]
    fn row_mut<V: Vector>(&mut self, fold: &Fold, y: usize) -> &mut [V::Words] {
        let words = self.words_of::<V>(fold, y);
        cast_slice_mut(&mut self.words.words_mut()[words])
    }

    /// Where the words of folded row `y` lie.
    #[inline(always)]
    fn words_of<V: Vector>(&self, fold: &Fold, y: usize) -> Range<usize> {
        let start = (self.origin + y * fold.stride()) % (fold.slots() * fold.stride());
        start * V::LANES..(start + fold.stride()) * V::LANES
    }
}

/// Visits each lane that holds some of the `own` rows in row `y` of its group.
///
/// `visit` gets the lane, and the place of its words among those rows, packed. That is `k` words,
/// or fewer where the row ends.
#[inline(always)]
fn each_lane(
    fold: &Fold,
    own: &Range<usize>,
    y: usize,
    mut visit: impl FnMut(usize, Range<usize>),
) {
    let words_per_row = fold.width.div_ceil(64);
    for group in 0..fold.groups {
        let rows = fold.rows_of(group);
        if y < rows.len() && own.contains(&(rows.start + y)) {
            let row_start = (rows.start + y - own.start) * words_per_row;
            for lane in 0..fold.lanes_per_row {
                let start = row_start + words_per_row.min(lane * fold.k);
                let end = row_start + words_per_row.min((lane + 1) * fold.k);
                visit(group * fold.lanes_per_row + lane, start..end);
            }
        }
    }
}
