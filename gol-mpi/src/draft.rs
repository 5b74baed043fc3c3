//! The temporary file of a snapshot, and clearing it away after a job that was killed.
//!
//! A launcher often kills a job in the middle of a save, and the temporary file is as large as the
//! board. So while `life.gol` is being saved, a *marker* called `.life.gol.saving` holds that
//! file's name, and the next save of `life.gol` removes what a marker names. A live job keeps its
//! marker locked, so its file is left alone.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use gol_io::{Error, WholeFile};

/// More than the length of any temporary file's name.
const MOST_MARKER_BYTES: u64 = 256;

/// Removes what a job left behind when it was killed while saving `path`. Gives whether there was
/// anything. One rank calls this alone.
pub fn clear_unfinished_save(path: &Path) -> bool {
    Draft::create(path).is_ok_and(|draft| draft.cleared_another)
}

/// A snapshot that has not yet taken its name. Dropping it removes it.
pub(crate) struct Draft {
    // Before the marker, so that it is removed first.
    file: WholeFile,
    _marker: Option<Marker>,
    cleared_another: bool,
}

impl Draft {
    /// Starts an empty file that will replace `path`.
    pub(crate) fn create(path: &Path) -> Result<Self, Error> {
        // Asked first, because opening a pipe can wait for ever.
        if path.exists() && !path.is_file() {
            return Err(not_a_file(path));
        }
        let file = WholeFile::create(path)?;
        let is_written_directly = file.temporary_path() == path;
        if is_written_directly {
            return Err(not_a_file(path));
        }

        let mut marker_name = OsString::from(".");
        marker_name.push(path.file_name().unwrap_or_default());
        marker_name.push(".saving");
        let marker_path = file.temporary_path().with_file_name(marker_name);

        // Markers only keep the folder tidy, so a save goes on without one if it must.
        let cleared_another = clear_abandoned(&marker_path).unwrap_or(false);
        let marker = Marker::create(marker_path, file.temporary_path()).ok();
        Ok(Self { file, _marker: marker, cleared_another })
    }

    /// Where the file is meanwhile.
    pub(crate) fn path(&self) -> &Path {
        self.file.temporary_path()
    }

    /// Gives the file its name.
    pub(crate) fn commit(self) -> Result<(), Error> {
        self.file.commit()
    }
}

fn not_a_file(path: &Path) -> Error {
    Error::Refused("cannot be written: ranks can share only an ordinary file".into()).in_file(path)
}

/// A marker of this job's own. Dropping it removes it.
struct Marker {
    path: PathBuf,
    /// It is locked for as long as it is open.
    file: File,
}

impl Marker {
    fn create(path: PathBuf, temporary: &Path) -> io::Result<Self> {
        let mut marker = Self { file: File::create_new(&path)?, path };
        // Some file systems have no locks. There, every marker looks abandoned.
        let _ = marker.file.try_lock();
        marker.file.write_all(temporary.file_name().unwrap_or_default().as_encoded_bytes())?;
        Ok(marker)
    }
}

impl Drop for Marker {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Removes the marker of a job that has gone, and the file that it names. Gives whether that file
/// was still there.
fn clear_abandoned(marker_path: &Path) -> io::Result<bool> {
    if !fs::symlink_metadata(marker_path)?.is_file() {
        return Ok(false);
    }
    // NFS locks only a file that is open for writing.
    let marker = File::options().read(true).write(true).open(marker_path)?;
    if let Err(TryLockError::WouldBlock) = marker.try_lock() {
        return Ok(false);
    }
    let mut name = String::new();
    marker.take(MOST_MARKER_BYTES).read_to_string(&mut name)?;
    let cleared =
        is_temporary_name(&name) && fs::remove_file(marker_path.with_file_name(&name)).is_ok();
    fs::remove_file(marker_path)?;
    Ok(cleared)
}

/// Whether [`WholeFile`] could have chosen `name`. No other file is ever removed for a marker.
fn is_temporary_name(name: &str) -> bool {
    name.starts_with(".gol-") && name.ends_with(".tmp") && !name.contains(std::path::is_separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files_in(folder: &Path) -> usize {
        folder.read_dir().unwrap().count()
    }

    /// Leaves what a job leaves when it is killed while saving `path`.
    fn abandon(path: &Path) {
        let draft = Draft::create(path).unwrap();
        draft._marker.as_ref().unwrap().file.unlock().unwrap();
        std::mem::forget(draft);
    }

    #[test]
    fn abandoned_drafts_do_not_pile_up() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("life.gol");
        for _ in 0..3 {
            abandon(&path);
            assert_eq!(files_in(folder.path()), 2);
        }
        assert!(!clear_unfinished_save(&folder.path().join("other.gol")));
        assert!(clear_unfinished_save(&path));
        assert_eq!(files_in(folder.path()), 0);
        assert!(!clear_unfinished_save(&path));
    }

    #[test]
    fn the_draft_of_a_live_job_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("life.gol");
        let draft = Draft::create(&path).unwrap();
        fs::write(draft.path(), "rows").unwrap();
        assert!(!clear_unfinished_save(&path));
        draft.commit().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"rows");
        assert_eq!(files_in(folder.path()), 1);
    }

    #[test]
    fn a_marker_removes_nothing_but_a_temporary_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("life.gol");
        fs::write(&path, "rows").unwrap();
        fs::write(folder.path().join(".life.gol.saving"), "life.gol").unwrap();
        assert!(!clear_unfinished_save(&path));
        assert!(path.exists());
    }
}
