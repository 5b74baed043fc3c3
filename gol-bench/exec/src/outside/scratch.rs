//! The temporary folder of one run.
//!
//! ```text
//! gol-bench-XXXXXX/
//!     stdin, stdout, stderr
//!     work/                  all that a sandbox needs to show
//!         run/run/           where the program starts, if it writes to `../..`; else that is work/
//! ```
//!
//! The program may have put anything in place of a file, so only plain files are ever opened.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempDir;

use crate::Error;

/// More than a file system keeps back in a part-used block.
const PROBE_BYTES: usize = 16 << 10;
/// A walk of the folder stops after this many entries, however many a program has made.
const MOST_ENTRIES: usize = 100_000;

/// The folder of one run. It goes when this is dropped.
pub struct Scratch {
    root: PathBuf,
    /// How many folders lie between [`Self::shown`] and [`Self::work`], with the latter.
    depth: usize,
    _remover: TempDir,
}

/// A plain file that the program may have written.
pub(super) struct Written {
    pub path: PathBuf,
    pub bytes: u64,
    pub modified: SystemTime,
}

impl Scratch {
    /// A new one, with nothing in it.
    pub fn new() -> Result<Self, Error> {
        Self::with_depth(0)
    }

    /// One in which a program can go up `depth` folders, and still be inside.
    pub(super) fn with_depth(depth: usize) -> Result<Self, Error> {
        let folder = tempfile::Builder::new().prefix("gol-bench-").tempdir().map_err(unwritable)?;
        // The program may run elsewhere, and the system names its open files by their real paths.
        let scratch = Self { root: folder.path().canonicalize()?, depth, _remover: folder };
        fs::create_dir_all(scratch.work()).map_err(unwritable)?;
        Ok(scratch)
    }

    /// The whole folder. Its name is unique, and so also names the run.
    pub(super) fn root(&self) -> &Path {
        &self.root
    }

    /// The folder that holds all that the program may write.
    pub(super) fn shown(&self) -> PathBuf {
        self.root.join("work")
    }

    /// The folder that the program starts in. The protocol's names are relative to it.
    pub(super) fn work(&self) -> PathBuf {
        let mut work = self.shown();
        for _ in 0..self.depth {
            work.push("run");
        }
        work
    }

    pub(super) fn stdin(&self) -> PathBuf {
        self.root.join("stdin")
    }

    pub(super) fn stdout(&self) -> PathBuf {
        self.root.join("stdout")
    }

    /// The file of standard error.
    pub fn stderr(&self) -> PathBuf {
        self.root.join("stderr")
    }

    pub(super) fn create(&self, path: &Path) -> Result<File, Error> {
        File::create(path).map_err(unwritable)
    }

    /// Whether `path` stays in this folder when its links are followed.
    pub(super) fn holds(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|real| real.starts_with(&self.root))
    }

    /// The plain files in [`Self::shown`] and below it. Links are not followed.
    pub(super) fn files(&self) -> Vec<Written> {
        let mut files = Vec::new();
        let mut folders = vec![self.shown()];
        let mut entries_left = MOST_ENTRIES;
        while let Some(folder) = folders.pop() {
            let Ok(entries) = folder.read_dir() else { continue };
            for entry in entries.flatten().take(entries_left) {
                entries_left -= 1;
                let Ok(facts) = entry.metadata() else { continue };
                if facts.is_dir() {
                    folders.push(entry.path());
                } else if facts.is_file() {
                    let modified = facts.modified().unwrap_or(SystemTime::UNIX_EPOCH);
                    files.push(Written { path: entry.path(), bytes: facts.len(), modified });
                }
            }
        }
        files
    }

    /// Checks that there is still room here. If not, the program may have been unable to write.
    pub fn check_room(&self) -> Result<(), Error> {
        let probe = tempfile::tempfile_in(&self.root);
        match probe.and_then(|mut file| file.write_all(&[1; PROBE_BYTES])) {
            Err(error) if is_lack_of_room(&error) => Err(unwritable(error)),
            // Anything else, such as a folder that is gone, is the program's own doing.
            _ => Ok(()),
        }
    }
}

fn is_lack_of_room(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
}

/// The error for anything that could not be written to the temporary folder.
pub(super) fn unwritable(cause: impl std::fmt::Display) -> Error {
    Error::Invalid(format!(
        "the temporary folder {} cannot be written: {cause}; make room there, or set TMPDIR to \
         another folder",
        std::env::temp_dir().display()
    ))
}

/// Up to so many `bytes` of the plain file at `path`, as text.
pub fn start_of(path: &Path, bytes: u64) -> io::Result<String> {
    let mut start = Vec::new();
    open_plain(path)?.take(bytes).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start).into_owned())
}

/// Opens `path`, unless it is a pipe, a device or the like, on which we could wait for ever.
pub fn open_plain(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is no plain file"));
    }
    File::open(path)
}
