//! The report of a case that went wrong.

use std::fmt;

use super::Case;
use super::subject::{Subject, expected_board};
use crate::Settings;

/// A case that went wrong, shrunk. It prints the board and the wrong cells, also through `unwrap`.
pub struct Failure {
    case: Box<Case>,
    kernel: String,
    depth: Option<usize>,
    fault: String,
}

impl Failure {
    /// Shrinks `case`, which showed `fault` under `settings`.
    pub(super) fn shrunk(
        case: Case,
        mut fault: String,
        settings: &Settings,
        subject: &Subject<'_>,
    ) -> Self {
        // The last case that fails is the one reported, so the last fault is the one to keep.
        let smallest = case.shrink(|smaller| {
            let expected = expected_board(smaller, settings.kernel());
            let Some(found) = subject.fault(smaller, &expected, settings) else {
                return false;
            };
            fault = found;
            true
        });
        let kernel = settings.kernel().name().to_owned();
        Self { case: Box::new(smallest), kernel, depth: settings.depth(), fault }
    }

    /// The smallest failing case that was found.
    pub fn case(&self) -> &Case {
        &self.case
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Case { board, generations, threads } = &*self.case;
        let depth = match self.depth {
            Some(depth) => depth.to_string(),
            None => "default".to_owned(),
        };
        writeln!(
            f,
            "failed on {}, rule {}, edges {}, {generations} generation(s)",
            board.size(),
            board.rule(),
            board.edges()
        )?;
        writeln!(f, "with kernel {}, {threads} thread(s), depth {depth}", self.kernel)?;
        f.write_str(&self.fault)
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
