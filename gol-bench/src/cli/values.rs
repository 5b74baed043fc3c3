//! The values that flags take. The error of each parser says what to write instead.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, TypedValueParser};
use gol_core::kernel::Builtin;
use gol_core::{Kernel, Settings};
use gol_exec::NamedEngine;

pub(super) fn generations(text: &str) -> Result<u64, String> {
    let cause = if text.starts_with('-') { "a count cannot be negative; " } else { "" };
    text.parse().map_err(|_| format!("{cause}write a whole number from 0 to {}", u64::MAX))
}

/// A number from 1 to `most`.
fn count(text: &str, most: usize) -> Result<usize, String> {
    match text.trim().parse() {
        Ok(count) if (1..=most).contains(&count) => Ok(count),
        _ => Err(format!("write a whole number that is at least 1 and at most {most}")),
    }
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
    let mut numbers = BTreeSet::new();
    for range in list {
        numbers.extend(range.clone());
    }
    numbers.into_iter().collect()
}

/// `NAME=COMMAND`, as the name and the command.
pub(super) fn named_command(text: &str) -> Result<(String, String), String> {
    let starts_with_a_number = |command: &str| {
        command.split_once(' ').is_some_and(|(first, _)| first.parse::<u64>().is_ok())
    };
    match text.split_once('=') {
        Some((_, command)) if starts_with_a_number(command) => {
            Err(format!("this sets a variable, and has no name; write 'mine={text}'"))
        }
        Some((name, command)) if !name.trim().is_empty() => {
            Ok((name.trim().into(), command.into()))
        }
        _ => Err("write NAME=COMMAND, like mine=./life".into()),
    }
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
    let mut names = vec!["auto".to_owned()];
    for kernel in Builtin::available() {
        names.push(kernel.name().into());
    }
    Named { names, parser: |name: &str| name.trim().parse::<Builtin>() }
}

pub(super) fn engine() -> impl TypedValueParser<Value = NamedEngine> {
    Named { names: engine_names(), parser: local_engine }
}

fn local_engine(name: &str) -> Result<NamedEngine, String> {
    if name.trim() == AnyEngine::MPI {
        return Err("the mpi engine works only in `run`, under mpirun, in a build with \
                    `--features mpi`; time it with \
                    --exec 'mpi=mpirun -n {threads} gol-bench run -e mpi'"
            .into());
    }
    name.trim().parse().map_err(|error: crate::Error| error.to_string())
}

/// The engine of `run`, which alone can use MPI.
#[derive(Clone)]
pub(super) enum AnyEngine {
    Local(NamedEngine),
    Mpi,
}

impl AnyEngine {
    const MPI: &str = "mpi";

    fn parse(name: &str) -> Result<Self, crate::Error> {
        if name == Self::MPI {
            return Ok(Self::Mpi);
        }
        Ok(Self::Local(name.parse()?))
    }

    pub(super) fn name(&self) -> &str {
        match self {
            Self::Local(engine) => &engine.name,
            Self::Mpi => Self::MPI,
        }
    }
}

pub(super) fn any_engine() -> impl TypedValueParser<Value = AnyEngine> {
    let mut names = engine_names();
    names.push(AnyEngine::MPI.into());
    Named { names, parser: AnyEngine::parse }
}

fn engine_names() -> Vec<String> {
    NamedEngine::all().into_iter().map(|engine| engine.name).collect()
}
