//! Why a file could not be read or written.

use std::io;
use std::path::{Path, PathBuf};

/// Why a file could not be read or written. Text quoted from the file is escaped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A fault at a known line of a text file.
    #[error("line {line}: {cause}")]
    AtLine {
        /// The line, counted from 1.
        line: u64,
        /// What is wrong, and what to do.
        cause: String,
    },
    /// A fault in the file as a whole, a limit passed, or a format that cannot hold a board.
    #[error("{0}")]
    Refused(String),
    /// The board could not be made.
    #[error(transparent)]
    Board(#[from] gol_core::Error),
    /// The operating system's error.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Any of the others, in a named file.
    #[error("{}: {error}", path.display())]
    InFile {
        /// The file.
        path: PathBuf,
        /// What went wrong there.
        error: Box<Error>,
    },
}

impl Error {
    /// The same error, naming the file.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        Self::InFile { path: path.to_owned(), error: Box::new(self) }
    }

    pub(crate) fn at(line: u64, cause: impl Into<String>) -> Self {
        Self::AtLine { line, cause: cause.into() }
    }

    pub(crate) fn refused(cause: impl Into<String>) -> Self {
        Self::Refused(cause.into())
    }
}

/// The start of some text from a file, in quotes, and safe to show on a terminal.
pub(crate) fn quoted(text: &[u8]) -> String {
    /// Enough to find the place by, and short enough for one line of a message.
    const MAX_BYTES: usize = 40;

    let start = String::from_utf8_lossy(&text[..text.len().min(MAX_BYTES)]);
    let ellipsis = if text.len() > MAX_BYTES { "..." } else { "" };
    format!("{start:?}{ellipsis}")
}

/// The unit in which messages give a limit.
pub(crate) const MIB: u64 = 1 << 20;
