//! Whether a text is a course board, perhaps under titles.

use super::heading::Heading;
use crate::ReadOptions;
use crate::answer::Answer;
use crate::digits::{self, word};
use crate::pattern::as_asked;
use crate::text::Text;

pub(crate) fn answer(text: Text<'_>, options: &ReadOptions) -> Answer {
    let splits = Heading::splits(text).take_while(|(heading, _)| !heading.has_size());
    Answer::best(splits.map(|(heading, body)| answer_under(&heading, body, options)))
}

fn answer_under(heading: &Heading<'_>, body: Text<'_>, options: &ReadOptions) -> Answer {
    if heading.order.is_some() || !starts_with_size(body, options) {
        return Answer::NotThisKind;
    }
    // A row of digits with a stray word in it is no title.
    let words_of_first = body.filled_lines().next().map_or(0, |l| word::fields(l.bytes).count());
    let is_row = |line: &[u8]| {
        words_of_first > 1 && word::has_cells_of_row(line, words_of_first, options.last_state())
    };
    if heading.unmarked_prose().any(|line| is_row(line.bytes)) {
        return Answer::NotThisKind;
    }
    match digits::read_course(&mut { body.bytes }, body.first_line, options) {
        Ok(loaded) => Answer::Fits(as_asked(heading.apply_to(loaded), options)),
        Err(error) => Answer::fault(error),
    }
}

/// Whether the first word of `body` is meant as a size, right or wrong, and not as cells.
fn starts_with_size(body: Text<'_>, options: &ReadOptions) -> bool {
    let cell = |word| word::state(word, options.last_state());
    let mut words = body.lines().flat_map(|line| word::fields(line.bytes));
    let Some(first) = words.next() else { return false };
    let Some(side) = word::integer(first) else { return false };
    if cell(first).is_none() && first.iter().all(|digit| b"012".contains(digit)) {
        // `100` may as well be a row without separators.
        return first[0] != b'0' && words.next().and_then(cell).is_some();
    }

    let lines = body.lines().map(|line| word::fields(line.bytes).count());
    let line_lengths: Vec<usize> = lines.filter(|&length| length > 0).collect();
    if line_lengths[0] == 1 {
        return true;
    }
    let count: usize = line_lengths.iter().sum();
    let cells = side.saturating_mul(side);
    let fills_board = (1..=3).contains(&(count as i128 - cells));
    let is_rectangle = line_lengths.len() > 1 && line_lengths.iter().all(|&n| n == line_lengths[0]);
    if cell(first).is_none() {
        return fills_board || (!is_rectangle && words.next().and_then(cell).is_some());
    }

    // A small size looks like a cell, so the text must not make a better grid.
    let is_row_of_fields = line_lengths.len() == 1 && body.bytes.iter().any(|b| b",;".contains(b));
    let is_board_asked_for = options.size.is_some_and(|size| size.cells() == count as u64);
    let is_grid = (is_rectangle || is_row_of_fields || is_board_asked_for)
        && words.all(|other| cell(other).is_some());
    side > 0 && fills_board && !is_grid
}
