//! Boards under rules of many states: their planes, their tables, and what is refused.

use std::sync::atomic::{AtomicUsize, Ordering};

use gol_core::kernel::{self, Builtin};
use gol_core::{
    Board, Control, Edges, Error, GridRule, Kernel, Plan, Rule, Settings, Size, Soup, reference,
};

fn soup(rule: Rule, width: usize, height: usize) -> Board {
    Soup::new(7).with_rule(rule).board(Size::new(width, height).unwrap()).unwrap()
}

fn advanced(board: &Board, generations: u64, settings: Settings) -> Result<Board, Error> {
    let mut board = board.clone();
    Plan::new(&board, generations, &settings)?.run_in_turn(&mut board, &Control::new())?;
    Ok(board)
}

/// A rule of 40 states, each of which heeds the count, and whose counted state is not 1.
fn scrambling() -> Rule {
    let next = |cell: u8, count: usize| ((usize::from(cell) * 7 + count * count) % 40) as u8;
    Rule::register(GridRule::counting("Scrambling", 40, 17, next), 40).unwrap()
}

/// A rule that is no table, since each neighbour matters in its own way.
fn drifting() -> Rule {
    let next = |cell: u8, [north_west, .., south, _]: [u8; 8]| (cell + north_west + 2 * south) % 5;
    Rule::register(GridRule::new("Drifting", next), 5).unwrap()
}

#[test]
fn every_kernel_agrees_with_the_reference_at_every_width_of_vector() {
    let named = ["WireWorld", "/2/3", "345/2/17", "0/01/256"].map(|name| name.parse().unwrap());
    for rule in named.into_iter().chain([scrambling(), drifting()]) {
        let widths = [1, 15, 16, 17, 31, 32, 33, 63, 64, 65, 128, 273];
        for (turn, width) in widths.into_iter().enumerate() {
            let board = soup(rule, width, 9).with_edges([Edges::Torus, Edges::Dead][turn % 2]);
            let mut expected = board.clone();
            reference::advance(&mut expected, 7).unwrap();
            for kernel in Builtin::available() {
                let settings = Settings::new().with_kernel(kernel).with_threads(1 + turn % 3);
                let found = advanced(&board, 7, settings).unwrap();
                assert_eq!(found, expected, "{}", kernel.name());
            }
        }
    }
}

#[test]
fn a_table_is_its_function_asked_once_for_each_case() {
    let calls = AtomicUsize::new(0);
    let function = |cell: u8, count: usize| cell.wrapping_mul(3).wrapping_add(count as u8);
    let rule = GridRule::counting("any", 200, 5, |cell, count| {
        calls.fetch_add(1, Ordering::Relaxed);
        function(cell, count)
    });
    for cell in 0..=u8::MAX {
        for count in 0..=8 {
            let neighbours = std::array::from_fn(|place| if place < count { 5 } else { 6 });
            let expected = if cell < 200 { function(cell, count) } else { cell };
            assert_eq!(rule.next(cell, neighbours), expected);
        }
    }
    assert_eq!(calls.into_inner(), 200 * 9);
}

#[test]
fn every_state_is_kept_however_it_was_put_there() {
    let rule = Rule::unknown(256).unwrap();
    let size = Size::new(131, 4).unwrap();
    let state = |x: usize, y: usize| ((x + 131 * y) % 256) as u8;
    let by_rows = Board::from_states(rule, size, state).unwrap();

    let mut by_cells = Board::new(size).unwrap().with_rule(rule);
    let mut unpacked = Vec::new();
    for y in 0..size.height() {
        by_rows.row(y).unpack(size.width(), &mut unpacked);
        for (x, &found) in unpacked.iter().enumerate() {
            assert_eq!((found, by_rows.state(x, y)), (state(x, y), state(x, y)));
            by_cells.set_state(x, y, found).unwrap();
        }
    }
    assert_eq!((&by_cells, by_cells.digest()), (&by_rows, by_rows.digest()));
    assert_eq!((by_rows.highest_state(), by_rows.population()), (255, 4 * 131 - 3));

    by_cells.set_state(130, 3, 139).unwrap();
    assert_ne!(by_cells, by_rows);
    assert_ne!(by_cells.digest(), by_rows.digest());
}

#[test]
fn a_rule_has_just_the_states_below_its_number() {
    for state in 0..=u8::MAX {
        let mut board = Board::new(Size::new(70, 2).unwrap()).unwrap();
        board.set_state(66, 1, state).unwrap();
        assert_eq!(board.highest_state(), usize::from(state));
        for states in 2..=Rule::MAX_STATES {
            board = board.with_rule(Rule::unknown(states).unwrap());
            assert_eq!(board.check_states().is_ok(), usize::from(state) < states);
        }
    }
}

#[test]
fn the_digest_and_equality_take_no_account_of_empty_planes() {
    let life: Board = "012 210".parse().unwrap();
    let mut widened = life.clone().with_rule("/2/200".parse().unwrap());
    widened.fit_to_rule().unwrap();
    assert!(!widened.has_immortals());
    assert_eq!(widened.digest(), life.digest());

    let back = widened.with_rule(Rule::CONWAY);
    assert_eq!(back, life);
    assert_eq!(advanced(&back, 3, Settings::new()), advanced(&life, 3, Settings::new()));
}

#[test]
fn a_soup_has_every_state_and_can_be_made_in_parts() {
    let soup = Soup::new(1).with_rule("/2/11".parse().unwrap());
    let whole = soup.board(Size::new(100, 100).unwrap()).unwrap().to_rows();
    for state in 1..11 {
        let count = whole.iter().flatten().filter(|&&cell| cell == state).count();
        assert!((400..600).contains(&count), "{count} cells in state {state}");
    }
    assert_eq!(soup.rows(100, 40..43).unwrap().to_rows(), whole[40..43]);
    assert!(soup.with_immortals(0.1).unwrap().rows(5, 0..5).is_err());
}

#[test]
fn what_cannot_be_run_is_refused() {
    let wires = soup("WireWorld".parse().unwrap(), 8, 8);
    let refusal = |board: &Board, settings| advanced(board, 1, settings).unwrap_err().to_string();

    let as_life = wires.clone().with_rule(Rule::CONWAY);
    assert!(refusal(&as_life, Settings::new()).contains("a cell is in state 3"));
    assert!(reference::advance(&mut as_life.clone(), 1).is_err());

    let unknown = wires.clone().with_rule(Rule::unknown(4).unwrap());
    assert!(refusal(&unknown, Settings::new()).contains("only a program can run it"));

    let own_kernel = Settings::new().with_kernel(kernel::from_fn("mine", |cell, _| cell));
    assert!(refusal(&wires, own_kernel).contains("only Life-like rules"));

    let runaway = Rule::register(GridRule::new("Runaway", |cell, _| cell + 1), 4).unwrap();
    let runaway = wires.with_rule(runaway);
    assert!(refusal(&runaway, Settings::new()).contains("gave the state 4"));
    assert!(reference::advance(&mut runaway.clone(), 1).is_err());

    for name in ["runaway", "WireWorld", "Life", "B3", "LifeHistory", "4-states", "", "a b", "a:T"]
    {
        assert!(Rule::register(GridRule::new(name, |cell, _| cell), 4).is_err(), "{name}");
    }
    assert!(Rule::unknown(1).is_err() && Rule::unknown(257).is_err());
}
