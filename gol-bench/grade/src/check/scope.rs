//! What contenders are expected to handle. No case that we make lies outside it.

use std::str::FromStr;
use std::sync::Arc;

use gol_core::conformance::Case;
use gol_core::{Board, Edges, Rule, Size};
use gol_exec::Error;
use gol_exec::runner::Runner;

/// Sides that are too short are spread over this many lengths, so that they stay as varied.
const RAISED_SIDES: usize = 16;

/// The game that is played, and the cases that it is played on. The default admits them all.
#[derive(Clone)]
pub struct Scope {
    /// The rule that programs are meant to run.
    pub rule: Rule,
    /// What lies past the board.
    pub edges: Edges,
    /// Whether boards may have immortal cells, if the rule is Life-like.
    pub immortals: bool,
    /// How long their sides may be.
    pub sides: Sides,
    /// Whether they must be square.
    pub shapes: Shapes,
    /// The fewest generations that may be asked for.
    pub min_generations: u64,
    /// The only thread counts, in order. Empty for any.
    pub threads: Vec<usize>,
    /// The start that programs have built in, if they can be given no other.
    pub only_case: Option<Arc<Case>>,
}

/// The lengths that a board's sides may have.
#[derive(Clone)]
pub enum Sides {
    /// Any within two bounds.
    Between {
        /// The shortest.
        least: usize,
        /// The longest.
        most: usize,
    },
    /// In order. There is at least one.
    Only(Vec<usize>),
}

/// Whether boards may be other than square.
#[derive(Clone, Copy)]
pub enum Shapes {
    /// They may not.
    Squares,
    /// They may.
    Rectangles,
    /// They may, for a program whose command tells it both sides.
    RectanglesIfTold,
}

impl Default for Scope {
    fn default() -> Self {
        Self {
            rule: Rule::default(),
            edges: Edges::default(),
            immortals: true,
            sides: Sides::Between { least: 1, most: usize::MAX },
            shapes: Shapes::RectanglesIfTold,
            min_generations: 0,
            threads: Vec::new(),
            only_case: None,
        }
    }
}

impl Scope {
    /// The same cells, under this rule and within these edges.
    pub fn apply(&self, board: Board) -> Board {
        board.with_rule(self.rule).with_edges(self.edges)
    }

    /// Changes whichever of the two is given, for any built-in start too.
    pub fn set_game(&mut self, rule: Option<Rule>, edges: Option<Edges>) {
        self.rule = rule.unwrap_or(self.rule);
        self.edges = edges.unwrap_or(self.edges);
        if let Some(case) = self.only_case.as_mut().map(Arc::make_mut) {
            case.board = case.board.clone().with_rule(self.rule).with_edges(self.edges);
        }
    }

    /// Whether the size and the cells of `board` are within the scope.
    pub fn admits(&self, board: &Board) -> bool {
        self.admits_size(board.size())
            && (self.immortals || !board.has_immortals())
            && board.highest_state() < self.rule.states()
    }

    pub(crate) fn admits_size(&self, size: Size) -> bool {
        let shape_fits = size.width() == size.height() || !matches!(self.shapes, Shapes::Squares);
        shape_fits && self.sides.admit(size.width()) && self.sides.admit(size.height())
    }

    /// Whether a board may grow with the threads, as it does in a weak sweep.
    pub fn lets_boards_grow(&self) -> bool {
        self.only_case.is_none() && matches!(self.sides, Sides::Between { .. })
    }

    /// Whether it is fair to give `case` to `runner`.
    pub(super) fn is_fair(&self, runner: &Runner, case: &Case) -> bool {
        if let Some(only) = &self.only_case {
            return case.board == only.board && case.generations == only.generations;
        }
        let is_within = self.admits(&case.board)
            && case.generations >= self.min_generations
            && self.nearest_threads(case.threads) == case.threads;
        is_within && self.can_be_told(runner, &case.board)
    }

    /// Whether there is a way to tell `runner` of `board`.
    pub(super) fn can_be_told(&self, runner: &Runner, board: &Board) -> bool {
        let Runner::Program(program) = runner else { return true };
        let knows_the_shape = match self.shapes {
            Shapes::RectanglesIfTold => is_square(board) || program.command.takes_any_shape(),
            Shapes::Squares | Shapes::Rectangles => true,
        };
        knows_the_shape && program.check_accepts(board).is_ok()
    }

    /// `threads` if that is allowed, or else a count near it that is.
    pub fn nearest_threads(&self, threads: usize) -> usize {
        nearest_in(&self.threads, threads)
    }
}

impl Sides {
    pub(crate) fn admit(&self, side: usize) -> bool {
        self.nearest(side) == side
    }

    /// `side` if that is allowed, or else a length near it that is.
    pub fn nearest(&self, side: usize) -> usize {
        match *self {
            Self::Only(ref sides) => nearest_in(sides, side),
            Self::Between { least, most } if side < least => {
                most.min(least + (side - 1) % RAISED_SIDES)
            }
            Self::Between { most, .. } => most.min(side),
        }
    }

    /// The shortest allowed length that reaches `side`, or else the longest.
    pub(super) fn at_least(&self, side: usize) -> usize {
        match *self {
            Self::Only(ref sides) => {
                let reaching = sides.iter().copied().find(|&allowed| allowed >= side);
                reaching.unwrap_or_else(|| self.nearest(side))
            }
            Self::Between { least, most } => side.clamp(least, most),
        }
    }

    /// These sides, with `most` in place of their upper bound. The shortest is always kept.
    pub fn ending_at(&self, most: usize) -> Self {
        match self {
            Self::Between { least, .. } => Self::Between { least: *least, most: most.max(*least) },
            Self::Only(sides) => {
                let most = most.max(sides[0]);
                Self::Only(sides.iter().copied().filter(|&side| side <= most).collect())
            }
        }
    }

    /// These sides, with `least` in place of their lower bound.
    pub fn starting_at(&self, least: usize) -> Self {
        match self {
            Self::Between { most, .. } => Self::Between { least, most: least.max(*most) },
            Self::Only(sides) => {
                let kept: Vec<usize> = sides.iter().copied().filter(|&it| it >= least).collect();
                Self::Only(if kept.is_empty() { vec![least] } else { kept })
            }
        }
    }
}

/// The largest of `allowed` up to `wanted`, or else the smallest. An empty list allows anything.
fn nearest_in(allowed: &[usize], wanted: usize) -> usize {
    let below = allowed.iter().rfind(|&&number| number <= wanted);
    below.or(allowed.first()).copied().unwrap_or(wanted)
}

/// A course file states one side, so it holds only square boards.
pub fn is_square(board: &Board) -> bool {
    board.width() == board.height()
}

/// The shortest side that a board may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MinSide(pub usize);

impl FromStr for MinSide {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        /// Keeps every run far below ten million cell updates.
        const LARGEST: usize = 1000;

        match text.parse() {
            Ok(side @ 1..=LARGEST) => Ok(Self(side)),
            _ => Err(Error::Invalid(format!("the shortest side is from 1 to {LARGEST}"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortest_side_is_from_one_to_a_thousand() {
        assert_eq!("1".parse::<MinSide>().unwrap(), MinSide(1));
        assert_eq!("1000".parse::<MinSide>().unwrap(), MinSide(1000));
        for text in ["0", "1001", "-3", "three"] {
            assert!(text.parse::<MinSide>().is_err(), "{text}");
        }
    }
}
