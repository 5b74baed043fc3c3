//! Trials as files: a course file `NAME.dat`, beside the grid that it should give, `NAME.dat.out`.
//!
//! Users bring their own in this form, and a failed trial is saved in it.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gol_core::conformance::Case;
use gol_io::{ReadOptions, WholeFile, WriteOptions};

use super::examiner::Trial;
use super::scope::{Scope, is_square};
use crate::Error;
use crate::contender::job::Answer;

/// A file names no thread count, so its case has that of the assignment.
const THREADS: usize = 4;
/// The most letters of a contender's name that go into the name of a file.
const MAX_NAME_LETTERS: usize = 40;

/// The trial of each pair of files in `folder`, in the order of their names.
pub(super) fn read_folder(folder: &Path, scope: Scope) -> Result<Vec<Trial>, Error> {
    let entries = folder.read_dir().map_err(|error| invalid(folder, error))?;
    let mut inputs = Vec::new();
    for entry in entries.flatten() {
        let path = entry.path();
        let is_course_file = path.extension().is_some_and(|extension| extension == "dat");
        if is_course_file && answer_path(&path).is_file() {
            inputs.push(path);
        }
    }
    if inputs.is_empty() {
        return Err(invalid(folder, "it has no pair of NAME.dat and NAME.dat.out"));
    }
    inputs.sort();
    inputs.into_iter().map(|path| read_pair(path, scope)).collect()
}

fn read_pair(path: PathBuf, scope: Scope) -> Result<Trial, Error> {
    let input = gol_io::open(&path, &ReadOptions::default())?;
    let Some(generations) = input.life_cycles else {
        return Err(invalid(&path, "it must end with its number of generations"));
    };

    let mut as_grid = ReadOptions::default();
    as_grid.bare_grid = true;
    let expected = gol_io::open(&answer_path(&path), &as_grid)?.board;
    if expected.size() != input.board.size() {
        return Err(invalid(&path, "its .out file holds a board of another size"));
    }

    Ok(Trial {
        case: Case { board: scope.apply(input.board), generations, threads: THREADS },
        expected: Arc::new(Answer::Board(scope.apply(expected))),
        file: Some(path),
    })
}

/// Makes `folder`, and refuses now one that could not be written to after the hunt.
pub(super) fn prepare_folder(folder: &Path) -> Result<(), Error> {
    let probe = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    match probe {
        Ok(_) => Ok(()),
        Err(error) => {
            Err(Error::Invalid(format!("{} cannot be written: {error}", folder.display())))
        }
    }
}

/// Saves the trial that the contender `name` failed, and gives the path of its board.
///
/// `number` keeps apart names that are alike once they are made safe.
pub(super) fn save(
    trial: &Trial,
    folder: &Path,
    number: usize,
    name: &str,
) -> Result<PathBuf, Error> {
    let board = &trial.case.board;
    let extension = if is_square(board) { "dat" } else { "gol" };
    let path = folder.join(format!("{number}-{}.{extension}", safe_name(name)));

    let mut options = WriteOptions::default();
    options.life_cycles = Some(trial.case.generations);
    gol_io::save(&path, board, &options)?;
    if let Answer::Board(expected) = &*trial.expected {
        WholeFile::write_with(&answer_path(&path), |file| {
            gol_io::write(file, expected, gol_io::Format::Grid, &options)
        })?;
    }
    Ok(path)
}

fn answer_path(input: &Path) -> PathBuf {
    input.with_added_extension("out")
}

/// `name`, without anything that could lead out of a folder or trouble a shell.
fn safe_name(name: &str) -> String {
    let letters = name.chars().take(MAX_NAME_LETTERS);
    letters.map(|letter| if letter.is_alphanumeric() { letter } else { '_' }).collect()
}

fn invalid(path: &Path, cause: impl Display) -> Error {
    Error::Invalid(format!("{}: {cause}", path.display()))
}
