//! The flags that a marks folder keeps, so that a later run which forgets one changes no mark.
//!
//! They are in a file, each on a line as it would be typed. One that is given again replaces that.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, anyhow};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use gol_exec::files::read_text;

use super::args::GradeArgs;
use crate::cli::console::note;

const MOST_MEBIBYTES: usize = 1;
/// These choose the job that is timed, so a change to one means timing everyone again.
const OF_THE_JOB: [&str; 7] = ["require", "weak", "size", "generations", "density", "seed", "rng"];
/// The others that decide a mark, or whose it is.
const OTHERS: [&str; 13] = [
    "rule",
    "states",
    "edges",
    "immortal",
    "min-size",
    "max-size",
    "cases",
    "reference",
    "answer",
    "timeout",
    "adjust",
    "threads",
    "roster",
];

/// A command line of `grade`.
pub(super) struct Flags(ArgMatches);

impl Flags {
    /// This process's, with each flag in `file` that it lacks.
    pub(super) fn with_those_kept_in(file: Option<&Path>) -> anyhow::Result<Self> {
        // The first is the name of the command.
        let mut words: Vec<OsString> = std::env::args_os().skip(1).collect();
        let given = Self(command().try_get_matches_from(&words)?);
        let Some(file) = file.filter(|file| file.exists()) else { return Ok(given) };

        let in_file = || format!("{}, which keeps the flags of earlier runs", file.display());
        let text = read_text(file, MOST_MEBIBYTES)?;
        let mut kept =
            shlex::split(&text).context("there is an unclosed quote").with_context(in_file)?;
        let mut kept_names = kept.iter().map(|word| name_of(word));
        if let Some(name) = kept_names.find(|it| !OF_THE_JOB.contains(it) && !OTHERS.contains(it)) {
            return Err(anyhow!("{name:?} is no flag that is kept; delete it").context(in_file()));
        }
        kept.retain(|word| given.words_of([name_of(word)]).is_empty());
        if !kept.is_empty() {
            note(format_args!("going on with {}, from {}", kept.join(" "), file.display()));
        }
        words.splice(1..1, kept.into_iter().map(OsString::from));
        Ok(Self(command().try_get_matches_from(words).with_context(in_file)?))
    }

    pub(super) fn args(&self) -> anyhow::Result<GradeArgs> {
        Ok(GradeArgs::from_arg_matches(&self.0)?)
    }

    /// What the file is to hold.
    pub(super) fn to_keep(&self) -> anyhow::Result<String> {
        let mut text =
            String::from("# Each run of grade adds these flags. Delete a line to be rid of one.\n");
        for word in self.words_of(OF_THE_JOB.into_iter().chain(OTHERS)) {
            text += &format!("{}\n", shlex::try_quote(&word)?);
        }
        Ok(text)
    }

    /// Those that choose the job that is timed.
    pub(super) fn of_the_job(&self) -> Vec<String> {
        self.words_of(OF_THE_JOB)
    }

    /// `--NAME=VALUE` or `--NAME`, for each flag of these `names` that is there.
    fn words_of<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let command = command();
        let word = |name: &str| {
            let flag = command.get_arguments().find(|flag| flag.get_long() == Some(name))?;
            let id = flag.get_id().as_str();
            self.0.value_source(id).filter(|&source| source == ValueSource::CommandLine)?;
            if !flag.get_action().takes_values() {
                return Some(format!("--{name}"));
            }
            let values: Vec<_> = self.0.get_raw(id)?.map(|value| value.to_string_lossy()).collect();
            Some(format!("--{name}={}", values.join(",")))
        };
        names.into_iter().filter_map(word).collect()
    }
}

/// `size`, for `--size=64`.
fn name_of(word: &str) -> &str {
    word.trim_start_matches('-').split('=').next().unwrap_or_default()
}

fn command() -> Command {
    GradeArgs::augment_args(Command::new("grade"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_flag_that_is_kept_is_a_flag() {
        let command = command();
        for name in OF_THE_JOB.into_iter().chain(OTHERS) {
            assert!(command.get_arguments().any(|flag| flag.get_long() == Some(name)), "{name}");
        }
    }
}
