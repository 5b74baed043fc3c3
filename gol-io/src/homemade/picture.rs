//! Whether a text is a picture in two marks, and the board that it draws.
//!
//! A line such as `10` or `# #` may be part of the heading or the first row. So each line is tried
//! as the first row, and the best reading wins: one with no fault, then one with a size, and then
//! the one with the most rows.

use gol_core::{Board, RowBuffer};

use super::drawing::Drawing;
use super::heading::{Heading, Sides};
use super::ink::Ink;
use super::layout::{Extent, Layout};
use super::spacing::Spacing;
use crate::answer::Answer;
use crate::error::quoted;
use crate::invert::note_if_crowded;
use crate::pattern::{Preamble, as_asked, fold, place};
use crate::text::Text;
use crate::{Error, Format, FormatChoice, Loaded, Marks, ReadOptions, Suggestion};

pub(crate) fn answer(text: Text<'_>, options: &ReadOptions) -> Answer {
    let mut best: Option<Picture<'_>> = None;
    let mut faults = Vec::new();
    for (heading, body) in Heading::splits(text) {
        let (has_size, rows) = best.as_ref().map_or((false, 0), Picture::rank);
        if has_size || (rows > 1 && !heading.has_size()) {
            continue; // No reading under this heading could be better.
        }
        match Picture::under(heading, body, options) {
            Ok(picture) if best.is_none() || picture.rank() > (has_size, rows) => {
                best = Some(picture)
            }
            Ok(_) => {}
            Err(answer) => faults.push(*answer),
        }
    }
    match (best, Answer::best(faults)) {
        // Blank lines above a picture with a fault are no empty board.
        (Some(blank), fault @ Answer::Faulty { .. }) if blank.drawing.marked_rows == 0 => fault,
        (Some(picture), _) => Answer::Fits(picture.read(options)),
        (None, other) => other,
    }
}

/// A heading and rows that have no fault.
struct Picture<'a> {
    heading: Heading<'a>,
    body: Text<'a>,
    drawing: Drawing<'a>,
    extent: Extent,
    layout: Layout,
}

impl<'a> Picture<'a> {
    /// The reading in which the rows start `body`, or else why there is none.
    fn under(
        heading: Heading<'a>,
        body: Text<'a>,
        options: &ReadOptions,
    ) -> Result<Self, Box<Answer>> {
        let drawing = Drawing::survey(body, named_marks(options)).ok_or(Answer::NotThisKind)?;
        let extent = drawing.extent();
        let layout = Layout::of(&heading, extent, drawing.last_number);
        let has_size = layout.as_ref().is_ok_and(|layout| layout.sides.is_some());

        // One row among prose is a ruler, or a short word. `x,y` is the title of a list.
        let is_word = drawing.footer.is_some() || (drawing.has('x') && drawing.has('y'));
        let is_alone = heading.titles.is_empty() && !is_word;
        let is_likely = !drawing.is_numbers() && (drawing.marked_rows > 1 || is_alone || has_size);
        if has_row_for_size(&heading, &drawing, has_size) || !(is_likely || options.from.is_some())
        {
            return Err(Answer::NotThisKind.into());
        }
        let like_row = heading.prose.iter().copied().find(|&line| drawing.is_like_row(line));
        let with_row = heading.titles.iter().copied().find(|&line| drawing.is_within(line));
        if let Some(line) = like_row.or(with_row) {
            let cause = format!("{} is like a row, but has other marks too", quoted(line.bytes));
            return Err(Answer::fault(Error::at(line.number, cause)).into());
        }
        drawing.check().map_err(Answer::fault)?;
        let layout = layout.map_err(Answer::fault_at_end)?;
        Ok(Self { heading, body, drawing, extent, layout })
    }

    fn rank(&self) -> (bool, u64) {
        let rows = self.drawing.marked_rows;
        (self.layout.sides.is_some() && rows > 0, rows)
    }

    /// A picture is the whole board if it has a size, is of the caller's size, or was named as a
    /// picture. Otherwise it is a pattern, as plaintext is.
    fn read(self, options: &ReadOptions) -> Result<Loaded, Error> {
        let Self { drawing, extent, .. } = &self;
        let ink = Ink::of(&drawing.counts, extent.has_blanks, named_marks(options));
        let board_sides = self.layout.sides.or_else(|| self.sides_asked_for(options));
        let sides = match board_sides {
            Some(sides) if !extent.folds_into(sides) => sides,
            Some(_) => extent.whole,
            None if options.from.is_some() || drawing.has_all_fields() => extent.whole,
            // Blanks that an editor may add or remove must not move a pattern.
            None => extent.marked,
        };
        let board = self.paint(sides, &ink, options)?;

        let mut notes = self.layout.notes.clone();
        notes.extend(self.note_on_ink(&board, &ink, options));
        notes.extend(self.notes_on_lines(&ink, options));
        let mut loaded = if board_sides.is_some() || options.from.is_some() {
            let mut whole = Loaded::new(board, Format::Picture);
            fold(&mut whole, self.heading.size(board_sides.unwrap_or(sides), options)?)?;
            as_asked(whole, options)?
        } else {
            place(&board, Preamble::centred(board.size()), Format::Picture, options)?
        };
        loaded.life_cycles = self.layout.generations;
        loaded.notes.splice(0..0, notes);
        if let Some(line) = drawing.footer {
            loaded.skip_footer(self.body.starting_at(line.number));
        }
        Ok(self.heading.apply_to(loaded))
    }

    /// The caller's size, if the picture draws that very board. One that leaves out dead cells to
    /// the right and below shows this by being as wide or as high, and is then not centred.
    fn sides_asked_for(&self, options: &ReadOptions) -> Option<Sides> {
        let asked = Sides::from(options.size?);
        let Extent { whole, marked, is_ragged, has_blanks, .. } = self.extent;
        let shares_a_side = |own: Sides| own.width == asked.width || own.height == asked.height;
        let is_blank = self.drawing.marked_rows == 0;
        let reaches_an_edge = shares_a_side(whole) || shares_a_side(marked) || is_blank;
        let is_that_board = (is_ragged || has_blanks) && reaches_an_edge && asked.holds(marked);
        (is_that_board || self.extent.folds_into(asked)).then_some(asked)
    }

    fn paint(&self, sides: Sides, ink: &Ink, options: &ReadOptions) -> Result<Board, Error> {
        let size = self.heading.size(sides, options)?;
        let mut board = options.new_board(size)?;
        let mut numbers = Vec::new();
        let mut packed = RowBuffer::default();
        for (y, row) in self.drawing.cells().take(size.height()).enumerate() {
            numbers.clear();
            numbers.extend(row.into_iter().map(|cell| u8::from(Some(cell) == ink.alive)));
            if numbers.iter().any(|&number| number > 0) {
                numbers.resize(size.width(), 0);
                board.set_row(y, packed.pack(&numbers))?;
            }
        }
        Ok(board)
    }

    fn note_on_ink(&self, board: &Board, ink: &Ink, options: &ReadOptions) -> Option<String> {
        if named_marks(options).is_some() || options.invert {
            return None;
        }
        let invert = options.spell(Suggestion::Invert);
        let Some(alive) = ink.alive else {
            return Some(format!("the picture has one mark, which is read as dead; see {invert}"));
        };
        if let Some(dead) = ink.doubted {
            return Some(format!(
                "both {dead:?} and {alive:?} may be the live cells, and {alive:?} is chosen; \
                 if it is {dead:?}, use {invert}"
            ));
        }
        note_if_crowded(board, &format!("{alive:?}"), options)
    }

    fn notes_on_lines(&self, ink: &Ink, options: &ReadOptions) -> Vec<String> {
        let mut notes = Vec::new();
        if self.drawing.spacing == Spacing::EverySecond
            && let Some(alive) = ink.alive
            && let Ok(marks) = Marks::new(' ', alive)
        {
            let packed = FormatChoice { format: Format::Picture, marks: Some(marks) };
            notes.push(format!(
                "every second column is blank, and is taken to part the cells; \
                 if those are dead cells, use {}",
                options.spell(Suggestion::From(packed))
            ));
        }
        if let Some(line) = self.drawing.skipped_line() {
            notes.push(format!("blank lines between the rows, from line {line}, are skipped"));
        }
        notes
    }
}

/// Whether the numbers above the rows are more likely cells themselves.
fn has_row_for_size(heading: &Heading<'_>, drawing: &Drawing<'_>, has_size: bool) -> bool {
    let numbers = &heading.numbers;
    let starts_with_cells = matches!(numbers[..], [0..=2] | [0..=2, 0..=2, ..]);
    let is_tiny_size = numbers.len() <= 2 && has_size && !drawing.has('0') && !drawing.has('1');
    let is_ones = |number: &u64| number.to_string().bytes().all(|digit| digit == b'1');
    let is_drawn_in_ones = drawing.has('1') && drawing.spacing != Spacing::Marks;
    (starts_with_cells && !is_tiny_size) || (is_drawn_in_ones && numbers.iter().any(is_ones))
}

fn named_marks(options: &ReadOptions) -> Option<Marks> {
    options.from?.marks
}
