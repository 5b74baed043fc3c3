//! Running the cases on the engine under test, and judging its answers.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::difference::side_by_side;
use super::disturbance::{Disturbance, hush_panics};
use super::setup::{Setup, depth, heading, thread_counts};
use super::specimen::Specimen;
use super::watchdog::{Watchdog, unless_it_hangs};
use super::{Case, Failure};
use crate::{Control, Error, Outcome, Settings, catch_panic};

const NOT_REPEATABLE: &str = "the reference itself gives another answer each time, so the rule is \
    no function of a cell and\nits neighbours; if it needs chance, keep a seed in the cells\n";

const DEADLOCK_ADVICE: &str = "Does every worker reach every barrier, even one with no rows, and \
    does the barrier count the\nright workers?\n";

/// The engine under test. Its type is erased, so that the suite is not compiled anew for each.
pub(super) struct Subject<A> {
    pub build_and_advance: Box<BuildAndAdvance<A>>,
    pub reference: Box<Reference<A>>,
    /// For each kernel to try, settings that choose it. A grid has none.
    pub kernels: Vec<Settings>,
}

type BuildAndAdvance<A> = dyn Fn(Settings, &mut A, u64, &Control) -> Result<Outcome, Error> + Send;
type Reference<A> = dyn Fn(&mut A, u64) -> Result<(), Error> + Send;

impl<A: Specimen> Subject<A> {
    /// Runs `cases`, and then disturbed runs of the `small` board, until one goes wrong or hangs.
    pub(super) fn check(
        self,
        cases: Vec<Case<A>>,
        small: A,
        time_limit: Duration,
    ) -> Result<(), Failure<A>> {
        let check = move |watchdog| {
            let check = Check { subject: self, watchdog, time_limit, has_bands: Cell::new(false) };
            check.undisturbed(cases)?;
            check.disturbed(&small)
        };
        unless_it_hangs(time_limit, check)?
    }
}

struct Check<A> {
    subject: Subject<A>,
    /// Each run is announced to it, as what to report if the run hangs.
    watchdog: Watchdog<Failure<A>>,
    time_limit: Duration,
    /// Whether a disturbance has ever reached a band. An engine that follows no plan has none.
    has_bands: Cell<bool>,
}

impl<A: Specimen> Check<A> {
    /// Runs each of `cases` with several thread counts and depths.
    fn undisturbed(&self, cases: Vec<Case<A>>) -> Result<(), Failure<A>> {
        let mut kernels: Vec<Option<&Settings>> = self.subject.kernels.iter().map(Some).collect();
        if kernels.is_empty() {
            kernels.push(None);
        }
        for (index, mut case) in cases.into_iter().enumerate() {
            let expected = self.expected(&case.board, case.generations);
            let thread_counts = thread_counts(index, case.board.size().height());
            for (turn, threads) in thread_counts.into_iter().enumerate() {
                case.threads = threads;
                for &kernel in &kernels {
                    let setup = Setup { kernel, depth: depth(index, turn), disturbance: None };
                    if let Some(fault) = self.fault(&case, &expected, &setup) {
                        return Err(self.shrunk(case, fault, &setup));
                    }
                }
            }
        }
        Ok(())
    }

    /// These are not shrunk: the board is small, and what matters is the disturbance.
    fn disturbed(&self, board: &A) -> Result<(), Failure<A>> {
        let at_the_start = [1, 3].map(|threads| (Disturbance::StopAtTheStart, threads));
        for (disturbance, threads) in at_the_start.into_iter().chain(Disturbance::of_bands()) {
            if matches!(disturbance, Disturbance::Stop { .. }) && !self.has_bands.get() {
                continue; // Nothing would cut its many generations short.
            }
            let kernel = self.subject.kernels.first();
            let setup = Setup { kernel, depth: Some(1), disturbance: Some(disturbance) };
            let generations = disturbance.generations();
            let case = Case { board: board.clone(), generations, threads };
            if let Some(fault) = self.disturbed_fault(&case, disturbance, &setup) {
                return Err(failure(case, &setup, &(fault + disturbance.advice())));
            }
        }
        Ok(())
    }

    /// The reference's answer. That can fail too, if it runs a rule of the user's that panics.
    fn expected(&self, start: &A, generations: u64) -> Result<A, Error> {
        let mut board = start.clone();
        catch_panic(|| (self.subject.reference)(&mut board, generations))?;
        Ok(board)
    }

    /// One run of the engine: the board that it leaves, and the generations that it says it did.
    fn run(
        &self,
        case: &Case<A>,
        setup: &Setup<'_>,
        settings: Settings,
        control: &Control,
    ) -> Result<(A, u64), Error> {
        let advice = setup.disturbance.map_or(DEADLOCK_ADVICE, Disturbance::advice);
        let hangs =
            format!("the engine hangs: it has not returned in {:?}\n{advice}", self.time_limit);
        self.watchdog.watch(Some(failure(case.clone(), setup, &hangs)));
        let mut board = case.board.clone();
        let advance = &self.subject.build_and_advance;
        let result = catch_panic(|| advance(settings, &mut board, case.generations, control));
        self.watchdog.watch(None);
        Ok((board, result?.generations))
    }

    /// What is wrong with the engine's answer, if anything, as lines of text.
    fn fault(
        &self,
        case: &Case<A>,
        expected: &Result<A, Error>,
        setup: &Setup<'_>,
    ) -> Option<String> {
        if let Err(error) = expected {
            return Some(in_the_reference(error));
        }
        match self.run(case, setup, setup.settings(case.threads), &Control::new()) {
            Ok((board, done)) => self
                .wrong_cells(&case.board, case.generations, expected, &board)
                .or_else(|| (done != case.generations).then(|| miscounted(done))),
            Err(error) => Some(format!("{error}\n")),
        }
    }

    fn disturbed_fault(
        &self,
        case: &Case<A>,
        disturbance: Disturbance,
        setup: &Setup<'_>,
    ) -> Option<String> {
        let mut settings = setup.settings(case.threads);
        let control = Arc::new(Control::new());
        let calls = disturbance.arm(&mut settings, &control);
        hush_panics(matches!(disturbance, Disturbance::Panic { .. }));
        let result = self.run(case, setup, settings, &control);
        hush_panics(false);

        let calls = calls.load(Relaxed);
        self.has_bands.set(self.has_bands.get() || calls > 0);
        if matches!(disturbance, Disturbance::Panic { earlier, .. } if calls > earlier) {
            return result.is_ok().then(|| "the engine hides the panic\n".into());
        }
        let (board, done) = match result {
            Ok(answer) => answer,
            Err(error) => return Some(format!("{error}\n")),
        };
        match (control.is_stopped(), done) {
            (true, done) if done >= case.generations => {
                Some("the engine ignores the stop\n".into())
            }
            (false, done) if done != case.generations => Some(miscounted(done)),
            _ => self.wrong_cells(&case.board, done, &self.expected(&case.board, done), &board),
        }
    }

    /// How `board` differs from what is `expected` of `start` after so many `generations`.
    fn wrong_cells(
        &self,
        start: &A,
        generations: u64,
        expected: &Result<A, Error>,
        board: &A,
    ) -> Option<String> {
        let expected = match expected {
            Ok(expected) => expected,
            Err(error) => return Some(in_the_reference(error)),
        };
        if board.describe() != expected.describe() {
            Some("the size, the rule or the edges changed\n".into())
        } else if board == expected {
            None
        } else if self.expected(start, generations).as_ref() != Ok(expected) {
            Some(NOT_REPEATABLE.into())
        } else {
            Some(side_by_side(start, expected, board))
        }
    }

    fn shrunk(&self, case: Case<A>, mut fault: String, setup: &Setup<'_>) -> Failure<A> {
        // The last case that fails is the one reported, so the last fault is the one to keep.
        let case = case.shrink(|smaller| {
            let expected = self.expected(&smaller.board, smaller.generations);
            let Some(found) = self.fault(smaller, &expected, setup) else {
                return false;
            };
            fault = found;
            true
        });
        failure(case, setup, &fault)
    }
}

fn failure<A: Specimen>(case: Case<A>, setup: &Setup<'_>, fault: &str) -> Failure<A> {
    let report = format!("failed on {}{fault}", heading(&case, setup));
    Failure { case: Box::new(case), report }
}

fn in_the_reference(error: &Error) -> String {
    format!("in the reference, with no engine: {error}\n")
}

fn miscounted(generations: u64) -> String {
    format!("the outcome says {generations} generations\n")
}
