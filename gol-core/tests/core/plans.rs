//! How a plan cuts up a board and a run.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use gol_core::kernel::Builtin;
use gol_core::{Band, BandSpec, Board, Error, Kernel, Outcome, Plan, Rows, Settings, Side, Size};

fn board(height: usize) -> Board {
    Board::new(Size::new(5, height).unwrap()).unwrap()
}

fn exchanges(height: usize, generations: u64, settings: Settings) -> Vec<usize> {
    Plan::new(&board(height), generations, &settings).unwrap().exchanges().collect()
}

#[test]
fn the_depth_is_bounded_by_the_thinnest_band_and_the_run() {
    let settings = |depth| Settings::new().with_threads(3).with_depth(depth);
    assert_eq!(exchanges(100, 10, settings(4)), [4, 4, 2]);
    assert_eq!(exchanges(11, 7, settings(9)), [3, 3, 1]);
    assert_eq!(exchanges(100, 5, settings(9)), [5]);
    assert_eq!(exchanges(100, 0, settings(9)), []);
    assert_eq!(exchanges(100, 2, Settings::new().with_kernel(Builtin::GHOST)), [1, 1]);
}

#[test]
fn impossible_threads_and_depths_are_refused() {
    let workers = |settings| Plan::new(&board(5000), 1, &settings).map(|plan| plan.workers());
    assert_eq!(workers(Settings::new().with_threads(Settings::MAX_THREADS)), Ok(4096));
    assert!(workers(Settings::new().with_threads(Settings::MAX_THREADS + 1)).is_err());
    assert!(workers(Settings::new().with_threads(0)).is_err());
    assert!(workers(Settings::new().with_depth(0)).is_err());
}

#[test]
fn neighbours_wrap_round_the_torus() {
    let settings = Settings::new().with_threads(4);
    let plan = Plan::new(&board(9), 1, &settings).unwrap();
    let neighbours = |side| [0, 1, 2, 3].map(|worker| plan.neighbour(worker, side));
    assert_eq!(neighbours(Side::Top), [3, 0, 1, 2]);
    assert_eq!(neighbours(Side::Bottom), [1, 2, 3, 0]);
}

/// The ghost kernel, keeping what it is told of each band.
#[derive(Clone, Default)]
struct Spy(Arc<Mutex<Vec<BandSpec>>>);

impl Kernel for Spy {
    fn name(&self) -> &str {
        "spy"
    }

    fn load(&self, rows: &Rows<'_>, spec: &BandSpec) -> Result<Box<dyn Band>, Error> {
        self.0.lock().unwrap().push(spec.clone());
        Builtin::GHOST.load(rows, spec)
    }
}

#[test]
fn a_kernel_is_told_where_each_band_lies() {
    let spy = Spy::default();
    let settings = Settings::new().with_kernel(spy.clone()).with_threads(3).with_depth(2);
    let mut board = board(11);
    let plan = Plan::new(&board, 9, &settings).unwrap();
    for (worker, rows) in plan.split(&mut board).unwrap().iter().enumerate() {
        plan.load(worker, rows).unwrap();
    }

    let specs = spy.0.lock().unwrap();
    let rows: Vec<_> = specs.iter().map(|spec| spec.rows.clone()).collect();
    assert_eq!(rows, [0..4, 4..8, 8..11]);
    for spec in specs.iter() {
        assert_eq!((spec.board_height, spec.thinnest, spec.depth), (11, 3, 2));
    }
    let outcome = plan.outcome(7);
    assert_eq!((outcome.generations, outcome.workers, outcome.depth), (7, 3, 2));
}

#[test]
fn a_workers_waiting_is_the_rest_of_the_run() {
    let ms = Duration::from_millis;
    let outcome = Outcome::new(1, 2).with_times(ms(10), &[ms(7), ms(11)]);
    let times: Vec<_> = outcome.times.iter().map(|time| (time.computing, time.waiting)).collect();
    assert_eq!(times, [(ms(7), ms(3)), (ms(11), ms(0))]);
}

#[test]
fn the_clock_starts_with_the_plan() {
    let settings = Settings::new();
    let plan = Plan::new(&board(1), 1, &settings).unwrap();
    std::thread::sleep(Duration::from_millis(2));
    assert!(plan.elapsed() >= Duration::from_millis(2));
}
