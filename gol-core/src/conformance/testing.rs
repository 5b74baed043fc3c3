//! Tests that each of our engine crates runs on itself: the conformance suite, and what must happen
//! when things go wrong. Every one of them fails on a deadlock, where a plain test would hang.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::watchdog::{self, TIME_LIMIT};
use crate::conformance::{self, Suite};
use crate::kernel::{self, Builtin};
use crate::strategy::wait_for;
use crate::{Band, BandSpec, Board, Cell, Control, Engine, Error, Kernel, Rows, Rule, Settings};
use crate::{Edges, Grid, GridEdges, GridEngine, GridRule, Size, Tally, reference};

/// Declares a test for each of the named functions of this module, on the engines that `$make`
/// builds. With no names, it declares those that every dense engine passes.
#[macro_export]
#[doc(hidden)]
macro_rules! engine_tests {
    ($make:expr) => {
        $crate::engine_tests!($make => conforms, conforms_on_grids, counts_every_generation);
        $crate::engine_tests!($make => runs_a_function_that_makes_immortals, a_panic_is_an_error);
        $crate::engine_tests!($make => a_failed_load_is_an_error, a_stop_leaves_a_whole_board);
        $crate::engine_tests!($make => accounts_for_its_time);
    };
    ($make:expr => $($test:ident),+) => {
        $(#[test]
        fn $test() {
            $crate::conformance::testing::$test($make);
        })+
    };
}

/// Builds the engine under test.
pub type Make<E> = fn(Settings) -> E;

/// Runs `test` on another thread, and panics if it stands still. The test names each step as it
/// starts, by calling its argument, so that a long test is not taken for a stuck one.
pub fn unless_it_hangs(test: impl FnOnce(&dyn Fn(String)) + Send + 'static) {
    let result = watchdog::unless_it_hangs(TIME_LIMIT, move |watchdog| {
        watchdog.watch(Some("the start".to_owned()));
        test(&|step| watchdog.watch(Some(step)));
    });
    if let Err(step) = result {
        panic!("a deadlock: nothing has happened for {TIME_LIMIT:?}, since {step}");
    }
}

/// The whole suite, with every kernel.
pub fn conforms<E: Engine + 'static>(make: Make<E>) {
    conformance::check_engine(make).unwrap();
}

/// The suite with a function that makes immortals, on boards that have no plane for them yet.
pub fn runs_a_function_that_makes_immortals<E: Engine + 'static>(make: Make<E>) {
    let amber = kernel::from_fn("amber", |cell, neighbours| match live(neighbours) {
        6 => Cell::Immortal,
        live => Rule::CONWAY.next(cell, live),
    });
    Suite::new().with_kernel(amber).with_rules([Rule::CONWAY]).check(make).unwrap();
}

/// The suite for grids, within each kind of edge.
pub fn conforms_on_grids<E: GridEngine<u16> + 'static>(make: Make<E>) {
    for edges in [GridEdges::Torus, GridEdges::Fixed(7), GridEdges::Mirrored] {
        conformance::check_grid_engine(&sample_grid().with_edges(edges), make).unwrap();
    }
}

/// Each neighbour has a weight of its own, so that no two can be swapped unnoticed.
fn sample_grid() -> Grid<u16> {
    let blend = GridRule::new("blend", |cell: u16, neighbours| {
        neighbours.into_iter().fold(cell, |sum, next| sum.wrapping_mul(31).wrapping_add(next))
    });
    Grid::from_rows(blend, &[[0, 1, 500, u16::MAX]]).expect("a small grid")
}

/// One worker's panic, in the first exchange, a later one or the last, is the run's error.
pub fn a_panic_is_an_error<E: Engine + 'static>(make: Make<E>) {
    const SIDE: u32 = 20;
    unless_it_hangs(move |step| {
        for (fatal_row, generations) in [(0, u64::MAX), (999, u64::MAX), (3 * SIDE - 1, 3)] {
            step(format!("a panic in row {fatal_row}"));
            let rows = AtomicU32::new(0);
            let fragile = kernel::from_rows("fragile", move |_, _, _| {
                assert!(rows.fetch_add(1, Relaxed) != fatal_row, "boom");
            });
            let engine = make(Settings::new().with_kernel(fragile).with_threads(5));
            let result = engine.advance(&mut soup(SIDE as usize), generations, &Control::new());
            assert_eq!(result, Err(Error::Panicked("boom".into())));
        }
    });
}

/// A band that cannot be loaded ends the run with its error, though the others could be.
pub fn a_failed_load_is_an_error<E: Engine + 'static>(make: Make<E>) {
    struct NoRoomForTheLastBand;

    impl Kernel for NoRoomForTheLastBand {
        fn name(&self) -> &str {
            "cramped"
        }

        fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
            if spec.rows.end == spec.board_height {
                return Err(Error::OutOfMemory { bytes: 1 });
            }
            Builtin::GHOST.load(rows, spec)
        }
    }

    unless_it_hangs(move |_| {
        let engine = make(Settings::new().with_kernel(NoRoomForTheLastBand).with_threads(3));
        for generations in [0, u64::MAX] {
            let result = engine.advance(&mut soup(20), generations, &Control::new());
            assert_eq!(result, Err(Error::OutOfMemory { bytes: 1 }));
        }
    });
}

/// A stop, whenever it comes, leaves the whole board of the generation that is reported.
pub fn a_stop_leaves_a_whole_board<E: Engine + 'static>(make: Make<E>) {
    const SIDE: u32 = 30;
    unless_it_hangs(move |step| {
        for stop_at_row in [0, SIDE - 1, SIDE, 1000] {
            step(format!("a stop in row {stop_at_row}"));
            let control = Arc::new(Control::new());
            let kernels_control = Arc::clone(&control);
            let cells = AtomicU32::new(0);
            let stopping = kernel::from_fn("stopping", move |cell, neighbours| {
                if cells.fetch_add(1, Relaxed) == SIDE * stop_at_row {
                    kernels_control.stop();
                }
                Rule::CONWAY.next(cell, live(neighbours))
            });
            let engine = make(Settings::new().with_kernel(stopping).with_threads(7).with_depth(2));

            let mut board = soup(SIDE as usize);
            let mut expected = board.clone();
            let outcome = engine.advance(&mut board, u64::MAX, &control).expect("a run");
            reference::advance(&mut expected, outcome.generations).expect("a small board");
            assert_eq!(board, expected);
            assert_eq!(control.progress(), outcome.generations);
        }
    });
}

/// Every count of threads, on boards with more rows than that and with fewer. The outcome counts
/// the threads, whatever the bands.
pub fn is_right_on_1_to_16_threads<E: Engine + 'static>(make: Make<E>) {
    unless_it_hangs(move |step| {
        for side in [5, 50] {
            let mut expected = soup(side);
            reference::advance(&mut expected, 9).expect("a small board");
            for threads in 1..=16 {
                for kernel in [Builtin::GHOST, Builtin::fastest()] {
                    let case = format!("{threads} threads on {side} rows, {}", kernel.name());
                    step(case.clone());
                    let settings = Settings::new().with_kernel(kernel).with_threads(threads);
                    let mut board = soup(side);
                    let outcome =
                        make(settings.with_depth(2)).advance(&mut board, 9, &Control::new());
                    assert_eq!(outcome.expect("a run").workers, threads.min(side), "{case}");
                    assert_eq!(board, expected, "{case}");
                }
            }
        }
    });
}

/// The first band does not finish until all the others have, so the other thread must take them.
pub fn a_free_thread_steals_from_one_that_is_held_up<E: Engine + 'static>(make: Make<E>) {
    const ROWS: u32 = 8;
    unless_it_hangs(move |_| {
        let rows_begun = AtomicU32::new(0);
        let holding = kernel::from_rows("holding", move |_, _, _| {
            if rows_begun.fetch_add(1, Relaxed) == 0 {
                wait_for(|| (rows_begun.load(Relaxed) == ROWS).then_some(()));
            }
        });
        let settings =
            Settings::new().with_kernel(holding).with_threads(2).with_bands_per_thread(4);
        let outcome = make(settings).advance(&mut soup(ROWS as usize), 1, &Control::new());
        assert_eq!(outcome.expect("a run").workers, 2);
    });
}

/// There is a time for each worker. Together they hold all the time that was spent in the kernel,
/// and each worker's two parts add up to the same run.
pub fn accounts_for_its_time<E: Engine + 'static>(make: Make<E>) {
    const ROWS: usize = 6;
    const EACH_ROW: Duration = Duration::from_millis(2);
    unless_it_hangs(move |_| {
        let sleepy = kernel::from_rows("sleepy", |_, _, _| thread::sleep(EACH_ROW));
        let engine = make(Settings::new().with_kernel(sleepy).with_threads(3));
        let outcome = engine.advance(&mut soup(ROWS), 1, &Control::new()).expect("a run");

        assert_eq!(outcome.times.len(), outcome.workers);
        let computing: Duration = outcome.times.iter().map(|time| time.computing).sum();
        assert!(computing >= ROWS as u32 * EACH_ROW, "{computing:?}");
        let whole_run = outcome.times[0].computing + outcome.times[0].waiting;
        for time in &outcome.times {
            assert_eq!(time.computing + time.waiting, whole_run);
        }
    });
}

/// Each worker is set up once, on a thread of its own, and there is at most one a row.
pub fn sets_up_a_thread_for_each_worker<E: Engine + 'static>(make: Make<E>) {
    unless_it_hangs(move |step| {
        for (asked, rows, expected) in [(4, 30, 4), (256, 300, 256), (256, 9, 9)] {
            step(format!("{asked} threads on {rows} rows"));
            let seen = Arc::new(Mutex::new(Vec::new()));
            let log = Arc::clone(&seen);
            let settings = Settings::new().with_threads(asked).with_worker_setup(move |worker| {
                log.lock().expect("no panic").push((worker, thread::current().id()));
            });
            let outcome = make(settings).advance(&mut soup(rows), 3, &Control::new());
            assert_eq!(outcome.expect("a run").workers, expected);

            let mut seen = seen.lock().expect("no panic");
            seen.sort_by_key(|&(worker, _)| worker);
            assert!(seen.iter().map(|&(worker, _)| worker).eq(0..expected));
            let threads: std::collections::HashSet<_> = seen.iter().map(|&(_, id)| id).collect();
            assert_eq!(threads.len(), expected);
        }
    });
}

/// A tally gets the population of every generation, from every kernel, over more than one call.
pub fn counts_every_generation<E: Engine + 'static>(make: Make<E>) {
    const GENERATIONS: u64 = 11;
    unless_it_hangs(move |step| {
        for (width, height) in [(1, 9), (7, 3), (64, 21), (101, 50), (1200, 19), (1500, 3)] {
            for edges in [Edges::Torus, Edges::Dead] {
                let size = Size::new(width, height).expect("a small board");
                let start = conformance::soup_with_seams(size, 1).with_edges(edges);
                let mut board = start.clone();
                let mut expected = Vec::new();
                for _ in 0..2 * GENERATIONS {
                    reference::advance(&mut board, 1).expect("a small board");
                    expected.push(board.population());
                }

                for kernel in Builtin::available() {
                    let case = format!("{size}, {edges}, {}", kernel.name());
                    step(case.clone());
                    let tally = Tally::new();
                    let settings =
                        Settings::new().with_kernel(kernel).with_threads(3).with_depth(4);
                    let engine = make(settings.with_tally(tally.clone()));
                    let mut board = start.clone();
                    for _ in 0..2 {
                        engine.advance(&mut board, GENERATIONS, &Control::new()).expect("a run");
                    }
                    assert_eq!(tally.take().as_ref(), Some(&expected), "{case}");
                }
            }
        }
    });
}

fn soup(side: usize) -> Board {
    conformance::soup_with_seams(Size::new(side, side).expect("a small board"), 1)
}

fn live(neighbours: [Cell; 8]) -> usize {
    neighbours.iter().filter(|neighbour| neighbour.is_live()).count()
}
