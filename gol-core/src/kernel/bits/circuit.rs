//! Conway's rule as logic gates, each of which acts on a whole vector of cells.
//!
//! A *line* is three cells in a row or a column; the rule is symmetric, so either will do. Each
//! line is summed once. Of four lines side by side, the centres of the middle two both need those
//! two, so the gates that see only them are shared:
//!
//! ```text
//!   A B C D
//!   · · · ·
//!   · b c ·     b needs A, B and C;  c needs B, C and D
//!   · · · ·
//! ```
//!
//! That makes 16.5 gates a cell with two inputs each, or 7.5 with three. The circuits came from a
//! randomised search, so their inner gates have no meaning of their own: the tests try every input.

use super::vector::Vector;

/// Three cells, summed.
#[derive(Clone, Copy)]
pub(super) struct Line<V> {
    /// The sum is `ones + 2 * twos`.
    pub ones: V,
    pub twos: V,
    /// The three are not all equal. Only the two-input circuit uses it.
    mixed: V,
    pub centre: V,
}

impl<V: Vector> Line<V> {
    #[inline(always)]
    pub(super) fn sum(before: V, centre: V, after: V) -> Self {
        if V::TERNARY {
            let ones = V::ternary::<0x96>(before, centre, after);
            // The majority, from `ones` in place of `before`, whose register `ones` overwrote.
            let twos = V::ternary::<0xD4>(after, centre, ones);
            return Self { ones, twos, mixed: ones, centre };
        }
        let pair = before ^ centre;
        let (mixed, ones) = (pair | (centre ^ after), pair ^ after);
        Self { ones, twos: ones ^ mixed, mixed, centre }
    }
}

/// A rule, as gates.
pub(super) trait Circuit<V: Vector>: Copy {
    /// The next states of the centres of the two middle lines.
    fn next_pair(&self, lines: [Line<V>; 4]) -> [V; 2];
}

#[derive(Clone, Copy)]
pub(super) struct Conway;

impl<V: Vector> Circuit<V> for Conway {
    #[inline(always)]
    fn next_pair(&self, [a, b, c, d]: [Line<V>; 4]) -> [V; 2] {
        if V::TERNARY {
            let u = V::ternary::<0x17>(c.twos, b.twos, b.ones);
            let v = V::ternary::<0x2B>(c.twos, b.twos, b.ones);
            let w = V::ternary::<0x8E>(v, c.ones, b.ones);
            let shared = [u, v, w, c.ones, b.ones];
            [three_input_cell(shared, a, b.centre), three_input_cell(shared, d, c.centre)]
        } else {
            let shared = [b.ones ^ c.ones, b.twos ^ c.twos, b.twos & c.twos, b.ones];
            [two_input_cell(shared, a, b.centre), two_input_cell(shared, d, c.centre)]
        }
    }
}

#[inline(always)]
fn three_input_cell<V: Vector>([u, v, w, c_ones, b_ones]: [V; 5], outer: Line<V>, cell: V) -> V {
    let excluded = V::ternary::<0x6B>(u, V::ternary::<0x4D>(w, v, outer.ones), outer.twos);
    let odd = V::ternary::<0x96>(c_ones, b_ones, outer.ones);
    V::ternary::<0x0E>(excluded, odd, cell)
}

#[inline(always)]
fn two_input_cell<V: Vector>([x, y, z, b_ones]: [V; 4], outer: Line<V>, cell: V) -> V {
    let k = x | (outer.ones ^ b_ones);
    (z ^ (k | outer.mixed)) & !(y ^ outer.twos ^ k) & ((outer.ones ^ x) | cell)
}
