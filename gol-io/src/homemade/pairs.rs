//! The body of a coordinate list: pairs of whole numbers, one to a line or each in brackets.

use crate::digits::word;
use crate::error::quoted;
use crate::pattern::{MAX_COORDINATE, Position};
use crate::text::{Text, is_comment};
use crate::{Error, Format};

/// Two numbers in the order of the file.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pair {
    pub first: i64,
    pub second: i64,
}

/// Which of a pair is the row. The numbers alone cannot show it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    RowFirst,
    XFirst,
}

impl Order {
    pub(super) fn of(format: Format) -> Self {
        if matches!(format, Format::XCommaY | Format::XY) { Self::XFirst } else { Self::RowFirst }
    }

    /// The order in which a line of a heading names the two, as in `x,y` or `row then column`.
    pub(super) fn named_in(words: &[&str]) -> Option<Self> {
        let column = words.iter().position(|word| ["x", "col", "column"].contains(word))?;
        let row = words.iter().position(|word| ["y", "row"].contains(word))?;
        Some(if row < column { Self::RowFirst } else { Self::XFirst })
    }

    pub(super) fn position(self, pair: Pair) -> Position {
        match self {
            Self::RowFirst => Position { x: pair.second, y: pair.first },
            Self::XFirst => Position { x: pair.first, y: pair.second },
        }
    }

    pub(super) fn other(self) -> Self {
        match self {
            Self::RowFirst => Self::XFirst,
            Self::XFirst => Self::RowFirst,
        }
    }

    /// The bare list of this order.
    pub(super) fn format(self, has_commas: bool) -> Format {
        match self {
            Self::RowFirst if has_commas => Format::RowCommaColumn,
            Self::RowFirst => Format::RowColumn,
            Self::XFirst if has_commas => Format::XCommaY,
            Self::XFirst => Format::XY,
        }
    }
}

/// Calls `visit` with each pair and its line, up to the first line that is no pairs.
pub(super) fn visit_pairs(
    body: Text<'_>,
    mut visit: impl FnMut(u64, Pair) -> Result<(), Error>,
) -> Result<(), Error> {
    for line in body.lines() {
        let Some(pairs) = pairs_on(line.bytes) else {
            let found = quoted(line.bytes);
            let cause = format!("a coordinate list has two whole numbers to a cell, not {found}");
            return Err(Error::at(line.number, cause));
        };
        for pair in pairs {
            visit(line.number, pair)?;
        }
    }
    Ok(())
}

/// The pairs on a line, if it has nothing else. A comment, or a bracket alone, has none.
pub(super) fn pairs_on(line: &[u8]) -> Option<Vec<Pair>> {
    let mut pairs = Vec::new();
    if is_comment(line) && !is_damaged_pair(line) {
        return Some(pairs);
    }
    let end = line.windows(2).position(|two| two == b" #" || two == b"//").unwrap_or(line.len());
    for group in line[..end].split(|byte| b"()[]{}<>".contains(byte)) {
        let mut words = word::fields(group);
        let Some(first) = words.next() else { continue };
        pairs.push(Pair { first: coordinate(first)?, second: coordinate(words.next()?)? });
        if words.next().is_some() {
            return None;
        }
    }
    Some(pairs)
}

/// Whether `line` is a pair with a stray word, or has two fields with a comma, of which one is a
/// number, as when a spreadsheet has put `#REF!` in it. It must not pass for a comment or a title.
pub(super) fn is_damaged_pair(line: &[u8]) -> bool {
    let words: Vec<bool> = word::fields(line).map(|word| coordinate(word).is_some()).collect();
    if !is_comment(line) && matches!(words[..], [false, true, true] | [true, true, false]) {
        return true;
    }
    let fields: Vec<&[u8]> = line.splitn(3, |&byte| byte == b',').map(<[u8]>::trim_ascii).collect();
    let [first, second] = fields[..] else { return false };
    let has_number = coordinate(first).is_some() || coordinate(second).is_some();
    let is_prose = is_comment(line) && first.contains(&b' ');
    has_number && !second.is_empty() && !is_prose
}

fn coordinate(text: &[u8]) -> Option<i64> {
    let number = i64::try_from(word::integer(text)?).ok()?;
    (-MAX_COORDINATE..=MAX_COORDINATE).contains(&number).then_some(number)
}

/// How many pairs there are, and how far they reach.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub count: u64,
    /// The least first number, and the least second. Both are 0 if there are no pairs.
    pub least: Pair,
    pub most: Pair,
}

impl Reach {
    pub(super) fn add(&mut self, pair: Pair) {
        if self.count == 0 {
            self.least = pair;
            self.most = pair;
        }
        self.least.first = self.least.first.min(pair.first);
        self.least.second = self.least.second.min(pair.second);
        self.most.first = self.most.first.max(pair.first);
        self.most.second = self.most.second.max(pair.second);
        self.count += 1;
    }

    /// The least number of either kind.
    pub(super) fn lowest(self) -> i64 {
        self.least.first.min(self.least.second)
    }

    /// The greatest number of either kind.
    pub(super) fn highest(self) -> i64 {
        self.most.first.max(self.most.second)
    }
}
