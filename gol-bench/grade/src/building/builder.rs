//! Making the program of one part.
//!
//! Each is built in a temporary folder of its own, which has the course's files and, under
//! `submission`, a copy of the student's. The submission itself is never written to.

use std::path::{Path, PathBuf};

use gol_core::Control;
use gol_exec::files::{invalid, unless_stopped, write_text};
use gol_exec::machine::identity::Identity;
use gol_exec::outside::launch::{Home, is_installed};
use gol_exec::{Error, Program};
use tempfile::TempDir;

use super::finder::{Found, find, left_unused};
use super::sandbox::Sandbox;
use super::tree::FileTree;
use super::{command, compilers};
use crate::assignment::{Assignment, Part, Stage};
use crate::class::{Command, Source, Submission, Work};
use crate::marks::{Decisions, PartCard, PartOutcome, SUBMISSION};

/// A message names no more files than this.
const MOST_NAMED: usize = 5;

/// Builds the parts of an assignment.
pub(crate) struct Builder<'a> {
    assignment: &'a Assignment,
    sandbox: &'a Sandbox,
    decisions: &'a Decisions,
    control: &'a Control,
    /// The course's own files, for each part.
    pub given: Vec<FileTree>,
}

/// A part that has been built, as far as it can be, but not checked.
pub(crate) struct Built {
    /// Without a program, its outcome says why.
    pub card: PartCard,
    pub program: Option<BuiltPart>,
}

/// A part's program. Its folder goes when it is dropped.
pub(crate) struct BuiltPart {
    name: String,
    command: String,
    home: Home,
    /// The assignment, with the part's own launcher and arguments.
    assignment: Assignment,
    folder: Option<TempDir>,
}

impl<'a> Builder<'a> {
    /// # Errors
    /// If one of the course's files cannot be read.
    pub(crate) fn new(
        assignment: &'a Assignment,
        sandbox: &'a Sandbox,
        decisions: &'a Decisions,
        control: &'a Control,
    ) -> Result<Self, Error> {
        let mut given = Vec::new();
        for part in &assignment.parts {
            let sources: Vec<Source> =
                part.with.iter().map(|path| assignment.folder.join(path).into()).collect();
            given.push(FileTree::read_side_by_side(&sources, control).map_err(|error| {
                Error::Invalid(format!("among the files that {} is built with, {error}", part.name))
            })?);
        }
        Ok(Self { assignment, sandbox, decisions, control, given })
    }

    /// Finds and builds the `parts` at these indices. An error is never the student's.
    pub(crate) fn build(
        &self,
        submission: &Submission,
        parts: &[usize],
    ) -> Result<Vec<Built>, Error> {
        let sources = match &submission.work {
            Work::Files(sources) => sources,
            Work::Commands(commands) => {
                return parts
                    .iter()
                    .map(|&index| self.take_command(index, &commands[index]))
                    .collect();
            }
        };
        let tree = FileTree::read(sources, self.control)?;
        let mut found = find(&self.assignment.parts, &tree, self.control)?;
        for (part, found) in self.assignment.parts.iter().zip(&mut found) {
            if let Some(path) = self.decisions.file(&submission.name, &part.name) {
                *found = Found::chosen(path.into(), &tree);
            }
        }
        parts.iter().map(|&index| self.build_found(index, &found, &tree)).collect()
    }

    /// Builds the course's own solution to the part at `index`, from the file or folder at `path`.
    pub(crate) fn build_solution(&self, index: usize, path: &Path) -> Result<Built, Error> {
        path.metadata().map_err(|error| invalid(path, error))?;
        let source = Source::from(path.to_owned());
        let tree = FileTree::read(std::slice::from_ref(&source), self.control)?;
        if path.is_file() {
            return self.build_file(index, Path::new(&source.name), &tree);
        }
        let mut found = find(&self.assignment.parts, &tree, self.control)?;
        if !matches!(found[index], Found::File { .. }) {
            found[index] =
                find(&self.assignment.parts[index..=index], &tree, self.control)?.remove(0);
        }
        self.build_found(index, &found, &tree)
    }

    /// Builds an empty program with each compiler of C that the part at `index` names, in its
    /// command or its scripts. Gives what went wrong, if anything did.
    pub(crate) fn try_compilers(&self, index: usize) -> Result<Option<String>, Error> {
        let mut text =
            self.assignment.parts[index].build_command(Path::new("")).unwrap_or_default();
        let scripts =
            self.given[index].by_path.values().filter(|file| file.bytes.starts_with(b"#!"));
        text.extend(scripts.map(|file| String::from_utf8_lossy(&file.bytes).into_owned()));
        let text = text.join(" ");
        let words: Vec<&str> = text.split(|it: char| !it.is_alphanumeric() && it != '+').collect();

        for compiler in
            compilers::OF_C.into_iter().filter(|it| words.contains(it) && is_installed(it))
        {
            let folder = tempfile::tempdir()?;
            write_text(&folder.path().join("empty.c"), "int main(void) { return 0; }\n")?;
            let home = self.sandbox.home(folder.path().canonicalize()?);
            if let Some(failure) = self.run_build(vec![compiler.into(), "empty.c".into()], &home)? {
                return Ok(Some(format!(
                    "{compiler} cannot build an empty program: {}",
                    failure.cause
                )));
            }
        }
        Ok(None)
    }

    fn build_found(&self, index: usize, found: &[Found], tree: &FileTree) -> Result<Built, Error> {
        let part = &self.assignment.parts[index];
        let outcome = match &found[index] {
            Found::File { path, passed_over } => {
                let mut built = self.build_file(index, path, tree)?;
                built.card.passed_over = named(passed_over);
                return Ok(built);
            }
            Found::Unclear(paths) => PartOutcome::undecided(format!(
                "cannot tell whether {} is meant for this part",
                named(paths).join(" or ")
            )),
            Found::Gone(path) => PartOutcome::undecided(format!(
                "the file that was chosen for it, {}, is no path from the top of the submission",
                path.display()
            )),
            Found::Nothing if !tree.unread.is_empty() => {
                let unread = &tree.unread[..tree.unread.len().min(MOST_NAMED)];
                let why = format!("no file was found for it, but {}", unread.join(", and "));
                PartOutcome::undecided(Identity::of_this_process().hide(&why))
            }
            Found::Nothing => PartOutcome::Missing {
                why: format!("no file was found for it, such as {}", part.best_name()),
                unused: named(&left_unused(part, found, tree, self.control)?),
            },
        };
        Ok(Built::without_a_program(part, outcome))
    }

    fn build_file(&self, index: usize, file: &Path, tree: &FileTree) -> Result<Built, Error> {
        let part = &self.assignment.parts[index];
        let mut card = PartCard::blank(part);
        card.file = Some(file.display().to_string());
        let file = Path::new(SUBMISSION).join(file);

        let folder = tempfile::Builder::new().prefix("gol-bench-").tempdir()?;
        self.given[index].write_into(folder.path(), self.control)?;
        if let Err(error) = tree.write_into(&folder.path().join(SUBMISSION), self.control) {
            unless_stopped(self.control)?;
            card.outcome = PartOutcome::undecided(format!("it cannot be copied: {error}"));
            return Ok(Built { card, program: None });
        }
        let home = self.sandbox.home(folder.path().canonicalize()?);
        let built =
            self.built_part(part, for_a_shell(&part.run_command(&file)), home, Some(folder));

        if let Some(words) = part.build_command(&file) {
            card.build_command = Some(for_a_shell(&words));
            if let Some(failure) = self.run_build(words, &built.home)? {
                let cause = built.for_the_student(&failure.cause);
                let output = built.for_the_student(&failure.output);
                card.outcome = if failure.is_complete {
                    PartOutcome::Unbuilt { why: format!("it does not build: {cause}"), output }
                } else {
                    PartOutcome::Undecided {
                        why: format!("its build did not finish: {cause}"),
                        output,
                    }
                };
                return Ok(Built { card, program: None });
            }
        }
        Ok(built.if_well_formed(card))
    }

    fn run_build(
        &self,
        words: Vec<String>,
        home: &Home,
    ) -> Result<Option<command::Failure>, Error> {
        command::run(words, home, self.decisions.flags(), &self.assignment.limits, self.control)
    }

    /// The part at `index` of a class list, whose program is built already.
    fn take_command(&self, index: usize, command: &Command) -> Result<Built, Error> {
        let part = &self.assignment.parts[index];
        let missing = |why: String| {
            let why = Identity::of_this_process().hide(&why);
            Ok(Built::without_a_program(part, PartOutcome::Missing { why, unused: Vec::new() }))
        };
        if command.text.is_empty() {
            return missing("the list has no command for it".into());
        }
        if let Some(path) = command.missing_program() {
            return missing(format!("MISSING PROGRAM: there is no {path}"));
        }
        let mut home = self.sandbox.home(Path::new(".").canonicalize()?);
        match &command.own {
            Some(own) => home.shown = own.clone(),
            None if home.wrapper.is_none() => {}
            None => {
                let why =
                    "a sandbox would show it other people's files; give it a folder of its own";
                return Ok(Built::without_a_program(part, PartOutcome::undecided(why.into())));
            }
        }
        let built = self.built_part(part, command.text.clone(), home, None);
        Ok(built.if_well_formed(PartCard::blank(part)))
    }

    fn built_part(
        &self,
        part: &Part,
        command: String,
        home: Home,
        folder: Option<TempDir>,
    ) -> BuiltPart {
        let mut assignment = self.assignment.clone();
        if let Some(launcher) = &part.launcher {
            assignment.protocol.launcher = launcher.clone();
        }
        if let Some(arguments) = &part.arguments {
            assignment.protocol.arguments = arguments.clone();
        }
        BuiltPart { name: part.name.clone(), command, home, assignment, folder }
    }
}

impl Built {
    fn without_a_program(part: &Part, outcome: PartOutcome) -> Self {
        Self { card: PartCard { outcome, ..PartCard::blank(part) }, program: None }
    }
}

impl BuiltPart {
    pub(crate) fn program(&self, stage: Stage) -> Result<Program, Error> {
        self.assignment.program_at(&self.name, &self.command, Some(self.home.clone()), stage)
    }

    /// `text`, without the temporary folder and the grader's own names.
    pub(crate) fn for_the_student(&self, text: &str) -> String {
        let mut text = text.to_owned();
        if self.folder.is_some() {
            let folder = self.home.folder.to_string_lossy();
            text = text.replace(&format!("{folder}/./"), "./").replace(&*folder, ".");
        }
        Identity::of_this_process().hide(&text)
    }

    fn if_well_formed(self, mut card: PartCard) -> Built {
        let Err(error) = self.program(Stage::Checking) else {
            return Built { card, program: Some(self) };
        };
        card.outcome = PartOutcome::undecided(self.for_the_student(&error.to_string()));
        Built { card, program: None }
    }
}

/// The first few of `paths`.
fn named(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().take(MOST_NAMED).map(|path| path.display().to_string()).collect()
}

fn for_a_shell(words: &[String]) -> String {
    // A word with a zero byte cannot be quoted, but then neither can it name a file.
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "))
}
