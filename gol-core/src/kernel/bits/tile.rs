//! The circuits on one 64 x 64 tile, for engines that choose which regions to compute.
//!
//! Lane `l` of vector `i` holds row `l * n + i`, where `n` vectors hold the tile. So the rows above
//! and below are whole vectors, and the whole tile can stay in registers.

use super::any_rule::{Choices, Polynomial};
use super::circuit::{Circuit, Conway, Line};
use super::vector::{Vector, enabled};
use crate::Rule;

/// 64 rows of 64 cells. Cell `x` of a row is bit `x`.
pub type Tile = [u64; 64];

/// The cells of a tile that the rule does not decide.
#[derive(Clone, Debug)]
pub struct Fixed {
    /// The cells that are always live.
    pub immortal: Tile,
    /// The cells that are always dead, because they lie past a dead edge.
    pub outside: Tile,
}

/// A kernel's circuit for one rule, from [`Kernel::tile_step`](crate::Kernel::tile_step).
pub struct TileStep(Box<AdvanceTile>);

type AdvanceTile = dyn Fn(&mut Tile, Option<&Fixed>, usize) + Send + Sync;

impl TileStep {
    pub(super) fn new<V: Vector>(zero: V, rule: Rule) -> Self {
        let polynomial = if rule == Rule::CONWAY { None } else { Some(Polynomial::of(rule)) };
        Self(Box::new(move |tile, fixed, generations| {
            enabled!(
                zero,
                match (polynomial, fixed) {
                    // The commonest case gets a loop of its own, with no test for fixed cells.
                    (None, None) => advance(zero, Conway, tile, None, generations),
                    (None, Some(_)) => advance(zero, Conway, tile, fixed, generations),
                    (Some(polynomial), _) => {
                        let choices = Choices::new(zero);
                        let circuit = polynomial.circuit::<V, true>(&choices);
                        advance(zero, circuit, tile, fixed, generations);
                    }
                }
            )
        }))
    }

    /// Advances `tile`. Each generation spoils its outermost good cells, so only those at least
    /// `generations` away from its border come out right.
    pub fn advance(&self, tile: &mut Tile, fixed: Option<&Fixed>, generations: usize) {
        (self.0)(tile, fixed, generations);
    }
}

/// Deals the tile's rows out to the lanes, advances them, and gathers them again.
///
/// A generation walks down the vectors two at a time, with rows as its lines. Above the first
/// vector lies the last, moved along a lane, and below the last lies the first.
#[inline(always)]
fn advance<V: Vector>(
    zero: V,
    circuit: impl Circuit<V>,
    tile: &mut Tile,
    fixed: Option<&Fixed>,
    generations: usize,
) {
    let n = 64 / V::LANES;
    let from_above = zero.permutation(|lane| (lane + V::LANES - 1) % V::LANES);
    let from_below = zero.permutation(|lane| (lane + 1) % V::LANES);
    // Only the first `n` of each are used, but an array's length cannot depend on `V`.
    let mut rows = [zero; 64];
    let mut immortal = [zero; 64];
    let mut outside = [zero; 64];
    for i in 0..n {
        rows[i] = zero.with_lanes(|lane| tile[lane * n + i]);
        if let Some(fixed) = fixed {
            immortal[i] = zero.with_lanes(|lane| fixed.immortal[lane * n + i]);
            outside[i] = zero.with_lanes(|lane| fixed.outside[lane * n + i]);
        }
    }
    for _ in 0..generations {
        let mut a = line(rows[n - 1].permute(from_above));
        let mut b = line(rows[0]);
        // Taken now, before `rows[0]` is overwritten.
        let past_the_end = rows[0].permute(from_below);
        for pair in 0..n / 2 {
            let i = 2 * pair;
            let c = line(rows[i + 1]);
            let d = line(if i + 2 < n { rows[i + 2] } else { past_the_end });
            [rows[i], rows[i + 1]] = circuit.next_pair([a, b, c, d]);
            a = c;
            b = d;
        }
        if fixed.is_some() {
            for i in 0..n {
                rows[i] = (rows[i] | immortal[i]) & !outside[i];
            }
        }
    }
    for (i, row) in rows[..n].iter().enumerate() {
        for (lane, &word) in row.words().as_ref().iter().enumerate() {
            tile[lane * n + i] = word;
        }
    }
}

/// Each cell of `row`, summed with the two beside it.
#[inline(always)]
fn line<V: Vector>(row: V) -> Line<V> {
    Line::sum(row << 1, row, row >> 1)
}
