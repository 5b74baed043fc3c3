//! The body of a picture: rows in at most two marks.
//!
//! The rows end at the first line with another mark. That line is prose below the picture, or the
//! number of generations, unless it or a later one is mostly cells. Then the picture has a fault.

use super::ink::{MarkCount, is_faint};
use super::layout::Extent;
use super::spacing::{Spacing, decode, is_spaces, marks_in};
use crate::digits::word;
use crate::marks::is_mark;
use crate::text::{Text, TextLine, is_comment};
use crate::{Error, Marks};

#[derive(Default)]
pub(super) struct Drawing<'a> {
    /// From the first row to the last. Blank lines at either end are kept, as they may be rows.
    rows: Text<'a>,
    pub counts: Vec<MarkCount>,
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
        let mut drawing = Self { rows: text, ..Self::default() };
        let mut lines = text.lines();
        // An empty board in blanks has no marks, so it is read only if the marks are named.
        let may_be_blank = named.is_some_and(|marks| marks.dead() == ' ');
        while let Some(line) = lines.next() {
            let is_last = lines.rest().bytes.trim_ascii_start().is_empty();
            if is_last && let Some(number) = drawing.number_below(line) {
                drawing.last_number = Some(number);
            } else if drawing.add_row(line, named) {
                continue;
            } else if drawing.marked_rows == 0 && !may_be_blank {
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
        let has_blank_rows =
            may_be_blank && (text.bytes.is_empty() || !drawing.rows.bytes.is_empty());
        (drawing.marked_rows > 0 || has_blank_rows).then_some(drawing)
    }

    /// Whether `line`, which has a strange mark, is a row even so, or has whole rows `below` it.
    fn goes_on(&self, line: TextLine<'_>, below: Text<'_>) -> bool {
        let is_one_live_mark = matches!(self.counts[..], [only] if !is_faint(only.mark));
        let may_be_ragged = self.uneven_row.is_some() || is_one_live_mark;
        let is_whole = |later: TextLine<'_>| {
            may_be_ragged || marks_in(&decode(later.bytes)).count() == self.first_row_marks
        };
        let is_numbers = word::fields(line.bytes).all(|field| word::integer(field).is_some());
        is_numbers
            || self.is_like_row(line)
            || self.is_within(line)
            || below.lines().any(|later| self.is_like_row(later) && is_whole(later))
    }

    /// The number that `line` is, if it cannot be one more of the rows.
    fn number_below(&self, line: TextLine<'_>) -> Option<u64> {
        let number = str::from_utf8(line.bytes).ok()?.parse().ok()?;
        let is_drawn = line.bytes.iter().all(|&digit| self.has(digit.into()));
        let is_even = self.counts.len() > 1 && self.uneven_row.is_none();
        let is_odd_one = is_even && (self.is_parted || line.bytes.len() != self.first_row_marks);
        let may_be_row = line.bytes.iter().all(|digit| b"01".contains(digit))
            && (is_drawn || line.bytes.len() == self.first_row_marks);
        (self.marked_rows > 0 && (is_odd_one || !may_be_row)).then_some(number)
    }

    /// Whether `line` is ruled under rows that have one mark among blanks.
    fn is_underlined_by(&self, line: TextLine<'_>) -> bool {
        let [first @ (b'-' | b'=' | b'_'), rest @ ..] = line.bytes else { return false };
        let is_ruled = rest.len() > 1 && rest.iter().all(|byte| byte == first);
        let has_blanks = self.counts.len() == 1 && (self.is_staggered || self.is_parted);
        is_ruled && has_blanks && !self.has(char::from(*first))
    }

    /// Counts the marks of `line`, unless it has one too many.
    fn add_row(&mut self, line: TextLine<'a>, named: Option<Marks>) -> bool {
        if self.is_underlined_by(line) {
            return false;
        }
        let row = decode(line.bytes);
        let mut counts = self.counts.clone();
        let mut marks = 0;
        for mark in marks_in(&row) {
            if let Some(counted) = counts.iter_mut().find(|counted| counted.mark == mark) {
                counted.count += 1;
            } else if may_join(&counts, mark, named) {
                counts.push(MarkCount { mark, count: 1 });
            } else {
                return false;
            }
            marks += 1;
        }
        if marks == 0 {
            return true;
        }

        self.counts = counts;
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
        self.counts.iter().any(|counted| counted.mark == mark)
    }

    /// Whether `line` has mostly the marks of the picture, or some of them and just one other.
    pub(super) fn is_like_row(&self, line: TextLine<'_>) -> bool {
        let row = decode(line.bytes);
        let known = marks_in(&row).filter(|&mark| self.has(mark)).count();
        if is_comment(line.bytes) && !self.has(line.bytes[0].into()) {
            // It may still be a row that draws with `#`.
            let is_drawn = marks_in(&row).all(|mark| mark == '#' || self.has(mark));
            return is_drawn && known > 0;
        }
        let mut strange = marks_in(&row).filter(|&mark| !self.has(mark));
        let first_strange = strange.next();
        let has_one_strange = strange.all(|mark| Some(mark) == first_strange);
        (known > 0 && has_one_strange) || 2 * known > marks_in(&row).count()
    }

    /// Whether `line` holds all but a cell of a row, whatever else is on it.
    pub(super) fn is_within(&self, line: TextLine<'_>) -> bool {
        /// Prose has shorter stretches of any mark by chance.
        const SHORTEST_ROW: usize = 3;

        let marks: Vec<char> = marks_in(&decode(line.bytes)).collect();
        let stretches = marks.split(|&mark| !self.has(mark));
        stretches.map(<[char]>::len).max()
            >= Some(SHORTEST_ROW.max(self.first_row_marks.saturating_sub(1)))
    }

    /// Whether the rows are rather numbers: a grid's cells, decimals or negative coordinates.
    pub(super) fn is_numbers(&self) -> bool {
        match (self.has('0'), self.has('1')) {
            (false, false) => false,
            (true, true) => true,
            // Only gaps show that blanks are the dead cells.
            _ if self.counts.len() == 1 => !self.has_gaps(),
            _ => {
                let first = self.rows.filled_lines().next().map_or(&[][..], |line| line.bytes);
                let words = || word::fields(first);
                let has_numbers =
                    words().count() > 1 && words().all(|w| word::integer(w).is_some());
                let has_other_digit = self.stray_mark().is_some_and(|mark| mark.is_ascii_digit());
                has_other_digit || (has_numbers && (self.has('.') || self.has('-')))
            }
        }
    }

    /// Whether a field before a mark is empty, or blanks make up for rows that differ.
    fn has_gaps(&self) -> bool {
        let mut rows = self.rows.filled_lines();
        let first = rows.next().map(|line| line.bytes);
        let rows_differ = rows.any(|line| Some(line.bytes) != first);
        let has_gap = |row: Vec<char>| row.windows(2).any(|two| two[0] == ' ' && two[1] != ' ');
        (rows_differ && (self.is_staggered || self.has_all_fields()))
            || (matches!(self.spacing, Spacing::Fields(_)) && self.cells().any(has_gap))
    }

    fn stray_mark(&self) -> Option<char> {
        marks_in(&decode(self.stray?.bytes)).find(|&mark| !self.has(mark))
    }

    /// Blanks are cells only where one mark is drawn, and it is not that of an empty board.
    fn choose_spacing(&self, named: Option<Marks>) -> Spacing {
        let blanks_are_dead = match (named, &self.counts[..]) {
            (Some(marks), _) => marks.dead() == ' ',
            (None, [only]) => {
                let is_blank_or_full = is_faint(only.mark) || only.mark == '1';
                self.uneven_row.is_some() || !is_blank_or_full || !self.rows_are_alike()
            }
            (None, _) => false,
        };
        if !blanks_are_dead {
            return Spacing::Marks;
        }
        Spacing::among_blanks(self.rows, named.is_none())
    }

    fn rows_are_alike(&self) -> bool {
        let mut rows = self.rows.lines().filter(|line| !line.bytes.is_empty());
        let first = rows.next().map(|line| line.untrimmed.trim_ascii_end());
        rows.all(|line| Some(line.untrimmed.trim_ascii_end()) == first)
    }

    /// Fails if a row has a third mark, or if rows that must be of one length are not.
    pub(super) fn check(&self) -> Result<(), Error> {
        if let Some(line) = self.stray {
            let drawn: String = self.counts.iter().map(|counted| counted.mark).collect();
            let stray = self.stray_mark().unwrap_or_default();
            let cause =
                format!("this picture is drawn in {drawn:?}, so {stray:?} can be no cell of it");
            return Err(Error::at(line.number, cause));
        }
        // Packed rows may leave out their last dead cells. Among parted ones, a cell is missing,
        // and where they start at different places, the blanks must be cells.
        if let Some(line) = self.uneven_row
            && self.spacing == Spacing::Marks
            && (self.is_parted || self.is_staggered)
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
        let has_all_fields = self.has_all_fields();
        let lines = lines.filter(move |line| !has_all_fields || !is_spaces(line.untrimmed));
        let cells = lines.map(|line| self.spacing.cells_of(&decode(line.untrimmed)));
        cells
            .skip_while(|row| row.is_empty() && self.spacing == Spacing::Marks)
            .filter(|row| !row.is_empty() || !self.skips_blank_lines())
    }

    pub(super) fn has_all_fields(&self) -> bool {
        self.spacing.has_all_fields(self.rows)
    }

    pub(super) fn extent(&self) -> Extent {
        let mut extent = Extent { has_blanks: self.spacing != Spacing::Marks, ..Extent::default() };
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

/// Whether a picture with these marks may also have `mark`. Larger digits belong to numbers.
fn may_join(counts: &[MarkCount], mark: char, named: Option<Marks>) -> bool {
    if let Some(marks) = named {
        return mark == marks.dead() || mark == marks.alive();
    }
    counts.len() < 2 && !matches!(mark, '2'..='9')
}
