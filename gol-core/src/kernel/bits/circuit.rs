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

use super::truth_tables::{
    B_OR_C_UNLESS_A, MAJORITY_NOT_A, MAJORITY_NOT_AB, MAJORITY_NOT_ABC, MAJORITY_NOT_AC,
    MAJORITY_NOT_C, ODD, UNLESS_TWO_NOT_C,
};
use super::vector::Vector;

/// Three cells, summed.
#[derive(Clone, Copy)]
pub(super) struct Line<V> {
    /// The sum is `ones + 2 * twos`.
    pub ones: V,
    pub twos: V,
    /// The three are not all equal. Only the two-input circuit uses it.
    mixed: V,
    /// The middle cell itself.
    pub centre: V,
}

impl<V: Vector> Line<V> {
    /// A full adder: `ones` is the parity of the three, and `twos` is their majority.
    #[inline(always)]
    pub(super) fn sum(before: V, centre: V, after: V) -> Self {
        if V::TERNARY {
            let ones = V::ternary::<ODD>(before, centre, after);
            // The majority, from `ones` in place of `before`, whose register `ones` overwrote.
            // Where the other two differ, `before` decides, and there it is `!ones`.
            let twos = V::ternary::<MAJORITY_NOT_C>(after, centre, ones);
            return Self { ones, twos, mixed: ones, centre };
        }
        let pair = before ^ centre;
        let mixed = pair | (centre ^ after);
        let ones = pair ^ after;
        // Three equal cells give a sum of 0 or 3, whose bits agree. In 1 and 2 they differ.
        Self { ones, twos: ones ^ mixed, mixed, centre }
    }
}

/// A rule, as gates.
pub(super) trait Circuit<V: Vector>: Copy {
    /// The next states of the centres of the two middle lines.
    fn next_pair(&self, lines: [Line<V>; 4]) -> [V; 2];
}

/// B3/S23, in far fewer gates than the circuit for any rule.
#[derive(Clone, Copy)]
pub(super) struct Conway;

impl<V: Vector> Circuit<V> for Conway {
    #[inline(always)]
    fn next_pair(&self, [a, b, c, d]: [Line<V>; 4]) -> [V; 2] {
        if V::TERNARY {
            let u = V::ternary::<MAJORITY_NOT_ABC>(c.twos, b.twos, b.ones);
            let v = V::ternary::<MAJORITY_NOT_AB>(c.twos, b.twos, b.ones);
            let w = V::ternary::<MAJORITY_NOT_A>(v, c.ones, b.ones);
            let shared = [u, v, w, c.ones, b.ones];
            [three_input_cell(shared, a, b.centre), three_input_cell(shared, d, c.centre)]
        } else {
            let shared = [b.ones ^ c.ones, b.twos ^ c.twos, b.twos & c.twos, b.ones];
            [two_input_cell(shared, a, b.centre), two_input_cell(shared, d, c.centre)]
        }
    }
}

/// The next state of `cell`, from the shared gates and its `outer` line.
///
/// Unless its block's total is `excluded`, a cell lives if that total is odd or it is live already.
#[inline(always)]
fn three_input_cell<V: Vector>([u, v, w, c_ones, b_ones]: [V; 5], outer: Line<V>, cell: V) -> V {
    let inner = V::ternary::<MAJORITY_NOT_AC>(w, v, outer.ones);
    let excluded = V::ternary::<UNLESS_TWO_NOT_C>(u, inner, outer.twos);
    let odd = V::ternary::<ODD>(c_ones, b_ones, outer.ones);
    V::ternary::<B_OR_C_UNLESS_A>(excluded, odd, cell)
}

/// The same, in gates of two inputs. The last bracket is again "odd, or live already".
#[inline(always)]
fn two_input_cell<V: Vector>([x, y, z, b_ones]: [V; 4], outer: Line<V>, cell: V) -> V {
    let k = x | (outer.ones ^ b_ones);
    (z ^ (k | outer.mixed)) & !(y ^ outer.twos ^ k) & ((outer.ones ^ x) | cell)
}
