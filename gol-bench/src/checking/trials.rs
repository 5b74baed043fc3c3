//! The boards that `check` tries. Soups alone miss most faults around immortals, edges and seams.

use gol_core::conformance::{Case, every_neighbourhood, soup_with_seams};
use gol_core::{Board, Edges, Error, Size, Soup};

/// The largest `--min-size`, which keeps every run far below ten million cell updates.
pub(super) const MAX_MIN_SIZE: usize = 1000;
/// About the most cell updates in one run, so that even a slow program is soon done.
const UPDATES: u64 = 1_100_000;

/// The cases, simplest first, with no side below `min_size`. They are the same every time.
pub(super) fn cases(min_size: usize) -> Result<Vec<Case>, Error> {
    let mut list = List { min_size, cases: Vec::new() };
    list.both(8, 8, 1, 1)?;
    list.both(6, 6, 0, 2)?;
    // Tiny and odd boards, with threads that do not divide the rows, or outnumber them.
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
        list.both(side, side, 1, threads)?;
        list.both(side, side, 2 + side as u64 % 4, threads)?;
    }
    // Boards that repeat catch a program that stops early, and a lone cell is its own neighbour.
    let pentadecathlon = "0010000100 1101111011 0010000100";
    for (side, pattern, counts) in [
        (1, "1", &[1][..]),
        (2, "11", &[1]),
        (5, "0", &[2]),
        (6, "11 11", &[5]),
        (5, "111", &[100, 101]),
        (5, "222", &[6, 7]),
        (7, "010 001 111", &[29, 58]),
        (18, pentadecathlon, &[47, 48, 49]),
    ] {
        counts.iter().try_for_each(|&generations| list.pattern(side, pattern, generations))?;
    }
    // A count can be right by chance, and a corner's cell matters in only some neighbourhoods.
    for turn in 0..12 {
        list.both(6 + turn % 3, 6 + turn % 3, 2, 1 + turn % 4)?;
    }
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
        list.both(side, side, 3, threads)?;
    }
    for (width, height) in [(1, 9), (9, 1), (2, 17), (65, 3), (5, 64), (130, 7), (513, 4)] {
        list.both(width, height, 4, 3)?;
    }
    if every_neighbourhood().width() >= min_size {
        list.cases.push(Case { board: every_neighbourhood(), generations: 1, threads: 2 });
    }
    for (side, generations, threads) in
        [(20, 101, 2), (40, 300, 4), (16, 1001, 3), (32, 1050, 1), (513, 2, 4), (1025, 1, 3)]
    {
        list.both(side, side, generations, threads)?;
    }
    // A race shows only sometimes, so the same work is asked again and again.
    for turn in 0..12 {
        let (side, generations) = [(24, 60), (96, 30), (256, 6)][turn % 3];
        list.both(side, side, generations, [2, 4, 8, 3][turn % 4])?;
    }
    Ok(list.cases)
}

struct List {
    min_size: usize,
    cases: Vec<Case>,
}

impl List {
    /// Adds a board that is empty but for `pattern`.
    fn pattern(&mut self, side: usize, pattern: &str, generations: u64) -> Result<(), Error> {
        let (pattern, side) =
            (pattern.parse::<Board>()?.with_edges(Edges::Dead), side.max(self.min_size));
        let board =
            Board::from_fn(Size::new(side, side)?, |x, y| pattern.at(x as isize, y as isize))?;
        let generations = generations.min((UPDATES / board.size().cells()).max(2));
        self.cases.push(Case { board, generations, threads: 2 });
        Ok(())
    }

    /// Adds a plain soup, and one with immortals. Sides that are too short move up together, so
    /// that they stay as varied.
    fn both(
        &mut self,
        width: usize,
        height: usize,
        generations: u64,
        threads: usize,
    ) -> Result<(), Error> {
        let side =
            |side: usize| if side < self.min_size { self.min_size + (side - 1) % 16 } else { side };
        let (size, seed) = (Size::new(side(width), side(height))?, self.cases.len() as u64 / 2);
        let generations = generations.min((UPDATES / size.cells()).max(2));
        let boards: [Board; 2] =
            [Soup::new(seed).with_density(0.4)?.board(size)?, soup_with_seams(size, seed)];
        self.cases.extend(boards.map(|board| Case { board, generations, threads }));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_run_is_too_small_or_over_ten_million_updates() {
        for min_size in [1, 3, 100] {
            for case in super::cases(min_size).unwrap() {
                assert!(case.board.width().min(case.board.height()) >= min_size);
                assert!(case.board.size().cells() * case.generations <= 10_000_000);
            }
        }
    }
}
