//! Every kernel against the reference, and the suite against faulty kernels.

use gol_core::conformance::{check_kernel, soup_with_seams};
use gol_core::kernel::{self, Builtin, Fixed};
use gol_core::{Board, Cell, Control, Edges, Kernel, Plan, Rule, Settings, Size, reference};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// `board` after `generations`, cut into `bands` that take turns on this thread.
fn advanced(board: &Board, generations: u64, kernel: impl Kernel + 'static, bands: usize) -> Board {
    let mut board = board.clone();
    let settings = Settings::new().with_kernel(kernel).with_threads(bands);
    let plan = Plan::new(&board, generations, &settings).unwrap();
    plan.run_in_turn(&mut board, &Control::new()).unwrap();
    board
}

#[test]
fn every_kernel_conforms() {
    for kernel in Builtin::available() {
        println!("checking {}", kernel.name());
        check_kernel(kernel).unwrap();
    }
}

/// Too large for the reference: rows over several lanes, many blocks, and the deepest passes.
#[test]
fn bit_kernels_agree_with_ghost_on_large_boards() {
    let shapes = [
        (4099, 700, Edges::Dead),
        (16384, 150, Edges::Torus),
        (40, 9000, Edges::Dead),
        (40, 45_000, Edges::Dead),
        (100, 23_000, Edges::Torus),
    ];
    let bit_kernels = &Builtin::available()[2..];
    for (width, height, edges) in shapes {
        let board = soup_with_seams(Size::new(width, height).unwrap(), 5).with_edges(edges);
        let expected = advanced(&board, 37, Builtin::GHOST, 1);
        for &kernel in bit_kernels {
            for bands in [1, 2] {
                assert_eq!(advanced(&board, 37, kernel, bands), expected, "{kernel:?} on {bands}");
            }
        }
    }
}

/// Each width has its own columns and deep ghosts. The run outlasts the deepest of those twice.
#[test]
fn bit_kernels_agree_with_ghost_at_every_small_width() {
    for width in 1..=330 {
        for edges in [Edges::Torus, Edges::Dead] {
            let size = Size::new(width, 17 + width % 8).unwrap();
            let board = soup_with_seams(size, width as u64).with_edges(edges);
            let expected = advanced(&board, 71, Builtin::GHOST, 1);
            for &kernel in &Builtin::available()[2..] {
                for bands in [1, 2] {
                    let after = advanced(&board, 71, kernel, bands);
                    assert_eq!(after, expected, "{kernel:?}: {size}, {edges}, {bands} bands");
                }
            }
        }
    }
}

#[test]
fn a_function_sees_its_neighbours_in_reading_order() {
    let from_north_east = kernel::from_fn("drift", |_, neighbours| neighbours[2]);
    let board = advanced(&"020 000 001".parse().unwrap(), 1, from_north_east.clone(), 1);
    assert_eq!(board, "010 200 000".parse().unwrap());
    check_kernel(from_north_east).unwrap();
}

#[test]
fn a_kernel_that_counts_immortals_twice_is_shown_a_small_board() {
    let sums = kernel::from_rows("sums", |rule, rows, next| {
        for (x, cell) in next.iter_mut().enumerate() {
            let block: usize =
                rows.iter().flat_map(|row| &row[x..x + 3]).map(|&cell| cell as usize).sum();
            *cell = rule.next(rows[1][x + 1], block - rows[1][x + 1] as usize);
        }
    });
    let failure = check_kernel(sums).unwrap_err();
    assert!(failure.case().board.size().cells() <= 9 && failure.case().board.has_immortals());
    assert_eq!(failure.case().generations, 1);
    assert!(failure.to_string().contains('['), "{failure}");
}

fn same_cases_every_run() -> ProptestConfig {
    ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(same_cases_every_run())]

    #[test]
    fn any_rule_on_any_board(
        width in 1..300usize, height in 1..40usize, masks: (u16, u16), dead: bool, seed: u64,
        generations in 0..9u64, bands in 1..6usize,
    ) {
        let board = soup_with_seams(Size::new(width, height).unwrap(), seed)
            .with_rule(Rule::from_masks(masks.0, masks.1))
            .with_edges(if dead { Edges::Dead } else { Edges::Torus });
        let mut expected = board.clone();
        reference::advance(&mut expected, generations).unwrap();
        for kernel in Builtin::available() {
            prop_assert_eq!(&advanced(&board, generations, kernel, bands), &expected);
        }
    }

    #[test]
    fn tiles_are_right_away_from_their_border(masks: (u16, u16), conway: bool, seed: u64) {
        let rule = if conway { Rule::CONWAY } else { Rule::from_masks(masks.0, masks.1) };
        let mut board = soup_with_seams(Size::new(64, 64).unwrap(), seed).with_rule(rule);
        let before = std::array::from_fn(|y| board.row(y).live[0]);
        let immortal = std::array::from_fn(|y| board.row(y).immortal.unwrap()[0]);
        reference::advance(&mut board, 5).unwrap();
        for step in Builtin::available().iter().filter_map(|kernel| kernel.tile_step(rule)) {
            let mut tile = before;
            step.advance(&mut tile, Some(&Fixed { immortal, outside: [0; 64] }), 5);
            // Five generations spoil five cells on each side.
            for (y, row) in tile.iter().enumerate().take(59).skip(5) {
                for x in 5..59 {
                    prop_assert_eq!(row >> x & 1 == 1, board.get(x, y) != Cell::Dead);
                }
            }
        }
    }
}
