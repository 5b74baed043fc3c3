//! Saving charts in the kind of file that a path names.

use std::io::Write;
use std::path::Path;

use gol_exec::Error;
use gol_io::WholeFile;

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
    let text = writer_for(path)?(charts);
    Ok(WholeFile::write_with(path, |file| Ok(file.write_all(text.as_bytes())?))?)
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
