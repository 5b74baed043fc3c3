//! What the commands use beside their work: Ctrl-C and the progress bar.

use super::console::Exit;
pub(super) use crate::terminal::{DeferredExit, Progress, interrupted, watched};

/// From now on, a program that Ctrl-C ends has the exit code for that.
pub(super) fn catch_signals() -> anyhow::Result<()> {
    crate::terminal::catch_signals(Exit::Interrupted.code())
}
