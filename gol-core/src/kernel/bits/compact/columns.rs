//! The memory of a compact band, and the ways that rows get into it and out of it.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::super::stripes::{stripe, unstripe};
use super::super::vector::{Vector, enabled};
use super::layout::{Layout, MOST_COLUMNS, Stretch};
use crate::Error;
use crate::cells::rows::clear_padding;
use crate::memory::AlignedWords;

/// One bit for each cell of a band: whether it is live, or whether it is immortal.
pub(super) struct Columns {
    words: AlignedWords,
}

impl Columns {
    pub(super) fn dead<V: Vector>(layout: &Layout) -> Result<Self, Error> {
        Ok(Self { words: AlignedWords::new(layout.vectors() * V::LANES)? })
    }

    /// The packed rows in `source`, as the band's `own` rows. All their ghosts are dead.
    ///
    /// First each packed word goes to the place of a striped one. Then each slot is striped, in all
    /// its lanes at once.
    pub(super) fn load<V: Vector>(
        zero: V,
        layout: &Layout,
        own: Range<usize>,
        source: &[u64],
    ) -> Result<Self, Error> {
        let mut columns = Self::dead::<V>(layout)?;
        let vectors = columns.vectors_mut::<V>();
        let mut rows = source.chunks_exact(layout.width.div_ceil(64));
        for Stretch { lane, rows: held, first_slot } in layout.stretches(own) {
            for (slot, row) in (first_slot..first_slot + held.len()).zip(&mut rows) {
                for (j, &word) in row.iter().enumerate() {
                    vectors[layout.column(j).start + slot].as_mut()[lane] = word;
                }
            }
        }
        enabled!(zero, convert_slots::<V, true>(zero, layout, vectors));
        Ok(columns)
    }

    /// The inverse of [`Columns::load`]. `scratch` is overwritten.
    pub(super) fn store<V: Vector>(
        &self,
        zero: V,
        layout: &Layout,
        own: Range<usize>,
        scratch: &mut Self,
        target: &mut [u64],
    ) {
        let vectors = scratch.vectors_mut::<V>();
        vectors.copy_from_slice(self.vectors::<V>());
        enabled!(zero, convert_slots::<V, false>(zero, layout, vectors));
        let mut rows = target.chunks_exact_mut(layout.width.div_ceil(64));
        for Stretch { lane, rows: held, first_slot } in layout.stretches(own) {
            for (slot, row) in (first_slot..first_slot + held.len()).zip(&mut rows) {
                for (j, word) in row.iter_mut().enumerate() {
                    *word = vectors[layout.column(j).start + slot].as_ref()[lane];
                }
                clear_padding(row, layout.width);
            }
        }
    }

    /// Appends the band's `rows` to `words`: all their words of one column, and then of the next.
    pub(super) fn copy_out<V: Vector>(
        &self,
        layout: &Layout,
        rows: Range<usize>,
        words: &mut Vec<u64>,
    ) {
        let start = words.len();
        words.resize(start + layout.k * rows.len(), 0);
        for stretch in layout.stretches(rows.clone()) {
            for j in 0..layout.k {
                let column = &self.vectors::<V>()[layout.column(j)][stretch.first_slot..];
                let place = start + j * rows.len() + stretch.rows.start - rows.start;
                for (word, vector) in words[place..][..stretch.rows.len()].iter_mut().zip(column) {
                    // The remainder changes nothing, but spares a bounds check for each word.
                    *word = vector.as_ref()[stretch.lane % V::LANES];
                }
            }
        }
    }

    /// Overwrites the band's `rows` with what [`Columns::copy_out`] gave. Gives the words after
    /// that.
    pub(super) fn copy_in<'a, V: Vector>(
        &mut self,
        layout: &Layout,
        rows: Range<usize>,
        words: &'a [u64],
    ) -> &'a [u64] {
        for stretch in layout.stretches(rows.clone()) {
            for j in 0..layout.k {
                let column = &mut self.vectors_mut::<V>()[layout.column(j)][stretch.first_slot..];
                let place = j * rows.len() + stretch.rows.start - rows.start;
                for (&word, vector) in words[place..][..stretch.rows.len()].iter().zip(column) {
                    vector.as_mut()[stretch.lane % V::LANES] = word;
                }
            }
        }
        &words[layout.k * rows.len()..]
    }

    #[inline(always)]
    pub(super) fn vectors<V: Vector>(&self) -> &[V::Words] {
        cast_slice(self.words.words())
    }

    #[inline(always)]
    pub(super) fn vectors_mut<V: Vector>(&mut self) -> &mut [V::Words] {
        cast_slice_mut(self.words.words_mut())
    }
}

/// Turns the `k` vectors of each slot from packed words into striped ones, or else back.
#[inline(always)]
fn convert_slots<V: Vector, const STRIPE: bool>(
    zero: V,
    layout: &Layout,
    vectors: &mut [V::Words],
) {
    match layout.k {
        1 => {} // Stripes of one cell are already in order.
        // Where the compiler knows `k`, it works out every shift beforehand.
        2 => convert_slots_of::<V, STRIPE>(zero, layout, vectors, 2),
        k => convert_slots_of::<V, STRIPE>(zero, layout, vectors, k),
    }
}

/// [`convert_slots`], where `k` is the layout's.
#[inline(always)]
fn convert_slots_of<V: Vector, const STRIPE: bool>(
    zero: V,
    layout: &Layout,
    vectors: &mut [V::Words],
    k: usize,
) {
    let before = &mut [zero.words(); MOST_COLUMNS][..k];
    let after = &mut [zero.words(); MOST_COLUMNS][..k];
    for slot in 1..=layout.height {
        for (j, vector) in before.iter_mut().enumerate() {
            *vector = vectors[layout.column(j).start + slot];
        }
        if STRIPE {
            stripe(zero, before, after);
        } else {
            unstripe(zero, before, after);
        }
        for (j, &vector) in after.iter().enumerate() {
            vectors[layout.column(j).start + slot] = vector;
        }
    }
}
