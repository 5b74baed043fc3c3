//! Tests as files: a course file `NAME.dat`, beside the grid that it should give, `NAME.dat.out`.
//!
//! Users bring their own in this form, and a failed test is saved in it. A board that is not
//! square is saved as `NAME.gol`. What those files have no room for is in `NAME.dat.toml` or
//! `NAME.gol.toml`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gol_core::Settings;
use gol_core::conformance::Case;
use gol_exec::Error;
use gol_exec::files::{
    entries_of, fingerprint, invalid, make_folder, read_text, unwritable, write_text,
};
use gol_exec::job::Answer;
use gol_io::{ReadOptions, WholeFile, WriteOptions};
use serde::Deserialize;

use super::group::Group;
use super::scope::{Scope, is_square};
use super::test::Test;

/// The threads of a case that names none: those of our own assignment.
pub(super) const THREADS: usize = 4;
/// The most letters of a contender's name that go into the name of a file.
const MAX_NAME_LETTERS: usize = 40;
const DETAILS_MEBIBYTES: usize = 1;

/// What the file beside a board says of its case.
#[derive(Default, Deserialize)]
struct Details {
    generations: Option<u64>,
    threads: Option<usize>,
    /// The right answer, where only a count was known.
    count: Option<u64>,
}

/// The test of each pair of files in `folder`, in the order of their names.
pub(super) fn read_folder(folder: &Path, scope: &Scope) -> Result<Vec<Test>, Error> {
    if scope.only_case.is_some() {
        return Err(invalid(folder, "a program with a built-in start can be given no cases"));
    }
    let mut inputs = Vec::new();
    for path in entries_of(folder)? {
        let has_details = details_path(&path).is_file();
        let is_case = match path.extension().and_then(|extension| extension.to_str()) {
            Some("dat") => has_details || answer_path(&path).is_file(),
            Some("gol") => has_details,
            _ => false,
        };
        if is_case {
            inputs.push(path);
        }
    }
    if inputs.is_empty() {
        return Err(invalid(folder, "it has no pair of NAME.dat and NAME.dat.out"));
    }
    inputs.into_iter().map(|path| read_pair(path, scope)).collect()
}

fn read_pair(path: PathBuf, scope: &Scope) -> Result<Test, Error> {
    let mut options = ReadOptions::default();
    options.rule = Some(scope.rule);
    let input = gol_io::open(&path, &options)?;
    let details = read_details(&details_path(&path))?;
    let Some(generations) = input.life_cycles.or(details.generations) else {
        return Err(invalid(&path, "it must end with its number of generations"));
    };
    let threads = scope.nearest_threads(details.threads.unwrap_or(THREADS));

    let expected = match details.count {
        Some(count) => Answer::Count(count),
        None => {
            options.from = Some(gol_io::Format::Grid.into());
            let board = gol_io::open(&answer_path(&path), &options)?.board;
            if board.size() != input.board.size() {
                return Err(invalid(&path, "its .out file holds a board of another size"));
            }
            Answer::Board(scope.apply(board))
        }
    };
    let case = Case { board: scope.apply(input.board), generations, threads };
    Ok(Test { file: Some(path), ..Test::new(&case, Arc::new(expected), Group::Files) })
}

fn read_details(path: &Path) -> Result<Details, Error> {
    if !path.is_file() {
        return Ok(Details::default());
    }
    let text = read_text(path, DETAILS_MEBIBYTES)?;
    let details: Details = toml::from_str(&text).map_err(|error| invalid(path, error.message()))?;
    if details.threads.is_some_and(|threads| !(1..=Settings::MAX_THREADS).contains(&threads)) {
        return Err(invalid(path, format!("threads are from 1 to {}", Settings::MAX_THREADS)));
    }
    Ok(details)
}

/// Makes `folder`, and refuses now one that could not be written to after the check.
pub(super) fn prepare_folder(folder: &Path) -> Result<(), Error> {
    make_folder(folder)?;
    tempfile::tempfile_in(folder).map(drop).map_err(|error| unwritable(folder, error))
}

/// Saves `test` in files whose names start with `stem`, and gives the path of its board.
pub(crate) fn save(test: &Test, folder: &Path, stem: &str) -> Result<PathBuf, Error> {
    let board = &test.case.board;
    let path = board_path(test, folder, stem);

    let mut options = WriteOptions::default();
    options.life_cycles = Some(test.case.generations);
    gol_io::save(&path, board, &options)?;

    let Case { generations, threads, .. } = test.case;
    let mut details = format!("generations = {generations}\nthreads = {threads}\n");
    match &*test.expected {
        Answer::Count(count) => details += &format!("count = {count}\n"),
        Answer::Board(expected) => WholeFile::write_with(&answer_path(&path), |file| {
            gol_io::write(file, expected, gol_io::Format::Grid, &options)
        })?,
    }
    write_text(&details_path(&path), &details)?;
    Ok(path)
}

/// `stem`, with a number after it if a board in `folder` has that name already.
pub(super) fn unused_stem(folder: &Path, stem: &str) -> String {
    let mut candidate = stem.to_owned();
    let mut number = 1;
    while ["dat", "gol"].iter().any(|kind| folder.join(format!("{candidate}.{kind}")).exists()) {
        number += 1;
        candidate = format!("{stem}-{number}");
    }
    candidate
}

/// Where [`save`] puts the board of `test`.
pub(super) fn board_path(test: &Test, folder: &Path, stem: &str) -> PathBuf {
    let extension = if is_square(&test.case.board) { "dat" } else { "gol" };
    folder.join(format!("{stem}.{extension}"))
}

fn details_path(input: &Path) -> PathBuf {
    input.with_added_extension("toml")
}

fn answer_path(input: &Path) -> PathBuf {
    input.with_added_extension("out")
}

/// `name`, without anything that could lead out of a folder or trouble a shell. Long names that
/// start alike, as those of repositories do, stay apart.
pub(super) fn safe_name(name: &str) -> String {
    let letters = name.chars().take(MAX_NAME_LETTERS);
    let safe: String =
        letters.map(|letter| if letter.is_alphanumeric() { letter } else { '_' }).collect();
    let is_cut = name.chars().count() > MAX_NAME_LETTERS;
    if is_cut { format!("{safe}-{}", fingerprint(name)) } else { safe }
}
