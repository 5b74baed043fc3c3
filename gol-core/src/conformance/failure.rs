//! The report of a case that went wrong.

use std::fmt;

use super::Case;
use super::subject::Finding;
use crate::Board;

/// A case that went wrong, shrunk. It prints the board and the wrong cells, also through `unwrap`.
pub struct Failure {
    case: Box<Case>,
    report: String,
}

impl Failure {
    pub(super) fn of(finding: Finding<Board>) -> Self {
        Self { case: Box::new(Case::of(finding.trial)), report: finding.report }
    }

    /// The smallest failing case that was found.
    pub fn case(&self) -> &Case {
        &self.case
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
