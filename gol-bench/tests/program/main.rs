//! The `gol-bench` program and library, as users and scripts meet them.
#![cfg(feature = "cli")]

#[cfg(unix)]
mod assignments;
mod before_and_after;
#[cfg(unix)]
mod checking;
#[cfg(feature = "mpi")]
mod cluster;
mod experiments;
mod formats;
#[cfg(unix)]
mod grading;
#[cfg(unix)]
mod launchers;
#[cfg(unix)]
mod long_runs;
#[cfg(unix)]
mod many_states;
#[cfg(unix)]
mod marks_folder;
mod measuring;
#[cfg(target_os = "linux")]
mod outputs;
#[cfg(unix)]
mod outside;
mod running;
#[cfg(target_os = "linux")]
mod signals;
mod tables;
mod timelines;
mod variants;
#[cfg(unix)]
mod verdicts;
#[cfg(unix)]
mod viewing;

use std::path::{Path, PathBuf};
use std::time::Duration;

const PROGRAM: &str = env!("CARGO_BIN_EXE_gol-bench");

/// A folder to run in.
struct Desk(tempfile::TempDir);

#[derive(Debug)]
struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs gol-bench with arguments written as for a shell.
    fn run(&self, args: &str) -> Ran {
        self.feed(args, "")
    }

    fn feed(&self, args: &str, input: &str) -> Ran {
        self.start(PROGRAM, args, input)
    }

    /// Runs `script`, in which `$0` is the program.
    #[cfg(target_os = "linux")]
    fn shell(&self, script: &str) -> Ran {
        self.start("bash", &format!("-o pipefail -c '{script}' {PROGRAM}"), "")
    }

    fn start(&self, program: &str, args: &str, input: &str) -> Ran {
        let mut command = assert_cmd::Command::new(program);
        command.args(shlex::split(args).unwrap()).current_dir(self.0.path());
        let output = command.write_stdin(input).timeout(Duration::from_secs(150)).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code(), out, err }
    }
}

impl Ran {
    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(
            self.out.contains(words) || self.err.contains(words),
            "{words:?} in\n{}{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

/// Each board in `data/`, with its expected output.
fn sample_boards() -> Vec<(String, String)> {
    let files = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../data")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path());
    let read = |path: PathBuf| std::fs::read_to_string(path).unwrap();
    let inputs = files.filter(|path| path.extension().is_some_and(|extension| extension == "dat"));
    let boards: Vec<_> =
        inputs.map(|path| (read(path.clone()), read(path.with_added_extension("out")))).collect();
    assert!(boards.len() >= 9);
    boards
}
