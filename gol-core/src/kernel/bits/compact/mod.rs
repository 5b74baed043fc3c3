//! A band for boards that fit in the cache, whose rows each fit in one lane.
//!
//! On a narrow board the folded layout spends as long on the ends of its rows as on their cells.
//! Here a row's ends cost almost nothing, and the hot loop runs *down* the board, which is the long
//! way.
//!
//! Cell `x` of a row is bit `x / k` of *column* `x % k`, as in a fold. But each column lies in
//! memory by itself, and the bits that the row leaves spare are *deep ghost cells*: they go on
//! round the torus. With `k` = 2, 7 cells `a`…`g`, and 6 bits to a lane:
//!
//! ```text
//!   column 0   a c e g b d        as a row:   a b c d e f g a b c d ·
//!   column 1   b d f a c ·                    ╰─╯ ╰───────────╯ ╰─╯
//!                                            ghosts   the core  ghosts
//! ```
//!
//! The two ends of that row have no neighbours, so each generation spoils one more cell at each.
//! The core holds every cell of the board once. Just before the damage reaches it, the ghosts are
//! *refilled* from it. Until then, a side neighbour is another column, or one plain shift.
//!
//! The lanes share out the rows. The row above a lane's first and the one below its last are in the
//! next lanes, and take one permutation each, every generation.
//!
//! | File | Job |
//! |---|---|
//! | `layout` | How many columns, and where each row lies |
//! | `columns` | The memory, and converting rows to it and back |
//! | `borders` | The ghosts at the ends of the rows, and above and below the lanes |
//! | `walk` | The hot loop |

mod borders;
mod columns;
mod layout;
mod walk;

use self::borders::{LaneEnds, RowEnds};
use self::columns::Columns;
pub(super) use self::layout::Layout;
use super::any_rule::with_circuit;
use super::census::{self, BitCount};
use super::circuit::{Circuit, Conway};
use super::rims::BandRows;
use super::vector::{Vector, enabled};
use crate::{Band, BandSpec, Error, Rows, Rule, Side};

/// Like a folded band, it advances its rows and their ghosts as if they were a whole board.
pub(super) struct CompactBand<V> {
    zero: V,
    rule: Rule,
    rows: BandRows,
    layout: Layout,
    row_ends: RowEnds,
    lane_ends: LaneEnds<V>,
    /// Between exchanges its deep ghosts are fresh, so that its rows can go to a neighbour as they
    /// are.
    live: Columns,
    next: Columns,
    immortal: Option<Columns>,
}

impl<V: Vector> CompactBand<V> {
    pub(super) fn load(
        zero: V,
        rows: &Rows<'_>,
        spec: &BandSpec,
        layout: Layout,
    ) -> Result<Self, Error> {
        let band_rows = BandRows::of(spec);
        let row_ends = RowEnds::new(&layout, spec.edges);
        let load = |source: &[u64]| -> Result<Columns, Error> {
            let mut columns = Columns::load(zero, &layout, band_rows.own(), source)?;
            enabled!(zero, row_ends.extend(zero, &layout, columns.vectors_mut::<V>()));
            Ok(columns)
        };
        let immortal = match rows.immortal.as_deref() {
            Some(source) => Some(load(source)?),
            // The circuit for any rule is compiled only with immortals, since they cost it little.
            None if spec.rule != Rule::CONWAY => Some(Columns::dead::<V>(&layout)?),
            None => None,
        };
        Ok(Self {
            zero,
            rule: spec.rule,
            live: load(rows.live)?,
            next: Columns::dead::<V>(&layout)?,
            immortal,
            lane_ends: LaneEnds::new(zero, &layout, spec.edges),
            row_ends,
            rows: band_rows,
            layout,
        })
    }

    /// Advances by the rule that `circuit` computes.
    #[inline(always)]
    fn advance_with<const IMMORTALS: bool>(
        &mut self,
        circuit: impl Circuit<V>,
        generations: usize,
    ) {
        let Self { zero, layout, lane_ends, .. } = *self;
        let row_ends = &self.row_ends;
        let joined = matches!(row_ends, RowEnds::Joined);
        // Once the two are known to be equally long, their bounds are checked outside the loop.
        let mut now = &mut self.live.vectors_mut::<V>()[..layout.vectors()];
        let mut next = &mut self.next.vectors_mut::<V>()[..layout.vectors()];
        let immortal = self.immortal.as_ref().map_or(&[][..], Columns::vectors::<V>);

        let mut left = generations;
        while left > 0 {
            let stint = left.min(row_ends.generations());
            for _ in 0..stint {
                lane_ends.fill(&layout, now);
                walk::generation::<V, IMMORTALS>(
                    zero, circuit, &layout, joined, now, immortal, next,
                );
                std::mem::swap(&mut now, &mut next);
            }
            row_ends.refill(zero, now);
            left -= stint;
        }
        if generations % 2 == 1 {
            std::mem::swap(&mut self.live, &mut self.next);
        }
    }

    /// The planes that a rim holds.
    fn planes(&self) -> impl Iterator<Item = &Columns> {
        [Some(&self.live), self.immortal.as_ref()].into_iter().flatten()
    }
}

impl<V: Vector> Band for CompactBand<V> {
    fn edge(&self, side: Side, words: &mut Vec<u64>) {
        words.clear();
        for plane in self.planes() {
            plane.copy_out::<V>(&self.layout, self.rows.rim(side), words);
        }
    }

    fn set_ghosts(&mut self, side: Side, words: &[u64]) {
        let ghosts = self.rows.ghosts(side);
        let rest = self.live.copy_in::<V>(&self.layout, ghosts.clone(), words);
        if let Some(plane) = &mut self.immortal {
            plane.copy_in::<V>(&self.layout, ghosts, rest);
        }
    }

    fn advance(&mut self, generations: usize) {
        let zero = self.zero;
        if self.rule == Rule::CONWAY && self.immortal.is_none() {
            return enabled!(zero, self.advance_with::<false>(Conway, generations));
        }
        with_circuit!(zero, self.rule, circuit => self.advance_with::<true>(circuit, generations));
    }

    fn advance_counting(&mut self, generations: usize) -> Option<Vec<u64>> {
        let Self { zero, layout, .. } = *self;
        let stretches = census::own_rows(zero, self.rows.own(), |lane| layout.rows_of(lane));
        let cell_bits = census::cell_bits(zero, layout.width, layout.k, 1);

        let mut populations = Vec::with_capacity(generations);
        for _ in 0..generations {
            self.advance(1);
            let vectors = self.live.vectors::<V>();
            populations.push(enabled!(zero, {
                let mut count = BitCount::new();
                for (j, &bits) in cell_bits.iter().enumerate() {
                    let rows = &vectors[layout.column(j)][1..];
                    for stretch in &stretches {
                        for &vector in &rows[stretch.places.clone()] {
                            count.add(zero.load(vector) & bits & stretch.lanes);
                        }
                    }
                }
                count.total()
            }));
        }
        Some(populations)
    }

    fn store(&mut self, rows: &mut Rows<'_>) {
        self.live.store(self.zero, &self.layout, self.rows.own(), &mut self.next, rows.live);
    }
}
