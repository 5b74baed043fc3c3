//! Where the time of a watched run went.

use serde::{Deserialize, Serialize};

/// What a watched run of a parallel row showed. Shares are of its length times its threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// How closely it could be watched.
    pub detail: Detail,
    /// The share in which threads were at work.
    pub busy: f64,
    /// What its threads take to start and join, at this machine's price for one.
    pub thread_start: f64,
    /// Idle during long stretches on one thread.
    pub serial: f64,
    /// Idle because one thread had more than its share of the rest.
    pub imbalance: f64,
    /// Idle for none of those reasons, between two pieces of a worker's work.
    pub waiting: f64,
    /// Whether one thread did all the work.
    pub one_thread: bool,
    /// All the threads of the run.
    pub threads_started: usize,
    /// Those that had real work in the same part of it.
    pub threads_working: usize,
}

/// How closely a run could be watched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    /// Its bands timed their own calls.
    Bands,
    /// The system said when each thread ran. One that spins while it waits then looks busy.
    Threads,
    /// The system gave only the CPU time of the whole.
    #[default]
    Totals,
}
