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

/// What a generation is computed from.
struct Planes<'a, V: Vector> {
    layout: &'a Layout,
    now: &'a [V::Words],
    immortal: &'a [V::Words],
}

impl<'a, V: Vector> Planes<'a, V> {
    /// The columns with these numbers. Without immortals, live cells fill their place unread.
    #[inline(always)]
    fn sources<const IMMORTALS: bool>(
        &self,
        left: usize,
        middle: usize,
        right: usize,
    ) -> Sources<'a, V> {
        let immortal = if IMMORTALS { self.immortal } else { self.now };
        Sources {
            left: &self.now[self.layout.column(left)],
            middle: &self.now[self.layout.column(middle)],
            right: &self.now[self.layout.column(right)],
            immortal: &immortal[self.layout.column(middle)],
        }
    }
}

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
    let planes = Planes::<V> { layout, now, immortal };
    if joined {
        columns::<V, IMMORTALS, ROTATE>(zero, circuit, &planes, next);
    } else {
        columns::<V, IMMORTALS, SHIFT>(zero, circuit, &planes, next);
    }
}

/// Computes every column. Those at the `ENDS` of a row get loops of their own, so that no loop has
/// a test or a needless shift.
#[inline(always)]
fn columns<V: Vector, const IMMORTALS: bool, const ENDS: Move>(
    zero: V,
    circuit: impl Circuit<V>,
    planes: &Planes<'_, V>,
    next: &mut [V::Words],
) {
    let layout = planes.layout;
    let last = layout.k - 1;
    if last == 0 {
        let from = planes.sources::<IMMORTALS>(0, 0, 0);
        column::<V, IMMORTALS, ENDS, ENDS>(zero, circuit, &from, &mut next[layout.column(0)]);
        return;
    }
    let from = planes.sources::<IMMORTALS>(last, 0, 1);
    column::<V, IMMORTALS, ENDS, STAY>(zero, circuit, &from, &mut next[layout.column(0)]);
    for j in 1..last {
        let from = planes.sources::<IMMORTALS>(j - 1, j, j + 1);
        column::<V, IMMORTALS, STAY, STAY>(zero, circuit, &from, &mut next[layout.column(j)]);
    }
    let from = planes.sources::<IMMORTALS>(last - 1, last, 0);
    column::<V, IMMORTALS, STAY, ENDS>(zero, circuit, &from, &mut next[layout.column(last)]);
}

/// Computes all of `out` but its first and last slots.
#[cfg_attr(not(test), inline(always))]
#[cfg_attr(test, inline(never))]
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
