//! The circuits on all their inputs, and the wide layouts on processors that lack them.

use super::any_rule::{Choices, Polynomial};
use super::band::BitBand;
use super::circuit::{Circuit, Conway, Line};
use super::vector::{Portable, Vector};
use crate::{Band, BandSpec, Cell, Error, Kernel, Rows, Rule, Size, conformance};

/// Tries all 4,096 ways to fill four lines of three cells, 64 at a time.
fn assert_computes<V: Vector>(zero: V, circuit: impl Circuit<V>, rule: Rule) {
    for batch in 0..64u64 {
        let input = |cell: u64| {
            zero.splat((0..64).map(|bit| ((batch * 64 + bit) >> cell & 1) << bit).sum())
        };
        let lines =
            [0, 3, 6, 9].map(|first| Line::sum(input(first), input(first + 1), input(first + 2)));
        for (which, next) in circuit.next_pair(lines).into_iter().enumerate() {
            for bit in 0..64 {
                let block = (batch * 64 + bit) >> (3 * which) & 0x1FF;
                let (cell, live) = (Cell::from(block & 0x10 != 0), (block & !0x10).count_ones());
                let alive = next.words().as_ref()[0] >> bit & 1 == 1;
                assert_eq!(
                    Cell::from(alive),
                    rule.next(cell, live as usize),
                    "{rule} on {block:09b}"
                );
            }
        }
    }
}

fn assert_circuits<V: Vector>(zero: V) {
    assert_computes(zero, Conway, Rule::CONWAY);
    // Each count alone, and a spread of all 2¹⁸ rules.
    for masks in (0..18).map(|bit| 1 << bit).chain((0..1u32 << 18).step_by(1009)) {
        let rule = Rule::from_masks(masks as u16, (masks >> 9) as u16);
        let (polynomial, choices) = (Polynomial::of(rule), Choices::new(zero));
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

struct StandIn<V>(V);

impl<V: Vector> Kernel for StandIn<V> {
    fn name(&self) -> &str {
        "stand-in"
    }

    fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
        Ok(Box::new(BitBand::load(self.0, rows, spec)?))
    }

    fn depth(&self, size: Size, bands: usize) -> usize {
        super::depth(size, bands, 5e11)
    }
}

#[test]
fn eight_lanes_with_three_input_gates_conform() {
    conformance::check_kernel(StandIn(Portable::<8, true>([0; 8]))).unwrap();
}

#[test]
fn two_lanes_conform() {
    conformance::check_kernel(StandIn(Portable::<2, false>([0; 2]))).unwrap();
}
