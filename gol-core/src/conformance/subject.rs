//! Running one case on the engine under test, and judging its answer.

use super::cases::SMALL;
use super::{Case, side_by_side};
use crate::{Board, Control, Engine, Error, Kernel, Outcome, Settings, catch_panic, reference};

/// The engine under test. Its type is erased, so that the suite is not compiled anew for each.
pub(super) struct Subject<'a> {
    build_and_advance: Box<BuildAndAdvance<'a>>,
}

type BuildAndAdvance<'a> = dyn Fn(Settings, &mut Board, u64) -> Result<Outcome, Error> + 'a;

impl<'a> Subject<'a> {
    pub(super) fn new<E: Engine>(make: impl Fn(Settings) -> E + 'a) -> Self {
        let build_and_advance = move |settings, board: &mut Board, generations| {
            make(settings).advance(board, generations, &Control::new())
        };
        Self { build_and_advance: Box::new(build_and_advance) }
    }

    /// What is wrong with the engine's answer to `case`, if anything, as lines of text.
    pub(super) fn fault(
        &self,
        case: &Case,
        expected: &Board,
        settings: &Settings,
    ) -> Option<String> {
        let mut board = case.board.clone();
        let settings = settings.clone().with_threads(case.threads);
        let advance = || (self.build_and_advance)(settings, &mut board, case.generations);
        let outcome = match catch_panic(advance) {
            Ok(outcome) => outcome,
            Err(error) => return Some(format!("{error}\n")),
        };
        if board.size() != expected.size()
            || board.rule() != expected.rule()
            || board.edges() != expected.edges()
        {
            return Some("the size, the rule or the edges changed\n".into());
        }
        if board != *expected {
            return Some(side_by_side(&case.board, expected, &board));
        }
        if outcome.generations != case.generations {
            return Some(format!("the outcome says {} generations\n", outcome.generations));
        }
        None
    }
}

/// The reference's answer to `case`, under the kernel's variant if it has one.
pub(super) fn expected_board(case: &Case, kernel: &dyn Kernel) -> Board {
    let mut board = case.board.clone();
    let result = match kernel.variant() {
        Some(next) => reference::advance_with(&mut board, case.generations, next),
        None => reference::advance(&mut board, case.generations),
    };
    result.expect(SMALL);
    board
}
