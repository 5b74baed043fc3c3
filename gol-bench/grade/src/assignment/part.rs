//! A `[[part]]` of an assignment: one program that each student hands in.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use gol_exec::outside::placeholders::Values;
use regex_lite::Regex;
use serde::Deserialize;
use toml::Spanned;

use super::mistake::Mistake;
use super::values::Words;

/// In a part's commands, these stand for the file that was found and for the folder around it.
const FILE: &str = "{file}";
const DIRECTORY: &str = "{directory}";
/// Far more than any course gives, and few enough to add up exactly.
const MAX_POINTS: f64 = 1e6;
/// Far more than anyone's source file, and little enough to search in a moment.
const SEARCHED_BYTES: usize = 256 << 10;

/// Where a part's file is looked for, how it becomes a program, and what that can earn.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Part {
    pub name: String,
    /// What else students call it, in the names of their files and folders.
    #[serde(default)]
    also_called: Vec<String>,
    /// The names to look for, the best first.
    files: Vec<NamePattern>,
    /// The only endings that those may have. Any will do if there are none.
    #[serde(default)]
    endings: Vec<String>,
    containing: Option<TextPattern>,
    /// The course's own files that the build needs, relative to the assignment file.
    #[serde(default)]
    pub with: Vec<PathBuf>,
    /// The course's own answer, as a student would hand it in: a file or a folder.
    pub solution: Option<PathBuf>,
    build: Option<Words>,
    run: Words,
    /// In place of the protocol's.
    pub launcher: Option<String>,
    pub arguments: Option<String>,
    /// For right answers.
    pub points: Points,
    /// For meeting the assignment's requirement.
    pub efficiency_points: Option<Points>,
    /// The part that its efficiency is measured against. Without one, that is itself on one CPU.
    pub baseline: Option<String>,
}

impl Part {
    /// The two parts of a class list, whose commands come from the list. They are worth a verdict,
    /// and so any points will do.
    pub(crate) fn of_a_class_list() -> Vec<Self> {
        let part = |name: &str| Self { name: name.into(), points: Points(1.0), ..Self::default() };
        let baseline = Some("sequential".into());
        let parallel = Self { efficiency_points: Some(Points(1.0)), baseline, ..part("parallel") };
        vec![part("sequential"), parallel]
    }

    /// Its name, and all else that it is called.
    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.also_called)
    }

    /// The place in the list of the first name that `path` has, if it has any.
    pub(crate) fn rank_of(&self, path: &Path) -> Option<usize> {
        let ending = path.extension().unwrap_or_default();
        let is_that = |wanted: &String| ending.eq_ignore_ascii_case(wanted.trim_start_matches('.'));
        if !self.endings.is_empty() && !self.endings.iter().any(is_that) {
            return None;
        }
        self.files.iter().position(|pattern| pattern.matches(path))
    }

    /// Whether a file's `text` has what the part looks for.
    pub(crate) fn is_in(&self, text: &[u8]) -> bool {
        self.containing.is_none() || self.is_quoted_in(text)
    }

    /// Whether the part looks for some text, and `text` has it.
    pub(crate) fn is_quoted_in(&self, text: &[u8]) -> bool {
        let start = String::from_utf8_lossy(&text[..text.len().min(SEARCHED_BYTES)]);
        self.containing.as_ref().is_some_and(|TextPattern(regex)| regex.is_match(&start))
    }

    /// The name that it would most like its file to have.
    pub(crate) fn best_name(&self) -> &str {
        self.files.first().map_or("", |pattern| &pattern.text)
    }

    /// Whether both parts would make the same program of one file.
    pub(crate) fn is_made_like(&self, other: &Self) -> bool {
        self.build == other.build
            && self.run == other.run
            && self.launcher == other.launcher
            && self.arguments == other.arguments
    }

    /// The words of the command that builds `file`, unless it needs none.
    pub(crate) fn build_command(&self, file: &Path) -> Option<Vec<String>> {
        Some(filled(self.build.as_ref()?, file))
    }

    /// The words of the command that starts the program of `file`.
    pub(crate) fn run_command(&self, file: &Path) -> Vec<String> {
        filled(&self.run, file)
    }
}

/// Checks what no one key shows.
pub(super) fn check_all(parts: &[Spanned<Part>]) -> Result<(), Mistake> {
    for (index, spanned) in parts.iter().enumerate() {
        let part = spanned.get_ref();
        let name = &part.name;
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
        if name.is_empty() || !name.chars().all(is_plain) {
            let cause = "a part's name goes into those of files and columns, \
                         so it may have only letters, digits, - and _";
            return Err(Mistake::at(spanned, cause));
        }
        if parts[..index].iter().any(|other| other.get_ref().name.eq_ignore_ascii_case(name)) {
            return Err(Mistake::at(spanned, format!("there is a part called {name} already")));
        }
        if part.files.is_empty() {
            return Err(Mistake::at(spanned, "`files` needs a name to look for, like \"life.c\""));
        }
        let Some(baseline) = &part.baseline else { continue };
        if baseline == name || !parts.iter().any(|other| other.get_ref().name == *baseline) {
            return Err(Mistake::at(spanned, format!("the baseline {baseline} is no other part")));
        }
        if part.efficiency_points.is_none() {
            return Err(Mistake::at(spanned, "a part with a baseline needs `efficiency_points`"));
        }
    }
    Ok(())
}

/// A number of points.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Points(pub f64);

impl TryFrom<f64> for Points {
    type Error = String;

    fn try_from(points: f64) -> Result<Self, String> {
        if !(0.0..=MAX_POINTS).contains(&points) {
            return Err(format!("points are from 0 to {MAX_POINTS}"));
        }
        Ok(Self(points))
    }
}

/// How a path ends, in any case, with a shell's wildcards.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct NamePattern {
    text: String,
    in_any_folder: Pattern,
}

impl TryFrom<String> for NamePattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match Pattern::new(&format!("**/{}", text.trim_start_matches("./"))) {
            Ok(in_any_folder) => Ok(Self { text, in_any_folder }),
            Err(error) => Err(format!("{text:?} is no pattern of names: {}", error.msg)),
        }
    }
}

impl NamePattern {
    fn matches(&self, path: &Path) -> bool {
        let options = MatchOptions {
            case_sensitive: false,
            require_literal_separator: true,
            require_literal_leading_dot: false,
        };
        self.in_any_folder.matches_path_with(path, options)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct TextPattern(Regex);

impl TryFrom<String> for TextPattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Regex::new(&text).map(Self).map_err(|error| format!("this is no regex: {error}"))
    }
}

/// The `command` for `file`. It was split before the name goes in, so that stays one word.
fn filled(Words(command): &Words, file: &Path) -> Vec<String> {
    let mut values = Values::default();
    values.set(FILE, file.display());
    values.set(DIRECTORY, file.parent().unwrap_or(file).display());
    command.iter().map(|word| values.fill(word)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::Assignment;

    const PART: &str = "[[part]]\nname = 'a'\nfiles = ['life.c']\nrun = './life'\npoints = 5\n";

    fn parse(more: &str) -> Result<Assignment, String> {
        Assignment::parse(&format!("{PART}{more}"), Path::new("a.toml"))
            .map_err(|it| it.to_string())
    }

    #[test]
    fn a_file_name_stays_one_word() {
        let assignment = parse("build = 'cc -I{directory} {file}'").unwrap();
        let words = assignment.parts[0].build_command(Path::new("Part 1/$(x) {directory}.c"));
        assert_eq!(words.unwrap(), ["cc", "-IPart 1", "Part 1/$(x) {directory}.c"]);
    }

    #[test]
    fn mistakes_are_refused_by_line() {
        for (more, line, words) in [
            ("point = 3", 6, "unknown"),
            ("efficiency_points = -1", 6, "points are from 0"),
            ("containing = '('", 6, "no regex"),
            ("build = 'cd x && make'", 6, "no shell"),
            ("baseline = 'a'", 1, "no other part"),
            (PART, 6, "called a already"),
        ] {
            let message = parse(more).err().unwrap();
            assert!(message.starts_with(&format!("a.toml:{line}: ")), "{message}");
            assert!(message.contains(words), "{message}");
        }
    }
}
