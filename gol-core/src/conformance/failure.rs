//! The report of a case that went wrong.

use std::fmt;

use super::Case;
use crate::Board;

/// A case that went wrong, shrunk. It prints the board and the wrong cells, also through `unwrap`.
pub struct Failure<A = Board> {
    pub(super) case: Box<Case<A>>,
    pub(super) report: String,
}

impl<A> Failure<A> {
    /// The smallest failing case that was found.
    pub fn case(&self) -> &Case<A> {
        &self.case
    }
}

impl<A> fmt::Display for Failure<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl<A> fmt::Debug for Failure<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<A> std::error::Error for Failure<A> {}
