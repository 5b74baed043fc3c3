//! Where the bytes go that are written to a path.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

/// Linux follows no longer a chain of links than this.
const MAX_LINKS: usize = 40;

/// What a path stands for, to one who wants to write there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A file that can be replaced, or made. Its path is absolute, and has no links in it.
    File(PathBuf),
    /// A device or a named pipe.
    Device,
    /// Whatever the shell has opened for us, under a name like `/dev/stdout` or `/dev/fd/3`.
    Descriptor,
}

impl Destination {
    /// Follows the links of `path`, even to a file that does not exist yet.
    ///
    /// # Errors
    /// If no file could ever have that name.
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..=MAX_LINKS {
            path = in_its_real_folder(&path)?;
            if is_descriptor(&path) {
                return Ok(Self::Descriptor);
            }
            match fs::symlink_metadata(&path) {
                Ok(found) if found.is_symlink() => path = path.with_file_name(path.read_link()?),
                Ok(found) if found.is_dir() => return Err(names_a_folder()),
                Ok(found) if found.is_file() => return Ok(Self::File(path)),
                Ok(_) => return Ok(Self::Device),
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::File(path)),
                Err(error) => return Err(error),
            }
        }
        Err(io::Error::other("its links form a loop"))
    }

    /// Whether what is written to `path` can be neither replaced nor read back.
    pub fn is_stream(path: &Path) -> bool {
        matches!(Self::of(path), Ok(Self::Device | Self::Descriptor))
    }
}

/// `path`, with every link followed except the last.
fn in_its_real_folder(path: &Path) -> io::Result<PathBuf> {
    let name = path.file_name().ok_or_else(names_a_folder)?;
    // `file_name` overlooks a last `/` or `/.`, and the system does not.
    if !path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()) {
        return Err(names_a_folder());
    }
    let path = path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    Ok(folder.canonicalize()?.join(name))
}

fn names_a_folder() -> io::Error {
    io::Error::new(ErrorKind::IsADirectory, "it names a folder, not a file")
}

/// On Linux `/dev/stdout` leads to `/proc/PID/fd/1`, and on other systems to `/dev/fd/1`.
fn is_descriptor(path: &Path) -> bool {
    let Some(folder) = path.parent() else { return false };
    folder == "/dev/fd" || (folder.starts_with("/proc") && folder.ends_with("fd"))
}

/// Our own standard output or error, if `path` leads to the same place.
///
/// A file that is opened anew has a position of its own. What was written through it would be
/// overwritten by whatever the program printed next.
#[cfg(unix)]
pub(crate) fn standard_stream(path: &Path) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let wanted = fs::metadata(path).ok()?;
    for descriptor in [io::stdout().as_fd(), io::stderr().as_fd()] {
        let stream = File::from(descriptor.try_clone_to_owned().ok()?);
        let found = stream.metadata().ok()?;
        if found.dev() == wanted.dev() && found.ino() == wanted.ino() {
            return Some(stream);
        }
    }
    None
}

#[cfg(not(unix))]
pub(crate) fn standard_stream(_path: &Path) -> Option<File> {
    None
}
