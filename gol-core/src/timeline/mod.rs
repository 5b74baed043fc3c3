//! What each thread of a run was doing, and when.
//!
//! Give a [`Recorder`] to an engine in its settings. Every band that the engine loads through its
//! [`Plan`](crate::Plan) then times its own calls, so the engine needs no code for this.
//!
//! ```
//! use gol_core::timeline::{Activity, Recorder};
//! use gol_core::{Control, Plan, Settings, Size, Soup};
//!
//! let mut board = Soup::new(1).board(Size::new(100, 100)?)?;
//! let recorder = Recorder::new();
//! let settings = Settings::new().with_recorder(recorder.clone());
//! Plan::new(&board, 50, &settings)?.run_in_turn(&mut board, &Control::new())?;
//!
//! let timeline = recorder.timeline();
//! assert_eq!(timeline.lanes.len(), 1);
//! assert!(timeline.lanes[0].spans().iter().any(|span| span.activity == Activity::Compute));
//! # Ok::<(), gol_core::Error>(())
//! ```

mod lane;
mod recorder;
mod timed_band;

use std::fmt;
use std::time::Duration;

pub use lane::Lane;
pub use recorder::Recorder;
pub(crate) use timed_band::TimedBand;

/// A run, as a lane for each worker. Whatever a lane's spans leave out is waiting.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Timeline {
    /// The length of the whole run.
    pub duration: Duration,
    /// A lane for each thread. One that starts after another has ended takes over its lane.
    pub lanes: Vec<Lane>,
    /// The threads that took part. There are more than lanes if threads came and went.
    pub threads: usize,
}

impl Timeline {
    /// A run of `duration`, in which `threads` took turns in these `lanes`.
    pub fn new(duration: Duration, lanes: Vec<Lane>, threads: usize) -> Self {
        Self { duration, lanes, threads }
    }
}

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
