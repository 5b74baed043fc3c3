//! Runs that do not reach their end: a kernel panics, or the run is stopped.

mod common;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use common::{GLIDER, board};
use gol_core::kernel::{self, Builtin};
use gol_core::{
    Band, BandSpec, Control, Engine, Error, Kernel, Rows, Rule, Settings, Size, conformance,
    reference,
};
use gol_sparse::GameOfLife;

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
        assert_eq!(done, cells / soup.size().cells() + 1, "the round in hand is the last");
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
