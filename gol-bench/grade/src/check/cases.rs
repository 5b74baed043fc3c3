//! The cases that every check tries. Soups alone miss most faults around immortals, edges and seams.
//!
//! They are the same every time, so a failure can be found again. Each group below aims at one
//! family of faults, and the simplest come first.

use gol_core::conformance::{Case, every_neighbourhood, soup_with_seams};
use gol_core::{Board, Cell, Edges, Error, Rule, Size, Soup};

use super::group::Group;
use super::neighbourhoods;
use super::scope::Scope;

/// About the most cell updates in one run, so that even a slow program is soon done.
const MAX_UPDATES: u64 = 1_100_000;
/// However large the board, a case keeps this many generations, so that one feeds the next.
const FEWEST_AFFORDED: u64 = 2;
/// No board is longer, however the scope spaces its sides.
const LONGEST_SIDE: usize = 1025;
/// Dense enough that births, survivals and deaths by crowding are all common.
const SOUP_DENSITY: f64 = 0.4;
/// Among very many states, the few that a rule counts would hardly ever meet.
const FEW_STATES: usize = 4;
const CROWDED: f64 = 0.75;
/// The threads of a case that is not about threads.
const USUAL_THREADS: usize = 2;
/// How often the one case of a built-in start is asked on each thread count, since it may race.
const BUILT_IN_TURNS: usize = 2;

/// A board full of gliders, which is run this often on each of several thread counts. It stays
/// under 256 generations, so that a counter that is too small fails only the long runs.
const FLEET_SIDE: usize = 24;
const FLEET_GENERATIONS: u64 = 250;
const FLEET_TURNS: usize = 6;

/// A case, and the group that it was made for.
pub(super) struct Made {
    pub case: Case,
    pub purpose: Group,
}

/// The cases within `scope`.
pub(super) fn built_in(scope: &Scope) -> Result<Vec<Made>, Error> {
    if let Some(case) = &scope.only_case {
        return Ok(on_several_thread_counts(case, scope));
    }
    let mut list = CaseList { scope, purpose: Group::SmallBoards, cases: Vec::new() };
    list.add_first_steps()?;
    list.add_tiny_boards()?;
    list.making(Group::RepeatingPatterns).add_periodic_patterns()?;
    list.making(Group::SmallBoards).add_small_soups()?;
    list.making(Group::WordBoundaries).add_word_boundaries()?;
    list.making(Group::Rectangles).add_rectangles()?;
    list.making(Group::EveryNeighbourhood).add_every_neighbourhood()?;
    list.making(Group::LongAndLargeRuns).add_long_and_large_runs()?;
    list.making(Group::Races).add_chances_to_race()?;
    list.cases.retain(|made| scope.admits(&made.case.board));
    Ok(list.cases)
}

fn on_several_thread_counts(case: &Case, scope: &Scope) -> Vec<Made> {
    let mut cases = Vec::new();
    for threads in [1, 2, 4].repeat(BUILT_IN_TURNS) {
        let case = Case { threads: scope.nearest_threads(threads), ..case.clone() };
        cases.push(Made { case, purpose: Group::BuiltInStart });
    }
    cases
}

struct CaseList<'a> {
    scope: &'a Scope,
    /// Of the cases that are being added.
    purpose: Group,
    cases: Vec<Made>,
}

impl CaseList<'_> {
    fn making(&mut self, purpose: Group) -> &mut Self {
        self.purpose = purpose;
        self
    }

    /// One generation on one thread, and then no generation at all.
    fn add_first_steps(&mut self) -> Result<(), Error> {
        for (side, generations, threads) in [(8, 1, 1), (6, 0, 2)] {
            self.add_soups(side, side, generations, threads)?;
        }
        Ok(())
    }

    /// Tiny and odd boards, with threads that do not divide the rows, or outnumber them.
    fn add_tiny_boards(&mut self) -> Result<(), Error> {
        for (side, threads) in [
            (5, 2),
            (4, 4),
            (7, 3),
            (3, 4),
            (2, 1),
            (1, 1),
            (2, 3),
            (1, 2),
            (3, 1),
            (9, 4),
            (11, 5),
            (13, 16),
        ] {
            let a_few_generations = 2 + side as u64 % 4;
            self.add_soups(side, side, 1, threads)?;
            self.add_soups(side, side, a_few_generations, threads)?;
        }
        Ok(())
    }

    /// Boards that recur catch a program that stops early, and a lone cell is its own neighbour.
    fn add_periodic_patterns(&mut self) -> Result<(), Error> {
        let lone_cell = "1";
        let domino = "11";
        let nothing = "0";
        let block = "11 11";
        let blinker = "111";
        let immortal_row = "222";
        let glider = "010 001 111";
        let pentadecathlon = "0010000100 1101111011 0010000100";

        self.add_pattern(lone_cell, 1, &[1])?;
        self.add_pattern(domino, 2, &[1])?;
        self.add_pattern(nothing, 5, &[2])?;
        self.add_pattern(block, 6, &[5])?;
        self.add_pattern(blinker, 5, &[100, 101])?;
        self.add_pattern(immortal_row, 5, &[6, 7])?;
        self.add_pattern(glider, 7, &[29, 58])?;
        self.add_pattern(pentadecathlon, 18, &[47, 48, 49])
    }

    /// Many, since a count can be right by chance, and a corner matters only among some neighbours.
    fn add_small_soups(&mut self) -> Result<(), Error> {
        let generations = 2;
        for turn in 0..12 {
            let side = 6 + turn % 3;
            let threads = 1 + turn % 4;
            self.add_soups(side, side, generations, threads)?;
        }
        Ok(())
    }

    /// Rows that end just before, at and just after the end of a machine word.
    fn add_word_boundaries(&mut self) -> Result<(), Error> {
        let generations = 3;
        for (side, threads) in [
            (31, 1),
            (32, 8),
            (33, 7),
            (63, 2),
            (64, 4),
            (65, 3),
            (100, 6),
            (127, 4),
            (128, 1),
            (129, 2),
            (192, 5),
            (257, 4),
        ] {
            self.add_soups(side, side, generations, threads)?;
        }
        Ok(())
    }

    /// Boards on which a width mistaken for a height shows.
    fn add_rectangles(&mut self) -> Result<(), Error> {
        let generations = 4;
        let threads = 3;
        for (width, height) in [(1, 9), (9, 1), (2, 17), (65, 3), (5, 64), (130, 7), (513, 4)] {
            // The scope may have made the two sides equal.
            if self.scope.sides.nearest(width) != self.scope.sides.nearest(height) {
                self.add_soups(width, height, generations, threads)?;
            }
        }
        Ok(())
    }

    /// The whole rule, in one generation: without immortals, and with them.
    fn add_every_neighbourhood(&mut self) -> Result<(), Error> {
        if !self.scope.rule.is_life_like() {
            let side = self.scope.sides.at_least(neighbourhoods::USUAL_SIDE);
            for board in neighbourhoods::of_many_states(self.scope.rule, side)? {
                self.add(board, 1, USUAL_THREADS);
            }
            return Ok(());
        }
        let cells = [Cell::Dead, Cell::Alive, Cell::Immortal];
        for board in [every_neighbourhood(&cells[..2]), every_neighbourhood(&cells)] {
            let side = board.width();
            if self.scope.sides.at_least(side) >= side {
                self.add_on_a_square(board, side, &[1])?;
            }
        }
        Ok(())
    }

    /// Runs that overflow a small counter or an array of fixed size.
    fn add_long_and_large_runs(&mut self) -> Result<(), Error> {
        for (side, generations, threads) in
            [(20, 101, 2), (40, 300, 4), (16, 1001, 3), (32, 1050, 1), (513, 2, 4), (1025, 1, 3)]
        {
            self.add_soups(side, side, generations, threads)?;
        }
        Ok(())
    }

    /// A race shows only sometimes, so the same work is asked again and again.
    fn add_chances_to_race(&mut self) -> Result<(), Error> {
        let work = [(24, 60), (96, 30), (256, 6)];
        let thread_counts = [2, 4, 8, 3];
        // The two lengths share no factor, so every pairing comes once.
        for turn in 0..work.len() * thread_counts.len() {
            let (side, generations) = work[turn % work.len()];
            let threads = thread_counts[turn % thread_counts.len()];
            self.add_soups(side, side, generations, threads)?;
        }

        // A soup soon settles, and then a band that is skipped leaves no trace. A glider does.
        let glider: Board = "00000000 00100000 00010000 01110000 00000000 00000000".parse()?;
        let side = self.scope.sides.at_least(FLEET_SIDE);
        if side <= LONGEST_SIDE {
            let size = Size::new(side, side)?;
            let fleet = Board::from_fn(size, |x, y| glider.at(x as isize, y as isize))?;
            for threads in thread_counts.repeat(FLEET_TURNS) {
                self.add(fleet.clone(), FLEET_GENERATIONS, threads);
            }
        }
        Ok(())
    }

    /// Adds a square board that is empty but for `pattern`, once for each count of generations.
    fn add_pattern(&mut self, pattern: &str, side: usize, counts: &[u64]) -> Result<(), Error> {
        self.add_on_a_square(pattern.parse()?, side, counts)
    }

    fn add_on_a_square(
        &mut self,
        pattern: Board,
        side: usize,
        counts: &[u64],
    ) -> Result<(), Error> {
        // With dead edges, the pattern is not tiled over the larger board.
        let pattern = pattern.with_edges(Edges::Dead);
        let side = self.scope.sides.at_least(side);
        if side > LONGEST_SIDE {
            return Ok(());
        }
        let size = Size::new(side, side)?;
        let board = Board::from_fn(size, |x, y| pattern.at(x as isize, y as isize))?;
        for &generations in counts {
            self.add(board.clone(), generations, USUAL_THREADS);
        }
        Ok(())
    }

    /// Adds a plain soup, and one with immortals. Under a rule of many states, the first has them
    /// all, and the second is crowded with the first few.
    fn add_soups(
        &mut self,
        width: usize,
        height: usize,
        generations: u64,
        threads: usize,
    ) -> Result<(), Error> {
        let size = Size::new(self.scope.sides.nearest(width), self.scope.sides.nearest(height))?;
        // Each pair of soups has the next seed.
        let seed = self.cases.len() as u64 / 2;
        let plain = Soup::new(seed).with_rule(self.scope.rule).with_density(SOUP_DENSITY)?;
        let second = if self.scope.rule.is_life_like() {
            soup_with_seams(size, seed)
        } else {
            let few = Rule::unknown(self.scope.rule.states().min(FEW_STATES))?;
            plain.with_rule(few).with_density(CROWDED)?.board(size)?
        };
        self.add(plain.board(size)?, generations, threads);
        self.add(second, generations, threads);
        Ok(())
    }

    /// Adds one case, with fewer generations if they would take long.
    fn add(&mut self, board: Board, generations: u64, threads: usize) {
        let afforded = (MAX_UPDATES / board.size().cells()).max(FEWEST_AFFORDED);
        let case = Case {
            board: self.scope.apply(board),
            generations: generations.min(afforded).max(self.scope.min_generations),
            threads: self.scope.nearest_threads(threads),
        };
        self.cases.push(Made { case, purpose: self.purpose });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::scope::{Shapes, Sides};
    use super::*;

    #[test]
    fn no_run_is_too_small_or_over_ten_million_updates() {
        for side in [1, 3, 100] {
            let sides = Sides::Between { least: side, most: 5000 };
            let scope = Scope { sides, ..Scope::default() };
            for Made { case, .. } in built_in(&scope).unwrap() {
                assert!(case.board.width().min(case.board.height()) >= side);
                assert!(case.board.size().cells() * case.generations <= 10_000_000);
            }
        }
    }

    #[test]
    fn a_narrow_scope_is_filled_and_never_left() {
        let scope = Scope {
            immortals: false,
            sides: Sides::Only(vec![32, 64, 128]),
            shapes: Shapes::Squares,
            min_generations: 2,
            threads: vec![2, 4],
            ..Scope::default()
        };
        let mut sizes = BTreeSet::new();
        let mut threads = BTreeSet::new();
        for Made { case, .. } in built_in(&scope).unwrap() {
            assert!(!case.board.has_immortals());
            assert!(case.generations >= 2);
            sizes.insert((case.board.width(), case.board.height()));
            threads.insert(case.threads);
        }
        assert_eq!(Vec::from_iter(sizes), [(32, 32), (64, 64), (128, 128)]);
        assert_eq!(Vec::from_iter(threads), [2, 4]);
    }
}
