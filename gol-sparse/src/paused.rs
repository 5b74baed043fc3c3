//! Keeping the search of a run that was stopped, as it is for a checkpoint.
//!
//! If the search began anew with every call, a period that takes longer to find than one call lasts
//! would never be found.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use gol_core::Board;

use crate::search::Search;

/// The board that the last stopped run left, and its search.
#[derive(Default)]
pub(crate) struct Paused(Mutex<Option<(Board, Search)>>);

impl Paused {
    /// The kept search, if it led to this very `board`. Either way it is kept no longer.
    pub(crate) fn take(&self, board: &Board) -> Option<Search> {
        let (left, search) = self.lock().take()?;
        (left == *board).then_some(search)
    }

    /// Keeps `search`, unless there is no memory for a copy of `board`.
    pub(crate) fn keep(&self, board: &Board, search: Search) {
        *self.lock() = board.try_clone().ok().map(|left| (left, search));
    }

    /// What is kept is only ever replaced whole, so a panic cannot damage it.
    fn lock(&self) -> MutexGuard<'_, Option<(Board, Search)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A clone of an engine starts with nothing kept.
impl Clone for Paused {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Paused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Paused").finish_non_exhaustive()
    }
}
