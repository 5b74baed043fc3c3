//! Runs that do not reach their end: a kernel panics, or the run is stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use gol_core::kernel::{self, Builtin};
use gol_core::{
    Band, BandSpec, Board, Control, Engine, Error, Kernel, Rows, Rule, Settings, Size, conformance,
    reference,
};
use gol_sparse::GameOfLife;

use crate::common::{GLIDER, board};

/// An engine for Conway's Life whose kernel calls `interrupt` once, after so many `cells`.
fn interrupted_after(cells: u64, interrupt: impl Fn() + Send + Sync + 'static) -> GameOfLife {
    let computed = AtomicU64::new(0);
    let kernel = kernel::from_fn("interrupted", move |cell, neighbours| {
        if computed.fetch_add(1, Relaxed) == cells {
            interrupt();
        }
        let live = neighbours.iter().filter(|neighbour| neighbour.is_live()).count();
        Rule::CONWAY.next(cell, live)
    });
    GameOfLife::new(Settings::new().with_kernel(kernel))
}

/// An engine that stops `control` after so many `cells`.
fn stopping_after(cells: u64, control: &Arc<Control>) -> GameOfLife {
    let control = Arc::clone(control);
    interrupted_after(cells, move || control.stop())
}

#[test]
fn a_kernels_panic_is_an_error() {
    for cells in [0, 13, 9999] {
        let engine = interrupted_after(cells, || panic!("boom"));
        let mut glider = board(20, 20, &[(GLIDER, 0, 0)]);
        let result = engine.advance(&mut glider, u64::MAX, &Control::new());
        assert_eq!(result, Err(Error::Panicked("boom".into())));
    }
}

/// A dense stint catches its own panics, so this one comes from outside any.
#[test]
fn a_kernels_panic_in_planning_is_an_error() {
    struct Unplannable;

    impl Kernel for Unplannable {
        fn name(&self) -> &str {
            "unplannable"
        }

        fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
            Builtin::GHOST.load(rows, spec)
        }

        fn depth(&self, _size: Size, _bands: usize) -> usize {
            panic!("no depth")
        }
    }

    let engine = GameOfLife::new(Settings::new().with_kernel(Unplannable));
    let result = engine.advance(&mut board(20, 20, &[]), 1, &Control::new());
    assert_eq!(result, Err(Error::Panicked("no depth".into())));
}

#[test]
fn a_stop_in_a_dense_stint_leaves_the_whole_board_of_the_generation_reported() {
    let soup = conformance::soup_with_seams(Size::new(30, 30).unwrap(), 1);
    for cells in [0, 899, 900, 30_000] {
        let control = Arc::new(Control::new());
        let engine = stopping_after(cells, &control);
        let mut stopped = soup.clone();
        let done = engine.advance(&mut stopped, u64::MAX, &control).unwrap().generations;
        assert_eq!(done, cells / soup.size().cells() + 1, "the exchange in hand is the last");
        assert_eq!(control.progress(), done);

        let mut expected = soup.clone();
        reference::advance(&mut expected, done).unwrap();
        assert_eq!(stopped, expected);
    }
}

#[test]
fn a_stop_in_a_jump_leaves_the_whole_board_of_the_generation_reported() {
    const PERIOD: u64 = 32;
    const END: u64 = 1_000_000_000_007;
    let glider = board(8, 8, &[(GLIDER, 0, 0)]);
    let mut stops_in_the_jump = 0;
    for generations_computed in 0..5 * PERIOD {
        let control = Arc::new(Control::new());
        let engine = stopping_after(generations_computed * glider.size().cells(), &control);
        let mut stopped = glider.clone();
        let outcome = engine.advance(&mut stopped, END, &control).unwrap();
        assert_eq!(control.progress(), outcome.generations);

        let mut expected = glider.clone();
        reference::advance(&mut expected, outcome.generations % PERIOD).unwrap();
        assert_eq!(stopped, expected);
        if (END - PERIOD..END).contains(&outcome.generations) {
            assert_eq!(outcome.period, None);
            stops_in_the_jump += 1;
        }
    }
    assert!(stops_in_the_jump > 0);
}

#[test]
fn a_stop_among_tiles_leaves_the_whole_board_of_the_generation_reported() {
    // The sides are prime, so the glider is not back for a hundred million generations.
    let (width, height) = (4999, 5003);
    let mut stopped = board(width, height, &[(GLIDER, 0, 0)]);
    let control = Control::new();
    let outcome = thread::scope(|scope| {
        let run = scope.spawn(|| GameOfLife::default().advance(&mut stopped, u64::MAX, &control));
        while control.progress() < 1000 && !run.is_finished() {
            thread::yield_now();
        }
        control.stop();
        run.join().unwrap().unwrap()
    });
    let done = outcome.generations;
    assert!((1000..u64::MAX).contains(&done), "stopped at {done}");
    assert_eq!(control.progress(), done);

    // Tiles stop between steps, each of which moves the glider two whole cells.
    assert_eq!(done % 8, 0);
    let moved = (done / 4) as usize;
    assert_eq!(stopped, board(width, height, &[(GLIDER, moved, moved)]));
}

/// Runs until `control` has seen so many generations, or a few more.
fn leg(engine: &GameOfLife, board: &mut Board, generations: u64, stop_after: u64) -> u64 {
    let control = Control::new();
    thread::scope(|scope| {
        let run = scope.spawn(|| engine.advance(board, generations, &control));
        while control.progress() < stop_after && !run.is_finished() {
            thread::yield_now();
        }
        control.stop();
        run.join().unwrap().unwrap().generations
    })
}

#[test]
fn the_search_for_a_repeat_goes_on_after_a_stop() {
    // The period is 4 x 301 x 299 = 359,996: far more than a leg.
    let (width, height) = (301, 299);
    let total = 1_000_000_000_000;
    let engine = GameOfLife::default();
    let mut moving = board(width, height, &[(GLIDER, 0, 0)]);
    let mut done = 0;
    while done < total {
        assert!(done < 20_000_000 || done > total / 2, "no repeat was found");
        done += leg(&engine, &mut moving, total - done, 20_000);
    }
    let moved = (total / 4) as usize;
    assert_eq!(moving, board(width, height, &[(GLIDER, moved, moved)]));
}

#[test]
fn what_was_learnt_of_one_board_is_not_used_for_another() {
    let engine = GameOfLife::default();
    leg(&engine, &mut board(997, 991, &[(GLIDER, 0, 0)]), u64::MAX, 1000);
    let mut other = board(60, 50, &[(GLIDER, 0, 0)]);
    let outcome = engine.advance(&mut other, 1_200_000_004, &Control::new()).unwrap();
    assert_eq!(outcome.period, Some(1200));
    assert_eq!(other, board(60, 50, &[(GLIDER, 1, 1)]));
}
