//! The values that keys take. The error of each says what to write instead.

use std::fmt::Display;
use std::str::FromStr;

use gol_core::Settings;
use gol_exec::outside::command_line::{in_braces, is_name, split};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use toml::Value;

/// A value that is written as it would be on the command line. A number needs no quotes.
#[derive(Clone, Copy)]
pub(super) struct Parsed<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match Value::deserialize(deserializer)? {
            Value::String(text) => text,
            Value::Integer(number) => number.to_string(),
            Value::Float(number) => number.to_string(),
            other => {
                let kind = other.type_str();
                return Err(D::Error::custom(format!("expected text or a number, found {kind}")));
            }
        };
        text.parse().map(Self).map_err(D::Error::custom)
    }
}

/// A whole number, from 1.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "i64")]
pub(super) struct Count(pub usize);

impl TryFrom<i64> for Count {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        match u32::try_from(number) {
            Ok(count) if count > 0 => Ok(Self(count as usize)),
            _ => Err(format!("write a whole number from 1 to {}", u32::MAX)),
        }
    }
}

/// A list that is not empty, in order and with each number once.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Vec<Count>")]
pub(super) struct Counts(pub Vec<usize>);

impl TryFrom<Vec<Count>> for Counts {
    type Error = &'static str;

    fn try_from(counts: Vec<Count>) -> Result<Self, Self::Error> {
        let mut numbers: Vec<usize> = counts.into_iter().map(|Count(count)| count).collect();
        numbers.sort_unstable();
        numbers.dedup();
        if numbers.is_empty() {
            Err("the list is empty; leave the key out")
        } else {
            Ok(Self(numbers))
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "Counts")]
pub(super) struct ThreadCounts(pub Vec<usize>);

impl TryFrom<Counts> for ThreadCounts {
    type Error = String;

    fn try_from(Counts(counts): Counts) -> Result<Self, String> {
        if counts.iter().any(|&count| count > Settings::MAX_THREADS) {
            return Err(format!("threads are from 1 to {}", Settings::MAX_THREADS));
        }
        Ok(Self(counts))
    }
}

/// A command: one text, which is split as a shell would split it, or a list of its words.
#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(try_from = "Value")]
pub(super) struct Words(pub Vec<String>);

impl TryFrom<Value> for Words {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let words = match value {
            Value::String(text) => split(&text).map_err(|error| error.to_string())?,
            other => other.try_into().map_err(|_| "write a command, or a list of its words")?,
        };
        if words.is_empty() { Err("the command is empty".into()) } else { Ok(Self(words)) }
    }
}

/// Checks that whatever looks like a placeholder in `text` is among the `known` ones.
pub(super) fn check_placeholders(text: &str, known: &[&str]) -> Result<(), String> {
    for braced in in_braces(text) {
        let is_for_a_shell = text.contains(&format!("${braced}"));
        let word = braced.trim_matches(['{', '}']).replace('.', "_");
        if is_name(&word) && !is_for_a_shell && !known.contains(&braced) {
            return Err(format!("{braced} means nothing here; there are {}", known.join(", ")));
        }
    }
    Ok(())
}
