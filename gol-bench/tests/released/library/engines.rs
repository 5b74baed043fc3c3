//! Settings, plans and engines: ours, and a user's own.

use std::fmt::Debug;
use std::ops::Range;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gol_core::kernel::Builtin;
use gol_core::{
    Band, Board, Cell, Control, Engine, Error, Kernel, Outcome, Plan, Rows, Settings, Side,
    WorkerTime,
};

use super::{PlainData, Shareable, board, soup};
use crate::LATER_DIGEST;

implements!(Settings: Shareable + Clone + Debug + Default);
const _: usize = Settings::MAX_THREADS;
const _: fn() -> Settings = Settings::new;
const _: fn(Settings, Builtin) -> Settings = Settings::with_kernel;
const _: fn(Settings, usize) -> Settings = Settings::with_threads;
const _: fn(Settings, usize) -> Settings = Settings::with_depth;
const _: fn(Settings, fn(usize)) -> Settings = Settings::with_worker_setup;
const _: fn(&Settings) -> &dyn Kernel = Settings::kernel;
const _: fn(&Settings) -> Option<usize> = Settings::threads;
const _: fn(&Settings) -> Option<usize> = Settings::depth;
const _: fn(&Settings, usize) = Settings::set_up_worker;

#[test]
fn settings_keep_what_was_chosen() {
    let chosen = Settings::new().with_kernel(Builtin::GHOST).with_threads(4).with_depth(2);
    assert_eq!(chosen.kernel().name(), "ghost");
    assert_eq!(chosen.threads(), Some(4));
    assert_eq!(chosen.depth(), Some(2));
    assert_eq!(Settings::default().threads(), None);
    assert_eq!(Settings::default().depth(), None);
    assert!(Settings::MAX_THREADS >= 4096);
}

#[test]
fn each_worker_calls_its_setup() {
    let called = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&called);
    let settings = Settings::new().with_worker_setup(move |n| log.lock().unwrap().push(n));
    settings.set_up_worker(9);
    let engine = gol_threads::GameOfLife::new(settings.with_threads(2));
    engine.advance(&mut soup(), 1, &Control::new()).unwrap();

    called.lock().unwrap().sort();
    assert_eq!(*called.lock().unwrap(), [0, 1, 9]);
}

implements!(Control: PlainData + Debug + Default);
const _: fn() -> Control = Control::new;
const _: fn(&Control) = Control::stop;
const _: fn(&Control) -> bool = Control::is_stopped;
const _: fn(&Control, u64) = Control::add_progress;
const _: fn(&Control) -> u64 = Control::progress;

#[test]
fn a_control_counts_and_stops() {
    static CONTROL: Control = Control::new();
    CONTROL.add_progress(3);
    assert!(!CONTROL.is_stopped());
    CONTROL.stop();
    assert!(CONTROL.is_stopped());

    let outcome = gol_seq::GameOfLife::default().advance(&mut soup(), 1 << 50, &CONTROL).unwrap();
    assert!(outcome.generations < 1 << 50);
    assert_eq!(CONTROL.progress(), 3 + outcome.generations);
}

implements!(Outcome: PlainData + Clone + Debug + PartialEq);
implements!(WorkerTime: PlainData + Copy + Debug + Default + PartialEq);
const _: fn(u64, usize) -> Outcome = Outcome::new;
const _: fn(Outcome, Duration, &[Duration]) -> Outcome = Outcome::with_times;

#[test]
fn an_outcome_has_its_fields() {
    let second = Duration::from_secs(1);
    let outcome = Outcome::new(9, 2).with_times(3 * second, &[second, 3 * second]);
    assert_eq!(outcome.generations, 9_u64);
    assert_eq!(outcome.workers, 2_usize);
    assert_eq!(outcome.depth, 1_usize);
    assert_eq!(outcome.period, None::<u64>);

    let times: Vec<WorkerTime> = outcome.times;
    assert_eq!(times.len(), 2);
    assert_eq!(times[0].computing, second);
    assert_eq!(times[0].waiting, 2 * second);
}

/// The four engine crates have one interface.
macro_rules! engine_crate {
    ($name:ident, workers: $workers:expr) => {
        #[test]
        fn $name() {
            use $name::GameOfLife;
            implements!(GameOfLife: Shareable + Clone + Debug + Default + Engine);
            const _: fn(Settings) -> GameOfLife = GameOfLife::new;
            const _: fn(&GameOfLife, &[Vec<u8>], u64) -> Result<Vec<Vec<u8>>, Error> =
                GameOfLife::simulate_life;

            assert_advances(&GameOfLife::new(Settings::new().with_threads(2)), $workers);
        }
    };
}

engine_crate!(gol_seq, workers: 1);
engine_crate!(gol_threads, workers: 2);
engine_crate!(gol_rayon, workers: 2);
engine_crate!(gol_sparse, workers: 1);

#[track_caller]
fn assert_advances(engine: &dyn Engine, workers: usize) {
    let mut later = soup();
    let control = Control::default();
    let outcome = engine.advance(&mut later, 4, &control).unwrap();
    assert_eq!(later.digest().to_string(), LATER_DIGEST);
    assert_eq!(outcome.generations, 4);
    assert_eq!(outcome.workers, workers);
    assert_eq!(control.progress(), 4);
    assert_eq!(engine.simulate_life(&soup().to_rows(), 4).unwrap(), later.to_rows());
}

/// The assignment's entry point can be called where `Engine` is not in scope.
mod without_the_trait {
    #[test]
    fn simulate_life_is_a_method_of_each_engine() {
        let blinker = [vec![0; 5], vec![0, 1, 1, 1, 0], vec![0; 5], vec![0; 5]];
        let results = [
            gol_seq::GameOfLife::default().simulate_life(&blinker, 1),
            gol_threads::GameOfLife::default().simulate_life(&blinker, 1),
            gol_rayon::GameOfLife::default().simulate_life(&blinker, 1),
            gol_sparse::GameOfLife::default().simulate_life(&blinker, 1),
        ];
        for result in results {
            assert_eq!(result.unwrap()[0], [0, 0, 1, 0, 0]);
        }
    }
}

#[test]
fn the_sparse_engine_finds_a_period() {
    let mut blinker = board("00000 00000 01110 00000 00000");
    let engine = gol_sparse::GameOfLife::default();
    let outcome = engine.advance(&mut blinker, 1_000_000_000_001, &Control::new()).unwrap();
    assert_eq!(outcome.period, Some(2));
    assert_eq!(blinker, board("00000 00100 00100 00100 00000"));
}

type StaticPlan = Plan<'static>;

implements!(StaticPlan: Shareable + Debug);
const _: fn(&Board, u64, &'static Settings) -> Result<StaticPlan, Error> = Plan::new;
const _: fn(&Board, usize, u64, &'static Settings) -> Result<StaticPlan, Error> =
    Plan::with_workers;
const _: fn(&StaticPlan) -> usize = Plan::workers;
const _: fn(usize, usize, usize) -> Range<usize> = Plan::share;
const _: fn(&StaticPlan, usize, Side) -> usize = Plan::neighbour;
const _: for<'b> fn(&StaticPlan, &'b mut Board) -> Result<Vec<Rows<'b>>, Error> = Plan::split;
const _: fn(&StaticPlan, usize, &Rows<'_>) -> Result<Box<dyn Band>, Error> = Plan::load;
const _: fn(&StaticPlan, u64) -> Outcome = Plan::outcome;
const _: fn(&StaticPlan, &mut Board, &Control) -> Result<Outcome, Error> = Plan::run_in_turn;

#[test]
fn a_plan_cuts_a_run_into_bands_and_rounds() {
    let settings = Settings::new().with_depth(3);
    let mut later = soup();
    let plan = Plan::with_workers(&later, 3, 4, &settings).unwrap();
    assert_eq!(plan.workers(), 3);
    assert_eq!(plan.neighbour(0, Side::Top), 2);
    assert_eq!(Plan::share(16, 3, 1), 6..11);

    let outcome = plan.run_in_turn(&mut later, &Control::new()).unwrap();
    assert_eq!(outcome.depth, 3);
    assert_eq!(later.digest().to_string(), LATER_DIGEST);

    // The rounds borrow nothing from the plan.
    let rounds: Box<dyn Iterator<Item = usize> + Send + Sync> = Box::new(plan.rounds());
    assert_eq!(rounds.collect::<Vec<_>>(), [3, 1]);
}

#[test]
fn lent_rows_write_to_their_board() {
    let settings = Settings::new().with_threads(2);
    let mut lent = board("000 000 000 000");
    let plan = Plan::new(&lent, 1, &settings).unwrap();
    plan.split(&mut lent).unwrap()[1].set(2, 0, Cell::Alive);
    assert_eq!(lent, board("000 000 001 000"));
}

/// A user's engine, with only the required method. It is neither `Send` nor `Sync`.
pub(super) struct Mine(Rc<Settings>);

impl Mine {
    pub(super) fn new(settings: Settings) -> Self {
        Self(Rc::new(settings))
    }
}

impl Engine for Mine {
    fn advance(
        &self,
        board: &mut Board,
        generations: u64,
        control: &Control,
    ) -> Result<Outcome, Error> {
        let plan = Plan::new(board, generations, &self.0)?;
        let mut shares = plan.split(board)?;
        let mut bands = Vec::new();
        for (worker, rows) in shares.iter().enumerate() {
            bands.push(plan.load(worker, rows)?);
        }
        let mut words = Vec::new();
        for round in plan.rounds() {
            for worker in 0..plan.workers() {
                for side in Side::BOTH {
                    bands[plan.neighbour(worker, side)].edge(side.opposite(), &mut words);
                    bands[worker].set_ghosts(side, &words);
                }
            }
            for band in &mut bands {
                band.advance(round);
            }
            control.add_progress(round as u64);
        }
        for (band, rows) in bands.iter_mut().zip(&mut shares) {
            band.store(rows);
        }
        Ok(plan.outcome(generations))
    }
}

#[test]
fn a_users_own_engine_follows_a_plan() {
    for threads in [1, 3] {
        let boxed: Box<dyn Engine> = Box::new(Mine::new(Settings::new().with_threads(threads)));
        assert_advances(&boxed, threads);
    }
}
