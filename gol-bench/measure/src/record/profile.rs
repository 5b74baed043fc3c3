//! What was seen in a watched run of a parallel row.

use serde::{Deserialize, Serialize};

/// Shares are of the run's length times its threads. The three kinds of idle time are each the most
/// that the evidence allows, so together they may pass what was idle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub sight: Sight,
    /// The share in which threads were at work.
    pub busy: f64,
    /// Idle while threads were started and joined.
    pub thread_start: f64,
    /// Idle during long stretches on one thread.
    pub serial: f64,
    /// Idle because one thread had more than its share of the rest.
    pub imbalance: f64,
    /// Whether one thread did all the work.
    pub one_thread: bool,
    /// All the threads of the run.
    pub threads_started: usize,
    /// Those that were alive at once and had real work.
    pub threads_working: usize,
}

impl Profile {
    /// Whether threads were started again and again, and not only once.
    pub(crate) fn replaces_threads(&self) -> bool {
        self.threads_started > 3 * self.threads_working.max(1) + 2
    }

    /// The index of the one that differs least from all the others.
    pub(crate) fn most_usual(profiles: &[Self]) -> Option<usize> {
        let oddness = |index: usize| -> f64 {
            profiles.iter().map(|other| profiles[index].distance(other)).sum()
        };
        (0..profiles.len()).min_by(|&a, &b| oddness(a).total_cmp(&oddness(b)))
    }

    fn distance(&self, other: &Self) -> f64 {
        (self.busy - other.busy).abs()
            + (self.serial - other.serial).abs()
            + (self.imbalance - other.imbalance).abs()
    }
}

/// How closely a run could be watched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sight {
    /// Its bands timed their own calls.
    Bands,
    /// The system said when each thread ran. One that spins while it waits then looks busy.
    Threads,
    /// The system gave only the CPU time of the whole.
    #[default]
    Totals,
}
