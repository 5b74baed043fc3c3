//! What contenders are expected to handle. No case that we make lies outside it.

use std::fmt;
use std::str::FromStr;

use gol_core::{Board, Edges, Rule};

use crate::Error;
use crate::contender::runner::Runner;

/// The game that is played, and the boards that it is played on.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    pub rule: Rule,
    pub edges: Edges,
    pub min_side: MinSide,
}

impl Scope {
    /// The same cells, under this rule and within these edges.
    pub(super) fn apply(&self, board: Board) -> Board {
        board.with_rule(self.rule).with_edges(self.edges)
    }

    /// Whether it is fair to give `board` to `runner`.
    pub(super) fn is_fair(&self, runner: &Runner, board: &Board) -> bool {
        if !self.min_side.admits(board) {
            return false;
        }
        match runner {
            Runner::Engine(..) => true,
            Runner::Program(program) => {
                let knows_the_shape = is_square(board) || program.command.takes_any_shape();
                knows_the_shape && program.check_accepts(board).is_ok()
            }
        }
    }
}

/// A course file states one side, so it holds only square boards.
pub(crate) fn is_square(board: &Board) -> bool {
    board.width() == board.height()
}

/// The shortest side that a board may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MinSide(usize);

impl MinSide {
    /// Admits every board.
    pub(crate) const ANY: Self = Self(1);
    /// Keeps every run far below ten million cell updates.
    const LARGEST: usize = 1000;

    pub(super) fn get(self) -> usize {
        self.0
    }

    pub(super) fn admits(self, board: &Board) -> bool {
        board.width() >= self.0 && board.height() >= self.0
    }
}

impl FromStr for MinSide {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.parse() {
            Ok(side @ 1..=Self::LARGEST) => Ok(Self(side)),
            _ => Err(Error::Invalid(format!("the shortest side is from 1 to {}", Self::LARGEST))),
        }
    }
}

impl fmt::Display for MinSide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortest_side_is_from_one_to_a_thousand() {
        assert_eq!("1".parse::<MinSide>().unwrap(), MinSide::ANY);
        assert_eq!("1000".parse::<MinSide>().unwrap().get(), 1000);
        for text in ["0", "1001", "-3", "three"] {
            assert!(text.parse::<MinSide>().is_err(), "{text}");
        }
    }
}
