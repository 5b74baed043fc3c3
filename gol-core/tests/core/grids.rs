//! Grids, their bands against the reference, and what their failures say.

use gol_core::conformance::{Suite, check_grid_engine, soup_with_seams};
use gol_core::{
    Cell, Control, Edges, Error, Grid, GridEdges, GridEngine, GridRule, Outcome, Plan, Rule,
    Settings, Size, State, reference,
};

/// A band for each thread, all on the caller's own.
struct InTurn(Settings);

impl<S: State> GridEngine<S> for InTurn {
    fn advance_grid(&self, grid: &mut Grid<S>, count: u64, it: &Control) -> Result<Outcome, Error> {
        Plan::new(grid, count, &self.0)?.run_in_turn(grid, it)
    }
}

fn still<S: State>() -> GridRule<S> {
    GridRule::new("still", |cell, _| cell)
}

fn heat() -> GridRule<f64> {
    GridRule::new("heat", |cell, [_, north, _, west, east, _, south, _]| {
        cell + 0.125 * (north + west + east + south - 4.0 * cell)
    })
}

#[test]
fn life_on_a_grid_is_life_on_a_board() {
    let life = GridRule::new("life", |cell, neighbours: [Cell; 8]| {
        Rule::CONWAY.next(cell, neighbours.iter().filter(|it| it.is_live()).count())
    });
    let kinds = [(Edges::Torus, GridEdges::Torus), (Edges::Dead, GridEdges::Fixed(Cell::Dead))];
    for (edges, grid_edges) in kinds {
        let mut board = soup_with_seams(Size::new(37, 21).unwrap(), 1).with_edges(edges);
        let as_grid = |board: &gol_core::Board| {
            let grid = Grid::from_fn(life.clone(), board.size(), |x, y| board.get(x, y));
            grid.unwrap().with_edges(grid_edges)
        };
        let mut grid = as_grid(&board);
        reference::advance(&mut board, 9).unwrap();
        reference::advance_grid(&mut grid, 9).unwrap();
        assert_eq!(grid, as_grid(&board));
    }
}

#[test]
fn mirrors_repeat_the_outermost_cell_and_then_the_rest() {
    let grid = Grid::from_rows(still(), &[[1, 2, 3], [4, 5, 6]]).unwrap();
    let grid = grid.with_edges(GridEdges::Mirrored);
    let along_the_top: Vec<i32> = (-4..8).map(|x| grid.at(x, -1)).collect();
    assert_eq!(along_the_top, [3, 3, 2, 1, 1, 2, 3, 3, 2, 1, 1, 2]);
    assert_eq!(grid.neighbours(2, 1), [2, 3, 3, 5, 6, 5, 6, 6]);
}

#[test]
fn heat_stays_between_mirrors_and_leaves_through_cold_edges() {
    let total_within = |edges| {
        let rows = [[64.0, 0.0, 0.0], [0.0; 3], [0.0, 0.0, 8.0]];
        let mut grid = Grid::from_rows(heat(), &rows).unwrap().with_edges(edges);
        let engine = InTurn(Settings::new().with_threads(2));
        engine.advance_grid(&mut grid, 1, &Control::new()).unwrap();
        grid.cells().iter().sum::<f64>()
    };
    assert_eq!(total_within(GridEdges::Mirrored), 72.0);
    assert_eq!(total_within(GridEdges::Fixed(0.0)), 54.0);
}

#[test]
fn a_nan_does_not_fail_right_work_or_hide_wrong_work() {
    let sample = Grid::from_rows(heat(), &[[0.5, 1.0, f64::NAN, 3.0]]).unwrap();
    check_grid_engine(&sample.with_edges(GridEdges::Fixed(f64::NAN)), InTurn).unwrap();

    let beside_a_nan = |age: u8| Grid::from_rows(still(), &[[(f32::NAN, age)]]).unwrap();
    assert_eq!(beside_a_nan(1), beside_a_nan(1));
    assert_ne!(beside_a_nan(1), beside_a_nan(2));
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tide {
    Low,
    High,
}

#[test]
fn a_failure_is_shrunk_and_drawn_in_the_names_of_the_states() {
    struct WrapsOnThreeThreads(Settings);

    impl GridEngine<Tide> for WrapsOnThreeThreads {
        fn advance_grid(
            &self,
            grid: &mut Grid<Tide>,
            count: u64,
            it: &Control,
        ) -> Result<Outcome, Error> {
            let edges = grid.edges();
            if self.0.threads() == Some(3) {
                *grid = grid.clone().with_edges(GridEdges::Torus);
            }
            let outcome = InTurn(self.0.clone()).advance_grid(grid, count, it);
            *grid = grid.clone().with_edges(edges);
            outcome
        }
    }

    let wind = GridRule::new("wind", |_, [_, _, _, west, ..]| west);
    let sample = Grid::from_rows(wind, &[[Tide::High]]).unwrap();
    let sample = sample.with_edges(GridEdges::Fixed(Tide::Low));
    let failure = check_grid_engine(&sample, WrapsOnThreeThreads).unwrap_err();
    let case = failure.case();
    assert_eq!((&case.board, case.generations, case.threads), (&sample, 1, 3));
    let report = failure.to_string();
    assert!(report.starts_with("failed on 1x1, rule wind, edges fixed at Low, 1 generation\n"));
    assert!(report.ends_with(" High        Low        [High]\n"), "{report}");
}

#[test]
fn a_rule_that_panics_is_a_failure_with_its_message() {
    let ageing = GridRule::new("ageing", |age: u8, _| age.checked_add(1).expect("too old"));
    let sample = Grid::from_rows(ageing, &[[250]]).unwrap();
    let failure = check_grid_engine(&sample, InTurn).unwrap_err();
    assert!(failure.to_string().contains("too old"), "{failure}");
    assert_eq!(failure.case().generations, 6);
}

#[test]
fn a_seed_gives_its_own_grid_for_ever_and_a_state_listed_twice_is_twice_as_common() {
    let random = |side, seed| {
        Grid::random(still(), Size::new(side, side).unwrap(), seed, &[0, 0, 1]).unwrap()
    };
    assert_eq!(random(3, 1).cells(), [0, 0, 0, 0, 1, 0, 0, 0, 0]);
    assert_ne!(random(9, 1), random(9, 2));
    let ones: u32 = random(300, 1).cells().iter().sum();
    assert!(ones.abs_diff(30_000) < 600, "{ones}");
}

#[test]
fn impossible_grids_are_errors() {
    let size = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).unwrap();
    assert!(matches!(Grid::from_fn(still(), size, |_, _| 0.0), Err(Error::OutOfMemory { .. })));
    assert!(matches!(Grid::<u8>::random(still(), size, 1, &[]), Err(Error::Invalid(_))));
    assert!(Grid::<u8>::from_rows(still(), &[[]]).is_err());
    let ragged = Grid::from_rows(still(), &[vec![1, 2], vec![3]]).unwrap_err();
    assert!(ragged.to_string().starts_with("row 2 has 1 cell(s), but row 1 has 2"));
}

#[test]
fn an_observer_sees_every_nth_generation_and_may_stop_the_run() {
    let engine = InTurn(Settings::new());
    let observed = |generations, every, last_wanted| {
        let ageing = GridRule::new("ageing", |age: u64, _| age + 1);
        let mut grid = Grid::from_rows(ageing, &[[0]]).unwrap();
        let control = Control::new();
        let mut seen = Vec::new();
        let outcome =
            engine.observe_grid(&mut grid, generations, every, &control, |at, grid| {
                assert_eq!(grid.get(0, 0), at);
                seen.push(at);
                if at == last_wanted {
                    control.stop();
                }
            })?;
        assert_eq!(grid.get(0, 0), outcome.generations);
        Ok::<_, Error>((seen, outcome.generations))
    };
    assert_eq!(observed(9, 3, 99), Ok((vec![0, 3, 6, 9], 9)));
    assert_eq!(observed(8, 3, 99), Ok((vec![0, 3, 6], 8)));
    assert_eq!(observed(0, 3, 99), Ok((vec![0], 0)));
    assert_eq!(observed(u64::MAX, 1, 2), Ok((vec![0, 1, 2], 2)));
    assert!(observed(9, 0, 99).is_err());
}

#[test]
fn a_rule_that_is_not_repeatable_is_blamed_and_not_the_engine() {
    let calls = std::sync::atomic::AtomicU64::new(0);
    let fickle = GridRule::new("fickle", move |_, _| {
        calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed)
    });
    let failure = check_grid_engine(&Grid::from_rows(fickle, &[[0]]).unwrap(), InTurn).unwrap_err();
    assert!(failure.to_string().contains("another answer each time"), "{failure}");
}

#[test]
fn a_sample_that_is_nearly_blank_still_catches_an_update_in_place() {
    struct InPlace;

    impl GridEngine<bool> for InPlace {
        fn advance_grid(
            &self,
            grid: &mut Grid<bool>,
            count: u64,
            _: &Control,
        ) -> Result<Outcome, Error> {
            for _ in 0..count {
                for y in 0..grid.size().height() {
                    for x in 0..grid.size().width() {
                        grid.set(x, y, life(grid.get(x, y), grid.neighbours(x, y)));
                    }
                }
            }
            Ok(Outcome::new(count, 1))
        }
    }

    fn life(is_alive: bool, neighbours: [bool; 8]) -> bool {
        let live = neighbours.iter().filter(|&&it| it).count();
        live == 3 || (live == 2 && is_alive)
    }

    let size = Size::new(500, 500).unwrap();
    let sample = Grid::from_fn(GridRule::new("life", life), size, |x, y| x + y == 0).unwrap();
    Suite::new().check_grid(&sample, InTurn).unwrap();
    assert!(Suite::new().check_grid(&sample, |_| InPlace).is_err());
}
