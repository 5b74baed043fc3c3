//! Making programs of a submission.
//!
//! Each part is built in a temporary folder of its own, which has the course's files and, under
//! `submission`, a copy of the student's. The submission itself is never written to.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use gol_core::Control;
use gol_exec::job::Fault;
use gol_exec::machine::identity::Identity;
use gol_exec::outside::launch::{ASSIGNMENT, COMMAND_NOT_FOUND};
use gol_exec::{Error, Program, Status};
use tempfile::TempDir;

use super::finder::{Found, find};
use super::scorecard::{Efficiency, PartCard, PartOutcome, Scorecard, TimingState};
use super::submission::Submission;
use super::tree::FileTree;
use crate::assignment::{Assignment, Part, Stage};

/// Where the student's files lie in a build folder.
pub(super) const SUBMISSION: &str = "submission";

/// Builds the parts of an assignment.
pub struct Workshop<'a> {
    pub(super) assignment: &'a Assignment,
    /// The course's own files, for each part.
    given: Vec<FileTree>,
    /// Stands for all that decides a check, but for the student's files.
    conditions: String,
}

/// A submission whose parts have been built, as far as they can be, but not checked.
pub(super) struct Prepared {
    pub card: Scorecard,
    /// For each part.
    pub programs: Vec<Option<BuiltPart>>,
}

/// A part's program. Its folder goes when it is dropped.
pub(super) struct BuiltPart {
    folder: TempDir,
    /// The assignment, with the part's own launcher and arguments.
    pub assignment: Assignment,
    pub command: String,
}

/// A short text that changes whenever `value` does.
pub(super) fn fingerprint(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// Why the assignment's wrapper cannot run even the simplest command, if it cannot.
///
/// # Errors
/// If there is no temporary folder to try it in.
pub fn wrapper_fault(assignment: &Assignment, control: &Control) -> Result<Option<String>, Error> {
    let folder = tempfile::tempdir()?;
    match assignment.home(folder.path())?.check_wrapper(control) {
        Ok(()) => Ok(None),
        Err(Error::Invalid(fault)) => Ok(Some(fault)),
        Err(error) => Err(error),
    }
}

impl<'a> Workshop<'a> {
    /// `overrides` stands for whatever was changed in `assignment` since its file was read.
    ///
    /// # Errors
    /// If one of the course's files cannot be read.
    pub fn new(assignment: &'a Assignment, overrides: &[String]) -> Result<Self, Error> {
        let mut given = Vec::new();
        for part in &assignment.parts {
            let paths: Vec<PathBuf> =
                part.with.iter().map(|path| assignment.folder().join(path)).collect();
            given.push(FileTree::read_side_by_side(&paths).map_err(|error| {
                Error::Invalid(format!("among the files that {} is built with, {error}", part.name))
            })?);
        }
        let text = assignment.path.as_ref().map(std::fs::read).transpose()?;
        let cases = FileTree::read(assignment.cases.as_slice());
        let tools = (wrapper_files(assignment), reference_files(assignment));
        let version = env!("CARGO_PKG_VERSION");
        let conditions = fingerprint((version, text, &given, cases, tools, overrides));
        Ok(Self { assignment, given, conditions })
    }

    /// What a scorecard of `submission` has, for as long as it holds good.
    pub(super) fn fingerprint_of(&self, submission: &Submission) -> String {
        fingerprint((&self.conditions, FileTree::read(&submission.sources)))
    }

    /// Finds and builds each part. An error is the machine's, never the student's.
    pub(super) fn prepare(
        &self,
        submission: &Submission,
        control: &Control,
    ) -> Result<Prepared, Error> {
        let tree = FileTree::read(&submission.sources);
        let mut card = Scorecard {
            name: submission.name.clone(),
            fingerprint: fingerprint((&self.conditions, &tree)),
            parts: Vec::new(),
        };
        let mut programs = Vec::new();
        let parts = &self.assignment.parts;
        for (index, found) in find(parts, &tree).into_iter().enumerate() {
            let mut part_card = card_before_building(&parts[index], &found, &tree);
            let mut program = None;
            if let Found::File { path, .. } = found {
                program = self.build(index, &path, &tree, &mut part_card, control)?;
                if part_card.is_undecided() {
                    // The machine was in the way, and may not be next time.
                    card.fingerprint.clear();
                }
            }
            card.parts.push(part_card);
            programs.push(program);
        }
        Ok(Prepared { card, programs })
    }

    /// Builds part number `index` from the student's `file`. If that fails, `card` says why.
    fn build(
        &self,
        index: usize,
        file: &Path,
        tree: &FileTree,
        card: &mut PartCard,
        control: &Control,
    ) -> Result<Option<BuiltPart>, Error> {
        let part = &self.assignment.parts[index];
        let file = Path::new(SUBMISSION).join(file);
        let folder = tempfile::Builder::new().prefix("gol-bench-").tempdir()?;
        self.given[index].write_into(folder.path())?;
        if let Err(error) = tree.write_into(&folder.path().join(SUBMISSION)) {
            let why = format!("the submission cannot be copied: {error}");
            card.outcome = PartOutcome::Undecided { why };
            return Ok(None);
        }

        let built = BuiltPart {
            folder,
            assignment: self.assignment_for(part),
            command: for_a_shell(&part.run_command(&file)),
        };
        if let Some(words) = part.build_command(&file) {
            card.build_command = Some(for_a_shell(&words));
            let build = self.assignment.build(&words, built.folder.path(), control)?;
            if let Some(fault) = build.fault {
                card.outcome = built.outcome_of_failed_build(&fault, &build.output);
                return Ok(None);
            }
        }
        if let Err(error) = built.program(&part.name, Stage::Checking) {
            card.outcome =
                PartOutcome::Undecided { why: built.for_the_student(&error.to_string()) };
            return Ok(None);
        }
        Ok(Some(built))
    }

    fn assignment_for(&self, part: &Part) -> Assignment {
        let mut assignment = self.assignment.clone();
        if let Some(launcher) = &part.launcher {
            assignment.protocol.launcher = launcher.clone();
        }
        if let Some(arguments) = &part.arguments {
            assignment.protocol.arguments = arguments.clone();
        }
        assignment
    }
}

impl BuiltPart {
    pub(super) fn program(&self, name: &str, stage: Stage) -> Result<Program, Error> {
        self.assignment.program(name, &self.command, self.folder.path(), stage)
    }

    /// `text`, without the temporary folder and the grader's own names.
    pub(super) fn for_the_student(&self, text: &str) -> String {
        let folder = self.folder.path();
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
        let folder = folder.to_string_lossy();
        let text = text.replace(&format!("{folder}/./"), "./").replace(&*folder, ".");
        Identity::of_this_process().hide(&text)
    }

    fn outcome_of_failed_build(&self, fault: &Fault, output: &str) -> PartOutcome {
        let detail = self.for_the_student(&fault.detail);
        let output = self.for_the_student(output);
        let not_found = format!("exit status: {COMMAND_NOT_FOUND}");
        if fault.status == Status::Missing || detail.contains(&not_found) {
            let said = output.lines().next().unwrap_or(&detail);
            return PartOutcome::Undecided { why: format!("the build needs your help: {said}") };
        }
        PartOutcome::Unbuilt { why: format!("it does not build: {detail}"), output }
    }
}

/// What is in the files that the wrapper names, if there is a wrapper.
fn wrapper_files(assignment: &Assignment) -> Option<Vec<Vec<u8>>> {
    Some(contents_of(&assignment.wrapper.as_ref()?.words, assignment.folder()))
}

/// Likewise for the reference program.
fn reference_files(assignment: &Assignment) -> Option<Vec<Vec<u8>>> {
    let reference = assignment.reference.as_ref()?;
    Some(contents_of(&shlex::split(&reference.command)?, &reference.folder))
}

/// The contents of those `words` that name plain files, from `folder`.
fn contents_of(words: &[String], folder: &Path) -> Vec<Vec<u8>> {
    let paths = words.iter().map(|word| folder.join(word.replace(ASSIGNMENT, ".")));
    paths.filter(|path| path.is_file()).filter_map(|path| std::fs::read(path).ok()).collect()
}

fn card_before_building(part: &Part, found: &Found, tree: &FileTree) -> PartCard {
    let mut card = PartCard {
        name: part.name.clone(),
        points: part.points.0,
        file: None,
        passed_over: Vec::new(),
        build_command: None,
        outcome: PartOutcome::Checked { groups: Vec::new(), notes: Vec::new() },
        efficiency: part.efficiency_points.map(|points| Efficiency {
            points: points.0,
            fingerprint: String::new(),
            state: TimingState::Waiting,
        }),
    };
    match found {
        Found::File { path, passed_over } => {
            card.file = Some(path.display().to_string());
            card.passed_over = as_text(passed_over);
        }
        Found::Unclear(paths) => {
            let why = format!(
                "cannot tell whether {} is meant; leave just the one, as {}",
                as_text(paths).join(" or "),
                part.best_name()
            );
            card.outcome = PartOutcome::Undecided { why };
        }
        Found::Nothing if tree.unread.is_empty() => {
            card.outcome = PartOutcome::Missing { why: why_missing(part, tree) };
        }
        Found::Nothing => {
            let why = format!("no file was found for it, but {}", tree.unread.join(", and "));
            card.outcome = PartOutcome::Undecided { why: Identity::of_this_process().hide(&why) };
        }
    }
    card
}

/// A student who handed in only the given files would not believe that there is no file.
fn why_missing(part: &Part, tree: &FileTree) -> String {
    /// A pattern like `*` may fit hundreds.
    const MOST_NAMED: usize = 5;

    let mut well_named: Vec<PathBuf> = tree.by_path.keys().cloned().collect();
    well_named.retain(|path| part.rank_of(path).is_some());
    let has_the_code = |path: &PathBuf| part.is_in(&tree.by_path[path].bytes);
    if well_named.is_empty() || well_named.len() > MOST_NAMED || well_named.iter().any(has_the_code)
    {
        return format!("no file was found for it, such as {}", part.best_name());
    }
    let names = as_text(&well_named).join(" or ");
    format!("no file was found for it: the code that is asked for is not in {names}")
}

fn as_text(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| path.display().to_string()).collect()
}

fn for_a_shell(words: &[String]) -> String {
    // A word with a zero byte cannot be quoted, but then neither can it name a file.
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "))
}
