//! Saving charts in the kind of file that a path names.

use std::io::Write;
use std::path::Path;

use gol_exec::Error;
use gol_io::WholeFile;

use super::{Chart, svg, trace_events};

enum FileKind {
    Svg,
    TraceEvents,
}

impl FileKind {
    fn for_path(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("svg") {
            return Ok(Self::Svg);
        }
        if extension.eq_ignore_ascii_case("json") {
            return Ok(Self::TraceEvents);
        }
        Err(Error::Invalid(format!(
            "{}: a timeline's file must end in .svg, for a picture, or .json, for Perfetto",
            path.display()
        )))
    }
}

/// Finds out before a run whether [`save`] knows the extension of `path`.
///
/// # Errors
/// [`Error::Invalid`] unless it is `.svg` or `.json`.
pub fn check_extension(path: &Path) -> Result<(), Error> {
    FileKind::for_path(path)?;
    Ok(())
}

/// Writes `charts` to `path`, whole or not at all: as [`svg()`] if it ends in `.svg`, and as
/// [`trace_events`] if it ends in `.json`.
///
/// ```
/// # use gol_measure as gol_bench;
/// use gol_bench::timeline::{self, Chart};
/// use gol_core::timeline::Recorder;
///
/// let folder = tempfile::tempdir()?;
/// let charts = [Chart::new("Nothing yet", Recorder::new().timeline())];
/// timeline::save(&folder.path().join("run.json"), &charts)?;
/// assert!(timeline::save(&folder.path().join("run.png"), &charts).is_err());
/// # Ok::<(), gol_exec::Error>(())
/// ```
///
/// # Errors
/// [`Error::Invalid`] for any other extension, and [`Error::File`] if it cannot be written.
pub fn save(path: &Path, charts: &[Chart]) -> Result<(), Error> {
    let text = match FileKind::for_path(path)? {
        FileKind::Svg => svg(charts),
        FileKind::TraceEvents => trace_events(charts),
    };
    WholeFile::write_with(path, |file| Ok(file.write_all(text.as_bytes())?))?;
    Ok(())
}
