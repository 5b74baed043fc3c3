//! The header of RLE: `x = 3, y = 2, rule = B3/S23`.

use gol_core::Rule;

use super::geometry::BoxSize;
use super::numbers::parse_numbers;
use super::rule_line::RuleLine;
use crate::Error;
use crate::error::quoted;
use crate::text::TextLine;

const EXAMPLE_HEADER: &str = "x = 3, y = 2, rule = B3/S23";

/// Whether `line` starts with `x =`.
pub(super) fn is_header(line: &[u8]) -> bool {
    match line {
        [b'x' | b'X', rest @ ..] => rest.trim_ascii().starts_with(b"="),
        _ => false,
    }
}

/// Reads a header, and gives its size. If it has a rule, that replaces `rule_line`.
pub(super) fn parse_header(
    line: TextLine<'_>,
    rule_line: &mut RuleLine,
    asked: Option<Rule>,
) -> Result<BoxSize, Error> {
    // Cut at each `=`, a piece is one value and then the next key:
    //     x | 3, y | 2, rule | B3/S23
    let pieces: Vec<&[u8]> =
        line.bytes.splitn(4, |&byte| byte == b'=').map(<[u8]>::trim_ascii).collect();
    match pieces[..] {
        [_, width, height] => Ok(BoxSize {
            width: number_before_key(line, width, b"y")?,
            height: number_before_key(line, height, b"")?,
        }),
        [_, width, height, rule] => {
            *rule_line = RuleLine::parse(line.number, without_later_keys(rule), asked)?;
            Ok(BoxSize {
                width: number_before_key(line, width, b"y")?,
                height: number_before_key(line, height, b"rule")?,
            })
        }
        _ => Err(malformed_header(line)),
    }
}

/// A header's rule, without keys after it such as `, gen = 4`. A grid has a comma of its own.
fn without_later_keys(rule: &[u8]) -> &[u8] {
    let Some(equals) = rule.iter().position(|&byte| byte == b'=') else {
        return rule.strip_suffix(b",").unwrap_or(rule);
    };
    let with_key = rule[..equals].trim_ascii_end();
    match with_key.iter().rposition(|byte| b", \t".contains(byte)) {
        Some(gap) => without_later_keys(with_key[..=gap].trim_ascii_end()),
        None => rule,
    }
}

/// Reads the number in a `piece` of the header, which must end with `key`.
fn number_before_key(line: TextLine<'_>, piece: &[u8], key: &[u8]) -> Result<i64, Error> {
    let (value, end) = piece.split_at(piece.len().saturating_sub(key.len()));
    if !end.eq_ignore_ascii_case(key) {
        return Err(malformed_header(line));
    }
    let [number] = parse_numbers(line.number, value, EXAMPLE_HEADER)?;
    Ok(number)
}

fn malformed_header(line: TextLine<'_>) -> Error {
    let found = quoted(line.bytes);
    Error::at(line.number, format!("the header should read like `{EXAMPLE_HEADER}`, not {found}"))
}
