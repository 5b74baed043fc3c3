//! Boards that are designed to find faults.

use crate::{Board, Cell, Edges, Rule, Size, Soup};

/// One run to check.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The input, with its rule and edges.
    pub board: Board,
    /// How far to advance it.
    pub generations: u64,
    /// The threads to ask for.
    pub threads: usize,
}

const SMALL: &str = "a test board is small";

/// A square board with each of the 3⁹ neighbourhoods of dead, alive and immortal cells.
pub fn every_neighbourhood() -> Board {
    const BLOCKS: usize = 141;
    let cell = |x: usize, y: usize| {
        let (block, digit) = (y / 3 * BLOCKS + x / 3, y % 3 * 3 + x % 3);
        [Cell::Dead, Cell::Alive, Cell::Immortal][block / 3usize.pow(digit as u32) % 3]
    };
    Size::new(3 * BLOCKS, 3 * BLOCKS).and_then(|size| Board::from_fn(size, cell)).expect(SMALL)
}

/// A soup with a few immortals, and many where faults hide: on corners and edges, beside word
/// boundaries, and where two, three or four bands meet. Panics if memory runs out.
pub fn soup_with_seams(size: Size, seed: u64) -> Board {
    let (width, height) = (size.width(), size.height());
    let soup =
        Soup::new(seed).with_density(0.4).and_then(|soup| soup.with_immortals(0.02)?.board(size));
    let chosen = Soup::new(!seed).with_density(0.25).and_then(|soup| soup.board(size));
    let (soup, chosen) = (soup.expect(SMALL), chosen.expect(SMALL));
    let seams = [0, height / 4, height / 3, height / 2, height];
    let corner = (seed as usize % 2 * (width - 1), seed as usize / 2 % 2 * (height - 1));
    let cell = |x: usize, y: usize| {
        let on_seam =
            seams.contains(&y) || seams.contains(&(y + 1)) || (x + 1) % 64 < 2 || x == width - 1;
        let immortal = (x, y) == corner || (on_seam && chosen.get(x, y).is_live());
        if immortal { Cell::Immortal } else { soup.get(x, y) }
    };
    Board::from_fn(size, cell).expect(SMALL)
}

/// The suite's boards and their generations, small ones first.
pub(super) fn boards(rules: &[Rule], edges: &[Edges]) -> Vec<(Board, u64)> {
    let tiny =
        [1, 2, 3, 4, 7].into_iter().flat_map(|height| [1, 2, 3, 5].map(|width| (width, height, 5)));
    let boundaries = [64, 128, 256, 512, 1024].into_iter().flat_map(|at| [at - 1, at, at + 1]);
    let wide = boundaries.zip([3, 9, 2, 17, 5, 1, 11].into_iter().cycle()).map(|(w, h)| (w, h, 4));
    // Long enough for several rounds, or large enough for a bit kernel's deep sweeps and long stripes.
    let others = [
        (9, 8, 0),
        (100, 23, 7),
        (12, 70, 67),
        (7, 811, 7),
        (2048, 5, 2),
        (4099, 4, 2),
        (33001, 1, 2),
    ];

    let mut boards = Vec::new();
    for (shape, (width, height, generations)) in tiny.chain(wide).chain(others).enumerate() {
        let size = Size::new(width, height).expect(SMALL);
        for (e, &edges) in edges.iter().enumerate() {
            // The first rule meets every shape, with and without immortals. The others take turns.
            let other = rules.get(1 + (shape + e) % (rules.len().max(2) - 1));
            for (r, rule) in [rules.first(), rules.first(), other].into_iter().enumerate() {
                let seed = boards.len() as u64;
                let plain = r == 0 || (r == 2 && shape % 5 == 0);
                let board = if plain {
                    Soup::new(seed).board(size).expect(SMALL)
                } else {
                    soup_with_seams(size, seed)
                };
                boards.extend(
                    rule.map(|&rule| (board.with_rule(rule).with_edges(edges), generations)),
                );
            }
        }
    }
    if let (Some(&rule), Some(&edges)) = (rules.first(), edges.first()) {
        boards.push((every_neighbourhood().with_rule(rule).with_edges(edges), 1));
    }
    boards
}
