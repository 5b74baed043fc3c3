//! Reading an assignment file.
//!
//! Each table is first read as it is written, and then checked as a whole. A mistake of either kind
//! is refused with its line. Assignment files are stored files, so a key never changes its meaning.

mod protocol;
mod scope;
#[cfg(test)]
mod tests;
mod timing;

use std::path::{Path, PathBuf};

use gol_exec::Error;
use gol_exec::files::{invalid, read_text};
use gol_exec::outside::launch::{ASSIGNMENT, Wrapper};
use gol_exec::outside::placeholders::{FOLDER, SCRATCH};
use gol_exec::outside::process::{Seconds, Timeout};
use serde::Deserialize;
use toml::Spanned;

use self::protocol::{AnswerTable, InputTable, ProtocolTable};
use self::scope::ScopeTable;
use self::timing::TimingTable;
use super::mistake::Mistake;
use super::part::{self, Part};
use super::shipped::SHIPPED;
use super::terms::{Assignment, Limits, Reference, Stage};
use super::values::{Count, Parsed, Words, check_placeholders};

/// The newest version of the file's format.
const VERSION: u64 = 1;
/// A longer file is something else, such as a board.
const MOST_MEBIBYTES: usize = 1;
/// Ample for any board that is timed, and little enough that a leak does not take the machine down.
const USUAL_MEMORY_MIB: usize = 4096;

/// The one key that every version has. It is read first, since a newer file has unknown keys.
#[derive(Deserialize)]
struct VersionKey {
    version: Option<Spanned<u64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WholeTable {
    #[serde(rename = "version")]
    _version: Option<u64>,
    name: Option<String>,
    wrapper: Option<Spanned<Words>>,
    #[serde(default)]
    pass_environment: Vec<String>,
    reference: Option<Spanned<String>>,
    cases: Option<PathBuf>,
    #[serde(default)]
    scope: ScopeTable,
    #[serde(default)]
    protocol: ProtocolTable,
    #[serde(default)]
    input: InputTable,
    #[serde(default)]
    answer: AnswerTable,
    #[serde(default)]
    timing: TimingTable,
    #[serde(default)]
    limits: LimitsTable,
    #[serde(default)]
    part: Vec<Spanned<Part>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct LimitsTable {
    check_seconds: Option<Parsed<Seconds>>,
    timing_seconds: Option<Parsed<Seconds>>,
    build_seconds: Option<Parsed<Seconds>>,
    memory_mib: Option<Count>,
}

impl Assignment {
    /// Reads the file at `path`. If there is none, `path` may be the name of a shipped one.
    ///
    /// # Errors
    /// If it cannot be read, or has a mistake. The message then starts with `FILE:LINE`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if !path.is_file() {
            if let Some(shipped) = SHIPPED.iter().find(|shipped| path == shipped.name) {
                return Self::parse(shipped.text, path);
            }
            if !path.exists() {
                let names = SHIPPED.map(|shipped| shipped.name).join(", ");
                return Err(invalid(
                    path,
                    format!("there is no such file; those built in are {names}"),
                ));
            }
        }
        Self::parse(&read_text(path, MOST_MEBIBYTES)?, path)
    }

    /// As [`Self::open`], for the `text` of a file at `path`.
    pub(crate) fn parse(text: &str, path: &Path) -> Result<Self, Error> {
        read(text, path, &folder_of(path)?).map_err(|mistake| mistake.in_file(text, path))
    }
}

fn folder_of(path: &Path) -> Result<PathBuf, Error> {
    let mut folder = std::path::absolute(path)?;
    folder.pop();
    // A sandbox shows real paths. The folder of a file that is yet to be written has none.
    Ok(folder.canonicalize().unwrap_or(folder))
}

fn read(text: &str, path: &Path, folder: &Path) -> Result<Assignment, Mistake> {
    check_version(text)?;
    let file: WholeTable = toml::from_str(text)?;
    part::check_all(&file.part)?;

    let mut protocol = file.protocol.read(&file.input, &file.answer)?;
    let mut scope = file.scope.read(&protocol)?;
    let timing = file.timing.read(&scope)?;
    protocol.clock = file.timing.clock()?;
    protocol.min_generations = scope.min_generations;
    if let Some(key) = file.input.built_in() {
        scope.only_case = Some(timing.built_in_start(&scope).map_err(|it| Mistake::at(key, it))?);
    }

    let mut assignment = Assignment {
        path: Some(path.into()),
        folder: folder.into(),
        name: file.name,
        scope,
        protocol,
        limits: file.limits.read(),
        wrapper: read_wrapper(file.wrapper, folder)?,
        pass_environment: file.pass_environment,
        timing,
        reference: None,
        cases: file.cases.map(|cases| path.with_file_name(cases)),
        parts: file.part.into_iter().map(Spanned::into_inner).collect(),
    };
    if let Some(key) = file.reference {
        let command = key.get_ref().clone();
        let program = assignment.program_at("reference", &command, None, Stage::Checking);
        program.map_err(|error| Mistake::at(&key, error))?;
        assignment.reference = Some(Reference { command, folder: folder.into() });
    }
    Ok(assignment)
}

fn check_version(text: &str) -> Result<(), Mistake> {
    let Some(version) = toml::from_str::<VersionKey>(text)?.version else { return Ok(()) };
    let cause = match *version.get_ref() {
        0 => "versions start at 1".into(),
        1..=VERSION => return Ok(()),
        newer => format!(
            "the file is of version {newer}, and this gol-bench reads up to {VERSION}; upgrade it"
        ),
    };
    Err(Mistake::at(&version, cause))
}

fn read_wrapper(key: Option<Spanned<Words>>, folder: &Path) -> Result<Option<Wrapper>, Mistake> {
    let Some(key) = key else { return Ok(None) };
    let Words(words) = key.get_ref();
    for word in words {
        check_placeholders(word, &[SCRATCH, FOLDER, ASSIGNMENT])
            .map_err(|cause| Mistake::at(&key, cause))?;
    }
    Ok(Some(Wrapper { words: words.clone(), assignment_folder: folder.into() }))
}

impl LimitsTable {
    fn read(&self) -> Limits {
        let usual = Limits::default();
        let fixed = |Parsed(Seconds(time))| Timeout::Fixed(time);
        let mebibytes = self.memory_mib.map_or(USUAL_MEMORY_MIB, |Count(count)| count);
        Limits {
            checking: self.check_seconds.map_or(usual.checking, fixed),
            timing: self.timing_seconds.map_or(usual.timing, fixed),
            build: self.build_seconds.map_or(usual.build, |Parsed(Seconds(time))| time),
            memory_bytes: Some((mebibytes as u64) << 20),
        }
    }
}
