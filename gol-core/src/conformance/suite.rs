//! Running the cases, and reporting the first that fails.

use std::fmt;

use super::{Case, cases, side_by_side};
use crate::kernel::Builtin;
use crate::{Board, Control, Edges, Engine, Error, Kernel, Rule, Settings, catch_panic, reference};

/// The suite, narrowed to what an engine claims to do.
///
/// `Suite::new().with_rules([Rule::CONWAY]).with_edges([Edges::Torus])` suits an engine that does
/// only what the assignment asks.
#[derive(Debug)]
pub struct Suite {
    kernels: Vec<Settings>,
    rules: Vec<Rule>,
    edges: Vec<Edges>,
}

impl Suite {
    /// Every kernel that this processor has, both kinds of edge, and six rules, two of them B0.
    pub fn new() -> Self {
        let rules = ["B3/S23", "B36/S23", "B0/S8", "B2/S", "B3678/S34678", "B0145/S0157"];
        Self {
            kernels: Builtin::available()
                .into_iter()
                .map(|k| Settings::new().with_kernel(k))
                .collect(),
            rules: rules.iter().map(|rule| rule.parse().expect("a valid rule")).collect(),
            edges: vec![Edges::Torus, Edges::Dead],
        }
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

    /// Runs every case on the engines that `make` builds. Panics if there are no rules or no edges.
    pub fn check<E: Engine>(&self, make: impl Fn(Settings) -> E) -> Result<(), Failure> {
        self.check_boxed(&|settings, board, generations| {
            Ok(make(settings).advance(board, generations, &Control::new())?.generations)
        })
    }

    fn check_boxed(&self, advance: &Advance<'_>) -> Result<(), Failure> {
        const DEPTHS: [Option<usize>; 4] = [None, Some(1), Some(3), Some(1000)];
        let boards = cases::boards(&self.rules, &self.edges);
        assert!(!boards.is_empty(), "a suite needs a rule and a kind of edge");

        for (index, (board, generations)) in boards.into_iter().enumerate() {
            let mut case = Case { board, generations, threads: 1 };
            let wanted = expected(&case, self.kernels[0].kernel());
            let threads = [1, 1, 2, 3, 4 + index % 4, (case.board.height() + 1).min(13)];
            for (turn, threads) in threads.into_iter().enumerate() {
                case.threads = threads;
                let depth =
                    if turn == 0 { None } else { DEPTHS[(index / 3 + turn) % DEPTHS.len()] };
                for kernel in &self.kernels {
                    let settings = depth.into_iter().fold(kernel.clone(), Settings::with_depth);
                    if let Some(fault) = fault(&case, &wanted, &settings, advance) {
                        return Err(Failure::shrunk(case, fault, &settings, advance));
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

/// Builds an engine and runs it, and gives the generations that it reports.
type Advance<'a> = dyn Fn(Settings, &mut Board, u64) -> Result<u64, Error> + 'a;

fn expected(case: &Case, kernel: &dyn Kernel) -> Board {
    let mut board = case.board.clone();
    match kernel.variant() {
        Some(next) => reference::advance_with(&mut board, case.generations, next),
        None => reference::advance(&mut board, case.generations),
    }
    .expect("a test board is small");
    board
}

/// What is wrong with the engine's answer to `case`, if anything.
fn fault(
    case: &Case,
    expected: &Board,
    settings: &Settings,
    advance: &Advance<'_>,
) -> Option<String> {
    let mut board = case.board.clone();
    let settings = settings.clone().with_threads(case.threads);
    let shape = |board: &Board| (board.size(), board.rule(), board.edges());
    match catch_panic(|| advance(settings, &mut board, case.generations)) {
        Err(error) => Some(format!("{error}\n")),
        Ok(_) if shape(&board) != shape(expected) => {
            Some("the size, the rule or the edges changed\n".into())
        }
        Ok(_) if board != *expected => Some(side_by_side(&case.board, expected, &board)),
        Ok(done) => {
            (done != case.generations).then(|| format!("the outcome says {done} generations\n"))
        }
    }
}

/// A case that went wrong, shrunk. It prints the board and the wrong cells, also through `unwrap`.
pub struct Failure {
    case: Box<Case>,
    kernel: String,
    depth: Option<usize>,
    fault: String,
}

impl Failure {
    fn shrunk(case: Case, mut last: String, settings: &Settings, advance: &Advance<'_>) -> Self {
        let case = case.shrink(|case| {
            let fault = fault(case, &expected(case, settings.kernel()), settings, advance);
            fault.map(|fault| last = fault).is_some()
        });
        let kernel = settings.kernel().name().to_owned();
        Self { case: Box::new(case), kernel, depth: settings.depth(), fault: last }
    }

    /// The smallest failing case that was found.
    pub fn case(&self) -> &Case {
        &self.case
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Case { board, generations, threads } = &*self.case;
        let (size, rule, edges) = (board.size(), board.rule(), board.edges());
        let depth = self.depth.map_or("default".into(), |depth| depth.to_string());
        writeln!(f, "failed on {size}, rule {rule}, edges {edges}, {generations} generation(s)")?;
        writeln!(f, "with kernel {}, {threads} thread(s), depth {depth}", self.kernel)?;
        f.write_str(&self.fault)
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
