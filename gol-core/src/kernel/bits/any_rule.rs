//! Any Life-like rule as logic gates.
//!
//! Adders give the *total* of a cell's 3 x 3 block, the cell included, as four bits. Every function
//! of bits is a polynomial in which AND multiplies and XOR adds, so the rule is a polynomial in
//! those four. A total is at most 9, so ten terms are enough:
//!
//! ```text
//!   next =            (c0 + c1·ones) + twos·(c2 + c3·ones)
//!          + fours · ((c4 + c5·ones) + twos·(c6 + c7·ones))
//!          + eights · (c8 + c9·ones)
//! ```
//!
//! Bracketed like this, by Horner's scheme, it is the one step `constant + x·slope` over and over:
//! the same gates for every rule. Only the coefficients differ.
//!
//! Each coefficient depends on the cell itself, so it is one of four things: 0, the cell, its
//! opposite, or 1. Picking one by index costs a load in place of gates, and loads are to spare.

use std::cell::Cell as Mutable;

use super::circuit::{Circuit, Line};
use super::truth_tables::{A_XOR_B_AND_C, ALL};
use super::vector::Vector;
use crate::{Cell, Rule};

/// Evaluates `$body` with the instructions of `$zero` enabled, and `$circuit` bound to that of
/// `$rule`. Each of the three circuits so gets a hot loop of its own, with no test of the rule inside.
macro_rules! with_circuit {
    ($zero:ident, $rule:expr, $circuit:ident => $body:expr) => {{
        use $crate::kernel::bits::any_rule::{Choices, Polynomial};
        match ($rule != $crate::Rule::CONWAY).then(|| Polynomial::of($rule)) {
            None => enabled!($zero, {
                let $circuit = $crate::kernel::bits::circuit::Conway;
                $body
            }),
            Some(polynomial) if polynomial.needs_eights() => enabled!($zero, {
                let choices = Choices::new($zero);
                let $circuit = polynomial.circuit::<_, true>(&choices);
                $body
            }),
            Some(polynomial) => enabled!($zero, {
                let choices = Choices::new($zero);
                let $circuit = polynomial.circuit::<_, false>(&choices);
                $body
            }),
        }
    }};
}
pub(super) use with_circuit;

/// The totals from 0 to 9. There is a coefficient for each.
const TOTALS: usize = 10;

/// The coefficient that is 1 only for a dead cell, and the one that is 1 only for a live cell.
const IF_DEAD: usize = 0b01;
const IF_ALIVE: usize = 0b10;

/// Coefficient `i` belongs to the product of the total's bits that are set in `i`. Its bit 0 is its
/// value for a dead cell, and its bit 1 for a live one.
#[derive(Clone, Copy)]
pub(super) struct Polynomial([u8; TOTALS]);

impl Polynomial {
    /// Writes down the rule's answer for each total, and turns the answers into coefficients.
    ///
    /// At a given total, the terms that count are those whose bits are all set in it. The answer
    /// for 5, which is 101 in binary, is thus `c0 + c1 + c4 + c5`. XOR is its own inverse, so the
    /// same sum of answers gives back the coefficient: `c5` is the sum of those for 0, 1, 4 and 5.
    /// This is the Möbius transform, and it can be done in place, one bit at a time.
    pub(super) fn of(rule: Rule) -> Self {
        let mut table = [0; TOTALS];
        for (total, answers) in table.iter_mut().enumerate() {
            // No dead cell has a total of 9, and no live one of 0. Those entries repeat the ones 8
            // away, so that most rules have no use for the total's top bit.
            let around_dead = if total == 9 { 1 } else { total };
            let around_alive = if total == 0 { 7 } else { total - 1 };
            let if_dead = rule.next(Cell::Dead, around_dead) as u8;
            let if_alive = rule.next(Cell::Alive, around_alive) as u8;
            *answers = if_alive << 1 | if_dead;
        }
        for bit in [1, 2, 4, 8] {
            for i in 0..TOTALS {
                if i & bit != 0 {
                    table[i] ^= table[i ^ bit];
                }
            }
        }
        Self(table)
    }

    /// Whether totals of 8 and 9 differ from those of 0 and 1.
    pub(super) fn needs_eights(self) -> bool {
        self.0[8..] != [0, 0]
    }

    /// The circuit, which picks its coefficients from `choices`. `EIGHTS` may be false only for a
    /// rule that does not need them.
    #[inline(always)]
    pub(super) fn circuit<V: Vector, const EIGHTS: bool>(
        self,
        choices: &Choices<V>,
    ) -> AnyRule<'_, V, EIGHTS> {
        debug_assert!(EIGHTS || !self.needs_eights());
        AnyRule { choices, coefficients: self.0.map(|i| &choices.0[usize::from(i)]) }
    }
}

/// What each of the four coefficients comes to: 0, the opposite of the current cell, the cell, and
/// 1. The middle two are rewritten for each vector of cells.
pub(super) struct Choices<V>([Mutable<V>; 4]);

impl<V: Vector> Choices<V> {
    #[inline(always)]
    pub(super) fn new(zero: V) -> Self {
        Self([zero, zero, zero, !zero].map(Mutable::new))
    }
}

/// A [`Polynomial`] as a circuit. Each coefficient points at one of the `choices`.
#[derive(Clone, Copy)]
pub(super) struct AnyRule<'a, V, const EIGHTS: bool> {
    choices: &'a Choices<V>,
    coefficients: [&'a Mutable<V>; TOTALS],
}

impl<V: Vector, const EIGHTS: bool> AnyRule<'_, V, EIGHTS> {
    /// The next state of `cell`: the polynomial, at the total of its block.
    #[inline(always)]
    fn next(&self, total: BlockTotal<V>, cell: V) -> V {
        let BlockTotal { ones, twos, fours, eights } = total;
        self.choices.0[IF_DEAD].set(!cell);
        self.choices.0[IF_ALIVE].set(cell);
        let low = horner(self.term(0, ones), twos, self.term(2, ones));
        let high = horner(self.term(4, ones), twos, self.term(6, ones));
        let next = horner(low, fours, high);
        if EIGHTS { horner(next, eights, self.term(8, ones)) } else { next }
    }

    /// Coefficient `i`, plus `ones` times the next.
    #[inline(always)]
    fn term(&self, i: usize, ones: V) -> V {
        horner(self.coefficients[i].get(), ones, self.coefficients[i + 1].get())
    }
}

impl<V: Vector, const EIGHTS: bool> Circuit<V> for AnyRule<'_, V, EIGHTS> {
    #[inline(always)]
    fn next_pair(&self, [a, b, c, d]: [Line<V>; 4]) -> [V; 2] {
        [self.next(total(a, b, c), b.centre), self.next(total(d, b, c), c.centre)]
    }
}

/// The live cells of a 3 x 3 block, in binary.
struct BlockTotal<V> {
    ones: V,
    twos: V,
    fours: V,
    eights: V,
}

/// The sum of three lines. The compiler shares the gates that see only `b` and `c`.
#[inline(always)]
fn total<V: Vector>(outer: Line<V>, b: Line<V>, c: Line<V>) -> BlockTotal<V> {
    if V::TERNARY {
        // Add the three ones and the three twos, and then carry from the first sum to the second.
        let (ones, carry) = add(outer.ones, b.ones, c.ones);
        let (twos, fours) = add(outer.twos, b.twos, c.twos);
        return BlockTotal {
            ones,
            twos: twos ^ carry,
            fours: horner(fours, twos, carry),
            eights: V::ternary::<ALL>(fours, twos, carry),
        };
    }
    // Add `b` and `c` first, and then `outer` to their sum.
    let ones = b.ones ^ c.ones;
    let (twos, fours) = add(b.twos, c.twos, b.ones & c.ones);
    let (twos, carry) = add(twos, outer.twos, ones & outer.ones);
    BlockTotal { ones: ones ^ outer.ones, twos, fours: fours ^ carry, eights: fours & carry }
}

/// A full adder: the sum and the carry.
#[inline(always)]
fn add<V: Vector>(a: V, b: V, c: V) -> (V, V) {
    let sum = Line::sum(a, b, c);
    (sum.ones, sum.twos)
}

/// `constant + x * slope`.
#[inline(always)]
fn horner<V: Vector>(constant: V, x: V, slope: V) -> V {
    if V::TERNARY {
        V::ternary::<A_XOR_B_AND_C>(constant, x, slope)
    } else {
        constant ^ (x & slope)
    }
}
