//! The guard that keeps a command's outputs off its inputs, and off each other.
//!
//! Every command that writes a file lists all its files here before it starts work:
//!
//! ```text
//! let mut files = Files::new();
//! files.reads("the roster", args.roster.as_deref());
//! files.writes("--save", args.save.as_deref());
//! files.check()?;
//! ```
//!
//! Files are compared by [identity](FileId), so no spelling, link or redirection hides a clash.

mod identity;

use std::path::{Path, PathBuf};

use anyhow::bail;
use gol_io::Destination;

use self::identity::FileId;

/// Whether saving to `output` replaces `input`, where `-` is standard input.
pub(super) fn replaces(output: &Path, input: &Path) -> bool {
    FileId::of(output).is_some_and(|id| Some(id) == FileId::of(input_path(input)))
}

fn input_path(path: &Path) -> &Path {
    if path == "-" { Path::new("/dev/stdin") } else { path }
}

/// The files of one command.
pub(super) struct Files {
    inputs: Vec<UsedFile>,
    outputs: Vec<UsedFile>,
    /// Standard output and error, which the shell may have pointed at files.
    streams: Vec<UsedFile>,
    /// The roles of an output and of a file that it may replace, being the next version of that.
    exceptions: Vec<[&'static str; 2]>,
}

struct UsedFile {
    /// What a message calls it: an output's flag, or a few words for an input.
    role: &'static str,
    path: PathBuf,
    id: FileId,
}

impl Files {
    pub(super) fn new() -> Self {
        let mut streams = Vec::new();
        streams.extend(UsedFile::new("standard output", Path::new("/dev/stdout")));
        streams.extend(UsedFile::new("standard error", Path::new("/dev/stderr")));
        Self { inputs: Vec::new(), outputs: Vec::new(), streams, exceptions: Vec::new() }
    }

    /// Adds an input, if one was named, with a `role` like "the board". `-` is standard input.
    pub(super) fn reads(&mut self, role: &'static str, path: Option<&Path>) {
        self.inputs.extend(path.and_then(|path| UsedFile::new(role, input_path(path))));
    }

    /// Adds the files that an outside program's `command` names: the program, or its script.
    pub(super) fn runs(&mut self, command: &str) {
        for word in gol_exec::outside::command_line::split(command).unwrap_or_default() {
            if Path::new(&word).is_file() {
                self.reads("a file in a program's command", Some(Path::new(&word)));
            }
        }
    }

    /// Adds the output of `flag`, if that was given.
    pub(super) fn writes(&mut self, flag: &'static str, path: Option<&Path>) {
        self.outputs.extend(path.and_then(|path| UsedFile::new(flag, path)));
    }

    /// Lets the `output` of that flag be the same file as the one with the role or flag `other`.
    pub(super) fn may_replace(&mut self, output: &'static str, other: &'static str) {
        self.exceptions.push([output, other]);
    }

    /// Fails if an output would destroy an input or another output. It touches no file.
    pub(super) fn check(&self) -> anyhow::Result<()> {
        for (index, output) in self.outputs.iter().enumerate() {
            for input in &self.inputs {
                self.check_pair(output, input)?;
            }
            for earlier in self.streams.iter().chain(&self.outputs[..index]) {
                // What the shell has opened is only added to, so any number can share it.
                let take_turns = output.is_descriptor() && earlier.is_descriptor();
                if !take_turns {
                    self.check_pair(output, earlier)?;
                }
            }
        }
        Ok(())
    }

    fn check_pair(&self, output: &UsedFile, other: &UsedFile) -> anyhow::Result<()> {
        if output.id != other.id || self.exceptions.contains(&[output.role, other.role]) {
            return Ok(());
        }
        bail!(
            "{} needs a file of its own: {} is also {}; name another",
            output.role,
            output.path.display(),
            other.description()
        )
    }
}

impl UsedFile {
    fn new(role: &'static str, path: &Path) -> Option<Self> {
        Some(Self { role, path: path.into(), id: FileId::of(path)? })
    }

    fn is_descriptor(&self) -> bool {
        matches!(Destination::of(&self.path), Ok(Destination::Descriptor))
    }

    fn description(&self) -> String {
        if self.role.starts_with('-') {
            format!("the file of {}", self.role)
        } else {
            self.role.into()
        }
    }
}
