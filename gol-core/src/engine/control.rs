//! The two things that another thread may do to a run: watch it, and stop it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// A stop flag and a progress counter, shared with a run.
///
/// Every method takes `&self`, so one thread can watch or stop a run that another is making. An
/// engine looks at the flag between exchanges. Nothing lowers it again: after a stop, the next run
/// needs a new control.
///
/// ```
/// use gol_core::{Board, Control, Plan, Settings};
///
/// let mut board: Board = "00000 01110 00000 00000".parse()?;
/// let settings = Settings::new();
/// let plan = Plan::new(&board, 10, &settings)?;
///
/// let control = Control::new();
/// plan.run_in_turn(&mut board, &control)?;
/// assert_eq!(control.progress(), 10);
///
/// control.stop();
/// let outcome = plan.run_in_turn(&mut board, &control)?;
/// assert_eq!(outcome.generations, 0);
/// # Ok::<(), gol_core::Error>(())
/// ```
#[derive(Debug, Default)]
#[repr(align(128))] // Written every exchange, so it keeps its cache line to itself.
pub struct Control {
    stop: AtomicBool,
    generations: AtomicU64,
}

impl Control {
    /// No stop requested, and no progress.
    pub const fn new() -> Self {
        Self { stop: AtomicBool::new(false), generations: AtomicU64::new(0) }
    }

    /// Asks the run to end between two exchanges, with a whole board.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether a stop was requested.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Counts `generations` as done. An engine calls this after each exchange.
    #[inline]
    pub fn add_progress(&self, generations: u64) {
        self.generations.fetch_add(generations, Relaxed);
    }

    /// The generations done by all the runs that were given this control.
    pub fn progress(&self) -> u64 {
        self.generations.load(Relaxed)
    }
}
