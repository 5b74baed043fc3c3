//! Which cases are run, and with which kernels, threads and depths.

use std::time::Duration;

use super::subject::Subject;
use super::watchdog::TIME_LIMIT;
use super::{Case, Failure, cases, grids};
use crate::kernel::Builtin;
use crate::{Board, Edges, Engine, Grid, GridEngine, Kernel, Rule, Settings, State, reference};

/// Conway's first. Two have B0, under which empty space comes alive.
const RULES: [&str; 6] = ["B3/S23", "B36/S23", "B0/S8", "B2/S", "B3678/S34678", "B0145/S0157"];

/// The suite, narrowed to what an engine claims to do.
///
/// A new suite has every kernel, rule and kind of edge, and each `with_` method replaces one of
/// those lists. This one suits an engine that does only what the assignment asks:
///
/// ```
/// use gol_core::conformance::Suite;
/// use gol_core::kernel::Builtin;
/// use gol_core::{Board, Control, Edges, Engine, Error, Outcome, Rule, reference};
///
/// struct Homework;
///
/// impl Engine for Homework {
///     fn advance(&self, board: &mut Board, count: u64, control: &Control) -> Result<Outcome, Error> {
///         let mut done = 0;
///         while done < count && !control.is_stopped() {
///             reference::advance(board, 1)?;
///             done += 1;
///         }
///         Ok(Outcome::new(done, 1))
///     }
/// }
///
/// let suite = Suite::new()
///     .with_kernel(Builtin::GHOST) // The engine ignores kernels, so one is enough.
///     .with_rules([Rule::CONWAY])
///     .with_edges([Edges::Torus]);
/// suite.check(|_settings| Homework)?;
/// # Ok::<(), gol_core::conformance::Failure>(())
/// ```
#[derive(Debug)]
pub struct Suite {
    /// For each kernel, settings that choose it and nothing else.
    kernels: Vec<Settings>,
    rules: Vec<Rule>,
    edges: Vec<Edges>,
    time_limit: Duration,
}

impl Suite {
    /// Every kernel that this processor has, both kinds of edge, and six rules, two of them B0.
    pub fn new() -> Self {
        let mut kernels = Vec::new();
        for kernel in Builtin::available() {
            kernels.push(Settings::new().with_kernel(kernel));
        }
        let rules = RULES.iter().map(|rule| rule.parse().expect("a valid rule")).collect();
        Self { kernels, rules, edges: vec![Edges::Torus, Edges::Dead], time_limit: TIME_LIMIT }
    }

    /// Uses only this kernel.
    #[must_use]
    pub fn with_kernel(self, kernel: impl Kernel + 'static) -> Self {
        Self { kernels: vec![Settings::new().with_kernel(kernel)], ..self }
    }

    /// Uses only these rules. The first is tested most.
    #[must_use]
    pub fn with_rules(self, rules: impl IntoIterator<Item = Rule>) -> Self {
        Self { rules: rules.into_iter().collect(), ..self }
    }

    /// Uses only these edges.
    #[must_use]
    pub fn with_edges(self, edges: impl IntoIterator<Item = Edges>) -> Self {
        Self { edges: edges.into_iter().collect(), ..self }
    }

    /// Takes a case for a deadlock after this long, in place of 20 seconds. Give more to an engine
    /// under Miri or Valgrind.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Runs every case on the engines that `make` builds.
    ///
    /// # Errors
    /// A [`Failure`] for the first case in which the engine is wrong, fails or hangs.
    ///
    /// # Panics
    /// If there are no rules or no edges.
    pub fn check<E: Engine>(
        &self,
        make: impl Fn(Settings) -> E + Send + 'static,
    ) -> Result<(), Failure> {
        let cases = cases::all(&self.rules, &self.edges);
        assert!(!cases.is_empty(), "a suite needs a rule and a kind of edge");
        self.check_cases(cases, make)
    }

    /// As [`check_grid_engine`](super::check_grid_engine), with this suite's time limit. The rule
    /// and the edges are those of `sample`.
    ///
    /// # Errors
    /// A [`Failure`] for the first case in which the engine is wrong, fails or hangs.
    pub fn check_grid<S: State, E: GridEngine<S>>(
        &self,
        sample: &Grid<S>,
        make: impl Fn(Settings) -> E + Send + 'static,
    ) -> Result<(), Failure<Grid<S>>> {
        grids::check(sample, make, self.time_limit)
    }

    fn check_cases<E: Engine>(
        &self,
        cases: Vec<Case>,
        make: impl Fn(Settings) -> E + Send + 'static,
    ) -> Result<(), Failure> {
        // Several kernels are all built in, so the first one's answer is everyone's.
        let first = self.kernels[0].clone();
        let subject = Subject {
            build_and_advance: Box::new(
                move |settings, board: &mut Board, generations, control| {
                    make(settings).advance(board, generations, control)
                },
            ),
            reference: Box::new(move |board, generations| match first.kernel().variant() {
                Some(next) => reference::advance_with(board, generations, next),
                None => reference::advance(board, generations),
            }),
            kernels: self.kernels.clone(),
        };
        let small = cases::soup_with_seams(cases::size_to_disturb(), 1);
        let small = small.with_rule(self.rules[0]).with_edges(self.edges[0]);
        subject.check(cases, small, self.time_limit)
    }
}

impl Default for Suite {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;
    use crate::strategy::{BandEngine, Part, Run, Strategy};

    /// It waits in the first exchanges, so every mailbox holds some rim and nothing panics.
    #[derive(Default)]
    struct SkipsOneBarrier;

    impl Strategy for SkipsOneBarrier {
        fn run(&self, run: &Run<'_>, parts: Vec<Part<'_>>) -> Result<(), Error> {
            let barrier = std::sync::Barrier::new(run.threads());
            run.on_threads(parts, |mut part| {
                for exchange in run.exchanges() {
                    part.post_rims();
                    if exchange != 2 {
                        barrier.wait();
                    }
                    part.collect_ghosts();
                    part.advance();
                }
            })
        }
    }

    /// With no undisturbed cases, which might catch it by chance.
    #[test]
    fn holding_up_a_band_exposes_a_skipped_barrier_every_time() {
        for _ in 0..30 {
            let result = Suite::new().check_cases(Vec::new(), BandEngine::<SkipsOneBarrier>::new);
            let report = result.unwrap_err().to_string();
            assert!(report.contains("is slow to") && report.contains("wrong cell"), "{report}");
        }
    }
}
