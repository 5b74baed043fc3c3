//! The ghosts of a compact band: at the ends of its rows, and above and below its lanes.

use std::ops::Range;

use super::super::vector::Vector;
use super::layout::Layout;
use crate::Edges;

/// What lies past the ends of a row. *Place* `p` of a row is bit `p / k` of its column `p % k`.
#[derive(Clone, Copy)]
pub(super) enum RowEnds {
    /// A torus with spare places: place `p` holds cell `p % width`. So many at each end are ghosts.
    DeepGhosts(usize),
    /// A torus with none. The ends are joined by rotating the last column and the first.
    Joined,
    /// Dead edges. A shift brings in dead cells on the left, and the place past the last cell is
    /// cleared after every generation.
    Walls,
}

impl RowEnds {
    pub(super) fn new(layout: &Layout, edges: Edges) -> Self {
        match edges {
            Edges::Torus if layout.is_exact_fit() => Self::Joined,
            Edges::Torus => Self::DeepGhosts(layout.deep_ghosts()),
            Edges::Dead => Self::Walls,
        }
    }

    /// The generations after which [`Self::refill`] is due.
    #[inline(always)]
    pub(super) fn generations(self) -> usize {
        match self {
            Self::DeepGhosts(ghosts) => ghosts,
            Self::Joined | Self::Walls => 1,
        }
    }

    /// Gives rows that were just loaded their ghosts.
    #[inline(always)]
    pub(super) fn extend<V: Vector>(self, zero: V, layout: &Layout, vectors: &mut [V::Words]) {
        if let Self::DeepGhosts(ghosts) = self {
            copy_places(zero, layout, vectors, 0..2 * ghosts, layout.width);
        }
    }

    /// Puts right what the last generations spoiled.
    #[inline(always)]
    pub(super) fn refill<V: Vector>(self, zero: V, layout: &Layout, vectors: &mut [V::Words]) {
        let width = layout.width;
        match self {
            Self::DeepGhosts(ghosts) => {
                copy_places(zero, layout, vectors, width..width + ghosts, 0);
                copy_places(zero, layout, vectors, ghosts..2 * ghosts, width + ghosts);
            }
            Self::Walls if !layout.is_exact_fit() => {
                let keep = zero.splat(!(1 << (width / layout.k)));
                for vector in &mut vectors[layout.column(1 + width % layout.k)] {
                    *vector = (zero.load(*vector) & keep).words();
                }
            }
            Self::Walls | Self::Joined => {}
        }
    }

    /// For an exact fit on a torus, makes the columns before the first and after the last.
    #[inline(always)]
    pub(super) fn join<V: Vector>(zero: V, layout: &Layout, vectors: &mut [V::Words]) {
        let (before, rest) = vectors.split_at_mut(layout.slots);
        let (own, after) = rest.split_at_mut(layout.k * layout.slots);
        for (ghost, &last) in before.iter_mut().zip(&own[(layout.k - 1) * layout.slots..]) {
            *ghost = (zero.load(last) << 1 | zero.load(last) >> 63).words();
        }
        for (ghost, &first) in after.iter_mut().zip(&*own) {
            *ghost = (zero.load(first) >> 1 | zero.load(first) << 63).words();
        }
    }
}

/// Copies the places `from` of every row to those from `to` on. The two must not overlap.
///
/// Places that are `k` apart are neighbouring bits of one column, so one shift moves them together.
#[inline(always)]
fn copy_places<V: Vector>(
    zero: V,
    layout: &Layout,
    vectors: &mut [V::Words],
    from: Range<usize>,
    to: usize,
) {
    let k = layout.k;
    let vectors = std::cell::Cell::from_mut(vectors).as_slice_of_cells();
    for offset in 0..from.len().min(k) {
        let source = from.start + offset;
        let target = to + offset;
        let bits = (from.len() - offset).div_ceil(k);
        let mask = zero.splat(((1 << bits) - 1) << (target / k));
        let sources = &vectors[layout.column(1 + source % k)];
        let targets = &vectors[layout.column(1 + target % k)];
        let distance = (target / k).abs_diff(source / k) as u32;
        if target > source {
            for (target, source) in targets.iter().zip(sources) {
                target.set(
                    mask.select(zero.load(source.get()) << distance, zero.load(target.get()))
                        .words(),
                );
            }
        } else {
            for (target, source) in targets.iter().zip(sources) {
                target.set(
                    mask.select(zero.load(source.get()) >> distance, zero.load(target.get()))
                        .words(),
                );
            }
        }
    }
}

/// Fills the ghost above each lane's first row, and the one below its last.
#[derive(Clone, Copy)]
pub(super) struct LaneEnds<V> {
    from_above: V,
    from_below: V,
    /// The lanes that have the full height.
    tall: V,
    /// The lanes that have a neighbour above, and below: all but one, within dead edges.
    has_above: V,
    has_below: V,
}

impl<V: Vector> LaneEnds<V> {
    pub(super) fn new(zero: V, layout: &Layout, edges: Edges) -> Self {
        let wraps = match edges {
            Edges::Torus => true,
            Edges::Dead => false,
        };
        Self {
            from_above: zero.permutation(|lane| (lane + V::LANES - 1) % V::LANES),
            from_below: zero.permutation(|lane| (lane + 1) % V::LANES),
            tall: zero.lanes_where(|lane| layout.rows_of(lane).len() == layout.height),
            has_above: zero.lanes_where(|lane| wraps || lane > 0),
            has_below: zero.lanes_where(|lane| wraps || lane + 1 < V::LANES),
        }
    }

    #[inline(always)]
    pub(super) fn fill(&self, layout: &Layout, vectors: &mut [V::Words]) {
        let tall = self.tall;
        let height = layout.height;
        for j in 1..=layout.k {
            let column = &mut vectors[layout.column(j)][..height + 2];
            let first = tall.load(column[1]);
            let tall_last = tall.load(column[height]);
            let last = tall.select(tall_last, tall.load(column[height - 1]));
            let below = first.permute(self.from_below) & self.has_below;
            column[0] = (last.permute(self.from_above) & self.has_above).words();
            // A short lane's ghost lies where a tall one has its last row.
            column[height] = tall.select(tall_last, below).words();
            column[height + 1] = below.words();
        }
    }
}
