//! The program's surroundings: its standard streams, Ctrl-C and the progress bar.
//!
//! All of this belongs to the whole process, so the library's public items never use it.

mod progress;
mod signals;
mod streams;

pub(crate) use progress::Progress;
pub(crate) use signals::{DeferredExit, catch_signals, interrupted, watched};
pub(crate) use streams::{is_quiet, note, print, print_with, say, set_quiet};
