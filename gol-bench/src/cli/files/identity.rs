//! Telling whether two paths lead to one file.

use std::fs::Metadata;
use std::path::{Path, PathBuf};

use gol_io::Destination;

/// What is the same for every name of a file.
#[derive(PartialEq)]
pub(super) enum FileId {
    /// Hard links share these, and so does a standard stream that was redirected to the file.
    #[cfg(unix)]
    Inode { device: u64, number: u64 },
    /// An absolute path without links, for a file that does not exist yet.
    Path(PathBuf),
}

impl FileId {
    /// `None` for a terminal or a device like `/dev/null`, which holds nothing that could be lost,
    /// and for a path where no file can be.
    pub(super) fn of(path: &Path) -> Option<Self> {
        if let Ok(found) = path.metadata() {
            return Self::of_existing(path, &found);
        }
        match Destination::of(path).ok()? {
            Destination::File(target) => Some(Self::Path(target)),
            Destination::Device | Destination::Descriptor => None,
        }
    }

    #[cfg(unix)]
    fn of_existing(_path: &Path, found: &Metadata) -> Option<Self> {
        use std::os::unix::fs::{FileTypeExt, MetadataExt};

        // One socket often serves as both standard input and standard output.
        if found.file_type().is_char_device() || found.file_type().is_socket() {
            return None;
        }
        Some(Self::Inode { device: found.dev(), number: found.ino() })
    }

    #[cfg(not(unix))]
    fn of_existing(path: &Path, _found: &Metadata) -> Option<Self> {
        path.canonicalize().ok().map(Self::Path)
    }
}
