//! A submission's files, in memory, with its zip files opened.
//!
//! Every path is relative and stays inside the submission. Links are never followed, since one
//! could lead to another student's work. What a zip file holds lies under that file's name, as in
//! `Parallel.zip/GameOfLife.h`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use gol_core::Control;
use gol_exec::Error;
use gol_exec::files::{is_clutter, unless_stopped};
use gol_exec::outside::scratch::open_plain;
use zip::ZipArchive;

use crate::class::{Source, is_zip};

/// Far more than any coursework, with its test boards and its built programs.
const MAX_MEBIBYTES: u64 = 256;
const MAX_ENTRIES: usize = 20_000;
/// A student's zip of zips may be zipped again by the course's site.
const MAX_ZIP_DEPTH: usize = 3;
/// The endings of archives that we do not open.
const OTHER_ARCHIVES: [&str; 7] = ["tar", "gz", "tgz", "xz", "bz2", "7z", "rar"];
/// Its owner's right to run a file, among the bits of its mode.
const EXECUTABLE: u32 = 0o100;

/// What a file holds.
#[derive(Clone, Hash)]
pub(crate) struct Contents {
    pub bytes: Vec<u8>,
    is_executable: bool,
}

/// Files by their paths.
#[derive(Clone, Default, Hash)]
pub(crate) struct FileTree {
    pub by_path: BTreeMap<PathBuf, Contents>,
    /// What could not be looked into, and why. A part that is not found may be in there.
    pub unread: Vec<String>,
}

impl FileTree {
    /// Reads what is in one folder, or else each of the `sources` under its own name.
    ///
    /// # Errors
    /// Only if `control` asks for a stop.
    pub(crate) fn read(sources: &[Source], control: &Control) -> Result<Self, Error> {
        let result = match sources {
            [folder] if folder.path.is_dir() => {
                let mut reader = Reader::new(control);
                reader.read_folder(&folder.path, Path::new("")).map(|()| reader.files)
            }
            _ => Self::read_side_by_side(sources, control),
        };
        unless_stopped(control)?;
        // What was read before an error may be only a draft, so none of it is graded.
        Ok(result
            .unwrap_or_else(|error| Self { unread: vec![error.to_string()], ..Self::default() }))
    }

    /// Reads folders and files, each under its own name.
    pub(super) fn read_side_by_side(sources: &[Source], control: &Control) -> io::Result<Self> {
        let mut reader = Reader::new(control);
        for Source { path, name } in sources {
            if path.is_dir() {
                reader.read_folder(path, Path::new(name))?;
            } else {
                reader.read_file(path, Path::new(name))?;
            }
        }
        Ok(reader.files)
    }

    /// Copies them all into `folder`.
    pub(super) fn write_into(&self, folder: &Path, control: &Control) -> Result<(), Error> {
        for (path, contents) in &self.by_path {
            unless_stopped(control)?;
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let mut options = File::options();
            options.write(true).create(true).truncate(true);
            #[cfg(unix)]
            if contents.is_executable {
                std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
            }
            options.open(&path)?.write_all(&contents.bytes)?;
        }
        Ok(())
    }

    #[cfg(test)]
    pub(super) fn made_up(files: &[(&str, &str)]) -> Self {
        let mut by_path = BTreeMap::new();
        for &(path, text) in files {
            by_path.insert(path.into(), Contents { bytes: text.into(), is_executable: false });
        }
        Self { by_path, unread: Vec::new() }
    }
}

/// Gathers files within the limits. A `place` is a path inside the submission.
struct Reader<'a> {
    control: &'a Control,
    files: FileTree,
    bytes_left: u64,
    entries_left: usize,
}

impl<'a> Reader<'a> {
    fn new(control: &'a Control) -> Self {
        Self {
            control,
            files: FileTree::default(),
            bytes_left: MAX_MEBIBYTES << 20,
            entries_left: MAX_ENTRIES,
        }
    }

    fn read_folder(&mut self, folder: &Path, place: &Path) -> io::Result<()> {
        let mut entries = folder.read_dir()?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            if is_clutter(&entry.file_name()) {
                continue;
            }
            self.count_entry()?;
            let place = place.join(entry.file_name());
            let kind = entry.file_type()?;
            if kind.is_dir() {
                self.read_folder(&entry.path(), &place)?;
            } else if kind.is_file() {
                self.read_file(&entry.path(), &place)?;
            } else {
                self.leave_unread(&place, "is a link or a device, which is not followed");
            }
        }
        Ok(())
    }

    fn read_file(&mut self, path: &Path, place: &Path) -> io::Result<()> {
        let named =
            |error| io::Error::other(format!("{} cannot be read: {error}", place.display()));
        let file = open_plain(path).map_err(named)?;
        let is_executable = is_executable(&file.metadata()?);
        let bytes = self.read_within_limit(file)?;
        self.add(place, Contents { bytes, is_executable }, 0)
    }

    /// Keeps a file, or opens it if it is a zip file. It lay within `depth` others.
    fn add(&mut self, place: &Path, contents: Contents, depth: usize) -> io::Result<()> {
        if !is_zip(place) {
            let ending = place.extension().unwrap_or_default();
            if OTHER_ARCHIVES.iter().any(|archive| ending.eq_ignore_ascii_case(archive)) {
                self.leave_unread(place, "is not opened, as only zip files are");
            }
            self.files.by_path.insert(place.into(), contents);
        } else if depth == MAX_ZIP_DEPTH {
            self.leave_unread(place, "lies within too many other zip files");
        } else if let Err(error) = self.read_zip(&contents.bytes, place, depth + 1) {
            if error.kind() == io::ErrorKind::FileTooLarge {
                return Err(error);
            }
            // What was read of it before the error comes straight after its name.
            let later = self.files.by_path.range(place.to_owned()..).map(|(path, _)| path);
            let inside: Vec<PathBuf> =
                later.take_while(|it| it.starts_with(place)).cloned().collect();
            for path in inside {
                self.files.by_path.remove(&path);
            }
            self.leave_unread(place, &format!("cannot be opened: {error}"));
        }
        Ok(())
    }

    fn read_zip(&mut self, bytes: &[u8], place: &Path, depth: usize) -> io::Result<()> {
        let mut archive = ZipArchive::new(Cursor::new(bytes))?;
        for index in 0..archive.len() {
            self.count_entry()?;
            let entry = archive.by_index(index)?;
            let Some(name) = entry.enclosed_name() else {
                return Err(io::Error::other("one of its files would lie outside it"));
            };
            if !entry.is_file() || name.iter().any(|step| step != "." && is_clutter(step)) {
                continue;
            }
            let is_executable = entry.unix_mode().is_some_and(|mode| mode & EXECUTABLE != 0);
            let bytes = self.read_within_limit(entry)?;
            self.add(&place.join(name), Contents { bytes, is_executable }, depth)?;
        }
        Ok(())
    }

    fn read_within_limit(&mut self, source: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let count = source.take(self.bytes_left + 1).read_to_end(&mut bytes)? as u64;
        if count > self.bytes_left {
            return Err(too_large(&format!("{MAX_MEBIBYTES} MiB")));
        }
        self.bytes_left -= count;
        Ok(bytes)
    }

    fn count_entry(&mut self) -> io::Result<()> {
        if self.control.is_stopped() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if self.entries_left == 0 {
            return Err(too_large(&format!("{MAX_ENTRIES} files")));
        }
        self.entries_left -= 1;
        Ok(())
    }

    fn leave_unread(&mut self, place: &Path, why: &str) {
        self.files.unread.push(format!("{} {why}", place.display()));
    }
}

fn too_large(limit: &str) -> io::Error {
    let cause = format!("the submission passes the limit of {limit}");
    io::Error::new(io::ErrorKind::FileTooLarge, cause)
}

#[cfg(unix)]
fn is_executable(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(metadata) & EXECUTABLE != 0
}

#[cfg(not(unix))]
fn is_executable(_metadata: &fs::Metadata) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use zip::write::{SimpleFileOptions, ZipWriter};

    use super::*;

    fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            writer.start_file(*name, SimpleFileOptions::default()).unwrap();
            writer.write_all(bytes).unwrap();
        }
        writer.finish().unwrap().into_inner()
    }

    fn read(files: &[(&str, &[u8])]) -> FileTree {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        FileTree::read(&[folder.path().to_owned().into()], &Control::default()).unwrap()
    }

    #[test]
    fn zips_are_opened_without_their_clutter() {
        let inner = zipped(&[("life.h", b"inner"), ("__MACOSX/._life.h", b"")]);
        let outer = zipped(&[("hw 3\\Par.zip", &inner), (".git/config", b"")]);
        let files = read(&[("all.ZIP", &outer), (".DS_Store", b"")]);
        let paths: Vec<&PathBuf> = files.by_path.keys().collect();
        assert_eq!(paths, [Path::new("all.ZIP/hw 3/Par.zip/life.h")]);
        assert_eq!(files.by_path[paths[0]].bytes, b"inner");
    }

    #[test]
    fn what_cannot_be_looked_into_is_named() {
        let leaving = zipped(&[("a.h", b""), ("../../b.h", b"")]);
        let files = read(&[("cut.zip", b"PK"), ("out.zip", &leaving), ("seq.tar", b"")]);
        assert_eq!(files.by_path.len(), 1);
        assert!(files.unread[0].starts_with("cut.zip cannot be opened"));
        assert!(files.unread[1].ends_with("would lie outside it"));
        assert!(files.unread[2].starts_with("seq.tar is not opened"));
    }

    #[cfg(unix)]
    #[test]
    fn a_link_to_a_neighbour_is_not_followed() {
        let class = tempfile::tempdir().unwrap();
        let own = class.path().join("own");
        fs::create_dir(&own).unwrap();
        fs::write(class.path().join("theirs.h"), "answer").unwrap();
        std::os::unix::fs::symlink("../theirs.h", own.join("life.h")).unwrap();
        let files = FileTree::read(&[own.into()], &Control::default()).unwrap();
        assert!(files.by_path.is_empty());
        assert!(files.unread[0].starts_with("life.h is a link"));
    }
}
