//! From a command line to a process: the folder that it runs in, and the wrapper around it.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use gol_core::Control;

use super::placeholders::{FOLDER, SCRATCH, Values};
use super::process::{Confinement, Fate};
use super::said;
use super::scratch::Scratch;
use crate::job::{Fault, Watching};
use crate::{Error, Status};

/// In a wrapper, this stands for the folder of the file that names it.
pub const ASSIGNMENT: &str = "{assignment}";
/// Ample for a wrapper to run a program that does nothing, and to say why it cannot.
const TRIAL_TIME: Duration = Duration::from_secs(60);
/// A tool that prints more than this is stopped.
const TOOL_OUTPUT_BYTES: u64 = 64 << 20;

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
    /// The folder that the wrapper is asked to show it. As a rule that is the same.
    pub shown: PathBuf,
    /// What goes before each of its commands.
    pub wrapper: Option<Wrapper>,
    /// Which of our variables they get.
    pub environment: Environment,
}

/// Which of our environment variables a process gets.
#[derive(Clone, Debug)]
pub enum Environment {
    /// All of them.
    Whole,
    /// Those that have these names.
    Only(Vec<String>),
}

impl Home {
    /// `word` of a command, as it must be spelt from any other folder.
    ///
    /// A bare word, such as `run`, may be the name of a folder by chance, and so is left alone.
    pub(super) fn anchor(&self, word: &str) -> String {
        let path = self.folder.join(word);
        let looks_like_a_path = is_path(word) || word == "." || word == "..";
        let is_there = path.is_file() || (looks_like_a_path && path.is_dir());
        if is_there && Path::new(word).is_relative() {
            return format!("{FOLDER}/{word}");
        }
        word.into()
    }

    /// The command that runs `words` in the folder `work`, under the wrapper.
    pub fn command(&self, words: &[String], variables: &[String], work: &Path) -> Command {
        let mut all_words = Vec::new();
        if let Some(wrapper) = &self.wrapper {
            let mut values = Values::default();
            values.set(FOLDER, self.shown.display());
            values.set(SCRATCH, work.display());
            values.set(ASSIGNMENT, wrapper.assignment_folder.display());
            all_words.extend(wrapper.words.iter().map(|word| values.fill(word)));
        }
        all_words.extend_from_slice(words);
        let mut command = command(&all_words, &self.environment, variables);
        command.current_dir(work);
        command
    }

    /// Checks that the wrapper, if there is one, is not itself the cause of a failure.
    pub fn check_wrapper(&self, control: &Control) -> Result<(), Error> {
        if self.wrapper.is_none() {
            return Ok(());
        }
        match self.fault_of(&["true"], control)? {
            Some(cause) => {
                Err(Error::Invalid(format!("the wrapper cannot run even `true`: {cause}")))
            }
            None => Ok(()),
        }
    }

    /// Whether a program that lives here can read the file or folder at `path`.
    pub fn can_read(&self, path: &Path, control: &Control) -> Result<bool, Error> {
        Ok(self.fault_of(&["test", "-r", &path.to_string_lossy()], control)?.is_none())
    }

    /// What goes wrong with the command of `words`, if anything.
    fn fault_of(&self, words: &[&str], control: &Control) -> Result<Option<String>, Error> {
        let scratch = Scratch::new()?;
        let words: Vec<String> = words.iter().map(|&word| word.into()).collect();
        let command = self.command(&words, &[], &scratch.work());
        Ok(match run_tool(command, &scratch, TRIAL_TIME, None, control)? {
            Fate::Ended(ended) if ended.status.success() => None,
            Fate::Ended(ended) => Some(crash(ended.status, &scratch).detail),
            Fate::Stopped(fault) => Some(fault.detail),
            Fate::NotStarted(error) => Some(error.to_string()),
        })
    }
}

/// Runs a `command` that is no contender, such as a build. All that it prints goes to the standard
/// error of `scratch`.
pub fn run_tool(
    mut command: Command,
    scratch: &Scratch,
    timeout: Duration,
    memory_bytes: Option<u64>,
    control: &Control,
) -> Result<Fate, Error> {
    let log = scratch.create(&scratch.stderr())?;
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
    let (outputs, output_bytes) = (vec![scratch.stderr()], TOOL_OUTPUT_BYTES);
    Confinement { scratch, timeout, memory_bytes, outputs, output_bytes, cpus: &[], control }
        .run(command, Watching::Off)
}

/// The first word of a command, as it must be spelt from any other folder than its [`Home`].
pub(super) fn anchor_program(word: &str) -> String {
    // As in a shell, a bare name is looked for in PATH.
    let is_relative_path = is_path(word) && !Path::new(word).has_root() && !word.starts_with('{');
    if is_relative_path { format!("{FOLDER}/{word}") } else { word.into() }
}

/// The command that runs `words` in `environment`, with each `NAME=value` of `variables` added.
pub(super) fn command(
    words: &[String],
    environment: &Environment,
    variables: &[String],
) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    if let Environment::Only(names) = environment {
        command.env_clear();
        command.envs(names.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
    }
    command.envs(variables.iter().filter_map(|variable| variable.split_once('=')));
    command
}

/// Whether `name` is a file, or is found in one of the folders of `PATH`.
pub fn is_installed(name: &str) -> bool {
    if is_path(name) { program_at(name.into()) } else { find_on_path(name) }.is_some()
}

/// Whether `word` names a folder too, and so is not looked for in `PATH`.
pub fn is_path(word: &str) -> bool {
    word.contains(std::path::is_separator)
}

/// The file that `path` starts. On Windows, its `.exe` may be left out.
pub(super) fn program_at(path: PathBuf) -> Option<PathBuf> {
    let in_full = path.with_added_extension(std::env::consts::EXE_EXTENSION);
    [path, in_full].into_iter().find(|path| path.is_file())
}

/// The first file called `name` in the folders of `PATH`.
pub fn find_on_path(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    std::env::split_paths(&folders).find_map(|folder| program_at(folder.join(name)))
}

/// Whether a process ended by a signal that comes from outside it, and from no fault of its own.
pub fn was_killed(status: ExitStatus) -> bool {
    /// SIGHUP, SIGINT, SIGQUIT, SIGKILL and SIGTERM.
    const FROM_OUTSIDE: [i32; 5] = [1, 2, 3, 9, 15];

    // A shell or a sandbox around it adds 128, and exits with that.
    let signal = status.code().map(|code| code - 128);
    #[cfg(unix)]
    let signal = signal.or(std::os::unix::process::ExitStatusExt::signal(&status));
    signal.is_some_and(|signal| FROM_OUTSIDE.contains(&signal))
}

/// The fault of the program in `scratch`, which ended badly.
pub(super) fn crash(status: ExitStatus, scratch: &Scratch) -> Fault {
    if was_killed(status) {
        return Fault::new(Status::Killed, format!("something else ended it, with {status}"));
    }
    Fault::new(Status::Crashed, said::added_to(format!("it ended with {status}"), scratch))
}
