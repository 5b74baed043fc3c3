//! Filling the ghost rows above and below each group of a folded band.
//!
//! The group above or below is some lanes away. So a halo row is one of the band's own folded rows,
//! with its lanes moved along by one group.

use std::ops::Range;

use super::fold::Fold;
use super::ring::Ring;
use super::vector::Vector;
use crate::Edges;

/// Joins each group of rows to the next, and the last to the first.
#[derive(Clone, Copy)]
pub(super) struct Halos<V> {
    /// The permutations that give each group the lanes of the group above it, and below it.
    from_above: V,
    from_below: V,
    /// The lanes of the groups that have the full height.
    tall: V,
    /// Above the first group and below the last, if the edges are dead.
    walls: Option<[Wall<V>; 2]>,
}

/// The row just past a dead edge. While it stays dead, nothing beyond it can reach the band.
#[derive(Clone, Copy)]
struct Wall<V> {
    /// Its folded row.
    y: usize,
    /// The lanes of the other groups, for which that folded row is no wall.
    keep: V,
}

impl<V: Vector> Halos<V> {
    #[inline(always)]
    pub(super) fn new(zero: V, fold: &Fold, edges: Edges) -> Self {
        let lanes = fold.lanes_per_row;
        let last = fold.groups - 1;
        let top = Wall { y: fold.halo - 1, keep: zero.lanes_where(|lane| lane / lanes != 0) };
        let bottom = Wall {
            y: fold.halo + fold.rows_of(last).len(),
            keep: zero.lanes_where(|lane| lane / lanes != last),
        };
        Self {
            from_above: zero.permutation(|lane| (lane + V::LANES - lanes) % V::LANES),
            from_below: zero.permutation(|lane| (lane + lanes) % V::LANES),
            tall: zero.lanes_where(|lane| fold.rows_of(lane / lanes).len() == fold.height),
            walls: match edges {
                Edges::Torus => None,
                Edges::Dead => Some([top, bottom]),
            },
        }
    }

    /// Fills `depth` rows of both halos.
    ///
    /// Going outwards, the upper halo of a group takes the last rows of the group above, and its
    /// lower halo takes the first rows of the group below. The catch is that a short group ends a
    /// row early, so both its last row and its lower halo lie one folded row higher. Here rows `a`
    /// to `g` make two groups, with a depth of 2 and the halo rows in brackets:
    ///
    /// ```text
    ///   folded row   tall   short
    ///   top - 2      (f)    (c)
    ///   top - 1      (g)    (d)
    ///   top           a      e
    ///                 b      f
    ///                 c      g
    ///   end - 1       d     (a)
    ///   end          (e)    (b)
    ///   end + 1      (f)     ?      too far from `g` to matter
    /// ```
    ///
    /// So wherever the bottom of a group is read or written, `tall` picks between two folded rows.
    #[inline(always)]
    pub(super) fn fill(&self, ring: &Ring<'_, V>, fold: &Fold, depth: usize) {
        debug_assert!(depth <= fold.halo);
        let top = fold.halo;
        let end = fold.halo + fold.height;
        let tall = self.tall;
        for i in 0..depth {
            let above = ring.row(top - 1 - i);
            let last = ring.row(end - 1 - i);
            let short_last = ring.row(end - 2 - i);
            let first = ring.row(top + i);
            let below = ring.row(end + i);
            let short_below = ring.row(end + i - 1);
            for x in 0..ring.stride {
                let rim = tall.select(tall.load(last[x].get()), tall.load(short_last[x].get()));
                above[x].set(rim.permute(self.from_above).words());

                // In a short group, what this writes to `below` is put right by the next `i`.
                let rim = tall.load(first[x].get()).permute(self.from_below);
                below[x].set(rim.words());
                short_below[x].set(tall.select(tall.load(short_below[x].get()), rim).words());
            }
        }
    }

    /// Kills whatever lies just past a dead edge in `rows`, which have moved up by `shift` slots.
    ///
    /// Cells are born there like anywhere else, so this must follow every generation.
    #[inline(always)]
    pub(super) fn clear_walls(&self, ring: &Ring<'_, V>, rows: Range<usize>, shift: usize) {
        let Some(walls) = &self.walls else { return };
        for &Wall { y, keep } in walls {
            if rows.contains(&y) {
                for vector in ring.row(y - shift) {
                    vector.set((keep.load(vector.get()) & keep).words());
                }
            }
        }
    }
}
