//! The tables `[protocol]`, `[input]` and `[answer]`.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use gol_core::Board;
use gol_exec::AnswerKind;
use gol_exec::outside::command_line::{is_name, split};
use gol_exec::outside::pattern::Pattern;
use gol_exec::outside::placeholders::{FOLDER, INPUT, NUMBERS, OUTPUT, SCRATCH};
use gol_exec::outside::protocol::{Input, Output, Protocol, UP, WILDCARD, levels_up};
use gol_io::{Format, FormatChoice};
use serde::Deserialize;
use toml::Spanned;

use crate::assignment::mistake::Mistake;
use crate::assignment::values::{Parsed, check_placeholders};

/// More than lie between a program and the top of any repository.
const MOST_LEVELS_UP: usize = 8;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ProtocolTable {
    launcher: Option<Spanned<String>>,
    arguments: Option<Spanned<String>>,
    #[serde(default)]
    environment: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    folders: Vec<Spanned<String>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct InputTable {
    file: Option<Spanned<String>>,
    format: Option<Spanned<Parsed<FormatChoice>>>,
    built_in: Option<Spanned<bool>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AnswerTable {
    file: Option<Spanned<String>>,
    format: Option<Spanned<Parsed<FormatChoice>>>,
    count: Option<Parsed<Pattern>>,
}

impl ProtocolTable {
    pub(super) fn read(
        &self,
        input: &InputTable,
        answer: &AnswerTable,
    ) -> Result<Protocol, Mistake> {
        let mut protocol =
            Protocol { input: input.read()?, output: answer.read()?, ..Protocol::default() };
        let known = placeholders(&protocol);
        protocol.launcher = read_words(&self.launcher, &known)?;
        protocol.arguments = read_words(&self.arguments, &known)?;
        for (name, key) in &self.environment {
            if !is_name(name) {
                return Err(Mistake::at(key, format!("{name:?} is no name for a variable")));
            }
            check_placeholders(key.get_ref(), &known).map_err(|cause| Mistake::at(key, cause))?;
            protocol.environment.push(format!("{name}={}", key.get_ref()));
        }
        for key in &self.folders {
            if key.get_ref().starts_with(UP) {
                protocol.outer_folders.push(read_outer_name(key)?);
            } else {
                protocol.folders.push(read_fixed_name(key)?);
            }
        }
        Ok(protocol)
    }
}

impl InputTable {
    /// The key, if it says that the start is built in.
    pub(super) fn built_in(&self) -> Option<&Spanned<bool>> {
        self.built_in.as_ref().filter(|key| *key.get_ref())
    }

    fn read(&self) -> Result<Input, Mistake> {
        if let Some(key) = self.built_in() {
            if self.file.is_some() || self.format.is_some() {
                return Err(Mistake::at(key, "a built-in start has no `file` and no `format`"));
            }
            return Ok(Input::BuiltIn);
        }
        if let Some(key) = &self.format {
            let plain: Board = "000 010 000".parse().map_err(|error| Mistake::at(key, error))?;
            let Parsed(choice) = key.get_ref();
            choice.format.check_holds(&plain).map_err(|error| Mistake::at(key, error))?;
        }
        let format = read_format(&self.format, &self.file)?.unwrap_or(Format::Course.into());
        match &self.file {
            Some(key) => Ok(Input::File(read_fixed_name(key)?, format)),
            None => Ok(Input::Standard(format)),
        }
    }
}

impl AnswerTable {
    fn read(&self) -> Result<Output, Mistake> {
        let mut output = Output::default();
        if let Some(key) = &self.file {
            output.file = Some(read_name(key)?);
        }
        let Some(Parsed(pattern)) = &self.count else {
            output.format = read_format(&self.format, &self.file)?;
            return Ok(output);
        };
        if let Some(key) = &self.format {
            return Err(Mistake::at(key, "the answer is a board in a `format`, or a `count`"));
        }
        output.kind = AnswerKind::Count;
        output.count = Some(pattern.clone());
        Ok(output)
    }
}

/// The placeholders that have a meaning under `protocol`.
fn placeholders(protocol: &Protocol) -> Vec<&'static str> {
    let mut known = NUMBERS.to_vec();
    if protocol.input.file().is_some() {
        known.push(INPUT);
    }
    if protocol.output.file.as_ref().is_some_and(|name| !name.contains(WILDCARD)) {
        known.push(OUTPUT);
    }
    known.extend([FOLDER, SCRATCH]);
    known
}

/// Part of a command line. It is empty if the key is left out.
fn read_words(key: &Option<Spanned<String>>, known: &[&str]) -> Result<String, Mistake> {
    let Some(key) = key else { return Ok(String::new()) };
    let text = key.get_ref();
    split(text).map_err(|error| Mistake::at(key, error))?;
    check_placeholders(text, known).map_err(|cause| Mistake::at(key, cause))?;
    Ok(text.clone())
}

/// The format that is named, or else that of the file's extension.
fn read_format(
    format: &Option<Spanned<Parsed<FormatChoice>>>,
    file: &Option<Spanned<String>>,
) -> Result<Option<FormatChoice>, Mistake> {
    if let Some(key) = format {
        return Ok(Some(key.get_ref().0));
    }
    let Some(key) = file else { return Ok(None) };
    match Format::for_path(Path::new(key.get_ref())) {
        Ok(format) => Ok(Some(format.into())),
        Err(_) => Err(Mistake::at(key, "this name does not show its format; add `format`")),
    }
}

/// The name of something inside the scratch folder.
fn read_name(key: &Spanned<String>) -> Result<String, Mistake> {
    let name = key.get_ref();
    let parts: Vec<Component<'_>> = Path::new(name).components().collect();
    let is_plain = |part: &Component<'_>| matches!(part, Component::Normal(_));
    if parts.is_empty() || !parts.iter().all(is_plain) || name.contains('\0') {
        let cause = "write a name inside the run's scratch folder, with no /, ./ or .. in front";
        return Err(Mistake::at(key, cause));
    }
    check_placeholders(name, &NUMBERS).map_err(|cause| Mistake::at(key, cause))?;
    Ok(name.trim_end_matches('/').into())
}

/// As [`read_name`], for something that we make ourselves.
fn read_fixed_name(key: &Spanned<String>) -> Result<String, Mistake> {
    if key.get_ref().contains(WILDCARD) {
        return Err(Mistake::at(key, format!("only the answer's name may have a {WILDCARD}")));
    }
    read_name(key)
}

/// As [`read_fixed_name`], for a folder whose name starts with [`UP`].
fn read_outer_name(key: &Spanned<String>) -> Result<String, Mistake> {
    let levels = levels_up(key.get_ref());
    if levels > MOST_LEVELS_UP {
        return Err(Mistake::at(key, format!("a folder lies at most {MOST_LEVELS_UP} levels up")));
    }
    let rest = Spanned::new(key.span(), key.get_ref().trim_start_matches(UP).to_owned());
    Ok(UP.repeat(levels) + &read_fixed_name(&rest)?)
}
