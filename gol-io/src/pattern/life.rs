//! Life 1.05 and Life 1.06. Both have `#` lines, of which `#R` gives the rule.

use gol_core::Cell;

use super::geometry::Position;
use super::plaintext::picture_row;
use super::rule_line::RuleLine;
use super::runs::{LiveRun, Pattern, Preamble, Visit};
use super::text::{Text, parse_position};
use crate::{Error, Format};

#[derive(Clone, Copy)]
pub(crate) enum LifeVersion {
    /// Pictures, each under a line `#P x y` that gives its top-left corner.
    V105,
    /// A line `x y` for each live cell.
    V106,
}

impl LifeVersion {
    pub(crate) fn format(self) -> Format {
        match self {
            Self::V105 => Format::Life105,
            Self::V106 => Format::Life106,
        }
    }
}

pub(crate) struct Life<'a> {
    text: Text<'a>,
    version: LifeVersion,
    rule_line: RuleLine,
}

impl<'a> Life<'a> {
    pub(crate) fn parse(text: Text<'a>, version: LifeVersion) -> Result<Self, Error> {
        Ok(Self { text, version, rule_line: first_rule(text)? })
    }
}

impl Pattern for Life<'_> {
    fn preamble(&self) -> Preamble {
        Preamble { rule_line: self.rule_line, ..Preamble::default() }
    }

    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error> {
        match self.version {
            LifeVersion::V105 => visit_pictures(self.text, visit),
            LifeVersion::V106 => visit_listed_cells(self.text, visit),
        }
    }
}

/// The rule on the first `#R` line, or else Conway's.
fn first_rule(text: Text<'_>) -> Result<RuleLine, Error> {
    for line in text.lines() {
        if let Some(rule) = line.bytes.strip_prefix(b"#R") {
            return RuleLine::parse(line.number, rule);
        }
    }
    Ok(RuleLine::default())
}

fn visit_pictures(text: Text<'_>, visit: &mut Visit<'_>) -> Result<(), Error> {
    let mut row_start = Position::ZERO;
    for line in text.lines() {
        match line.bytes {
            // An empty row is written `.`, so blank lines mean nothing.
            [] => {}
            [b'#', b'P'] => row_start = Position::ZERO,
            [b'#', b'P', corner @ ..] => row_start = parse_position(line.number, corner, "#P x y")?,
            comment if is_comment(comment) => {}
            _ => {
                picture_row(line, row_start, visit)?;
                row_start.y += 1;
            }
        }
    }
    Ok(())
}

/// A row of cells drawn with `#` is no comment, and must not vanish as one.
pub(crate) fn is_comment(line: &[u8]) -> bool {
    line == b"#" || (line.starts_with(b"#") && !line.iter().all(|byte| b"#.*".contains(byte)))
}

fn visit_listed_cells(text: Text<'_>, visit: &mut Visit<'_>) -> Result<(), Error> {
    for line in text.lines() {
        if line.bytes.is_empty() || line.bytes.starts_with(b"#") {
            continue;
        }
        let start = parse_position(line.number, line.bytes, "x y")?;
        visit(LiveRun { start, len: 1, cell: Cell::Alive })?;
    }
    Ok(())
}
