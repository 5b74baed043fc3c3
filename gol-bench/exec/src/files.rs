//! Small things that every reader and writer of the bench's own files needs.

use std::ffi::OsStr;
use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use gol_io::WholeFile;

use crate::Error;

/// The error for whatever is wrong with the file or folder at `path`.
pub fn invalid(path: &Path, cause: impl Display) -> Error {
    Error::Invalid(format!("{}: {cause}", path.display()))
}

/// The number of the line, from 1, that has the byte at `offset`.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    let before = String::from_utf8_lossy(&text[..offset.min(text.len())]);
    1 + before.replace("\r\n", "\n").matches(['\r', '\n']).count()
}

/// The text of the file at `path`, which may have up to `most_mebibytes`.
pub fn read_text(path: &Path, most_mebibytes: usize) -> Result<String, Error> {
    let most_bytes = most_mebibytes << 20;
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| gol_io::text(file).take(most_bytes as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| invalid(path, error))?;
    if bytes.len() > most_bytes {
        return Err(invalid(path, format!("it passes the limit of {most_mebibytes} MiB")));
    }
    String::from_utf8(bytes).map_err(|error| {
        let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
        invalid(
            path,
            format!("line {line}: this is not UTF-8 text; name another file, or save it as UTF-8"),
        )
    })
}

/// Writes a file whole or not at all. A script is marked as a program.
pub fn write_text(path: &Path, text: &str) -> Result<(), Error> {
    WholeFile::write_with(path, |file| Ok(file.write_all(text.as_bytes())?))?;
    #[cfg(unix)]
    if text.starts_with("#!") {
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}

/// What is in `folder`, in the order of the names, and without clutter.
pub fn entries_of(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut paths = Vec::new();
    for entry in folder.read_dir().map_err(|error| invalid(folder, error))? {
        let entry = entry.map_err(|error| invalid(folder, error))?;
        if !is_clutter(&entry.file_name()) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// Whether a file or folder was left by an editor, a version control system or a desktop.
pub fn is_clutter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

/// Makes a folder, and any above it.
pub fn make_folder(path: &Path) -> Result<(), Error> {
    std::fs::create_dir_all(path).map_err(|error| unwritable(path, error))
}

/// The error for a `path` that could not be written to.
pub fn unwritable(path: &Path, error: std::io::Error) -> Error {
    Error::Invalid(format!("{} cannot be written: {error}", path.display()))
}

/// A short text that changes whenever `value` does.
pub fn fingerprint(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// The error for work that `control` has asked to stop, if it has.
pub fn unless_stopped(control: &gol_core::Control) -> Result<(), Error> {
    if control.is_stopped() { Err(Error::Interrupted) } else { Ok(()) }
}
