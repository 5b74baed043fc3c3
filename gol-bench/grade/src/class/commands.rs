//! The files that the commands of a class list name, and which of them a sandbox may show.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use gol_exec::outside::command_line::take_variables;
use gol_exec::outside::placeholders::FOLDER;

/// What every sandbox shows.
const SYSTEM: &str = "/usr";

/// The command of a program that is built already. Its paths are relative to the current folder.
pub(crate) struct Command {
    pub text: String,
    /// The file or folder that holds all that it names, and nothing of anyone else's.
    pub own: Option<PathBuf>,
}

impl Command {
    /// Those of each of the `rows`, given the current folder `here`.
    pub(super) fn of_rows(rows: Vec<Vec<String>>, here: &Path) -> Vec<Vec<Self>> {
        let paths_of = |row: &Vec<String>| row.iter().flat_map(|text| paths_in(text)).collect();
        let paths: Vec<Vec<PathBuf>> = rows.iter().map(paths_of).collect();
        // The one row that names something in each folder, or `None` if there are several.
        let mut users: HashMap<&Path, Option<usize>> =
            here.ancestors().map(|it| (it, None)).collect();
        for (row, paths) in paths.iter().enumerate() {
            for folder in paths.iter().flat_map(|path| path.ancestors()) {
                let user = users.entry(folder).or_insert(Some(row));
                *user = user.filter(|&user| user == row);
            }
        }

        let commands = |(row, texts): (usize, Vec<String>)| {
            let folder = around(&paths[row]).filter(|folder| users[folder] == Some(row));
            let command = |text: String| {
                let own = match (folder, &paths_in(&text)[..]) {
                    (Some(folder), _) => Some(folder.into()),
                    (None, []) => Some(SYSTEM.into()),
                    (None, [file]) if file.is_file() => Some(file.clone()),
                    (None, _) => None,
                };
                Self { text, own }
            };
            texts.into_iter().map(command).collect()
        };
        rows.into_iter().enumerate().map(commands).collect()
    }

    /// The path of its program, if it gives one and there is nothing there.
    pub(crate) fn missing_program(&self) -> Option<String> {
        let mut words = shlex::split(&self.text)?;
        take_variables(&mut words);
        let is_missing =
            |it: &String| it.contains('/') && !it.contains('{') && !Path::new(it).exists();
        words.into_iter().next().filter(is_missing)
    }
}

/// What the words of `command` name, outside the system's own folder.
fn paths_in(command: &str) -> Vec<PathBuf> {
    let words = shlex::split(command).unwrap_or_default();
    let paths =
        words.iter().filter_map(|word| Path::new(&word.replace(FOLDER, ".")).canonicalize().ok());
    paths.filter(|path| !path.starts_with(SYSTEM)).collect()
}

/// The least folder that holds all the `paths`.
fn around(paths: &[PathBuf]) -> Option<&Path> {
    let holds_all =
        |folder: &&Path| folder.is_dir() && paths.iter().all(|it| it.starts_with(folder));
    paths.first()?.ancestors().find(holds_all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_shown_nothing_of_the_teachers_or_of_another_row() {
        let folder = tempfile::tempdir().unwrap();
        let here = folder.path().canonicalize().unwrap();
        let rows = [["a/seq", "a/bin/par"], ["bin/b", "bin/b2"], ["bin/c", "."], ["d", "d"]];
        for file in rows.as_flattened().iter().filter(|&&file| file != ".") {
            std::fs::create_dir_all(here.join(file).parent().unwrap()).unwrap();
            std::fs::write(here.join(file), "").unwrap();
        }
        let command =
            |file: &str| shlex::try_quote(here.join(file).to_str().unwrap()).unwrap().into();
        let commands = Command::of_rows(rows.map(|row| row.map(command).into()).into(), &here);
        let own: Vec<_> = commands.into_iter().flatten().map(|command| command.own).collect();
        let expected = ["a", "a", "bin/b", "bin/b2", "bin/c", "", "d", "d"];
        assert_eq!(own, expected.map(|it| (!it.is_empty()).then(|| here.join(it))));
    }
}
