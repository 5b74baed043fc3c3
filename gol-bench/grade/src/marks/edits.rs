//! Replacing a file that a person may have edited.
//!
//! A hidden file beside it knows what we last wrote. If it holds anything else, it is first moved
//! aside, to a name like `grades.earlier-1.csv`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use gol_exec::Error;
use gol_exec::files::{fingerprint, write_text};

/// Makes the file at `path` hold `text`, or without one removes it. Says where any edit went.
///
/// # Errors
/// If it cannot be written.
pub fn replace_keeping_edits(path: &Path, text: Option<&str>) -> Result<Option<PathBuf>, Error> {
    // A link, a pipe or a device is only written to.
    let is_plain = || path.symlink_metadata().is_ok_and(|facts| facts.is_file());
    let old = if is_plain() { Some(fs::read(path)?) } else { None };
    if old.as_deref() == text.map(str::as_bytes) {
        return Ok(None);
    }
    let receipt =
        path.with_file_name(format!(".{}.written", path.file_name().unwrap_or_default().display()));
    let is_edited =
        old.is_some_and(|old| fs::read_to_string(&receipt).ok() != Some(fingerprint(old)));
    let aside = if is_edited { move_aside(path)? } else { None };
    match text {
        Some(text) => write_text(path, text)?,
        None if is_plain() => fs::remove_file(path)?,
        None => {}
    }
    if let Some(text) = text.filter(|_| is_plain()) {
        fs::write(receipt, fingerprint(text.as_bytes()))?;
    }
    Ok(aside)
}

/// Gives the file at `path`, if there is one, a name that nothing has, and says which.
pub(super) fn move_aside(path: &Path) -> io::Result<Option<PathBuf>> {
    let ending = path.extension().unwrap_or_default().display();
    let mut names = (1..).map(|number| path.with_extension(format!("earlier-{number}.{ending}")));
    let aside = names.find(|name| name.symlink_metadata().is_err()).filter(|_| path.exists());
    aside.map(|aside| fs::rename(path, &aside).map(|()| aside)).transpose()
}
