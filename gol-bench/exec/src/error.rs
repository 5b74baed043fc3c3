//! Why an experiment could not be run, or a saved one read.

/// Why an experiment could not be run, or a saved one read.
///
/// A contender that is wrong or crashes is no error: that is a [`Status`](crate::Status) of its
/// row.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// What was asked makes no sense. The message says what would.
    #[error("{0}")]
    Invalid(String),
    /// A board could not be made, or the machine could not run an engine.
    #[error(transparent)]
    Core(#[from] gol_core::Error),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] gol_io::Error),
    /// A stop was requested before there was anything to show.
    #[error("interrupted")]
    Interrupted,
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::File(error.into())
    }
}
