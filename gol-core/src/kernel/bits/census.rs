//! Counting the live cells of a bit band where they lie.
//!
//! Its vectors also hold what must not be counted: ghost rows in some lanes, and padding or deep
//! ghosts in some bits. So every vector is masked, by its row and by its column.

use std::ops::Range;

use bytemuck::Zeroable;

use super::vector::Vector;

/// Places in the lanes over which the same lanes hold the band's own rows.
pub(super) struct OwnRows<V> {
    /// Counted from each lane's first row.
    pub places: Range<usize>,
    pub lanes: V,
}

/// Where the band's `own` rows lie. `rows_of(lane)` gives the rows that a lane holds.
pub(super) fn own_rows<V: Vector>(
    zero: V,
    own: Range<usize>,
    rows_of: impl Fn(usize) -> Range<usize>,
) -> Vec<OwnRows<V>> {
    let own_places = |lane: usize| {
        let held = rows_of(lane);
        let place = |row: usize| row.clamp(held.start, held.end) - held.start;
        place(own.start)..place(own.end)
    };
    let places: Vec<Range<usize>> = (0..V::LANES).map(own_places).collect();
    let mut cuts: Vec<usize> = places.iter().flat_map(|it| [it.start, it.end]).collect();
    cuts.sort_unstable();
    cuts.dedup();

    let mut stretches = Vec::new();
    for pair in cuts.windows(2) {
        let lanes = zero.lanes_where(|lane| places[lane].contains(&pair[0]));
        stretches.push(OwnRows { places: pair[0]..pair[1], lanes });
    }
    stretches
}

/// For each of `k` columns, the bits that hold one of a row's `width` cells. A row has
/// `lanes_per_row` lanes, and its cell `x` is bit `x / k` of column `x % k`.
pub(super) fn cell_bits<V: Vector>(
    zero: V,
    width: usize,
    k: usize,
    lanes_per_row: usize,
) -> Vec<V> {
    let of_column = |column: usize| {
        let cells = width.saturating_sub(column).div_ceil(k);
        zero.with_lanes(|lane| match cells.saturating_sub(64 * (lane % lanes_per_row)) {
            bits @ 0..64 => (1 << bits) - 1,
            _ => u64::MAX,
        })
    };
    (0..k).map(of_column).collect()
}

/// A sum of set bits. It keeps one for each lane, so that the compiler can count whole vectors.
pub(super) struct BitCount<V: Vector>(V::Words);

impl<V: Vector> BitCount<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self(V::Words::zeroed())
    }

    #[inline(always)]
    pub(super) fn add(&mut self, vector: V) {
        let words = vector.words();
        for lane in 0..V::LANES {
            self.0.as_mut()[lane] =
                self.0.as_ref()[lane].wrapping_add(words.as_ref()[lane].count_ones().into());
        }
    }

    #[inline(always)]
    pub(super) fn total(self) -> u64 {
        self.0.as_ref().iter().sum()
    }
}
