//! Any Life-like rule as logic gates.
//!
//! Adders give the total of a cell's 3 x 3 block, as four bits. Every function of bits is a
//! polynomial in which AND multiplies and XOR adds, so the rule is a polynomial in those four.
//! Horner's scheme evaluates it: the same gates for every rule.
//!
//! Each coefficient depends on the cell itself, so it is one of four things: 0, the cell, its
//! opposite, or 1. Picking one by index costs a load in place of gates, and loads are to spare.

use std::cell::Cell as Slot;

use super::circuit::{Circuit, Line};
use super::vector::Vector;
use crate::{Cell, Rule};

/// Coefficient `i` belongs to the product of the total's bits that are set in `i`. Its bit 0 is its
/// value for a dead cell, and its bit 1 for a live one.
#[derive(Clone, Copy)]
pub(super) struct Polynomial([u8; 10]);

impl Polynomial {
    pub(super) fn of(rule: Rule) -> Self {
        // No live cell has a total of 0, and no dead one of 9. Those entries repeat the ones 8
        // away, so that most rules have no use for the total's top bit.
        let mut table: [u8; 10] = std::array::from_fn(|total| {
            let if_dead = rule.next(Cell::Dead, if total == 9 { 1 } else { total }) as u8;
            let if_alive = rule.next(Cell::Alive, if total == 0 { 7 } else { total - 1 }) as u8;
            if_alive << 1 | if_dead
        });
        // The Möbius transform turns a truth table into coefficients.
        for bit in [1, 2, 4, 8] {
            for i in (0..10).filter(|i| i & bit != 0) {
                table[i] ^= table[i ^ bit];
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
        AnyRule { choices, coefficients: self.0.map(|i| &choices.0[usize::from(i)]) }
    }
}

/// 0, the opposite of the current cell, the cell, and 1.
pub(super) struct Choices<V>([Slot<V>; 4]);

impl<V: Vector> Choices<V> {
    #[inline(always)]
    pub(super) fn new(zero: V) -> Self {
        Self([zero, zero, zero, !zero].map(Slot::new))
    }
}

#[derive(Clone, Copy)]
pub(super) struct AnyRule<'a, V, const EIGHTS: bool> {
    choices: &'a Choices<V>,
    coefficients: [&'a Slot<V>; 10],
}

impl<V: Vector, const EIGHTS: bool> AnyRule<'_, V, EIGHTS> {
    /// `total` is the sum of the cell's block, lowest bit first.
    #[inline(always)]
    fn next(&self, [ones, twos, fours, eights]: [V; 4], cell: V) -> V {
        self.choices.0[1].set(!cell);
        self.choices.0[2].set(cell);
        let low = horner(self.term(0, ones), twos, self.term(2, ones));
        let high = horner(self.term(4, ones), twos, self.term(6, ones));
        let next = horner(low, fours, high);
        if EIGHTS { horner(next, eights, self.term(8, ones)) } else { next }
    }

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

/// The sum of three lines, lowest bit first. The compiler shares the gates that see only `b` and `c`.
#[inline(always)]
fn total<V: Vector>(outer: Line<V>, b: Line<V>, c: Line<V>) -> [V; 4] {
    if V::TERNARY {
        let (ones, carry) = add(outer.ones, b.ones, c.ones);
        let (twos, fours) = add(outer.twos, b.twos, c.twos);
        return [
            ones,
            twos ^ carry,
            horner(fours, twos, carry),
            V::ternary::<0x80>(fours, twos, carry),
        ];
    }
    let (ones, (twos, fours)) = (b.ones ^ c.ones, add(b.twos, c.twos, b.ones & c.ones));
    let (twos, carry) = add(twos, outer.twos, ones & outer.ones);
    [ones ^ outer.ones, twos, fours ^ carry, fours & carry]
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
    if V::TERNARY { V::ternary::<0x78>(constant, x, slope) } else { constant ^ (x & slope) }
}
