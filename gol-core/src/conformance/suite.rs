//! Which cases are run, and with which kernels, threads and depths.

use std::time::Duration;

use super::grids::{self, GridFailure};
use super::subject::{BuildAndAdvance, Subject};
use super::watchdog::PATIENCE;
use super::{Case, Failure, cases};
use crate::kernel::Builtin;
use crate::{
    Board, Control, Edges, Engine, Grid, GridEngine, Kernel, Rule, Settings, State, reference,
};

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
///     fn advance(&self, board: &mut Board, count: u64, _: &Control) -> Result<Outcome, Error> {
///         reference::advance(board, count)?;
///         Ok(Outcome::new(count, 1))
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
    patience: Duration,
}

impl Suite {
    /// Every kernel that this processor has, both kinds of edge, and six rules, two of them B0.
    pub fn new() -> Self {
        let mut kernels = Vec::new();
        for kernel in Builtin::available() {
            kernels.push(Settings::new().with_kernel(kernel));
        }
        let rules = RULES.iter().map(|rule| rule.parse().expect("a valid rule")).collect();
        Self { kernels, rules, edges: vec![Edges::Torus, Edges::Dead], patience: PATIENCE }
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

    /// Takes a case for a [deadlock](super::check_engine#deadlocks) after this long, in place of
    /// 20 seconds. Give more to an engine under Miri or Valgrind.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Runs every case on the engines that `make` builds.
    ///
    /// # Errors
    /// A [`Failure`] for the first case in which the engine is wrong, gives an error or panics.
    ///
    /// # Panics
    /// If there are no rules or no edges.
    pub fn check<E: Engine>(&self, make: impl Fn(Settings) -> E) -> Result<(), Failure> {
        self.check_erased(&|settings, board, generations| {
            make(settings).advance(board, generations, &Control::new())
        })
    }

    /// As [`check_grid_engine`](super::check_grid_engine), with this suite's patience. The rule and
    /// the edges are those of `sample`.
    ///
    /// # Errors
    /// A [`GridFailure`] for the first case in which the engine is wrong, gives an error or panics.
    pub fn check_grid<S: State, E: GridEngine<S>>(
        &self,
        sample: &Grid<S>,
        make: impl Fn(Settings) -> E,
    ) -> Result<(), GridFailure<S>> {
        grids::check(sample, make, self.patience)
    }

    fn check_erased(&self, advance: &BuildAndAdvance<'_, Board>) -> Result<(), Failure> {
        let cases = cases::all(&self.rules, &self.edges);
        assert!(!cases.is_empty(), "a suite needs a rule and a kind of edge");

        // Several kernels are all built in, so the first one's answer is everyone's.
        let reference = |board: &mut Board, generations| match self.kernels[0].kernel().variant() {
            Some(next) => reference::advance_with(board, generations, next),
            None => reference::advance(board, generations),
        };
        let subject = Subject::new(advance, &reference, &self.kernels, self.patience);
        match subject.first_failure(cases.into_iter().map(Case::into_trial).collect()) {
            Some(finding) => Err(Failure::of(finding)),
            None => Ok(()),
        }
    }
}

impl Default for Suite {
    fn default() -> Self {
        Self::new()
    }
}
