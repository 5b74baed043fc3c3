//! The conformance suite.

use std::fmt::Debug;
use std::rc::Rc;

use gol_core::conformance::{Case, Failure, Suite, check_engine, check_kernel};
use gol_core::kernel::{self, Builtin, ByteKernel};
use gol_core::{Board, Cell, Edges, Rule, Settings, reference};

use super::engines::Mine;
use super::{PlainData, Shareable};

implements!(Suite: Shareable + Debug + Default);
const _: fn() -> Suite = Suite::new;
const _: fn(Suite, Builtin) -> Suite = Suite::with_kernel;
const _: fn(Suite, Vec<Rule>) -> Suite = Suite::with_rules;
const _: fn(Suite, Vec<Edges>) -> Suite = Suite::with_edges;
const _: fn(&Suite, fn(Settings) -> Mine) -> Result<(), Failure> = Suite::check;
const _: fn(fn(Settings) -> Mine) -> Result<(), Failure> = check_engine;
const _: fn(Builtin) -> Result<(), Failure> = check_kernel;

implements!(Failure: PlainData + std::error::Error);
const _: fn(&Failure) -> &Case = Failure::case;

implements!(Case: PlainData + Clone + Debug + PartialEq);
const _: fn(Board, u64, usize) -> Case =
    |board, generations, threads| Case { board, generations, threads };

fn kills_every_cell() -> ByteKernel {
    kernel::from_rows("careless", |_, _, next| next.fill(Cell::Dead))
}

/// Checks that the case is one in which something should have lived.
#[track_caller]
fn assert_shows_the_fault(failure: Failure) {
    let Case { mut board, generations, threads } = failure.case().clone();
    reference::advance(&mut board, generations).unwrap();
    assert!(board.population() > 0);
    assert!(threads > 0);
}

#[test]
fn a_right_engine_passes() {
    // What builds the engine may borrow, and need be neither `Send` nor `Sync`.
    let built = Rc::new(std::cell::Cell::new(0));
    let suite = Suite::new().with_kernel(Builtin::BITS);
    let suite = suite.with_rules([Rule::CONWAY]).with_edges([Edges::Torus]);
    let result = suite.check(|settings| {
        built.set(built.get() + 1);
        Mine::new(settings)
    });
    result.unwrap();
    assert!(built.get() > 0);
}

#[test]
fn a_wrong_engine_fails() {
    let kernel = Rc::new(kills_every_cell());
    let result = check_engine(|settings| Mine::new(settings.with_kernel((*kernel).clone())));
    assert_shows_the_fault(result.unwrap_err());
}

#[test]
fn a_wrong_kernel_fails() {
    assert_shows_the_fault(check_kernel(kills_every_cell()).unwrap_err());
}
