//! Boards of 3 x 3 blocks, whose centres try a rule of many states in one generation.
//!
//! Four states already make 262,144 neighbourhoods. But a rule chooses by how many neighbours are
//! in each state, and there are only 165 such mixtures. So each state is put amid each mixture, in
//! a random order of neighbours. Past six states even those are too many, and a sample is taken.

use gol_core::{Board, Error, Rule, Size};

/// The side of a board, where the scope leaves it open.
pub(super) const USUAL_SIDE: usize = 99;
/// On a small side, the blocks that do not fit on so many boards are left out.
const MOST_BOARDS: usize = 32;
const MOST_STATES_TRIED_IN_FULL: usize = 6;

/// A cell, and its neighbours.
type Neighbourhood = (u8, [u8; 8]);

/// Square boards of `side`.
pub(super) fn of_many_states(rule: Rule, side: usize) -> Result<Vec<Board>, Error> {
    let across = side / 3;
    if across == 0 {
        return Ok(Vec::new());
    }
    let mut random = fastrand::Rng::with_seed(1);
    let mut all = Vec::new();
    for centre in (0..=u8::MAX).take(rule.states()) {
        for mut neighbours in mixtures(centre, rule.states(), &mut random) {
            random.shuffle(&mut neighbours);
            all.push((centre, neighbours));
        }
    }
    random.shuffle(&mut all);

    let board_of = |blocks: &[Neighbourhood]| {
        Board::from_states(rule, Size::new(side, side)?, |x, y| {
            let (centre, neighbours) = blocks[((y / 3) * across + x / 3) % blocks.len()];
            match (y % 3) * 3 + x % 3 {
                4 => centre,
                place => neighbours[if place < 4 { place } else { place - 1 }],
            }
        })
    };
    all.chunks(across * across).take(MOST_BOARDS).map(board_of).collect()
}

/// The neighbours to put around `centre`.
fn mixtures(centre: u8, states: usize, random: &mut fastrand::Rng) -> Vec<[u8; 8]> {
    let last = (states - 1) as u8;
    if states <= MOST_STATES_TRIED_IN_FULL {
        // Each mixture comes once, with its states in rising order.
        let mut all = vec![[0; 8]];
        for place in 0..8 {
            let longer = |start: [u8; 8]| {
                (start[place]..=last).map(move |state| {
                    std::array::from_fn(|index| if index < place { start[index] } else { state })
                })
            };
            all = all.into_iter().flat_map(longer).collect();
        }
        return all;
    }
    // Each count of the states that a rule is likely to count, among 0s and a few of any other.
    let mut sample = Vec::new();
    for counted in [1, centre, centre.saturating_add(1).min(last), random.u8(..=last)] {
        for count in 0..=8 {
            let any = [0, 0, random.u8(..=last), random.u8(..=last)];
            let others = any.map(|state| if state == counted { 0 } else { state });
            let state = |place| if place < count { counted } else { others[random.usize(..4)] };
            sample.push(std::array::from_fn(state));
        }
    }
    sample
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// The centre of each block, with its neighbours in rising order.
    fn found(states: usize, side: usize) -> BTreeSet<Neighbourhood> {
        let mut found = BTreeSet::new();
        for board in of_many_states(Rule::unknown(states).unwrap(), side).unwrap() {
            let grid = board.with_rule("/2/256".parse().unwrap()).to_grid().unwrap();
            for block in 0..(side / 3).pow(2) {
                let (x, y) = (3 * (block % (side / 3)) + 1, 3 * (block / (side / 3)) + 1);
                let mut neighbours = grid.neighbours(x, y);
                neighbours.sort_unstable();
                found.insert((grid.get(x, y), neighbours));
            }
        }
        found
    }

    #[test]
    fn each_of_a_few_states_meets_every_mixture() {
        assert_eq!(found(4, 20).len(), 4 * 165);
        assert_eq!(found(6, USUAL_SIDE).len(), 6 * 1287);
    }

    #[test]
    fn each_of_very_many_states_meets_every_count_of_ones() {
        let ones =
            |(centre, around): Neighbourhood| (centre, around.map(|it| usize::from(it == 1)));
        let counts = found(256, USUAL_SIDE).into_iter().map(ones);
        let cases: BTreeSet<(u8, usize)> =
            counts.map(|(it, ones)| (it, ones.iter().sum())).collect();
        assert_eq!(cases.len(), 256 * 9);
    }
}
