//! Boards that are designed to find faults.

use crate::{Board, Cell, Edges, Error, Rule, Size, Soup};

/// One run to check, of a board or of a [`Grid`](crate::Grid).
#[derive(Clone, Debug, PartialEq)]
pub struct Case<A = Board> {
    /// The input, with its rule and edges.
    pub board: A,
    /// How far to advance it.
    pub generations: u64,
    /// The threads to ask for.
    pub threads: usize,
}

/// Why making a board of the suite's is not expected to fail.
pub(super) const SMALL: &str = "a test board is small";

/// The size of the board whose runs are disturbed. A failure draws all of it.
pub(super) fn size_to_disturb() -> Size {
    Size::new(10, 12).expect(SMALL)
}

/// A square board with each neighbourhood that can be made of the kinds of `cells`, such as the 3⁹
/// of dead, alive and immortal ones. Panics if there are no kinds.
///
/// It is made of 3 x 3 blocks. The cells of block `n` are the nine digits of `n`, in the base that
/// has a digit for each kind.
pub fn every_neighbourhood(cells: &[Cell]) -> Board {
    let base = cells.len();
    let blocks_across = (base.pow(9) as f64).sqrt().ceil() as usize;
    let size = Size::new(3 * blocks_across, 3 * blocks_across).expect(SMALL);
    let cell = |x: usize, y: usize| {
        let block = (y / 3) * blocks_across + x / 3;
        let place_in_block = (y % 3) * 3 + x % 3;
        cells[block / base.pow(place_in_block as u32) % base]
    };
    Board::from_fn(size, cell).expect(SMALL)
}

/// A soup without immortals, for which kernels have loops of their own.
fn plain_soup(size: Size, seed: u64) -> Board {
    Soup::new(seed).board(size).expect(SMALL)
}

/// A soup with a few immortals, and many where faults hide: on corners and edges, beside word
/// boundaries, and where two, three or four bands meet. Panics if memory runs out.
pub fn soup_with_seams(size: Size, seed: u64) -> Board {
    try_soup_with_seams(size, seed).expect(SMALL)
}

fn try_soup_with_seams(size: Size, seed: u64) -> Result<Board, Error> {
    let mut board = Soup::new(seed).with_density(0.4)?.with_immortals(0.02)?.board(size)?;

    // A second soup chooses a quarter of the cells on the seams.
    let chosen = Soup::new(!seed).with_density(0.25)?.board(size)?;
    for y in 0..size.height() {
        for x in 0..size.width() {
            if is_on_seam(size, x, y) && chosen.get(x, y).is_live() {
                board.set(x, y, Cell::Immortal)?;
            }
        }
    }

    // The lowest two bits of the seed choose a corner.
    let corner_x = if seed & 1 == 0 { 0 } else { size.width() - 1 };
    let corner_y = if seed & 2 == 0 { 0 } else { size.height() - 1 };
    board.set(corner_x, corner_y, Cell::Immortal)?;
    Ok(board)
}

/// Whether a cell is at either end of a word, a row or a likely band.
fn is_on_seam(size: Size, x: usize, y: usize) -> bool {
    let height = size.height();
    let cuts = [0, height / 4, height / 3, height / 2, height];
    let ends_band = cuts.contains(&y) || cuts.contains(&(y + 1));
    let ends_word = x.is_multiple_of(64) || (x + 1).is_multiple_of(64);
    ends_band || ends_word || x == size.width() - 1
}

/// The suite's cases, small ones first, each for one thread. There are none without a rule and a
/// kind of edge.
pub(super) fn all(rules: &[Rule], kinds_of_edge: &[Edges]) -> Vec<Case> {
    let mut cases = Vec::new();
    let Some((&first_rule, other_rules)) = rules.split_first() else {
        return cases;
    };
    for (extent_index, extent) in extents().into_iter().enumerate() {
        for (edges_index, &edges) in kinds_of_edge.iter().enumerate() {
            let mut add = |rule: Rule, fill: fn(Size, u64) -> Board| {
                let seed = cases.len() as u64;
                let board = fill(extent.size, seed).with_rule(rule).with_edges(edges);
                cases.push(Case { board, generations: extent.generations, threads: 1 });
            };
            // The first rule meets every size, with and without immortals.
            add(first_rule, plain_soup);
            add(first_rule, soup_with_seams);
            // The others take turns, and one size in five has no immortals.
            if !other_rules.is_empty() {
                let rule = other_rules[(extent_index + edges_index) % other_rules.len()];
                let filling = if extent_index % 5 == 0 { plain_soup } else { soup_with_seams };
                add(rule, filling);
            }
        }
    }
    if let Some(&edges) = kinds_of_edge.first() {
        let board = every_neighbourhood(&[Cell::Dead, Cell::Alive, Cell::Immortal]);
        let board = board.with_rule(first_rule).with_edges(edges);
        cases.push(Case { board, generations: 1, threads: 1 });
    }
    cases
}

/// How far a case reaches, in space and in time.
pub(super) struct Extent {
    pub size: Size,
    pub generations: u64,
}

/// The sizes that the suite tries, and for how long.
pub(super) fn extents() -> Vec<Extent> {
    let mut extents = Vec::new();
    let mut add = |width, height, generations| {
        extents.push(Extent { size: Size::new(width, height).expect(SMALL), generations });
    };

    // So small that a cell is its own neighbour, or has the same one twice.
    for height in [1, 2, 3, 4, 7] {
        for width in [1, 2, 3, 5] {
            add(width, height, 5);
        }
    }

    // Just below, at and above the width of a word, and of each kind of vector.
    let heights = [3, 9, 2, 17, 5, 1, 11];
    let mut turn = 0;
    for boundary in [64, 128, 256, 512, 1024] {
        for width in [boundary - 1, boundary, boundary + 1] {
            add(width, heights[turn % heights.len()], 4);
            turn += 1;
        }
    }

    // No generations at all.
    add(9, 8, 0);
    // Long enough for several exchanges.
    add(100, 23, 7);
    add(12, 70, 67);
    // Large enough for a bit kernel's deep passes and long stripes.
    add(7, 811, 7);
    add(2048, 5, 2);
    add(4099, 4, 2);
    add(33001, 1, 2);
    extents
}
