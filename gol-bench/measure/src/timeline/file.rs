//! Saving charts in the kind of file that a path names.

use std::path::Path;

use gol_exec::Error;
use gol_exec::files::write_text;

use super::{Chart, svg, trace_events};

/// Finds out before a run whether [`save`] knows the extension of `path`.
///
/// # Errors
/// [`Error::Invalid`] unless it is `.svg` or `.json`.
pub fn check_extension(path: &Path) -> Result<(), Error> {
    writer_for(path).map(drop)
}

/// Writes `charts` to `path`, whole or not at all: as [`svg()`] if it ends in `.svg`, and as
/// [`trace_events()`] if it ends in `.json`.
///
/// # Errors
/// [`Error::Invalid`] for any other extension, and [`Error::File`] if it cannot be written.
pub fn save(path: &Path, charts: &[Chart]) -> Result<(), Error> {
    write_text(path, &writer_for(path)?(charts))
}

fn writer_for(path: &Path) -> Result<fn(&[Chart]) -> String, Error> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Ok(svg),
        Some("json") => Ok(trace_events),
        _ => Err(Error::Invalid(format!(
            "{}: a timeline's file must end in .svg, for a picture, or .json, for Perfetto",
            path.display()
        ))),
    }
}
