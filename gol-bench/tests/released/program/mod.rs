//! The `gol-bench` program, as scripts meet it.

mod check;
mod flags;
mod keys;
mod measure;
mod run;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_gol-bench");

/// Far more than any command here needs. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(600);

/// An empty folder to run in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    #[track_caller]
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// gol-bench, with arguments written as for a shell. It is on its own `PATH`, so that it can
    /// stand in for an outside program.
    fn command(&self, arguments: &str) -> Command {
        let mut search = vec![Path::new(PROGRAM).parent().unwrap().to_owned()];
        search.extend(env::split_paths(&env::var_os("PATH").unwrap()));
        let mut command = Command::new(PROGRAM);
        command.args(shlex::split(arguments).unwrap());
        command.current_dir(self.0.path());
        command.env("PATH", env::join_paths(search).unwrap());
        command
    }

    /// Runs gol-bench on `input`, checks its exit code, and gives its standard output.
    #[track_caller]
    fn feed(&self, arguments: &str, input: &str, code: i32) -> String {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        let output = command.write_stdin(input).timeout(PATIENCE).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "gol-bench {arguments}\n{printed}{said}");
        printed
    }

    /// As [`Self::feed`], with no input.
    #[track_caller]
    fn run(&self, arguments: &str, code: i32) -> String {
        self.feed(arguments, "", code)
    }

    /// As [`Self::run`], for a command that prints JSON.
    #[track_caller]
    fn json(&self, arguments: &str, code: i32) -> Value {
        serde_json::from_str(&self.run(arguments, code)).unwrap()
    }
}

/// A number of threads on which no verdict can be reached here.
fn more_threads_than_cpus() -> usize {
    thread::available_parallelism().unwrap().get() + 1
}

/// The first of a table's `rows` that has `name` under `key`.
#[track_caller]
fn row_where<'a>(table: &'a Value, key: &str, name: &str) -> &'a Value {
    let found = table["rows"].as_array().unwrap().iter().find(|row| row[key] == name);
    found.unwrap_or_else(|| panic!("no row has the {key} {name}: {table:#}"))
}
