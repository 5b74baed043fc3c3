//! A folder of submissions, as a teacher makes it or a course's site gives it.
//!
//! | From | An entry is called |
//! |---|---|
//! | Canvas | `lastfirst_USER_FILE_life.cpp`, with `LATE_` before `USER` if late; one for each file |
//! | Moodle | `Full Name_41_assignsubmission_file`, and perhaps another for text |
//! | Gradescope | `submission_1001`, beside `submission_metadata.yml` |
//! | Anyone else | Anything: a folder, a zip file or a source file for each student |

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use gol_core::Control;
use gol_exec::Error;
use gol_exec::files::{entries_of, invalid, make_folder, unless_stopped};
use regex_lite::Regex;
use zip::ZipArchive;

use super::gradescope_export::{METADATA, read_submitters, roster_of};
use super::submission::{Author, Class, Source, Submission, Work, is_document, is_zip};

/// The most that a zip file of a whole class may unpack to.
const MOST_GIBIBYTES: u128 = 16;

static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)^([^_]+)_(?:LATE_|late_)?(\d+)_(?:\d+_(.+)|(?:text|link)\.html)$")
});
static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)^(.+)_(\d+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?$"));
/// Canvas numbers a file that is handed in again, and then no `#include` finds it.
static HANDED_IN_AGAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)^(.+)-\d+(\.[^.]*)?$"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the tests use each pattern")
}

impl Class {
    /// The submissions in a folder, or in a zip file of one.
    ///
    /// # Errors
    /// If it cannot be read or has no submission, or if `control` asks for a stop.
    pub fn downloaded(path: &Path, control: &Control) -> Result<Self, Error> {
        let mut class = Self::default();
        let mut folder = path.to_owned();
        if is_zip(path) && path.is_file() {
            folder = class.unpacked.insert(tempfile::tempdir()?).path().into();
            unpack(path, &folder, control)?;
        }
        let mut entries = entries_of(&folder)?;
        // The class lies one level down in a folder that was zipped whole, and in what Gradescope
        // and GitHub Classroom give.
        let others: Vec<&PathBuf> =
            entries.iter().filter(|it| it.is_dir() || !is_document(it)).collect();
        if let [only] = others[..]
            && only.is_dir()
            && Entry::of(only.clone()).author == Author::Unstated
            && (class.unpacked.is_some()
                || only.join(METADATA).is_file()
                || only.to_string_lossy().ends_with("-submissions"))
        {
            folder = only.clone();
            entries = entries_of(&folder)?;
        }

        let mut all_submitters = read_submitters(&folder)?;
        let mut by_author: BTreeMap<String, Submission> = BTreeMap::new();
        let mut passed_over = Vec::new();
        for path in entries {
            let mut entry = Entry::of(path);
            if let Author::Gradescope { submitters, .. } = &mut entry.author {
                *submitters = all_submitters.remove(&entry.name).unwrap_or_default();
            }
            let Entry { key, name, author, source } = entry;
            if author == Author::Unstated && source.path.is_file() && is_document(&source.path) {
                passed_over.extend((source.name != METADATA).then(|| as_text(&source.name)));
                continue;
            }
            let new = Submission { name, author, work: Work::Files(Vec::new()) };
            if let Work::Files(sources) = &mut by_author.entry(key).or_insert(new).work {
                sources.push(source);
            }
        }

        class.submissions = by_author.into_values().collect();
        class.submissions.iter_mut().for_each(restore_names);
        class.roster = roster_of(&class.submissions);
        if class.submissions.is_empty() {
            return Err(invalid(path, "it has no folder or file for any student"));
        }
        if !passed_over.is_empty() {
            class.notes.push(format!("these are no submissions: {}", passed_over.join(", ")));
        }
        Ok(class)
    }

    /// The folder or zip file at `path`, as one student's.
    ///
    /// # Errors
    /// If it is not there.
    pub fn single(path: &Path) -> Result<Self, Error> {
        let whole = path.canonicalize().map_err(|error| invalid(path, error))?;
        let Entry { name, author, source, .. } = Entry::of(whole);
        let submission = Submission { name, author, work: Work::Files(vec![source]) };
        Ok(Self { submissions: vec![submission], ..Self::default() })
    }
}

/// A file or folder of a download, and what its name says.
struct Entry {
    /// The same for all the entries of one submission.
    key: String,
    /// What to call the submission.
    name: String,
    author: Author,
    source: Source,
}

impl Entry {
    fn of(path: PathBuf) -> Self {
        let mut source = Source::from(path);
        let is_folder = source.path.is_dir();
        let whole = as_text(&source.name);
        let stem = match source.path.file_stem() {
            Some(stem) if !is_folder => as_text(stem).trim_end_matches(".tar").into(),
            _ => whole.clone(),
        };

        let moodle = MOODLE.captures(&whole);
        let canvas = CANVAS.captures(&whole).filter(|_| !is_folder);
        let Some(parts) = moodle.as_ref().or(canvas.as_ref()) else {
            let author = match stem.strip_prefix("submission_") {
                Some(number) if number.parse::<u64>().is_ok() => {
                    Author::Gradescope { submission: number.into(), submitters: Vec::new() }
                }
                _ => Author::Unstated,
            };
            return Self { key: stem.clone(), name: stem, author, source };
        };
        let (student, number) = (parts[1].to_owned(), parts[2].to_owned());
        let key = format!("{student}_{number}");
        if let Some(own_name) = parts.get(3).filter(|name| !name.is_empty()) {
            source.name = own_name.as_str().into();
        }
        let author = match moodle {
            Some(_) => Author::Moodle { name: student, participant: number },
            None => Author::Canvas { name: student, user: number },
        };
        Self { name: if is_folder { stem } else { key.clone() }, key, author, source }
    }
}

/// Takes Canvas's numbers off the names of files, wherever that leaves them different. Files that
/// have one name are then given a folder each, so that none hides another.
fn restore_names(submission: &mut Submission) {
    let Work::Files(sources) = &mut submission.work else { return };
    let first_name = |source: &Source| match submission.author {
        Author::Canvas { .. } => {
            HANDED_IN_AGAIN.replace(&as_text(&source.name), "$1$2").into_owned()
        }
        _ => as_text(&source.name),
    };
    let mut counts: HashMap<String, usize> = HashMap::new();
    for source in sources.iter() {
        *counts.entry(first_name(source)).or_default() += 1;
    }
    for (number, source) in sources.iter_mut().enumerate() {
        let name = first_name(source);
        if counts[&name] > 1 {
            source.name = Path::new(&number.to_string()).join(&source.name).into();
        } else if name != as_text(&source.name) {
            source.name = name.into();
        }
    }
}

fn unpack(path: &Path, folder: &Path, control: &Control) -> Result<(), Error> {
    let mut archive = File::open(path)
        .and_then(|file| Ok(ZipArchive::new(file)?))
        .map_err(|error| invalid(path, error))?;
    if archive.decompressed_size().is_some_and(|bytes| bytes > MOST_GIBIBYTES << 30) {
        return Err(invalid(path, format!("it holds over {MOST_GIBIBYTES} GiB; unpack it first")));
    }
    for index in 0..archive.len() {
        unless_stopped(control)?;
        let mut entry = archive.by_index(index).map_err(|error| invalid(path, error))?;
        let Some(name) = entry.enclosed_name() else {
            return Err(invalid(path, "one of its files would lie outside it"));
        };
        let target = folder.join(name);
        if entry.is_dir() {
            make_folder(&target)?;
            continue;
        }
        make_folder(target.parent().unwrap_or(folder))?;
        io::copy(&mut entry, &mut File::create(&target)?).map_err(|error| invalid(path, error))?;
        #[cfg(unix)]
        if entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0) {
            std::fs::set_permissions(&target, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
    }
    Ok(())
}

/// Bytes that are no text are spelled out, so that two such names stay apart.
fn as_text(name: &OsStr) -> String {
    match name.to_str() {
        Some(text) => text.to_owned(),
        None => name.as_encoded_bytes().escape_ascii().to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each submission in a folder of these `files`, as `NAME: FILE FILE`.
    fn listing(files: &[&str]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for file in files {
            let path = folder.path().join(file);
            make_folder(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        let class = Class::downloaded(folder.path(), &Control::default()).unwrap();
        let describe = |submission: &Submission| {
            let Work::Files(sources) = &submission.work else { panic!("these are files") };
            let names: Vec<String> = sources.iter().map(|source| as_text(&source.name)).collect();
            format!("{}: {}", submission.name, names.join(" "))
        };
        class.submissions.iter().map(describe).collect()
    }

    #[test]
    fn canvas_gives_each_student_one_submission_with_the_first_names_of_its_files() {
        let files = [
            "quilltessa_LATE_1001_77_Life-1.h",
            "quilltessa_LATE_1001_78_Life-12.cpp",
            "quilltessa_LATE_1001_79_Makefile-1",
            "quilltessa_1003_81_report.pdf",
            "umberrolf_1002_79_part-1.h",
            "umberrolf_1002_80_part-2.h",
            "wrenvida_1004_text.html",
        ];
        let expected = [
            "quilltessa_1001: Life.h Life.cpp Makefile",
            "quilltessa_1003: report.pdf",
            "umberrolf_1002: 0/part-1.h 1/part-2.h",
            "wrenvida_1004: wrenvida_1004_text.html",
        ];
        assert_eq!(listing(&files), expected);
    }

    #[test]
    fn moodle_gives_each_participant_one_submission() {
        let files = [
            "Kim Lee_41_assignsubmission_file/a.h",
            "Kim Lee_41_assignsubmission_onlinetext/onlinetext.html",
            "Kim Lee_42_assignsubmission_file_a.h",
        ];
        let [first, second] = &listing(&files)[..] else { panic!("there are two participants") };
        assert!(first.ends_with("_file Kim Lee_41_assignsubmission_onlinetext"), "{first}");
        assert_eq!(second, "Kim Lee_42: a.h");
    }

    #[test]
    fn a_loose_file_is_a_submission_unless_it_is_a_document() {
        let files = ["ada.cpp", "ada.h", "j.smith.zip", "roster.csv"];
        assert_eq!(listing(&files), ["ada: ada.cpp ada.h", "j.smith: j.smith.zip"]);
    }
}
