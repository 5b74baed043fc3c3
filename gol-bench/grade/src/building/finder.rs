//! Which file of a submission is meant for each part.
//!
//! A *candidate* has a name that the part looks for, and the text that it looks for. It belongs to
//! the part that its name mentions, or else the nearest folder around it. Of a part's candidates,
//! drafts give way, then whatever is outside a folder like `Turnin`, and then the names that the
//! part lists later. If several are left and they differ, we do not guess.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use gol_core::Control;
use gol_exec::Error;
use gol_exec::files::unless_stopped;

use super::tree::FileTree;
use crate::assignment::Part;
use crate::class::is_document;
use crate::words::mentions;

/// What students put in the names of files and folders that are not meant to be graded.
const DRAFT_WORDS: [&str; 14] = [
    "old", "draft", "drafts", "backup", "bak", "copy", "try", "attempt", "hold", "tmp", "temp",
    "broken", "given", "sample",
];
/// And in the names of folders that are.
const FINAL_WORDS: [&str; 5] = ["turnin", "handin", "submit", "submission", "final"];

/// What was found for one part.
#[derive(Debug, PartialEq)]
pub(super) enum Found {
    File {
        path: PathBuf,
        /// Other candidates, which differ from it.
        passed_over: Vec<PathBuf>,
    },
    /// Any of these may be meant.
    Unclear(Vec<PathBuf>),
    /// The teacher chose this, and it is not there.
    Gone(PathBuf),
    Nothing,
}

impl Found {
    /// The file that the teacher chose.
    pub(super) fn chosen(path: PathBuf, files: &FileTree) -> Self {
        if !files.by_path.contains_key(&path) {
            return Self::Gone(path);
        }
        Self::File { path, passed_over: Vec::new() }
    }
}

/// What was found for each of `parts`, in their order.
pub(super) fn find(
    parts: &[Part],
    files: &FileTree,
    control: &Control,
) -> Result<Vec<Found>, Error> {
    let mut searches: Vec<Search<'_>> = Vec::new();
    for part in parts {
        searches.push(Search::new(part, parts, files, control)?);
    }
    let mut found: Vec<Found> = searches.iter().map(|search| search.find(&searches)).collect();

    // A part is not missing while a candidate is left over: a folder's name may have misled us.
    let mut left_over = Vec::new();
    for outcome in &found {
        if let Found::File { passed_over: paths, .. } | Found::Unclear(paths) = outcome {
            left_over.extend(paths.iter().filter(|path| !is_draft(path)).cloned());
        }
    }
    for (part, outcome) in parts.iter().zip(&mut found) {
        let mut possible = left_over.clone();
        possible.retain(|path| part.rank_of(path).is_some());
        if *outcome == Found::Nothing && !possible.is_empty() {
            *outcome = Found::Unclear(possible);
        }
        // The real thing may be in what could not be read.
        if !files.unread.is_empty() && matches!(outcome, Found::File { path, .. } if is_draft(path))
        {
            *outcome = Found::Nothing;
        }
    }
    Ok(found)
}

/// The files that could hold `part`, for which none was found: all that no other part has `found`,
/// but for notes that lack its code. Beside a program, so are reports, pictures and data.
pub(super) fn left_unused(
    part: &Part,
    found: &[Found],
    files: &FileTree,
    control: &Control,
) -> Result<Vec<PathBuf>, Error> {
    let is_used = |path: &Path| {
        found
            .iter()
            .any(|it| matches!(it, Found::File { path: used, .. } if is_one_with(used, path)))
    };
    let has_a_program = found.iter().any(|it| matches!(it, Found::File { .. }));
    let is_a_note = |path: &Path| {
        (has_a_program && is_document(path)) || path.extension().is_some_and(|it| it == "txt")
    };
    let mut unused = Vec::new();
    for (path, contents) in &files.by_path {
        unless_stopped(control)?;
        if !is_used(path) && (!is_a_note(path) || part.is_quoted_in(&contents.bytes)) {
            unused.push(path.clone());
        }
    }
    Ok(unused)
}

/// A header and its source file count as one.
fn is_one_with(path: &Path, other: &Path) -> bool {
    path.with_extension("") == other.with_extension("")
}

/// Whether a file or folder called `name` says that it is for `part`.
fn names_part(name: &str, part: &Part) -> bool {
    mentions(name, part.names())
}

/// A file that has a name that a part looks for.
#[derive(Clone)]
struct Candidate<'a> {
    path: &'a Path,
    /// The place of its name in the part's list.
    rank: usize,
    /// Whether that name mentions the part.
    bears_its_name: bool,
    /// What it holds, with the files that differ from it only in their ending.
    texts: Vec<&'a [u8]>,
}

/// The files that one part could be given.
struct Search<'a> {
    part: &'a Part,
    /// Candidates that belong to it.
    own: Vec<Candidate<'a>>,
    /// Candidates that belong to no part.
    unclaimed: Vec<Candidate<'a>>,
    /// Files that belong to it, but lack the text.
    unfinished: Vec<Candidate<'a>>,
}

impl<'a> Search<'a> {
    fn new(
        part: &'a Part,
        parts: &[Part],
        files: &'a FileTree,
        control: &Control,
    ) -> Result<Self, Error> {
        let mut search =
            Self { part, own: Vec::new(), unclaimed: Vec::new(), unfinished: Vec::new() };
        for candidate in files_named_for(part, files) {
            unless_stopped(control)?;
            let has_the_text = candidate.texts.iter().any(|text| part.is_in(text));
            match owner(candidate.path, parts) {
                Some(owner) if owner.name != part.name => {}
                Some(_) if has_the_text => search.own.push(candidate),
                Some(_) => search.unfinished.push(candidate),
                None if has_the_text => search.unclaimed.push(candidate),
                None => {}
            }
        }
        Ok(search)
    }

    fn find(&self, all: &[Search<'_>]) -> Found {
        if !self.own.is_empty() {
            return choose(&self.own);
        }
        let others: Vec<&Search<'_>> =
            all.iter().filter(|other| other.part.name != self.part.name).collect();
        let mut spare = self.unclaimed.clone();
        for other in others.iter().filter(|other| !other.own.is_empty()) {
            // It may be a copy of one of that part's, or a draft of it.
            let theirs: HashSet<&Vec<&[u8]>> = other.own.iter().map(|own| &own.texts).collect();
            spare.retain(|it| !is_draft(it.path) && !theirs.contains(&it.texts));
        }
        if spare.is_empty() {
            // The compiler can tell the student best what such a file lacks.
            return match choose(&self.unfinished) {
                file @ Found::File { .. } => file,
                _ => Found::Nothing,
            };
        }
        if others.iter().any(|other| other.competes_for(&spare, self.part)) {
            return Found::Unclear(paths(&spare));
        }
        choose(&spare)
    }

    /// Whether this part needs one of `spare` as much as `rival` does. Parts that make different
    /// programs of one file can share it.
    fn competes_for(&self, spare: &[Candidate<'_>], rival: &Part) -> bool {
        let wanted: HashSet<&Path> = self.unclaimed.iter().map(|it| it.path).collect();
        self.own.is_empty()
            && self.part.is_made_like(rival)
            && spare.iter().any(|candidate| wanted.contains(candidate.path))
    }
}

/// The files whose names `part` looks for.
fn files_named_for<'a>(part: &Part, files: &'a FileTree) -> Vec<Candidate<'a>> {
    let mut candidates: Vec<Candidate<'a>> = Vec::new();
    for (path, contents) in &files.by_path {
        let Some(rank) = part.rank_of(path) else { continue };
        match candidates.last_mut() {
            Some(last) if is_one_with(last.path, path) => {
                last.texts.push(&contents.bytes);
                if rank < last.rank {
                    last.path = path;
                    last.rank = rank;
                }
            }
            _ => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let bears_its_name = names_part(&name, part);
                candidates.push(Candidate {
                    path,
                    rank,
                    bears_its_name,
                    texts: vec![&contents.bytes],
                });
            }
        }
    }
    candidates
}

/// The part that is mentioned, alone, nearest to the end of `path`.
fn owner<'a>(path: &Path, parts: &'a [Part]) -> Option<&'a Part> {
    for name in path.iter().rev() {
        let name = name.to_string_lossy();
        let named: Vec<&Part> = parts.iter().filter(|part| names_part(&name, part)).collect();
        if let [part] = named[..] {
            return Some(part);
        }
    }
    None
}

fn choose(candidates: &[Candidate<'_>]) -> Found {
    let standing = |it: &Candidate<'_>| (is_draft(it.path), !is_final(it.path));
    let preference = |it: &Candidate<'_>| (standing(it), it.rank);
    let Some(first) = candidates.iter().min_by_key(|it| preference(it)) else {
        return Found::Nothing;
    };
    let mut equals = Vec::new();
    let mut passed_over = Vec::new();
    for other in candidates.iter().filter(|other| other.texts != first.texts) {
        // A folder may be named for the whole assignment, so a file's own name weighs as much.
        let is_better_named = other.bears_its_name && !first.bears_its_name;
        if standing(other) == standing(first) && (other.rank == first.rank || is_better_named) {
            equals.push(other.path.into());
        } else {
            passed_over.push(other.path.into());
        }
    }
    if equals.is_empty() {
        return Found::File { path: first.path.into(), passed_over };
    }
    equals.insert(0, first.path.into());
    Found::Unclear(equals)
}

fn is_draft(path: &Path) -> bool {
    has_any(path, &DRAFT_WORDS)
}

fn is_final(path: &Path) -> bool {
    path.parent().is_some_and(|folder| has_any(folder, &FINAL_WORDS))
}

fn has_any(path: &Path, phrases: &[&str]) -> bool {
    mentions(&path.to_string_lossy(), phrases)
}

fn paths(candidates: &[Candidate<'_>]) -> Vec<PathBuf> {
    candidates.iter().map(|candidate| candidate.path.into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assignment::{Assignment, starter};

    const ONE: &str = "Board SimulateLife(Board &board, int cycles) { return one(); }";
    const TWO: &str = "Board GameOfLife::SimulateLife(Board &b, int n) // Steps.\n{ two(); }";
    const THREE: &str = "Board SimulateLife(Board &board, int cycles) { return three(); }";
    const HEADER: &str = "class GameOfLife { Board SimulateLife(Board &board, int cycles); };";
    const HARNESS: &str = "int main() { if (ok(life.SimulateLife(board, k))) { print(); } }";

    /// What the starter's two parts find, as `FILE`, `?FILE,FILE` or nothing.
    fn found(files: &[(&str, &str)]) -> Vec<String> {
        let assignment = Assignment::parse(starter::ASSIGNMENT, Path::new("a.toml")).unwrap();
        let describe = |found: Found| match found {
            Found::File { path, .. } => path.display().to_string(),
            Found::Unclear(paths) => {
                let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
                format!("?{}", names.join(","))
            }
            Found::Gone(_) | Found::Nothing => String::new(),
        };
        find(&assignment.parts, &FileTree::made_up(files), &Control::default())
            .unwrap()
            .into_iter()
            .map(describe)
            .collect()
    }

    #[test]
    fn two_folders_by_any_usual_names() {
        for (first, second) in [
            ("sequential", "parallel"),
            ("HW 3/Part 1", "HW 3/Part2"),
            ("seq", "par"),
            ("SequentialGOL.zip", "ParallelGOL.zip"),
            ("Parallel Computing/Serial", "Parallel Computing/Threads"),
        ] {
            let sequential = format!("{first}/GameOfLife.h");
            let parallel = format!("{second}/Gameoflife.h");
            let files = [
                (&*sequential, ONE),
                (&*parallel, HEADER),
                (&format!("{second}/Gameoflife.cc"), TWO),
                (&format!("{second}/Test_Harness.cc"), HARNESS),
                ("GameOfLife.h", THREE),
            ];
            let [one, two] = &found(&files)[..] else { panic!("there are two parts") };
            assert_eq!(*one, sequential);
            assert!(two.starts_with(&format!("{second}/Gameoflife.")), "{two}");
        }
    }

    #[test]
    fn files_side_by_side_among_drafts() {
        let files = [
            ("GameOfLifeLinear.h", ONE),
            ("GameOfLifeParallel.h", TWO),
            ("GameOfLifeParallel_old.h", THREE),
            ("Parallel 2nd try/GameOfLife.h", THREE),
            ("workingparallel.h", THREE),
        ];
        assert_eq!(found(&files), ["GameOfLifeLinear.h", "GameOfLifeParallel.h"]);
        let files = [("GameOfLifePar.h", ONE), ("Turnin/GameOfLifePar.h", TWO)];
        assert_eq!(found(&files)[1], "Turnin/GameOfLifePar.h");
    }

    #[test]
    fn a_file_that_names_no_part_goes_to_the_only_part_that_needs_it() {
        assert_eq!(found(&[("GameOfLife.h", ONE), ("par.h", TWO)]), ["GameOfLife.h", "par.h"]);
        assert_eq!(found(&[("GameOfLife.h", TWO), ("par.h", TWO)]), ["", "par.h"]);
        assert_eq!(found(&[("GameOfLife.h", ONE)]), ["?GameOfLife.h", "?GameOfLife.h"]);
    }

    #[test]
    fn rivals_are_named_unless_they_are_copies() {
        let files = [("seq/a.h", ONE), ("seq/b.h", ONE), ("par/a.h", TWO), ("par/b.h", THREE)];
        assert_eq!(found(&files), ["seq/a.h", "?par/a.h,par/b.h"]);
        let files = [("Parallel HW/GameOfLife.h", ONE), ("Parallel HW/mine.h", TWO)];
        assert_eq!(found(&files)[0], "?Parallel HW/mine.h");
    }

    #[test]
    fn a_folder_named_for_the_whole_assignment_decides_nothing() {
        let files = [("Parallel HW/GameOfLife.h", ONE), ("Parallel HW/GameOfLifePar.h", TWO)];
        assert_eq!(found(&files), ["?Parallel HW/GameOfLife.h,Parallel HW/GameOfLifePar.h"; 2]);
    }

    #[test]
    fn an_unfinished_file_is_left_to_the_compiler() {
        let files = [("parallel/GameOfLife.h", HEADER), ("Test_Harness.cc", HARNESS)];
        assert_eq!(found(&files), ["", "parallel/GameOfLife.h"]);
    }
}
