//! The hot loop: one generation of a compact band, a column at a time.
//!
//! It walks down a column with rows as its lines. A pair of rows needs four lines, of which two are
//! carried over from the pair above:
//!
//! ```text
//!            left  middle  right
//!   line a    ·      ·      ·      carried
//!   line b    ·      ▓      ·      carried
//!   line c    ·      ▓      ·      summed now, and the next pair's a
//!   line d    ·      ·      ·      summed now, and the next pair's b
//! ```
//!
//! Left of the first column is the last, one bit lower, and right of the last is the first, one bit
//! higher.

use super::super::circuit::{Circuit, Line};
use super::super::vector::Vector;
use super::layout::Layout;

/// What one column is computed from.
struct Sources<'a, V: Vector> {
    left: &'a [V::Words],
    middle: &'a [V::Words],
    right: &'a [V::Words],
    immortal: &'a [V::Words],
}

/// How the bits of a neighbouring column are lined up with those of the column that is computed.
/// They are numbers, because an enum cannot be a const parameter.
type Move = u8;
/// Inside a row, they already are.
const STAY: Move = 0;
/// At its ends they are one bit off.
const SHIFT: Move = 1;
/// If the row fills its lane exactly, the bit that falls off is the one that the other end needs.
const ROTATE: Move = 2;

/// Computes `next` from `now`. If `joined`, a row's two ends are each other's neighbours.
#[inline(always)]
pub(super) fn generation<V: Vector, const IMMORTALS: bool>(
    zero: V,
    circuit: impl Circuit<V>,
    layout: &Layout,
    joined: bool,
    now: &[V::Words],
    immortal: &[V::Words],
    next: &mut [V::Words],
) {
    for j in 0..layout.k {
        let is_first = j == 0;
        let is_last = j + 1 == layout.k;
        let middle = &now[layout.column(j)];
        let from = &Sources::<V> {
            left: &now[layout.column(if is_first { layout.k - 1 } else { j - 1 })],
            middle,
            right: &now[layout.column(if is_last { 0 } else { j + 1 })],
            immortal: if IMMORTALS { &immortal[layout.column(j)] } else { middle },
        };
        let out = &mut next[layout.column(j)];
        // Each arm is compiled on its own, so that the loop has no test and no needless shift.
        match (is_first, is_last, joined) {
            (false, false, _) => column::<V, IMMORTALS, STAY, STAY>(zero, circuit, from, out),
            (true, false, false) => column::<V, IMMORTALS, SHIFT, STAY>(zero, circuit, from, out),
            (false, true, false) => column::<V, IMMORTALS, STAY, SHIFT>(zero, circuit, from, out),
            (true, true, false) => column::<V, IMMORTALS, SHIFT, SHIFT>(zero, circuit, from, out),
            (true, false, true) => column::<V, IMMORTALS, ROTATE, STAY>(zero, circuit, from, out),
            (false, true, true) => column::<V, IMMORTALS, STAY, ROTATE>(zero, circuit, from, out),
            (true, true, true) => column::<V, IMMORTALS, ROTATE, ROTATE>(zero, circuit, from, out),
        }
    }
}

/// Computes all of `out` but its first and last slots.
#[inline(always)]
fn column<V: Vector, const IMMORTALS: bool, const LEFT: Move, const RIGHT: Move>(
    zero: V,
    circuit: impl Circuit<V>,
    sources: &Sources<'_, V>,
    out: &mut [V::Words],
) {
    // All are cut to one length, in pairs, so that the loop needs no bounds check.
    let pairs = out.len() / 2 - 1;
    let left = &sources.left[2..].as_chunks::<2>().0[..pairs];
    let middle = &sources.middle[2..].as_chunks::<2>().0[..pairs];
    let right = &sources.right[2..].as_chunks::<2>().0[..pairs];
    let immortal = &sources.immortal[1..].as_chunks::<2>().0[..pairs];
    let out = &mut out[1..].as_chunks_mut::<2>().0[..pairs];

    let mut a = line::<V, LEFT, RIGHT>(zero, sources.left[0], sources.middle[0], sources.right[0]);
    let mut b = line::<V, LEFT, RIGHT>(zero, sources.left[1], sources.middle[1], sources.right[1]);
    for pair in 0..pairs {
        let c = line::<V, LEFT, RIGHT>(zero, left[pair][0], middle[pair][0], right[pair][0]);
        let d = line::<V, LEFT, RIGHT>(zero, left[pair][1], middle[pair][1], right[pair][1]);
        let [mut upper, mut lower] = circuit.next_pair([a, b, c, d]);
        if IMMORTALS {
            upper = upper | zero.load(immortal[pair][0]);
            lower = lower | zero.load(immortal[pair][1]);
        }
        out[pair] = [upper.words(), lower.words()];
        a = c;
        b = d;
    }
}

#[inline(always)]
fn line<V: Vector, const LEFT: Move, const RIGHT: Move>(
    zero: V,
    left: V::Words,
    middle: V::Words,
    right: V::Words,
) -> Line<V> {
    let left = zero.load(left);
    let left = match LEFT {
        STAY => left,
        SHIFT => left << 1,
        _ => left << 1 | left >> 63,
    };
    let right = zero.load(right);
    let right = match RIGHT {
        STAY => right,
        SHIFT => right >> 1,
        _ => right >> 1 | right << 63,
    };
    Line::sum(left, zero.load(middle), right)
}
