//! The ghosts of a compact band: at the ends of its rows, and above and below its lanes.

use std::cell::Cell;
use std::ops::Range;

use super::super::vector::Vector;
use super::layout::Layout;
use crate::Edges;

/// What lies past the ends of a row. *Place* `p` of a row is bit `p / k` of its column `p % k`.
pub(super) enum RowEnds {
    /// A torus with spare places: place `p` holds cell `p % width`. So many at each end are
    /// `ghosts`.
    DeepGhosts { ghosts: usize, refill: Vec<BitCopy> },
    /// A torus with none. The hot loop joins the ends, by rotating the last column and the first.
    Joined,
    /// Dead edges. A shift brings in dead cells on the left. The place past the last cell, if there
    /// is one, is a `bit` of a `column` that is cleared after every generation.
    Walls { column: Range<usize>, bit: u64 },
}

impl RowEnds {
    pub(super) fn new(layout: &Layout, edges: Edges) -> Self {
        let Layout { width, k, .. } = *layout;
        match edges {
            Edges::Torus if layout.is_exact_fit() => Self::Joined,
            Edges::Torus => {
                let ghosts = layout.deep_ghosts();
                let mut refill = BitCopy::of_places(layout, width..width + ghosts, 0);
                refill.extend(BitCopy::of_places(layout, ghosts..2 * ghosts, width + ghosts));
                Self::DeepGhosts { ghosts, refill }
            }
            Edges::Dead if layout.is_exact_fit() => Self::Walls { column: 0..0, bit: 0 },
            Edges::Dead => Self::Walls { column: layout.column(width % k), bit: 1 << (width / k) },
        }
    }

    /// The generations after which [`Self::refill`] is due.
    #[inline(always)]
    pub(super) fn generations(&self) -> usize {
        match self {
            Self::DeepGhosts { ghosts, .. } => *ghosts,
            Self::Joined => usize::MAX,
            Self::Walls { .. } => 1,
        }
    }

    /// Gives rows that were just loaded their ghosts.
    #[inline(always)]
    pub(super) fn extend<V: Vector>(&self, zero: V, layout: &Layout, vectors: &mut [V::Words]) {
        if let Self::DeepGhosts { ghosts, .. } = self {
            for copy in BitCopy::of_places(layout, 0..2 * ghosts, layout.width) {
                copy.make(zero, vectors);
            }
        }
    }

    /// Puts right what the last generations spoiled.
    #[inline(always)]
    pub(super) fn refill<V: Vector>(&self, zero: V, vectors: &mut [V::Words]) {
        match self {
            Self::DeepGhosts { refill, .. } => {
                for copy in refill {
                    copy.make(zero, vectors);
                }
            }
            Self::Walls { column, bit } => {
                let keep = zero.splat(!bit);
                for vector in &mut vectors[column.clone()] {
                    *vector = (zero.load(*vector) & keep).words();
                }
            }
            Self::Joined => {}
        }
    }
}

/// A copy of some neighbouring bits of one column into another, in every row.
pub(super) struct BitCopy {
    source: Range<usize>,
    source_bit: u32,
    target: Range<usize>,
    target_bit: u32,
    /// The bits of the target that are overwritten.
    mask: u64,
}

impl BitCopy {
    /// The copies that take the places `from` to those from `to` on. The two must not overlap.
    ///
    /// Places that are `k` apart are neighbouring bits of one column, so one shift moves them all.
    fn of_places(layout: &Layout, from: Range<usize>, to: usize) -> Vec<Self> {
        let k = layout.k;
        let mut copies = Vec::new();
        for offset in 0..from.len().min(k) {
            let source = from.start + offset;
            let target = to + offset;
            let bits = (from.len() - offset).div_ceil(k);
            copies.push(Self {
                source: layout.column(source % k),
                source_bit: (source / k) as u32,
                target: layout.column(target % k),
                target_bit: (target / k) as u32,
                mask: ((1 << bits) - 1) << (target / k),
            });
        }
        copies
    }

    #[inline(always)]
    fn make<V: Vector>(&self, zero: V, vectors: &mut [V::Words]) {
        // As cells, because the two columns may be one and the same.
        let vectors = Cell::from_mut(vectors).as_slice_of_cells();
        let pairs = vectors[self.target.clone()].iter().zip(&vectors[self.source.clone()]);
        let mask = zero.splat(self.mask);
        let distance = self.target_bit.abs_diff(self.source_bit);
        if self.target_bit > self.source_bit {
            for (target, source) in pairs {
                let moved = zero.load(source.get()) << distance;
                target.set(mask.select(moved, zero.load(target.get())).words());
            }
        } else {
            for (target, source) in pairs {
                let moved = zero.load(source.get()) >> distance;
                target.set(mask.select(moved, zero.load(target.get())).words());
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
        for j in 0..layout.k {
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
