//! The body of a picture: rows in at most two marks, or in the digits 0, 1 and 2.
//!
//! The rows end at the first line with another mark. That line is prose below the picture, or the
//! number of generations, unless it or a later one is mostly cells. Then the picture has a fault.

use std::borrow::Cow;

use super::heading::{Sides, is_comment};
use super::ink::is_faint;
use crate::digits::word;
use crate::marks::{EMOJI_SELECTOR, is_mark};
use crate::pattern::{Text, TextLine};
use crate::{Error, Marks};

/// What parts the fields of a spreadsheet, or of a printed table.
const FIELD_ENDS: [char; 4] = [',', ';', '\t', '|'];

/// A mark, and how often it is drawn.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub mark: char,
    pub count: u64,
}

/// How a line falls into cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    /// Each mark is a cell, and whatever stands between marks means nothing.
    Marks,
    /// Each character is a cell, and blanks are dead.
    Characters,
    /// Blanks are dead, and also part the cells: every second character is one.
    EverySecond,
    /// This character ends each cell, and an empty one is dead.
    Fields(char),
}

pub(super) struct Drawing<'a> {
    /// From the first row to the last. Blank lines at either end are kept, as they may be rows.
    rows: Text<'a>,
    pub tallies: Vec<Tally>,
    pub spacing: Spacing,
    /// The lines that have marks.
    pub marked_rows: u64,
    /// The marks in the first row.
    first_row_marks: usize,
    /// The first row that has more or fewer.
    uneven_row: Option<TextLine<'a>>,
    /// The blanks before the first row, and whether another row has more or fewer.
    first_indent: usize,
    is_staggered: bool,
    /// Whether something stands between two marks of a row.
    pub is_parted: bool,
    /// The first line after the rows that is skipped.
    pub footer: Option<TextLine<'a>>,
    /// A number on the last line.
    pub last_number: Option<u64>,
    /// A line that is no row, though it or a later one is nearly so.
    stray: Option<TextLine<'a>>,
}

impl<'a> Drawing<'a> {
    /// Finds the rows that start `text`, if any do. With `named` marks, no others are drawn.
    pub(super) fn survey(text: Text<'a>, named: Option<Marks>) -> Option<Self> {
        let mut drawing = Self {
            rows: text,
            tallies: Vec::new(),
            spacing: Spacing::Marks,
            marked_rows: 0,
            first_row_marks: 0,
            uneven_row: None,
            first_indent: 0,
            is_staggered: false,
            is_parted: false,
            footer: None,
            last_number: None,
            stray: None,
        };
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            let is_last = lines.rest().bytes.trim_ascii_start().is_empty();
            if is_last && let Some(number) = drawing.number_below(line) {
                drawing.last_number = Some(number);
            } else if drawing.add_row(line, named) {
                continue;
            } else if drawing.marked_rows == 0 {
                return None;
            } else if drawing.goes_on(line, lines.rest()) {
                drawing.stray = Some(line);
            } else {
                drawing.footer = Some(line);
            }
            drawing.rows = text.ending_before(line.number);
            break;
        }
        drawing.spacing = drawing.choose_spacing(named);
        let is_blank_file = text.first_line == 1 && text.bytes.trim_ascii_start().is_empty();
        (drawing.marked_rows > 0 || is_blank_file).then_some(drawing)
    }

    /// Whether `line`, which has a strange mark, is a row even so, or has whole rows `below` it.
    fn goes_on(&self, line: TextLine<'_>, below: Text<'_>) -> bool {
        let may_be_ragged = self.uneven_row.is_some() || self.tallies.len() == 1;
        let is_whole = |later: TextLine<'_>| {
            may_be_ragged || marks_in(&decode(later.bytes)).count() == self.first_row_marks
        };
        let is_numbers = word::fields(line.bytes).all(|field| word::integer(field).is_some());
        is_numbers
            || self.is_like_row(line)
            || below.lines().any(|later| self.is_like_row(later) && is_whole(later))
    }

    /// The number that `line` is, if it cannot be one more of the rows.
    fn number_below(&self, line: TextLine<'_>) -> Option<u64> {
        let number = str::from_utf8(line.bytes).ok()?.parse().ok()?;
        let is_drawn = line.bytes.iter().all(|&digit| self.has(digit.into()));
        let is_even = self.tallies.len() > 1 && self.uneven_row.is_none();
        let is_odd_one = is_even && (self.is_parted || line.bytes.len() != self.first_row_marks);
        let may_be_row = line.bytes.iter().all(|digit| b"012".contains(digit))
            && (is_drawn || self.is_digits() || line.bytes.len() == self.first_row_marks);
        (self.marked_rows > 0 && (is_odd_one || !may_be_row)).then_some(number)
    }

    /// Whether `line` is ruled under rows that have one mark among blanks.
    fn is_underlined_by(&self, line: TextLine<'_>) -> bool {
        let [first @ (b'-' | b'=' | b'_'), rest @ ..] = line.bytes else { return false };
        let is_ruled = rest.len() > 1 && rest.iter().all(|byte| byte == first);
        let has_blanks = self.tallies.len() == 1 && (self.is_staggered || self.is_parted);
        is_ruled && has_blanks && !self.has(char::from(*first))
    }

    /// Counts the marks of `line`, unless it has one too many.
    fn add_row(&mut self, line: TextLine<'a>, named: Option<Marks>) -> bool {
        if self.is_underlined_by(line) {
            return false;
        }
        let row = decode(line.bytes);
        let mut tallies = self.tallies.clone();
        let mut marks = 0;
        for mark in marks_in(&row) {
            if let Some(tally) = tallies.iter_mut().find(|tally| tally.mark == mark) {
                tally.count += 1;
            } else if may_join(&tallies, mark, named) {
                tallies.push(Tally { mark, count: 1 });
            } else {
                return false;
            }
            marks += 1;
        }
        if marks == 0 {
            return true;
        }

        self.tallies = tallies;
        if self.marked_rows == 0 {
            self.first_row_marks = marks;
            self.first_indent = line.indent();
        } else if marks != self.first_row_marks && self.uneven_row.is_none() {
            self.uneven_row = Some(line);
        }
        self.marked_rows += 1;
        self.is_staggered |= line.indent() != self.first_indent;
        self.is_parted |= row.trim_matches(|end| !is_mark(end)).chars().count() > marks;
        true
    }

    pub(super) fn has(&self, mark: char) -> bool {
        self.tallies.iter().any(|tally| tally.mark == mark)
    }

    /// Whether `line` has mostly the marks of the picture, or some of them and just one other.
    pub(super) fn is_like_row(&self, line: TextLine<'_>) -> bool {
        let row = decode(line.bytes);
        let known = marks_in(&row).filter(|&mark| self.has(mark)).count();
        if is_comment(line.bytes) && !self.has(line.bytes[0].into()) {
            // It may still be a row that draws with `#`.
            let is_drawn = marks_in(&row).all(|mark| mark == '#' || self.has(mark));
            return is_drawn && known > 0 && !self.is_digits();
        }
        let mut strange = marks_in(&row).filter(|&mark| !self.has(mark));
        let first_strange = strange.next();
        let has_one_strange = strange.all(|mark| Some(mark) == first_strange);
        (known > 0 && has_one_strange && !self.is_digits()) || 2 * known > marks_in(&row).count()
    }

    /// Whether the cells are the numbers 0, 1 and 2, and none is a blank.
    pub(super) fn is_digits(&self) -> bool {
        self.spacing == Spacing::Marks && self.tallies.iter().all(|tally| is_cell(tally.mark))
    }

    pub(super) fn is_in_brackets(&self) -> bool {
        matches!(self.rows.bytes.trim_ascii_start(), [b'[' | b'{' | b'(', ..])
    }

    /// Blanks are cells only where one mark is drawn, and it is not that of an empty board.
    fn choose_spacing(&self, named: Option<Marks>) -> Spacing {
        let blanks_are_dead = match (named, &self.tallies[..]) {
            (Some(marks), _) => marks.dead() == ' ',
            (None, [only]) => {
                let is_blank_or_full = is_faint(only.mark) || is_cell(only.mark);
                self.uneven_row.is_some() || !is_blank_or_full || !self.rows_are_alike()
            }
            (None, _) => false,
        };
        if !blanks_are_dead {
            return Spacing::Marks;
        }
        for end in FIELD_ENDS {
            if self.rows.lines().any(|line| line.bytes.contains(&(end as u8))) {
                return Spacing::Fields(end);
            }
        }
        if named.is_none() && self.skips_every_second_column() {
            Spacing::EverySecond
        } else {
            Spacing::Characters
        }
    }

    fn rows_are_alike(&self) -> bool {
        let mut rows = self.rows.lines().filter(|line| !line.bytes.is_empty());
        let first = rows.next().map(|line| line.untrimmed.trim_ascii_end());
        rows.all(|line| Some(line.untrimmed.trim_ascii_end()) == first)
    }

    /// Whether the marks keep to the even columns or to the odd, and two stand a blank apart.
    fn skips_every_second_column(&self) -> bool {
        let mut parity = None;
        let mut has_neighbours = false;
        for line in self.rows.lines() {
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

    /// Fails if a row has a third mark, or if rows that must be of one length are not.
    pub(super) fn check(&self) -> Result<(), Error> {
        if let Some(line) = self.stray {
            let row = decode(line.bytes);
            let stray = marks_in(&row).find(|&mark| !self.has(mark)).unwrap_or_default();
            let cause = if self.is_digits() {
                format!("a cell of this grid is 0, 1 or 2, not {stray:?}")
            } else {
                let drawn: String = self.tallies.iter().map(|tally| tally.mark).collect();
                format!("this picture is drawn in {drawn:?}, so {stray:?} can be no cell of it")
            };
            return Err(Error::at(line.number, cause));
        }
        // Packed rows may leave out their last dead cells. Among parted ones, a cell is missing,
        // and where they start at different places, the blanks must be cells.
        if let Some(line) = self.uneven_row
            && self.spacing == Spacing::Marks
            && (self.is_parted || self.is_staggered || self.is_digits())
        {
            let cause = format!(
                "this row has {} cells, but the first has {}; rows must be of one length",
                marks_in(&decode(line.bytes)).count(),
                self.first_row_marks
            );
            return Err(Error::at(line.number, cause));
        }
        Ok(())
    }

    /// The first blank line between rows that is skipped, since all the rows are written in full.
    pub(super) fn skipped_line(&self) -> Option<u64> {
        if !self.skips_blank_lines() {
            return None;
        }
        let mut lines = self.rows.lines().skip_while(|line| line.bytes.is_empty());
        lines.find(|line| line.bytes.is_empty()).map(|line| line.number)
    }

    fn skips_blank_lines(&self) -> bool {
        self.spacing == Spacing::Marks && self.uneven_row.is_none()
    }

    /// Each row from the top, as a character to a cell. A blank is a dead cell.
    pub(super) fn cells(&self) -> impl Iterator<Item = Vec<char>> {
        // Where blanks are cells, so are those above the first mark and below the last.
        let rows = self.rows;
        let lines = if self.spacing == Spacing::Marks { rows.lines() } else { rows.all_lines() };
        let cells = lines.map(|line| self.cells_of(&decode(line.untrimmed)));
        cells
            .skip_while(|row| row.is_empty() && self.spacing == Spacing::Marks)
            .filter(|row| !row.is_empty() || !self.skips_blank_lines())
    }

    fn cells_of(&self, row: &str) -> Vec<char> {
        let cell = |part: &str| marks_in(part).next().unwrap_or(' ');
        let characters = row.chars().map(|mark| if is_mark(mark) { mark } else { ' ' });
        match self.spacing {
            Spacing::Marks => marks_in(row).collect(),
            Spacing::Characters => characters.collect(),
            Spacing::EverySecond => {
                let characters: Vec<char> = characters.collect();
                characters.chunks(2).map(|two| cell(&String::from_iter(two))).collect()
            }
            // Bars stand around a row as well as within it, and perhaps only around it.
            Spacing::Fields('|') => {
                let inner = row.trim().strip_prefix('|').unwrap_or(row);
                let inner = inner.strip_suffix('|').unwrap_or(inner);
                if inner.contains('|') {
                    inner.split('|').map(cell).collect()
                } else {
                    inner.chars().collect()
                }
            }
            Spacing::Fields(end) => row.split(end).map(cell).collect(),
        }
    }

    pub(super) fn extent(&self) -> Extent {
        let mut extent = Extent::default();
        for row in self.cells() {
            extent.is_ragged |= extent.whole.height > 0 && row.len() as u64 != extent.whole.width;
            extent.whole.width = extent.whole.width.max(row.len() as u64);
            extent.whole.height += 1;
            if let Some(last) = row.iter().rposition(|&cell| cell != ' ') {
                extent.marked.width = extent.marked.width.max(last as u64 + 1);
                extent.marked.height = extent.whole.height;
            }
        }
        extent
    }
}

/// The room that a drawing takes.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub whole: Sides,
    /// Without the blanks to the right and below, which editors add and remove.
    pub marked: Sides,
    /// Whether some rows leave out their last dead cells, so that the board may be wider.
    pub is_ragged: bool,
}

fn is_cell(mark: char) -> bool {
    matches!(mark, '0'..='2')
}

/// Whether a picture with these marks may also have `mark`. Larger digits belong to numbers.
fn may_join(tallies: &[Tally], mark: char, named: Option<Marks>) -> bool {
    if let Some(marks) = named {
        return mark == marks.dead() || mark == marks.alive();
    }
    let all_are_cells = is_cell(mark) && tallies.iter().all(|tally| is_cell(tally.mark));
    all_are_cells || (tallies.len() < 2 && !matches!(mark, '2'..='9'))
}

fn marks_in(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|&character| is_mark(character))
}

/// A line as characters, one for each cell that it draws.
fn decode(line: &[u8]) -> Cow<'_, str> {
    let is_decimal = |field: &[u8]| field.len() > 1 && word::cell(field).is_some();
    if word::fields(line).nth(1).is_some() && word::fields(line).all(is_decimal) {
        return word::fields(line).flat_map(|field| [char::from(field[0]), ' ']).collect();
    }
    match str::from_utf8(line) {
        Ok(row) if row.contains(EMOJI_SELECTOR) => row.replace(EMOJI_SELECTOR, "").into(),
        Ok(row) => row.into(),
        // In an older encoding each byte is a character, and it only matters that they differ.
        Err(_) => line.iter().map(|&byte| char::from(byte)).collect(),
    }
}
