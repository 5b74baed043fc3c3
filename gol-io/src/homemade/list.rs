//! Coordinate lists: a pair of numbers for each live cell.
//!
//! On a board whose size is known, from the heading or from the caller, cells count from the top
//! left. A list with negative numbers, or with no size, is a pattern, placed as Life 1.06 is.

use gol_core::{Cell, Size};

use super::heading::Heading;
use super::list_layout::ListLayout;
use super::pairs::{Order, Pair, Reach, is_damaged_pair, pairs_on, visit_pairs};
use crate::answer::Answer;
use crate::pattern::{LiveRun, Position, Preamble, Visit, as_asked, place};
use crate::text::{MAX_HEADING_LINES, Text, is_comment};
use crate::{Error, Format, Loaded, ReadOptions, Suggestion};

/// Some programs read pairs until they meet this one.
const END_MARK: Pair = Pair { first: -1, second: -1 };

pub(crate) fn answer(text: Text<'_>, options: &ReadOptions) -> Answer {
    let list = List::find(text, options);
    if list.named.is_none() && !list.is_likely(options) {
        return Answer::NotThisKind;
    }
    if list.has_fault
        && let Err(error) = visit_pairs(list.body, |_, _| Ok(()))
    {
        return Answer::fault(error);
    }
    match list.layout(options) {
        Ok(layout) => Answer::Fits(list.read(layout, options)),
        Err(error) => Answer::fault_at_end(error),
    }
}

/// A text, parted as if it were a coordinate list.
#[derive(Default)]
struct List<'a> {
    heading: Heading<'a>,
    body: Text<'a>,
    /// The format that the caller named.
    named: Option<Format>,
    /// Of the pairs above the first fault.
    reach: Reach,
    has_fault: bool,
    has_end_mark: bool,
    /// The first pair, if it is read as a cell but could be the size.
    possible_size: Option<Pair>,
}

impl<'a> List<'a> {
    /// Parts `text` into a heading and pairs.
    fn find(text: Text<'a>, options: &ReadOptions) -> Self {
        let named = options.from.map(|choice| choice.format);
        // A caller who gives both the format and the size leaves nothing to guess.
        let is_exact = named.is_some() && options.size.is_some();
        let mut list = Self { body: text, named, ..Self::default() };
        if let Some(count) = named.and_then(Format::header_numbers) {
            list.take_numbers(count);
        } else {
            list.take_heading();
            if !is_exact {
                list.take_pair_of_sides();
            }
        }
        list.survey();
        if !is_exact {
            list.drop_end_mark();
        }
        list
    }

    /// Moves lines to the heading until it has `count` numbers.
    fn take_numbers(&mut self, count: usize) {
        let mut lines = self.body.lines();
        while self.heading.numbers.len() < count
            && lines.next().is_some_and(|line| self.heading.add(line))
        {
            self.body = lines.rest();
        }
    }

    /// Moves the lines above the first pair to the heading.
    fn take_heading(&mut self) {
        let mut lines = self.body.lines();
        for _ in 0..MAX_HEADING_LINES {
            let Some(line) = lines.next() else { return };
            let pairs = pairs_on(line.bytes);
            let is_bracket = pairs.is_some() && !is_comment(line.bytes);
            if pairs.is_some_and(|pairs| !pairs.is_empty()) {
                return;
            }
            if is_damaged_pair(line.bytes) && !super::is_labelled(line) {
                return;
            }
            if !is_bracket && !self.heading.add(line) {
                return;
            }
            self.body = lines.rest();
        }
    }

    /// Moves the first pair to the heading, if more of a heading follows it, or if it lies so far
    /// past the other pairs that it must be their board's size.
    fn take_pair_of_sides(&mut self) {
        let mut lines = self.body.lines();
        let Some(line) = lines.next() else { return };
        let Some(&[pair]) = pairs_on(line.bytes).as_deref() else { return };

        let mut rest = Self { heading: self.heading.clone(), body: lines.rest(), ..*self };
        if !rest.heading.add(line) {
            return;
        }
        let numbers = rest.heading.numbers.len();
        let titles = rest.heading.titles.len();
        rest.take_heading();
        rest.survey();
        let goes_on = rest.heading.numbers.len() > numbers || rest.heading.titles.len() > titles;
        let is_size = !self.heading.has_size() && rest.is_size_of_pairs(pair);
        if rest.reach.count > 0 && (goes_on || is_size) {
            *self = rest;
        } else if self.heading.numbers.len() < 2
            && !self.heading.has_labels
            && rest.could_fit_in(pair)
            && (!self.heading.has_size() || rest.is_size_of_pairs(pair))
        {
            self.possible_size = Some(pair);
        }
    }

    /// Whether the pairs of the body lie within `sides`, in either order, counted from 0 or 1.
    fn could_fit_in(&self, sides: Pair) -> bool {
        let Reach { count, most, .. } = self.reach;
        let fits = |first: i64, second: i64| most.first <= first && most.second <= second;
        let is_a_list = count > 0 && self.reach.lowest() >= 0;
        is_a_list && (fits(sides.first, sides.second) || fits(sides.second, sides.first))
    }

    /// Whether `pair` is two sides, or a side and a count, for the pairs of the body. As a cell it
    /// would be an odd one to come first.
    fn is_size_of_pairs(&self, pair: Pair) -> bool {
        let Reach { count, most, .. } = self.reach;
        let are_sides = pair.first > most.first && pair.second > most.second;
        let corner = Pair { first: pair.first - 1, second: pair.second - 1 };
        let is_side_and_count =
            pair.first > self.reach.highest() + 1 && pair.second == count as i64;
        let is_a_list = count > 2 && self.reach.lowest() >= END_MARK.first;
        // A test of wrapping has the last corner alive, and the first row or column too.
        let spans_the_board = self.reach.lowest() == 0 && pair.first.min(pair.second) > 4;
        is_a_list && (is_side_and_count || (are_sides && (spans_the_board || !self.has(corner))))
    }

    fn has(&self, wanted: Pair) -> bool {
        let mut found = false;
        // A fault is reported when the list is read.
        let _ = visit_pairs(self.body, |_, pair| {
            found |= pair == wanted;
            Ok(())
        });
        found
    }

    fn survey(&mut self) {
        let mut reach = Reach::default();
        let outcome = visit_pairs(self.body, |_, pair| {
            reach.add(pair);
            Ok(())
        });
        self.reach = reach;
        self.has_fault = outcome.is_err();
    }

    /// Leaves out a last line of [`END_MARK`], if no other is negative and it touches no cell.
    fn drop_end_mark(&mut self) {
        if self.reach.least != END_MARK {
            return;
        }
        let Some(last) = self.body.lines().last() else { return };
        if pairs_on(last.bytes) != Some(vec![END_MARK]) || self.has(Pair::default()) {
            return;
        }
        let body = self.body.ending_before(last.number);
        let mut rest = Self { heading: self.heading.clone(), body, has_end_mark: true, ..*self };
        rest.survey();
        if rest.reach.count > 0 && rest.reach.lowest() >= 0 {
            *self = rest;
        }
    }

    /// Whether the text, sound or not, is meant as a list. Pairs of 0, 1 and 2 may be a grid.
    fn is_likely(&self, options: &ReadOptions) -> bool {
        let Self { heading, reach, .. } = self;
        if reach.count == 0 {
            let is_empty = !self.has_fault && matches!(heading.numbers[..], [(3..), (3..), _, 0]);
            let has_column_titles = heading.order.is_some() && !heading.has_labels;
            return is_empty || has_column_titles || self.starts_with_damaged_pair();
        }
        let numbers = &heading.numbers[..];
        let is_counted = numbers.last() == Some(&reach.count);
        let could_be_cells = reach.lowest() >= 0 && reach.highest() <= 2;
        let is_sound = !self.has_fault && self.layout(options).is_ok();
        if numbers == [2] {
            // A course board of size 2 has rows of two.
            return is_sound && is_counted && !could_be_cells;
        }
        if could_be_cells && heading.order.is_none() {
            let has_sides = numbers.len() > 1 && numbers.iter().any(|&number| number > 2);
            let has_header = numbers == [reach.count] || has_sides || heading.has_labels;
            let is_in_brackets = self.body.bytes.iter().any(|byte| b"([{<".contains(byte));
            let is_explained = numbers.is_empty() || has_header || is_in_brackets;
            return is_sound && is_explained && !self.has_empty_field();
        }
        // Two pairs above many other lines are rather a size and an offset.
        is_sound || reach.count > 2 || (reach.count == 2 && !self.has_mostly_other_lines())
    }

    fn has_mostly_other_lines(&self) -> bool {
        let others = self.body.filled_lines().filter(|line| pairs_on(line.bytes).is_none());
        2 * others.count() >= self.body.filled_lines().count()
    }

    /// Whether some line is rather a longer row, in which cells are missing.
    fn has_empty_field(&self) -> bool {
        let is_gap = |field: &[u8]| field.trim_ascii().is_empty();
        self.body.filled_lines().any(|line| {
            let mut fields = line.bytes.split(|byte| b",;\t".contains(byte));
            fields.by_ref().any(is_gap) && !fields.all(is_gap)
        })
    }

    fn starts_with_damaged_pair(&self) -> bool {
        let mut lines = self.body.lines();
        let is_damaged = lines.next().is_some_and(|line| is_damaged_pair(line.bytes));
        is_damaged && lines.next().is_some_and(|line| pairs_on(line.bytes).is_some())
    }

    /// The bare list that the pairs would be.
    fn bare_format(&self) -> Format {
        self.order().format(self.body.bytes.contains(&b','))
    }

    fn order(&self) -> Order {
        self.named.map(Order::of).or(self.heading.order).unwrap_or(Order::RowFirst)
    }

    fn layout(&self, options: &ReadOptions) -> Result<ListLayout, Error> {
        ListLayout::of(&self.heading, self.reach, self.order(), options)
    }

    fn read(&self, layout: ListLayout, options: &ReadOptions) -> Result<Loaded, Error> {
        let format = self.named.or(layout.format).unwrap_or_else(|| self.bare_format());

        let is_negative = self.reach.lowest() < 0;
        let mut loaded = if let Some(sides) = layout.sides {
            let size = self.heading.size(sides, options)?;
            self.paint(size, layout.first_index, format, options)?
        } else if let Some(size) = options.size
            && !is_negative
        {
            self.paint(size, 0, format, options)?
        } else if self.reach.count == 0 {
            let size = options.spell(Suggestion::AnySize);
            let cause = format!("the coordinate list is empty; for an empty board, use {size}");
            return Err(Error::Refused(cause));
        } else {
            let runs = |visit: &mut Visit<'_>| {
                visit_pairs(self.body, |_, pair| {
                    visit(LiveRun { start: self.order().position(pair), len: 1, state: 1 })
                })
            };
            place(&runs, Preamble::at_origin(), format, options)?
        };

        loaded.life_cycles = layout.generations;
        let mut notes = self.notes(options);
        notes.extend(layout.notes);
        loaded.notes.splice(0..0, notes);
        loaded
            .keep(self.body.lines().filter(|line| line.bytes.iter().any(|b| b"#/!%".contains(b))));
        Ok(self.heading.apply_to(loaded))
    }

    /// Sets the cells on a board whose top left cell has both coordinates `first_index`.
    fn paint(
        &self,
        size: Size,
        first_index: i64,
        format: Format,
        options: &ReadOptions,
    ) -> Result<Loaded, Error> {
        let order = self.order();
        let mut board = options.new_board(size)?;
        visit_pairs(self.body, |line, pair| {
            let Position { x, y } = order.position(pair);
            if let Ok(column) = usize::try_from(x - first_index)
                && let Ok(row) = usize::try_from(y - first_index)
                && column < size.width()
                && row < size.height()
            {
                return Ok(board.set(column, row, Cell::Alive)?);
            }
            Err(Error::at(line, self.off_board(pair, size, options)))
        })?;
        as_asked(Loaded::new(board, format), options)
    }

    fn off_board(&self, pair: Pair, size: Size, options: &ReadOptions) -> String {
        let Position { x, y } = self.order().position(pair);
        let fault = format!("the coordinate list has row {y}, column {x}, off the {size} board");
        if self.heading.has_size() {
            return format!("{fault} that line {} gives", self.heading.line());
        }
        let far = self.order().position(self.reach.most);
        let needed = Suggestion::Size { width: far.x as u64 + 1, height: far.y as u64 + 1 };
        format!("{fault}; it needs at least {}", options.spell(needed))
    }

    fn notes(&self, options: &ReadOptions) -> Vec<String> {
        let mut notes = Vec::new();
        if self.named.is_none() {
            let other = self.order().other().format(self.body.bytes.contains(&b','));
            let (taken, instead) = match self.order() {
                Order::RowFirst => ("the row first", "x"),
                Order::XFirst => ("x first", "the row"),
            };
            notes.push(format!(
                "this is read as a coordinate list with {taken}; if {instead} comes first, use {}",
                options.spell(Suggestion::From(other.into()))
            ));
        }
        if let Some(Pair { first, second }) = self.possible_size {
            notes.push(format!(
                "the first pair, {first} {second}, is read as a cell; if it is the board's size, \
                 write it as {first}x{second}"
            ));
        }
        if self.has_end_mark {
            notes.push("the last pair, -1 -1, is taken for the end of the list".into());
        }
        notes
    }
}
