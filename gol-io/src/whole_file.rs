//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;

/// A file under a temporary name, which takes its real one on [`WholeFile::commit`].
///
/// Until then, an older file of that name is untouched. Dropping it removes the temporary file.
#[derive(Debug)]
pub struct WholeFile {
    out: BufWriter<File>,
    /// `None` for a device or a pipe, which is written directly.
    temporary: Option<TempPath>,
    path: PathBuf,
}

impl WholeFile {
    /// Starts a file that will replace `path`, or the file that `path` links to.
    pub fn create(path: &Path) -> Result<Self, Error> {
        Self::start(path)
            .map_err(|error| Error::Refused(format!("cannot be written: {}", error)).in_file(path))
    }

    /// Finds out early whether `path` can be written, and leaves it as it is.
    pub fn check(path: &Path) -> Result<(), Error> {
        // Opening and closing a pipe would end its reader.
        if is_stream(path) { Ok(()) } else { Self::create(path).map(drop) }
    }

    /// Writes `path` with `write`. Errors name the file.
    pub fn write_with(
        path: &Path,
        write: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut file = Self::create(path)?;
        write(&mut file).map_err(|error| error.in_file(path))?;
        file.commit()
    }

    fn start(path: &Path) -> io::Result<Self> {
        if is_stream(path) {
            let out = BufWriter::new(File::options().append(true).open(path)?);
            return Ok(Self { out, temporary: None, path: path.into() });
        }
        let existing = fs::metadata(path).ok();
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let folder = path.parent().unwrap_or(&path);
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".gol-")
            .suffix(".tmp")
            .make_in(folder, create)?
            .into_parts();
        if let Some(existing) = existing {
            File::options().write(true).open(&path)?; // A rename would replace even a read-only file.
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { out: BufWriter::with_capacity(1 << 16, file), temporary: Some(temporary), path })
    }

    /// Where the file is meanwhile, for other processes that write parts of it.
    #[doc(hidden)] // For gol-mpi.
    pub fn temporary_path(&self) -> &Path {
        self.temporary.as_deref().unwrap_or(&self.path)
    }

    /// Puts the file on the disk, and then gives it its name.
    pub fn commit(self) -> Result<(), Error> {
        let Self { mut out, temporary, path } = self;
        let finish = || {
            out.flush()?;
            let Some(temporary) = temporary else { return Ok(()) };
            out.get_ref().sync_all()?;
            drop(out);
            temporary.persist(&path).map_err(|error| error.error)
        };
        finish().map_err(|error| Error::from(error).in_file(&path))
    }
}

/// Whether `path` is a device, a pipe, or a name for a file that the shell has already opened.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
