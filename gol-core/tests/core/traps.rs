//! Wrong work that the suite must neither pass nor hang on.

use std::process::Command;
use std::sync::Barrier;
use std::time::Duration;

use gol_core::conformance::{Suite, check_kernel};
use gol_core::{Board, Cell, Control, Engine, Error, Outcome, Rule, Settings, kernel, reference};

fn conway(cell: Cell, neighbours: [Cell; 8]) -> Cell {
    Rule::CONWAY.next(cell, neighbours.iter().filter(|it| it.is_live()).count())
}

#[test]
fn a_function_that_is_held_to_a_rule_passes_only_if_it_is_that_rule() {
    let held = |next: fn(Cell, [Cell; 8]) -> Cell, rule: &str| {
        check_kernel(kernel::from_fn("mine", next).held_to(rule.parse().unwrap()))
    };
    held(conway, "B3/S23").unwrap();
    let failure = held(conway, "B36/S23").unwrap_err().to_string();
    assert!(failure.contains("held to B36/S23"), "{failure}");

    let overlooks_immortals = |cell, neighbours: [Cell; 8]| {
        Rule::CONWAY.next(cell, neighbours.iter().filter(|&&it| it == Cell::Alive).count())
    };
    let failure = held(overlooks_immortals, "B3/S23").unwrap_err();
    assert!(failure.case().board.has_immortals());
}

struct StuckOnThreeThreads(Settings);

impl Engine for StuckOnThreeThreads {
    fn advance(&self, board: &mut Board, count: u64, _: &Control) -> Result<Outcome, Error> {
        if self.0.threads() == Some(3) {
            Barrier::new(2).wait();
        }
        reference::advance(board, count)?;
        Ok(Outcome::new(count, 1))
    }
}

#[test]
#[ignore = "it ends its process; the next test runs it in one of its own"]
fn stuck() {
    let _ = Suite::new().with_patience(Duration::from_secs(2)).check(StuckOnThreeThreads);
}

#[test]
fn a_deadlock_names_its_case_and_fails() {
    let this_program = std::env::current_exe().unwrap();
    let output = Command::new(this_program).args(["--ignored", "traps::stuck"]).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("hangs on 1x1, rule B3/S23, edges torus, 5 generations"), "{said}");
    assert!(said.contains("3 threads"), "{said}");
    assert_eq!(output.status.code(), Some(101));
}
