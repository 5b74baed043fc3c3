//! How a row of a picture falls into cells.

use std::borrow::Cow;

use crate::marks::{EMOJI_SELECTOR, is_mark};
use crate::text::Text;

/// What parts the fields of a spreadsheet, or of a printed table.
const FIELD_ENDS: [char; 4] = [',', ';', '\t', '|'];

/// How a line falls into cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Spacing {
    /// Each mark is a cell, and whatever stands between marks means nothing.
    #[default]
    Marks,
    /// Each character is a cell, and blanks are dead.
    Characters,
    /// Blanks are dead, and also part the cells: every second character is one.
    EverySecond,
    /// This character ends each cell, and an empty one is dead.
    Fields(char),
}

impl Spacing {
    /// For `rows` whose dead cells are blanks. Some blanks may be separators, if `may_part`.
    pub(super) fn among_blanks(rows: Text<'_>, may_part: bool) -> Self {
        let is_used = |&end: &char| rows.lines().any(|line| line.bytes.contains(&(end as u8)));
        match FIELD_ENDS.into_iter().find(is_used) {
            Some(end) => Self::Fields(end),
            None if may_part && skips_every_second_column(rows) => Self::EverySecond,
            None => Self::Characters,
        }
    }

    /// Whether every row spells out its dead cells as fields, so that a blank line is no row.
    pub(super) fn has_all_fields(self, rows: Text<'_>) -> bool {
        let Self::Fields(end) = self else { return false };
        let rows = rows.all_lines().filter(|line| !is_spaces(line.untrimmed));
        let mut ends = rows.map(|line| line.untrimmed.iter().filter(|&&b| b == end as u8).count());
        let first = ends.next();
        ends.all(|count| Some(count) == first)
    }

    /// A character for each cell of `row`. A blank is a dead cell.
    pub(super) fn cells_of(self, row: &str) -> Vec<char> {
        let cell = |part: &str| marks_in(part).next().unwrap_or(' ');
        let characters = row.chars().map(|mark| if is_mark(mark) { mark } else { ' ' });
        match self {
            Self::Marks => marks_in(row).collect(),
            Self::Characters => characters.collect(),
            Self::EverySecond => {
                let characters: Vec<char> = characters.collect();
                characters.chunks(2).map(|two| cell(&String::from_iter(two))).collect()
            }
            // Bars stand around a row as well as within it, and perhaps only around it.
            Self::Fields('|') => {
                let inner = row.trim().strip_prefix('|').unwrap_or(row);
                let inner = inner.strip_suffix('|').unwrap_or(inner);
                if inner.contains('|') {
                    inner.split('|').map(cell).collect()
                } else {
                    inner.chars().collect()
                }
            }
            Self::Fields(end) => row.split(end).map(cell).collect(),
        }
    }
}

/// Whether the marks keep to the even columns or to the odd, and two stand a blank apart.
fn skips_every_second_column(rows: Text<'_>) -> bool {
    let mut parity = None;
    let mut has_neighbours = false;
    for line in rows.lines() {
        let mut previous = None;
        for (column, character) in decode(line.untrimmed).chars().enumerate() {
            if !is_mark(character) {
                continue;
            }
            if *parity.get_or_insert(column % 2) != column % 2 {
                return false;
            }
            has_neighbours |= previous.is_some_and(|previous| previous + 2 == column);
            previous = Some(column);
        }
    }
    has_neighbours
}

pub(super) fn is_spaces(line: &[u8]) -> bool {
    line.iter().all(|&byte| byte == b' ')
}

pub(super) fn marks_in(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|&character| is_mark(character))
}

/// A line as characters, one for each cell that it draws.
pub(super) fn decode(line: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(line) {
        Ok(row) if row.contains(EMOJI_SELECTOR) => row.replace(EMOJI_SELECTOR, "").into(),
        Ok(row) => row.into(),
        // In an older encoding each byte is a character, and it only matters that they differ.
        Err(_) => line.iter().map(|&byte| char::from(byte)).collect(),
    }
}
