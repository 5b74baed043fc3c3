//! The values that flags take.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use gol_core::kernel::Builtin;
use gol_core::{Kernel, Settings};

use crate::NamedEngine;

pub(super) fn generations(text: &str) -> Result<u64, String> {
    let cause = if text.starts_with('-') { "a count cannot be negative; " } else { "" };
    text.parse().map_err(|_| format!("{cause}write a whole number from 0 to {}", u64::MAX))
}

fn count(text: &str, most: usize) -> Result<usize, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=most).contains(count));
    count.ok_or_else(|| format!("write a whole number that is at least 1 and at most {most}"))
}

pub(super) fn threads(text: &str) -> Result<usize, String> {
    count(text, Settings::MAX_THREADS)
}

pub(super) fn positive(text: &str) -> Result<usize, String> {
    count(text, u32::MAX as usize)
}

/// One item of a list: `4`, or `1..16` with both its ends.
pub(super) fn counts(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (threads(first), threads(last.trim_start_matches('='))) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err(format!(
            "write a list like 1,2,4 or 1..16, of numbers from 1 to {}",
            Settings::MAX_THREADS
        )),
    }
}

/// A list's numbers in order, each once.
pub(super) fn flatten(list: &[RangeInclusive<usize>]) -> Vec<usize> {
    list.iter().cloned().flatten().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= 1e9);
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "write a number of seconds above 0".into())
}

/// `NAME=COMMAND`.
pub(super) fn named_command(text: &str) -> Result<(String, String), String> {
    let parts = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    parts
        .map(|(name, command)| (name.trim().into(), command.into()))
        .ok_or_else(|| "write NAME=COMMAND, like mine=./life".into())
}

/// Parses with `parser`, and offers `names` to help and to shell completions.
#[derive(Clone)]
pub(super) struct Named<P> {
    names: Vec<String>,
    parser: P,
}

impl<P: TypedValueParser> TypedValueParser for Named<P> {
    type Value = P::Value;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<P::Value, clap::Error> {
        self.parser.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names.iter().map(PossibleValue::new)))
    }
}

pub(super) fn kernel() -> impl TypedValueParser<Value = Builtin> {
    let names = ["auto".into()]
        .into_iter()
        .chain(Builtin::available().into_iter().map(|kernel| kernel.name().into()));
    Named { names: names.collect(), parser: |name: &str| name.trim().parse::<Builtin>() }
}

pub(super) fn engine() -> impl TypedValueParser<Value = NamedEngine> {
    Named {
        names: engine_names().collect(),
        parser: |name: &str| name.trim().parse::<NamedEngine>(),
    }
}

/// The engine of `run`, which alone can use MPI.
#[derive(Clone)]
pub(super) enum AnyEngine {
    Local(NamedEngine),
    Mpi,
}

pub(super) fn any_engine() -> impl TypedValueParser<Value = AnyEngine> {
    let parser = |name: &str| {
        if name == "mpi" { Ok(AnyEngine::Mpi) } else { name.parse().map(AnyEngine::Local) }
    };
    Named { names: engine_names().chain(["mpi".into()]).collect(), parser }
}

fn engine_names() -> impl Iterator<Item = String> {
    NamedEngine::builtins().into_iter().map(|engine| engine.name)
}
