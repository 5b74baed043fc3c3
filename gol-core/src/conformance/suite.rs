//! Which cases are run, and with which kernels, threads and depths.

use super::subject::{Subject, expected_board};
use super::{Failure, cases};
use crate::kernel::Builtin;
use crate::{Edges, Engine, Kernel, Rule, Settings};

/// Conway's first. Two have B0, under which empty space comes alive.
const RULES: [&str; 6] = ["B3/S23", "B36/S23", "B0/S8", "B2/S", "B3678/S34678", "B0145/S0157"];

/// The kernel's own depth, the textbook's, a small one, and one that is thicker than any band.
const DEPTHS: [Option<usize>; 4] = [None, Some(1), Some(3), Some(1000)];

/// Enough to outnumber the rows of most cases, and few enough to start quickly.
const MOST_THREADS: usize = 13;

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
}

impl Suite {
    /// Every kernel that this processor has, both kinds of edge, and six rules, two of them B0.
    pub fn new() -> Self {
        let mut kernels = Vec::new();
        for kernel in Builtin::available() {
            kernels.push(Settings::new().with_kernel(kernel));
        }
        let rules = RULES.iter().map(|rule| rule.parse().expect("a valid rule")).collect();
        Self { kernels, rules, edges: vec![Edges::Torus, Edges::Dead] }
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

    /// Runs every case on the engines that `make` builds.
    ///
    /// # Errors
    /// A [`Failure`] for the first case in which the engine is wrong, gives an error or panics.
    ///
    /// # Panics
    /// If there are no rules or no edges.
    pub fn check<E: Engine>(&self, make: impl Fn(Settings) -> E) -> Result<(), Failure> {
        self.check_subject(&Subject::new(make))
    }

    fn check_subject(&self, subject: &Subject<'_>) -> Result<(), Failure> {
        let cases = cases::all(&self.rules, &self.edges);
        assert!(!cases.is_empty(), "a suite needs a rule and a kind of edge");

        for (index, mut case) in cases.into_iter().enumerate() {
            // Several kernels are all built in, so the first one's answer is everyone's.
            let expected = expected_board(&case, self.kernels[0].kernel());
            let thread_counts = thread_counts(index, case.board.height());
            for (turn, threads) in thread_counts.into_iter().enumerate() {
                case.threads = threads;
                for kernel in &self.kernels {
                    let mut settings = kernel.clone();
                    if let Some(depth) = depth(index, turn) {
                        settings = settings.with_depth(depth);
                    }
                    if let Some(fault) = subject.fault(&case, &expected, &settings) {
                        return Err(Failure::shrunk(case, fault, &settings, subject));
                    }
                }
            }
        }
        Ok(())
    }
}

impl Default for Suite {
    fn default() -> Self {
        Self::new()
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
