//! Running one case on the engine under test, and judging its answer.

use std::time::Duration;

use super::difference::draw;
use super::specimen::{Specimen, Trial};
use super::watchdog::Watchdog;
use crate::{Error, Kernel, Outcome, Settings, catch_panic};

/// The kernel's own depth, the textbook's, a small one, and one that is thicker than any band.
const DEPTHS: [Option<usize>; 4] = [None, Some(1), Some(3), Some(1000)];

/// Enough to outnumber the rows of most cases, and few enough to start quickly.
const MOST_THREADS: usize = 13;

const NOT_REPEATABLE: &str = "the reference itself gives another answer each time, so the rule is \
    no function of a cell and\nits neighbours; if it needs chance, keep a seed in the cells\n";

/// The engine under test. Its type is erased, so that the suite is not compiled anew for each.
pub(super) struct Subject<'a, A> {
    build_and_advance: &'a BuildAndAdvance<'a, A>,
    reference: &'a Reference<'a, A>,
    /// For each kernel to try, settings that choose it. A grid has none.
    kernels: &'a [Settings],
    watchdog: Watchdog,
}

pub(super) type BuildAndAdvance<'a, A> =
    dyn Fn(Settings, &mut A, u64) -> Result<Outcome, Error> + 'a;
type Reference<'a, A> = dyn Fn(&mut A, u64) -> Result<(), Error> + 'a;

/// The smallest failing case that was found, and what to print of it.
pub(super) struct Finding<A> {
    pub trial: Trial<A>,
    pub report: String,
}

/// What an engine is built with, apart from its threads.
struct Setup<'a> {
    kernel: Option<&'a Settings>,
    depth: Option<usize>,
}

impl<'a, A: Specimen> Subject<'a, A> {
    pub(super) fn new(
        build_and_advance: &'a BuildAndAdvance<'a, A>,
        reference: &'a Reference<'a, A>,
        kernels: &'a [Settings],
        patience: Duration,
    ) -> Self {
        Self { build_and_advance, reference, kernels, watchdog: Watchdog::new(patience) }
    }

    /// Runs each of `trials` with several thread counts and depths, until one goes wrong.
    pub(super) fn first_failure(&self, trials: Vec<Trial<A>>) -> Option<Finding<A>> {
        let mut kernels: Vec<Option<&Settings>> = self.kernels.iter().map(Some).collect();
        if kernels.is_empty() {
            kernels.push(None);
        }
        for (index, mut trial) in trials.into_iter().enumerate() {
            let expected = self.expected(&trial);
            let thread_counts = thread_counts(index, trial.board.size().height());
            for (turn, threads) in thread_counts.into_iter().enumerate() {
                trial.threads = threads;
                for &kernel in &kernels {
                    let setup = Setup { kernel, depth: depth(index, turn) };
                    if let Some(fault) = self.fault(&trial, &expected, &setup) {
                        return Some(self.shrunk(trial, fault, &setup));
                    }
                }
            }
        }
        None
    }

    /// The reference's answer. That can fail too, if it runs a rule of the user's that panics.
    fn expected(&self, trial: &Trial<A>) -> Result<A, Error> {
        let mut board = trial.board.clone();
        catch_panic(|| (self.reference)(&mut board, trial.generations))?;
        Ok(board)
    }

    /// What is wrong with the engine's answer, if anything, as lines of text.
    fn fault(
        &self,
        trial: &Trial<A>,
        expected: &Result<A, Error>,
        setup: &Setup<'_>,
    ) -> Option<String> {
        let expected = match expected {
            Ok(expected) => expected,
            Err(error) => return Some(format!("in the reference, with no engine: {error}\n")),
        };
        let mut board = trial.board.clone();
        let settings = setup.settings(trial.threads);
        let advance = || (self.build_and_advance)(settings, &mut board, trial.generations);
        let outcome = match self.watchdog.watch(heading(trial, setup), || catch_panic(advance)) {
            Ok(outcome) => outcome,
            Err(error) => return Some(format!("{error}\n")),
        };
        if board.describe() != expected.describe() {
            return Some("the size, the rule or the edges changed\n".into());
        }
        if board != *expected {
            if self.expected(trial).as_ref() != Ok(expected) {
                return Some(NOT_REPEATABLE.into());
            }
            return Some(draw(&trial.board, expected, &board));
        }
        if outcome.generations != trial.generations {
            return Some(format!("the outcome says {} generations\n", outcome.generations));
        }
        None
    }

    fn shrunk(&self, trial: Trial<A>, mut fault: String, setup: &Setup<'_>) -> Finding<A> {
        // The last case that fails is the one reported, so the last fault is the one to keep.
        let trial = trial.shrink(|smaller| {
            let Some(found) = self.fault(smaller, &self.expected(smaller), setup) else {
                return false;
            };
            fault = found;
            true
        });
        let report = format!("failed on {}{fault}", heading(&trial, setup));
        Finding { trial, report }
    }
}

impl Setup<'_> {
    fn settings(&self, threads: usize) -> Settings {
        let settings = self.kernel.cloned().unwrap_or_default().with_threads(threads);
        match self.depth {
            Some(depth) => settings.with_depth(depth),
            None => settings,
        }
    }
}

/// Two lines that name a case.
fn heading<A: Specimen>(trial: &Trial<A>, setup: &Setup<'_>) -> String {
    let counted = |count: u64, thing: &str| match count {
        1 => format!("1 {thing}"),
        _ => format!("{count} {thing}s"),
    };
    let generations = counted(trial.generations, "generation");
    let threads = counted(trial.threads as u64, "thread");
    let kernel = setup.kernel.map(|settings| describe_kernel(settings.kernel()));
    let kernel = kernel.unwrap_or_default();
    let depth = setup.depth.map_or("default".into(), |depth| depth.to_string());
    format!("{}, {generations}\nwith {kernel}{threads}, depth {depth}\n", trial.board.describe())
}

/// Says so if the right answer does not follow from the board's rule.
fn describe_kernel(kernel: &dyn Kernel) -> String {
    let name = kernel.name();
    match (kernel.fixed_rule(), kernel.variant()) {
        (Some(rule), _) => format!("kernel {name} (held to {rule}, whatever the board's rule), "),
        (None, Some(_)) => format!("kernel {name} (a variant, in place of the board's rule), "),
        (None, None) => format!("kernel {name}, "),
    }
}

/// The threads for each turn of a case. One thread comes twice, to meet a second depth.
fn thread_counts(case_index: usize, height: usize) -> [usize; 6] {
    let four_to_seven = 4 + case_index % 4;
    let more_than_rows = (height + 1).min(MOST_THREADS);
    [1, 1, 2, 3, four_to_seven, more_than_rows]
}

/// The depth for one turn of a case, or `None` for the kernel's own.
fn depth(case_index: usize, turn: usize) -> Option<usize> {
    if turn == 0 {
        return None;
    }
    // Cases come three to a size and kind of edge. Each three start one further along the depths,
    // so that every count of threads meets every depth.
    DEPTHS[(case_index / 3 + turn) % DEPTHS.len()]
}
