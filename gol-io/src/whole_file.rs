//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;
use crate::destination::{Destination, standard_stream};

/// Output is gathered into pieces of this size, so that system calls are few.
pub(crate) const BUFFER_BYTES: usize = 64 << 10;

/// A file under a temporary name, which takes its real one on [`WholeFile::commit`].
///
/// Until then, an older file of that name is untouched. Dropping it removes the temporary file.
/// The two are in one folder, so taking the name is a single rename, and a reader sees either the
/// old file or the whole new one. A device or a pipe cannot be replaced, and is written directly.
///
/// ```
/// use std::fs;
/// use std::io::Write;
///
/// use gol_io::WholeFile;
///
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("results.txt");
/// fs::write(&path, "old")?;
///
/// let mut file = WholeFile::create(&path)?;
/// file.write_all(b"new")?;
/// assert_eq!(fs::read(&path)?, b"old");
///
/// file.commit()?;
/// assert_eq!(fs::read(&path)?, b"new");
/// # Ok::<(), gol_io::Error>(())
/// ```
///
/// # Errors
///
/// Every method that fails gives [`Error::InFile`], which names the file.
#[derive(Debug)]
pub struct WholeFile {
    out: BufWriter<File>,
    /// `None` for a device or a pipe, which is written directly.
    temporary: Option<TempPath>,
    path: PathBuf,
}

impl WholeFile {
    /// Starts a file that will replace `path`, or the file that `path` links to. That file need
    /// not exist yet, and the link stays a link.
    pub fn create(path: &Path) -> Result<Self, Error> {
        Self::start(path).map_err(|error| cannot_be_written(path, &error))
    }

    /// Finds out early whether `path` can be written, and leaves it as it is.
    pub fn check(path: &Path) -> Result<(), Error> {
        if Destination::is_stream(path) {
            // Opening and closing a pipe would end its reader.
            fs::metadata(path).map_err(|error| cannot_be_written(path, &error))?;
        } else {
            Self::create(path)?;
        }
        Ok(())
    }

    /// Creates the file, fills it with `write`, and commits it if that succeeds.
    pub fn write_with(
        path: &Path,
        write: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut file = Self::create(path)?;
        write(&mut file).map_err(|error| error.in_file(path))?;
        file.commit()
    }

    fn start(path: &Path) -> io::Result<Self> {
        match Destination::of(path)? {
            Destination::File(target) => Self::for_file(target),
            Destination::Device | Destination::Descriptor => Self::for_stream(path),
        }
    }

    fn for_stream(path: &Path) -> io::Result<Self> {
        let stream = match standard_stream(path) {
            Some(stream) => stream,
            None => File::options().append(true).open(path)?,
        };
        Ok(Self { out: BufWriter::new(stream), temporary: None, path: path.into() })
    }

    fn for_file(path: PathBuf) -> io::Result<Self> {
        let existing = fs::metadata(&path).ok();
        let folder = path.parent().unwrap_or(&path);
        // Opened here, since `tempfile` would let nobody but the owner read it.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".gol-")
            .suffix(".tmp")
            .make_in(folder, |name| File::options().write(true).create_new(true).open(name))?
            .into_parts();
        if let Some(existing) = existing {
            // A rename would replace even a read-only file, so check that this one may be written.
            File::options().write(true).open(&path)?;
            file.set_permissions(existing.permissions())?;
        }
        let out = BufWriter::with_capacity(BUFFER_BYTES, file);
        Ok(Self { out, temporary: Some(temporary), path })
    }

    /// Where the file is meanwhile, for other processes that write parts of it.
    pub fn temporary_path(&self) -> &Path {
        self.temporary.as_deref().unwrap_or(&self.path)
    }

    /// Puts the file on the disk, and then gives it its name.
    pub fn commit(self) -> Result<(), Error> {
        let path = self.path.clone();
        self.finish().map_err(|error| Error::Io(error).in_file(&path))
    }

    fn finish(mut self) -> io::Result<()> {
        self.out.flush()?;
        if let Some(temporary) = self.temporary {
            self.out.get_ref().sync_all()?;
            drop(self.out);
            temporary.persist(&self.path)?;
        }
        Ok(())
    }
}

fn cannot_be_written(path: &Path, cause: &io::Error) -> Error {
    Error::Refused(format!("cannot be written: {cause}")).in_file(path)
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
