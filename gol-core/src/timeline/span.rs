//! What a thread was doing, from when to when.

use std::fmt;
use std::time::Duration;

/// A stretch of one activity. Its times are counted from the start of the run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// What the thread was doing.
    pub activity: Activity,
    /// When it began.
    pub start: Duration,
    /// When it ended.
    pub end: Duration,
}

impl Span {
    /// How long it lasted.
    pub fn duration(&self) -> Duration {
        self.end.saturating_sub(self.start)
    }
}

/// What a thread can be busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Activity {
    /// Copying rows into the kernel's layout.
    Load,
    /// Posting rims, and taking in ghosts.
    Exchange,
    /// Advancing cells, ghosts included.
    Compute,
    /// Copying rows back to the board.
    Store,
    /// Using a CPU, which is all that can be seen of a thread from outside.
    Running,
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Load => "load",
            Self::Exchange => "exchange",
            Self::Compute => "compute",
            Self::Store => "store",
            Self::Running => "running",
        })
    }
}
