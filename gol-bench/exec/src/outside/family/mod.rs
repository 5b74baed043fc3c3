//! All the processes of one run: what CPU time they use, and how they are ended.
//!
//! Each system has a `Family` with the same methods.

use std::time::Duration;

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(super) use self::unix::Family;
#[cfg(windows)]
pub(super) use self::windows::Family;

/// How long to wait for a process that has been killed.
pub(super) const DYING: Duration = Duration::from_secs(2);
