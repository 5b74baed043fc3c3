//! A mistake in a TOML file that a teacher wrote.

use std::fmt::Display;
use std::path::Path;

use gol_exec::Error;
use gol_exec::files::line_at;
use toml::Spanned;

/// What is wrong with a file, and where.
pub(crate) struct Mistake {
    /// In bytes from the start.
    offset: usize,
    cause: String,
}

impl Mistake {
    pub(crate) fn at<T>(value: &Spanned<T>, cause: impl Display) -> Self {
        Self { offset: value.span().start, cause: cause.to_string() }
    }

    /// The error, which starts with `FILE:LINE`, for the file at `path` that has this `text`.
    pub(crate) fn in_file(self, text: &str, path: &Path) -> Error {
        let line = line_at(text.as_bytes(), self.offset);
        Error::Invalid(format!("{}:{line}: {}", path.display(), self.cause))
    }
}

impl From<toml::de::Error> for Mistake {
    fn from(error: toml::de::Error) -> Self {
        let cause = error.message().replace("unknown field", "unknown key");
        Self { offset: error.span().map_or(0, |span| span.start), cause }
    }
}
