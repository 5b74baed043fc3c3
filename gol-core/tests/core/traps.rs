//! Wrong work that the suite must neither pass nor hang on.

use std::sync::{Barrier, Mutex};
use std::thread;
use std::time::Duration;

use gol_core::conformance::{Suite, check_kernel};
use gol_core::kernel::{self, Builtin};
use gol_core::strategy::{BandEngine, Part, Run, Strategy};
use gol_core::{
    Board, Cell, Control, Edges, Engine, Error, Outcome, Plan, Rows, Rule, Settings, Side,
    reference,
};

fn conway(cell: Cell, neighbours: [Cell; 8]) -> Cell {
    Rule::CONWAY.next(cell, neighbours.iter().filter(|it| it.is_live()).count())
}

#[test]
fn a_function_that_is_held_to_a_rule_passes_only_if_it_is_that_rule() {
    let held = |next: fn(Cell, [Cell; 8]) -> Cell, rule: &str| {
        check_kernel(kernel::from_fn("mine", next).held_to(rule.parse().unwrap()))
    };
    held(conway, "B3/S23").unwrap();
    let failure = held(conway, "B36/S23").unwrap_err().to_string();
    assert!(failure.contains("held to B36/S23"), "{failure}");

    let overlooks_immortals = |cell, neighbours: [Cell; 8]| {
        Rule::CONWAY.next(cell, neighbours.iter().filter(|&&it| it == Cell::Alive).count())
    };
    let failure = held(overlooks_immortals, "B3/S23").unwrap_err();
    assert!(failure.case().board.has_immortals());
}

struct StuckOnThreeThreads(Settings);

impl Engine for StuckOnThreeThreads {
    fn advance(&self, board: &mut Board, count: u64, _: &Control) -> Result<Outcome, Error> {
        if self.0.threads() == Some(3) {
            Barrier::new(2).wait();
        }
        reference::advance(board, count)?;
        Ok(Outcome::new(count, 1))
    }
}

/// The report of an engine that is expected to fail, and perhaps to hang.
fn report_of<E: Engine + 'static>(make: fn(Settings) -> E) -> String {
    let suite = Suite::new().with_kernel(Builtin::GHOST).with_rules([Rule::CONWAY]);
    let suite = suite.with_edges([Edges::Torus]).with_time_limit(Duration::from_secs(3));
    suite.check(make).unwrap_err().to_string()
}

#[track_caller]
fn assert_says(report: &str, phrases: &[&str]) {
    assert!(phrases.iter().all(|phrase| report.contains(phrase)), "{report}");
}

#[test]
fn a_deadlock_is_a_failure_that_names_its_case() {
    let report = report_of(StuckOnThreeThreads);
    assert_says(&report, &["1x1, rule B3/S23, edges torus, 5 generations", "3 threads", "hangs"]);
}

/// The mistakes of a first engine on threads and a barrier.
#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    /// A worker that panics never comes to the barrier.
    LeavesOnAPanic,
    HidesAPanic,
    IgnoresAStop,
    LooksForAStopOnlyAtTheStart,
    /// One worker can see a stop that another has just missed.
    EachLooksForAStop,
    /// A quick worker overwrites a rim that a slow one has not yet read.
    SkipsTheSecondBarrier,
}

/// An engine that makes one mistake, and is right up to the case that is meant to expose it.
struct Team(Settings, Mistake);

impl Engine for Team {
    fn advance(&self, board: &mut Board, count: u64, control: &Control) -> Result<Outcome, Error> {
        let Self(settings, mistake) = self;
        let plan = &Plan::new(board, count, settings)?;
        match mistake {
            Mistake::HidesAPanic => plan.run_in_turn(board, control).or(Ok(plan.outcome(count))),
            Mistake::IgnoresAStop => plan.run_in_turn(board, &Control::new()),
            _ if control.is_stopped() => Ok(plan.outcome(0)),
            Mistake::LooksForAStopOnlyAtTheStart => plan.run_in_turn(board, &Control::new()),
            // So that its other mistake, of leaving on a panic, does not show first.
            Mistake::EachLooksForAStop if count < 100 => plan.run_in_turn(board, control),
            _ if plan.workers() == 1 => plan.run_in_turn(board, control),
            _ => on_threads(plan, board, control, *mistake),
        }
    }
}

fn on_threads(
    plan: &Plan<'_>,
    board: &mut Board,
    control: &Control,
    mistake: Mistake,
) -> Result<Outcome, Error> {
    let barrier = Barrier::new(plan.workers());
    let rims: Vec<[Mutex<Vec<u64>>; 2]> = (0..plan.workers()).map(|_| Default::default()).collect();
    let work = |worker: usize, mut rows: Rows<'_>| {
        let mut band = plan.load(worker, &rows).unwrap();
        let mut done = 0;
        for generations in plan.exchanges().take_while(|_| !control.is_stopped()) {
            for side in Side::BOTH {
                band.edge(side, &mut rims[worker][side as usize].lock().unwrap());
            }
            barrier.wait();
            for side in Side::BOTH {
                let rim = &rims[plan.neighbour(worker, side)][side.opposite() as usize];
                band.set_ghosts(side, &rim.lock().unwrap());
            }
            if mistake != Mistake::SkipsTheSecondBarrier {
                barrier.wait();
            }
            band.advance(generations);
            done += generations as u64;
        }
        band.store(&mut rows);
        done
    };
    let shares = plan.split(board)?.into_iter().enumerate();
    let done = thread::scope(|scope| {
        let workers: Vec<_> = shares.map(|(n, rows)| scope.spawn(move || work(n, rows))).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).min()
    });
    Ok(plan.outcome(done.unwrap()))
}

#[test]
fn a_hang_after_a_panic_is_a_failure_with_its_reason() {
    let report = report_of(|settings| Team(settings, Mistake::LeavesOnAPanic));
    assert_says(&report, &["when the kernel panics", "hangs", "must not wait for it"]);
}

#[test]
fn a_hidden_panic_is_a_failure() {
    assert_says(&report_of(|settings| Team(settings, Mistake::HidesAPanic)), &["hides the panic"]);
}

#[test]
fn an_ignored_stop_is_a_failure_with_its_reason() {
    let report = report_of(|settings| Team(settings, Mistake::IgnoresAStop));
    assert_says(&report, &["before the run", "ignores the stop", "is_stopped"]);
    let report = report_of(|settings| Team(settings, Mistake::LooksForAStopOnlyAtTheStart));
    assert_says(&report, &["in the second exchange", "ignores the stop"]);
}

#[test]
fn workers_that_stop_at_different_exchanges_are_a_failure() {
    let report = report_of(|settings| Team(settings, Mistake::EachLooksForAStop));
    assert_says(&report, &["in the second exchange", "end at the same one"]);
}

#[test]
fn a_skipped_barrier_is_a_failure() {
    let report = report_of(|settings| Team(settings, Mistake::SkipsTheSecondBarrier));
    assert_says(&report, &["wrong cell"]);
}

/// It takes every part through so many exchanges, whatever the run has.
struct Miscounts(usize);

impl Strategy for Miscounts {
    fn run(&self, _: &Run<'_>, mut parts: Vec<Part<'_>>) -> Result<(), Error> {
        for _ in 0..self.0 {
            parts.iter_mut().for_each(Part::post_rims);
            parts.iter_mut().for_each(Part::collect_ghosts);
            parts.iter_mut().for_each(Part::advance);
        }
        Ok(())
    }
}

#[test]
fn a_strategy_that_miscounts_the_exchanges_gives_an_error_and_no_board() {
    let three_generations_in = |exchanges| {
        let settings = Settings::new().with_threads(2).with_depth(1);
        BandEngine::with_strategy(Miscounts(exchanges), settings)
            .simulate_life(&vec![vec![0]; 4], 3)
    };
    assert_says(&three_generations_in(2).unwrap_err().to_string(), &["before the last exchange"]);
    assert!(three_generations_in(3).is_ok());
    assert_says(&three_generations_in(4).unwrap_err().to_string(), &["past the last exchange"]);
}
