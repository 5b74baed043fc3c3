//! Life 1.05 and Life 1.06. Both have `#` lines, of which `#R` gives the rule.
//!
//! Life 1.05 is pictures, each under a line `#P x y` that gives its top-left corner. Life 1.06 is a
//! line `x y` for each live cell.

use super::geometry::Position;
use super::numbers::parse_position;
use super::placement::place;
use super::plaintext::{is_drawn_as_standard, picture_row};
use super::rule_line::RuleLine;
use super::runs::{LiveRun, Preamble, Visit};
use crate::answer::Answer;
use crate::text::Text;
use crate::{Error, Format, Loaded, ReadOptions};

pub(crate) fn answer(text: Text<'_>, options: &ReadOptions) -> Answer {
    if text.starts_with(b"#Life 1.06") {
        Answer::of(read(text, Format::Life106, options))
    } else if text.starts_with(b"#Life 1.05") || is_105_without_its_name(text) {
        Answer::of(read(text, Format::Life105, options))
    } else {
        Answer::NotThisKind
    }
}

/// Of the two standard formats that are pictures, only Life 1.05 has `#` lines.
fn is_105_without_its_name(text: Text<'_>) -> bool {
    let first_row = text.lines_without_hash().next();
    text.starts_with(b"#")
        && first_row.is_some_and(|row| row.bytes.iter().all(|byte| b".*O".contains(byte)))
        && (text.lines().any(|line| line.bytes.starts_with(b"#P"))
            || is_drawn_as_standard(text, is_comment))
}

/// Reads `text` as `format`, which is one of the two.
pub(crate) fn read(text: Text<'_>, format: Format, options: &ReadOptions) -> Result<Loaded, Error> {
    let preamble = Preamble { rule_line: first_rule(text)?, ..Preamble::at_origin() };
    let runs = |visit: &mut Visit<'_>| match format {
        Format::Life105 => visit_pictures(text, visit),
        _ => visit_listed_cells(text, visit),
    };
    let mut loaded = place(&runs, preamble, format, options)?;
    loaded.keep(text.lines().filter(|line| matches!(line.bytes, [b'#', b'C' | b'D' | b' ', ..])));
    Ok(loaded)
}

/// The rule on the first `#R` line, or else Conway's.
fn first_rule(text: Text<'_>) -> Result<RuleLine, Error> {
    for line in text.lines() {
        if let Some(rule) = line.bytes.strip_prefix(b"#R") {
            return RuleLine::parse(line.number, rule, None);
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
fn is_comment(line: &[u8]) -> bool {
    line == b"#" || (line.starts_with(b"#") && !line.iter().all(|byte| b"#.*".contains(byte)))
}

fn visit_listed_cells(text: Text<'_>, visit: &mut Visit<'_>) -> Result<(), Error> {
    for line in text.lines_without_hash() {
        let start = parse_position(line.number, line.bytes, "x y")?;
        visit(LiveRun { start, len: 1, state: 1 })?;
    }
    Ok(())
}
