//! Life 1.05, which is pictures at positions, and Life 1.06, which is a list of live cells.

use gol_core::Cell;

use super::plaintext::picture_row;
use super::rule_line::RuleLine;
use super::runs::{Header, Pattern, Run, Visit};
use super::text::{Text, numbers};
use crate::Error;

pub(super) struct Life105<'a> {
    text: Text<'a>,
    rule: RuleLine,
}

impl<'a> Life105<'a> {
    pub(super) fn parse(text: Text<'a>) -> Result<Self, Error> {
        Ok(Self { text, rule: rule(text)? })
    }
}

fn rule(text: Text<'_>) -> Result<RuleLine, Error> {
    let mut rules = text
        .lines()
        .filter_map(|(number, line)| Some(RuleLine::parse(number, line.strip_prefix(b"#R")?)));
    Ok(rules.next().transpose()?.unwrap_or_default())
}

/// A row of cells drawn with `#` is no comment, and must not vanish as one.
fn is_comment(line: &[u8]) -> bool {
    line == b"#" || (line.starts_with(b"#") && !line.iter().all(|byte| b"#.*".contains(byte)))
}

impl Pattern for Life105<'_> {
    fn header(&self) -> Header {
        Header { rule: self.rule, ..Header::default() }
    }

    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error> {
        let mut position = [0, 0];
        // An empty row is written `.`, so blank lines mean nothing.
        for (number, line) in self.text.lines().filter(|(_, line)| !line.is_empty()) {
            if let Some(pair) = line.strip_prefix(b"#P") {
                position = if pair.is_empty() { [0, 0] } else { numbers(number, pair, "#P x y")? };
            } else if !is_comment(line) {
                picture_row(number, line, position, visit)?;
                position[1] += 1;
            }
        }
        Ok(())
    }
}

pub(super) struct Life106<'a> {
    text: Text<'a>,
    rule: RuleLine,
}

impl<'a> Life106<'a> {
    pub(super) fn parse(text: Text<'a>) -> Result<Self, Error> {
        Ok(Self { text, rule: rule(text)? })
    }
}

impl Pattern for Life106<'_> {
    fn header(&self) -> Header {
        Header { rule: self.rule, ..Header::default() }
    }

    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error> {
        let mut cells =
            self.text.lines().filter(|(_, line)| !line.is_empty() && !line.starts_with(b"#"));
        cells.try_for_each(|(number, line)| {
            let [x, y] = numbers(number, line, "x y")?;
            visit(Run { x, y, len: 1, cell: Cell::Alive })
        })
    }
}
