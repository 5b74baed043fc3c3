//! Whether a text is a grid of digits: bare, in brackets, or under titles and a size.

use super::heading::Heading;
use super::layout::{Extent, Layout, MOST_NUMBERS};
use crate::answer::Answer;
use crate::digits::{self, word};
use crate::error::quoted;
use crate::marks::is_mark;
use crate::pattern::{as_asked, fold};
use crate::text::{Text, TextLine};
use crate::{Error, Loaded, ReadOptions};

/// What programs print around a row, beside the separators that [`digits`] knows.
const BRACKETS: &[u8] = b"[](){}|'";

/// A line is a size only if it cannot be a row.
pub(crate) fn answer(text: Text<'_>, options: &ReadOptions) -> Answer {
    let splits = Heading::splits(text);
    let mut answers = splits.map(|(heading, body)| answer_under(&heading, body, options));
    let mut best = Answer::best(&mut answers);
    if let Answer::Fits(Ok(loaded)) = &mut best
        && answers.any(|other| matches!(other, Answer::Fits(Ok(_))))
    {
        let note = "the first row is read as cells; if it is the size, write that like `rows: 3`";
        loaded.notes.push(note.into());
    }
    best
}

fn answer_under(heading: &Heading<'_>, body: Text<'_>, options: &ReadOptions) -> Answer {
    let has_cells = |line: &TextLine<'_>| line.bytes.iter().any(|&byte| is_mark(byte.into()));
    let Some(first) = body.lines().find(has_cells) else { return Answer::NotThisKind };
    let Some(row) = FirstRow::of(first, options.last_state()) else { return Answer::NotThisKind };
    // Under a rule of many states, bare numbers are never left for a list or a picture.
    let is_bare =
        heading.titles.is_empty() && !row.is_in_brackets && heading.numbers.len() <= MOST_NUMBERS;
    let has_rivals = !is_bare || options.rule_of_many_states().is_none();
    if has_rivals && is_of_another_kind(heading, row, body) {
        return Answer::NotThisKind;
    }
    if let Some(title) = heading.unmarked_prose().find(|line| row.resembles(line.bytes)) {
        let cause = format!(
            "{} is like a row, but a cell is {}",
            quoted(title.bytes),
            word::what_a_cell_is(options)
        );
        return Answer::fault(Error::at(title.number, cause));
    }

    let plain = row.is_in_brackets.then(|| without_brackets(body.bytes));
    let body = Text { bytes: plain.as_deref().unwrap_or(body.bytes), ..body };
    // Only under a size is it sure that what follows the rows is not one of them.
    let footer = heading.has_size().then(|| find_footer(body, first.number, row)).flatten();
    let rows = footer.map_or(body, |line| body.ending_before(line.number));
    let mut loaded = match digits::read_grid(&mut { rows.bytes }, rows.first_line, options) {
        Ok(loaded) => loaded,
        Err(error) => return Answer::of(Err(error)),
    };

    let is_below_prose = !heading.titles.is_empty() && !heading.has_size();
    let may_be_a_count = is_below_prose || (heading.has_size() && row.width == 1);
    if has_rivals && may_be_a_count && loaded.board.height() == 1 {
        return Answer::NotThisKind; // It is rather a number that ends some other kind of file.
    }

    let last_number = footer.and_then(number_on);
    let layout = match Layout::of(heading, Extent::of_grid(loaded.board.size()), last_number) {
        Ok(layout) => layout,
        Err(_) if heading.lines.iter().any(|line| row.is_spaced_like(line.bytes)) => {
            return Answer::NotThisKind; // Those numbers are a row with a fault, and no size.
        }
        Err(error) => return Answer::fault_at_end(error),
    };
    if let Some(line) = footer.filter(|_| last_number.is_none()) {
        loaded.skip_footer(body.starting_at(line.number));
    }
    Answer::Fits(finish(loaded, heading, layout, options))
}

fn finish(
    mut loaded: Loaded,
    heading: &Heading<'_>,
    layout: Layout,
    options: &ReadOptions,
) -> Result<Loaded, Error> {
    if let Some(sides) = layout.sides {
        fold(&mut loaded, heading.size(sides, options)?)?;
    }
    loaded.life_cycles = layout.generations;
    loaded.notes.extend(layout.notes);
    as_asked(heading.apply_to(loaded), options)
}

/// What the first row shows of all the others.
#[derive(Clone, Copy)]
struct FirstRow {
    width: usize,
    /// Whether nothing stands between the cells.
    is_packed: bool,
    is_in_brackets: bool,
    /// The highest number that a cell may be.
    last_state: u8,
}

impl FirstRow {
    /// `None` unless `line` is mostly cells.
    fn of(line: TextLine<'_>, last_state: u8) -> Option<Self> {
        let bytes = without_brackets(line.bytes);
        let row = bytes.trim_ascii_start().split(|&byte| byte == b'\n').next()?;
        let words: Vec<&[u8]> = word::fields(row).collect();
        let (width, is_packed) = match words[..] {
            [only] if word::state(only, last_state).is_none() => (only.len(), true),
            _ => (words.len(), false),
        };
        let first = Self { width, is_packed, is_in_brackets: bytes != line.bytes, last_state };
        (!row.starts_with(b"# ") && first.resembles(row)).then_some(first)
    }

    /// Whether `line` has so much of a row in it that it must not be skipped.
    fn resembles(self, line: &[u8]) -> bool {
        if !self.is_packed {
            return word::has_cells_of_row(line, self.width, self.last_state);
        }
        let digits = b'0'..=b'0' + self.last_state.min(9);
        let cells = |text: &[u8]| text.iter().filter(|&byte| digits.contains(byte)).count();
        let has_row = |text: &[u8]| cells(text) >= self.width;
        2 * cells(line) > line.len().max(self.width) || word::fields(line).any(has_row)
    }

    /// Whether a line of numbers resembles a row, and is packed or parted as the rows are.
    fn is_spaced_like(self, line: &[u8]) -> bool {
        self.resembles(line) && self.is_packed == word::fields(line).nth(1).is_none()
    }
}

/// Whether the heading and the first row are better explained as a course board or a list, or as
/// rows themselves.
fn is_of_another_kind(heading: &Heading<'_>, row: FirstRow, body: Text<'_>) -> bool {
    let are_pairs = row.width == 2 && !row.is_packed;
    let has_row_for_size = heading.lines.iter().enumerate().any(|(index, line)| {
        let bytes = without_brackets(line.bytes);
        let all_are = |test: fn(&[u8]) -> bool| word::fields(&bytes).all(test);
        let is_cells = word::fields(&bytes).count() > 1 && all_are(|w| word::cell(w).is_some());
        let is_numbers = all_are(|word| word::integer(word).is_some());
        is_cells || (index > 0 && is_numbers && row.is_spaced_like(&bytes))
    });
    if has_row_for_size || (are_pairs && row.is_in_brackets) {
        return true;
    }
    if heading.has_size() {
        let has_cells_for_size = heading.numbers.iter().all(|&number| number <= 2);
        let is_course = heading.numbers.len() == 1 && !row.is_packed && !row.is_in_brackets;
        return !heading.has_labels && (has_cells_for_size || is_course);
    }

    let mut words = body.lines().map(|line| word::fields(line.bytes).count()).filter(|&n| n > 0);
    let starts_with_size = match (words.next(), words.next(), words.next()) {
        (Some(1), Some(2..), _) => true,
        (Some(1), _, None) => row.width == 1 && body.bytes.trim_ascii().starts_with(b"0"),
        _ => false,
    };
    // A file with a title is not ours, and only ours have immortals.
    let has_foreign_two = !heading.titles.is_empty() && body.bytes.contains(&b'2');
    starts_with_size || (are_pairs && (heading.order.is_some() || has_foreign_two))
}

/// `text` with blanks for its brackets, and a line for each row that they enclose.
fn without_brackets(text: &[u8]) -> Vec<u8> {
    let mut is_after_row = false;
    let mut plain = text.to_vec();
    for byte in &mut plain {
        match *byte {
            b'[' | b'(' | b'{' if is_after_row => *byte = b'\n',
            b']' | b')' | b'}' => is_after_row = true,
            _ => {}
        }
        is_after_row &= !b"\r\n".contains(byte);
        if BRACKETS.contains(byte) {
            *byte = b' ';
        }
    }
    plain
}

/// The line after the rows: a last number, or prose with nothing like a row in it or below it.
fn find_footer(body: Text<'_>, first_row: u64, row: FirstRow) -> Option<TextLine<'_>> {
    let later = || body.filled_lines().filter(|line| line.number > first_row);
    let is_numeric = |byte: &u8| b"0123456789 \t,;\".eE+".contains(byte);
    let Some(prose) = later().find(|line| !line.bytes.iter().all(is_numeric)) else {
        let last = later().last()?;
        let is_row = row.resembles(last.bytes) && (row.width == 1 || last.bytes.len() == row.width);
        return number_on(last).filter(|_| !is_row).map(|_| last);
    };
    let mut below = later().filter(|line| line.number >= prose.number);
    (!below.any(|line| row.resembles(line.bytes))).then_some(prose)
}

fn number_on(line: TextLine<'_>) -> Option<u64> {
    let [only] = word::fields(line.bytes).collect::<Vec<_>>()[..] else { return None };
    word::integer(only)?.try_into().ok()
}
