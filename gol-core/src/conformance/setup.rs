//! What an engine is built with in each turn of a case, and how a report names that.

use super::Case;
use super::disturbance::Disturbance;
use super::specimen::Specimen;
use crate::{Kernel, Settings};

/// The kernel's own depth, the textbook's, a small one, and one that is thicker than any band.
const DEPTHS: [Option<usize>; 4] = [None, Some(1), Some(3), Some(1000)];

/// Enough to outnumber the rows of most cases, and few enough to start quickly.
const MOST_THREADS: usize = 13;

/// What an engine is built with, apart from its threads, and what is done to its run.
pub(super) struct Setup<'a> {
    /// Settings that choose the kernel. A grid has none.
    pub kernel: Option<&'a Settings>,
    pub depth: Option<usize>,
    pub disturbance: Option<Disturbance>,
}

impl Setup<'_> {
    pub(super) fn settings(&self, threads: usize) -> Settings {
        let settings = self.kernel.cloned().unwrap_or_default().with_threads(threads);
        match self.depth {
            Some(depth) => settings.with_depth(depth),
            None => settings,
        }
    }
}

/// The lines that name a case.
pub(super) fn heading<A: Specimen>(case: &Case<A>, setup: &Setup<'_>) -> String {
    let counted = |count: u64, thing: &str| match count {
        1 => format!("1 {thing}"),
        _ => format!("{count} {thing}s"),
    };
    let generations = counted(case.generations, "generation");
    let threads = counted(case.threads as u64, "thread");
    let kernel = setup.kernel.map(|settings| describe_kernel(settings.kernel()));
    let kernel = kernel.unwrap_or_default();
    let depth = setup.depth.map_or("default".into(), |depth| depth.to_string());
    let when = setup.disturbance.map(|it| format!("when {it}\n")).unwrap_or_default();
    let board = case.board.describe();
    format!("{board}, {generations}\nwith {kernel}{threads}, depth {depth}\n{when}")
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
pub(super) fn thread_counts(case_index: usize, height: usize) -> [usize; 6] {
    let four_to_seven = 4 + case_index % 4;
    let more_than_rows = (height + 1).min(MOST_THREADS);
    [1, 1, 2, 3, four_to_seven, more_than_rows]
}

/// The depth for one turn of a case, or `None` for the kernel's own.
pub(super) fn depth(case_index: usize, turn: usize) -> Option<usize> {
    if turn == 0 {
        return None;
    }
    // Cases come three to a size and kind of edge. Each three start one further along the depths,
    // so that every count of threads meets every depth.
    DEPTHS[(case_index / 3 + turn) % DEPTHS.len()]
}
