//! The circuits on all their inputs, and the wide layouts on processors that lack them.

use super::any_rule::{Choices, Polynomial};
use super::circuit::{Circuit, Conway, Line};
use super::portable::Portable;
use super::vector::Vector;
use crate::{Band, BandSpec, Cell, Error, Kernel, Rows, Rule, Size, conformance};

/// The nine bits of a 3 x 3 block, and the middle one.
const BLOCK: u64 = 0b111_111_111;
const CENTRE: u64 = 0b000_010_000;

/// Tries all 4,096 ways to fill four lines of three cells, 64 at a time.
///
/// The twelve bits of a filling's number are its cells, line after line.
fn assert_computes<V: Vector>(zero: V, circuit: impl Circuit<V>, rule: Rule) {
    for first_filling in (0..4096).step_by(64) {
        let input = |cell| zero.splat(cell_of_fillings(first_filling, cell));
        let lines =
            [0, 3, 6, 9].map(|first| Line::sum(input(first), input(first + 1), input(first + 2)));
        for (which, next) in circuit.next_pair(lines).into_iter().enumerate() {
            assert_next_states(next.words().as_ref()[0], first_filling, which, rule);
        }
    }
}

/// One `cell` of 64 fillings in a row, a bit for each.
fn cell_of_fillings(first_filling: u64, cell: u64) -> u64 {
    let mut word = 0;
    for bit in 0..64 {
        word |= ((first_filling + bit) >> cell & 1) << bit;
    }
    word
}

/// Checks the `next` states of 64 fillings in a row, in the block that starts at `first_line`.
fn assert_next_states(next: u64, first_filling: u64, first_line: usize, rule: Rule) {
    for bit in 0..64 {
        let block = (first_filling + bit) >> (3 * first_line) & BLOCK;
        let cell = Cell::from(block & CENTRE != 0);
        let live = (block & !CENTRE).count_ones() as usize;
        let actual = Cell::from(next >> bit & 1 == 1);
        assert_eq!(actual, rule.next(cell, live), "{rule} on {block:09b}");
    }
}

fn assert_circuits<V: Vector>(zero: V) {
    assert_computes(zero, Conway, Rule::CONWAY);
    // Each count alone, and a spread of all 2¹⁸ rules.
    for masks in (0..18).map(|bit| 1 << bit).chain((0..1u32 << 18).step_by(1009)) {
        let rule = Rule::from_masks(masks as u16, (masks >> 9) as u16);
        let polynomial = Polynomial::of(rule);
        let choices = Choices::new(zero);
        assert_computes(zero, polynomial.circuit::<V, true>(&choices), rule);
        if !polynomial.needs_eights() {
            assert_computes(zero, polynomial.circuit::<V, false>(&choices), rule);
        }
    }
}

#[test]
fn two_input_circuits_on_all_inputs() {
    assert_circuits(Portable::<1, false>([0]));
}

#[test]
fn three_input_circuits_on_all_inputs() {
    assert_circuits(Portable::<1, true>([0]));
}

/// The bit kernel on a portable vector, with the depth that it has under AVX-512.
struct StandIn<V> {
    zero: V,
    /// Most of the suite's boards are so small that they would get a compact band.
    always_folds: bool,
}

impl<V: Vector> Kernel for StandIn<V> {
    fn name(&self) -> &str {
        "stand-in"
    }

    fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
        if self.always_folds {
            return Ok(Box::new(super::band::FoldedBand::load(self.zero, rows, spec)?));
        }
        super::isa::load(self.zero, rows, spec)
    }

    fn depth(&self, size: Size, bands: usize) -> usize {
        super::depth(size, bands, 5e11, crate::kernel::BARRIER_SECONDS)
    }
}

fn assert_both_bands_conform<V: Vector>(zero: V) {
    for always_folds in [false, true] {
        conformance::check_kernel(StandIn { zero, always_folds }).unwrap();
    }
}

#[test]
fn eight_lanes_with_three_input_gates_conform() {
    assert_both_bands_conform(Portable::<8, true>([0; 8]));
}

#[test]
fn two_lanes_conform() {
    assert_both_bands_conform(Portable::<2, false>([0; 2]));
}
