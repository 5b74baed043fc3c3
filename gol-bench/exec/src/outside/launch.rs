//! From a command line to a process: the folder that it runs in, and the wrapper around it.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use gol_core::Control;

use super::command_line::{FOLDER, SCRATCH, Values};
use super::process::{Confinement, Fate};
use super::said;
use super::scratch::Scratch;
use crate::job::{Fault, Watching};
use crate::{Error, Status};

/// In a wrapper, this stands for the folder of the file that names it.
pub const ASSIGNMENT: &str = "{assignment}";
/// Ample for a wrapper to run a program that does nothing, and to say why it cannot.
const TRIAL_TIME: Duration = Duration::from_secs(60);
const TRIAL_OUTPUT_BYTES: u64 = 1 << 20;

/// The exit code of a shell that cannot find a command.
pub const COMMAND_NOT_FOUND: i32 = 127;

/// Words that go before every command, such as those that start a sandbox.
#[derive(Clone, Debug)]
pub struct Wrapper {
    /// There is at least one.
    pub words: Vec<String>,
    /// The value of [`ASSIGNMENT`].
    pub assignment_folder: PathBuf,
}

/// Where a program lives that runs in a folder other than ours.
#[derive(Clone, Debug)]
pub struct Home {
    /// An absolute path.
    pub folder: PathBuf,
    pub wrapper: Option<Wrapper>,
}

impl Home {
    /// `word` of a command, as it must be spelt from any other folder.
    ///
    /// A bare word, such as `run`, may be the name of a folder by chance, and so is left alone.
    pub(super) fn anchor(&self, word: &str) -> String {
        let path = self.folder.join(word);
        let looks_like_a_path = word.contains('/') || word == "." || word == "..";
        let is_there = path.is_file() || (looks_like_a_path && path.is_dir());
        if is_there && Path::new(word).is_relative() {
            return format!("{FOLDER}/{word}");
        }
        word.into()
    }

    /// `values`, and those of the two folders.
    pub(crate) fn with_folders(&self, mut values: Values, work: &Path) -> Values {
        values.set(FOLDER, self.folder.display());
        values.set(SCRATCH, work.display());
        values
    }

    /// The command that runs `words` in the folder `work`, under the wrapper.
    pub fn command(&self, words: &[String], variables: &[String], work: &Path) -> Command {
        let mut all_words = Vec::new();
        if let Some(wrapper) = &self.wrapper {
            let mut values = self.with_folders(Values::default(), work);
            values.set(ASSIGNMENT, wrapper.assignment_folder.display());
            all_words.extend(wrapper.words.iter().map(|word| values.fill(word)));
        }
        all_words.extend_from_slice(words);
        let mut command = command(&all_words, variables);
        command.current_dir(work);
        command
    }

    /// Checks that the wrapper, if there is one, is not itself the cause of a failure.
    pub fn check_wrapper(&self, control: &Control) -> Result<(), Error> {
        let Some(wrapper) = &self.wrapper else { return Ok(()) };
        let scratch = Scratch::new()?;
        let mut command = self.command(&["true".into()], &[], &scratch.work());
        command.stdin(Stdio::null()).stdout(Stdio::null());
        command.stderr(scratch.create(&scratch.stderr())?);
        let confinement = Confinement {
            scratch: &scratch,
            timeout: TRIAL_TIME,
            memory_bytes: None,
            outputs: vec![scratch.stderr()],
            output_bytes: TRIAL_OUTPUT_BYTES,
            cpus: &[],
            control,
        };
        let cause = match confinement.run(command, Watching::Off)? {
            Fate::Ended(ended) if ended.status.success() => return Ok(()),
            Fate::Ended(ended) => crash(ended.status, &scratch).detail,
            Fate::Stopped(fault) => fault.detail,
            Fate::NotStarted(error) => error.to_string(),
        };
        let name = &wrapper.words[0];
        Err(Error::Invalid(format!("the wrapper {name:?} cannot run even `true`: {cause}")))
    }
}

/// The first word of a command, as it must be spelt from any other folder than its [`Home`].
pub(super) fn anchor_program(word: &str) -> String {
    // As in a shell, a bare name is looked for in PATH.
    let is_relative_path = word.contains('/') && !word.starts_with(['/', '{']);
    if is_relative_path { format!("{FOLDER}/{word}") } else { word.into() }
}

/// The command that runs `words`, with each `NAME=value` of `variables` in its environment.
pub(super) fn command(words: &[String], variables: &[String]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command.envs(variables.iter().filter_map(|variable| variable.split_once('=')));
    command
}

/// Whether `name` is a file, or is found in one of the folders of `PATH`.
pub fn is_installed(name: &str) -> bool {
    if name.contains('/') {
        return Path::new(name).is_file();
    }
    let folders = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&folders).any(|folder| folder.join(name).is_file())
}

/// The fault of the program in `scratch`, which ended badly.
pub(super) fn crash(status: ExitStatus, scratch: &Scratch) -> Fault {
    let detail = said::added_to(format!("it ended with {status}"), scratch);
    Fault { status: Status::Crashed, detail }
}
