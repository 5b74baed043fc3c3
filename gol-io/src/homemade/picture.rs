//! Pictures in any two marks, and grids of digits under a size.
//!
//! A line such as `10` or `# #` may be part of the heading or the first row. So each line is tried
//! as the first row, and the best reading wins: one with no fault, then one with a size, and then
//! the one with the most rows.

use gol_core::Board;

use super::drawing::{Drawing, Spacing};
use super::heading::{self, Heading, Sides};
use super::ink::Ink;
use super::picture_layout::PictureLayout;
use crate::error::quoted;
use crate::invert::note_if_crowded;
use crate::pattern::{Text, as_asked, place};
use crate::row_buffer::RowBuffer;
use crate::{Error, Format, Loaded, Marks, ReadOptions, Suggestion};

/// A text, parted as if it were a picture.
pub(crate) struct Picture<'a> {
    heading: Heading<'a>,
    drawing: Drawing<'a>,
    fit: Fit,
}

/// How well a reading explains a text, from worst to best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fit {
    Faulty,
    FaultyUnderSize,
    Sound,
    SoundUnderSize,
}

impl<'a> Picture<'a> {
    /// The best reading of `text`, which starts at the top of its file, blanks and all.
    pub(crate) fn find(text: Text<'a>, options: &ReadOptions) -> Option<Self> {
        let mut best: Option<Self> = None;
        let mut heading = Heading::default();
        let mut body = text;
        for _ in 0..heading::MAX_LINES {
            if let Some(picture) = Self::under(&heading, body, options)
                && best.as_ref().is_none_or(|best| picture.is_better_than(best))
            {
                if picture.fit == Fit::SoundUnderSize {
                    return Some(picture);
                }
                best = Some(picture);
            }
            let mut lines = body.lines();
            let line = lines.find(|line| !line.bytes.is_empty());
            if !line.is_some_and(|line| heading.add(line)) {
                break;
            }
            body = lines.rest();
        }
        best
    }

    /// The reading in which the rows start `body`.
    fn under(heading: &Heading<'a>, body: Text<'a>, options: &ReadOptions) -> Option<Self> {
        let drawing = Drawing::survey(body, named_marks(options))?;
        if heading.prose.iter().any(|&line| drawing.is_like_row(line)) {
            return None;
        }
        let fit = match PictureLayout::of(heading, &drawing) {
            Ok(layout) if layout.sides.is_some() => Fit::SoundUnderSize,
            Ok(_) => Fit::Sound,
            Err(_) if heading.has_size() => Fit::FaultyUnderSize,
            Err(_) => Fit::Faulty,
        };
        let picture = Self { heading: heading.clone(), drawing, fit };
        let is_named = options.from.is_some();
        (!picture.has_row_for_size() && (is_named || picture.is_likely())).then_some(picture)
    }

    fn is_better_than(&self, other: &Self) -> bool {
        (self.fit, self.drawing.marked_rows) > (other.fit, other.drawing.marked_rows)
    }

    /// Whether the numbers above the rows are more likely cells themselves.
    fn has_row_for_size(&self) -> bool {
        let numbers = &self.heading.numbers;
        let starts_with_cells = matches!(numbers[..], [0..=2] | [0..=2, 0..=2, ..]);
        let draws_digits = "012".chars().any(|digit| self.drawing.has(digit));
        let is_tiny_size = numbers.len() <= 2 && self.fit == Fit::SoundUnderSize && !draws_digits;
        let is_ones = |number: &u64| number.to_string().bytes().all(|digit| digit == b'1');
        let is_drawn_in_ones = self.drawing.has('1') && self.drawing.spacing != Spacing::Marks;
        (starts_with_cells && !is_tiny_size) || (is_drawn_in_ones && numbers.iter().any(is_ones))
    }

    /// Whether this is more like a picture than like prose, a bare grid or a course board.
    fn is_likely(&self) -> bool {
        let Self { heading, drawing, fit } = self;
        if drawing.is_digits() {
            let is_course = heading.numbers.len() == 1 && drawing.is_parted;
            let is_sized = heading.has_labels || (heading.has_size() && !is_course);
            let is_array = drawing.is_in_brackets() && drawing.marked_rows > 1;
            // Rows of two in brackets are coordinates.
            return is_sized || (is_array && drawing.extent().whole.width > 2);
        }
        // One row among prose is a ruler, or a short word.
        let is_alone = heading.titles.is_empty() && drawing.footer.is_none();
        drawing.marked_rows > 1 || is_alone || *fit == Fit::SoundUnderSize
    }

    /// Whether it has no fault.
    pub(crate) fn is_sound(&self) -> bool {
        self.fit >= Fit::Sound
    }

    /// Whether it has numbers above it, which may or may not match.
    pub(crate) fn has_size(&self) -> bool {
        self.heading.has_size()
    }

    /// Whether it has several rows, and exactly as many as its labels say.
    pub(crate) fn matches_its_labels(&self) -> bool {
        let Sides { width, height } = self.drawing.extent().whole;
        let matches = self.heading.width == Some(width) && self.heading.height == Some(height);
        matches && height > 1 && self.is_sound()
    }

    /// A picture is the whole board if it has a size, is of digits, or was named as a picture.
    /// Otherwise it is a pattern, as plaintext is.
    pub(crate) fn read(&self, options: &ReadOptions) -> Result<Loaded, Error> {
        let layout = PictureLayout::of(&self.heading, &self.drawing)?;
        let ink = Ink::of(&self.drawing, named_marks(options));
        // Blanks that an editor may add or remove must not move a pattern.
        let extent = self.drawing.extent();
        let drawn = if options.from.is_some() { extent.whole } else { extent.marked };
        let sides = layout.sides.unwrap_or(drawn);
        let board = self.paint(sides, &ink, options)?;

        let mut notes = layout.notes;
        notes.extend(self.note_on_ink(&board, &ink, options));
        notes.extend(self.notes_on_lines(&ink, options));

        let is_grid = self.drawing.is_digits() && options.from.is_none();
        let format = if is_grid { Format::Grid } else { Format::Picture };
        let mut loaded = if layout.sides.is_some() || is_grid || options.from.is_some() {
            as_asked(Loaded::new(board, format), options)?
        } else {
            place(&board, format, options)?
        };
        loaded.life_cycles = layout.generations;
        loaded.notes.splice(0..0, notes);
        Ok(self.heading.apply_to(loaded))
    }

    fn paint(&self, sides: Sides, ink: &Ink, options: &ReadOptions) -> Result<Board, Error> {
        let size = self.heading.size(sides, options)?;
        let has_immortals = self.drawing.is_digits() && named_marks(options).is_none();
        let mut board = options.new_board(size)?;
        let mut numbers = Vec::new();
        let mut packed = RowBuffer::default();
        for (y, row) in self.drawing.cells().take(size.height()).enumerate() {
            numbers.clear();
            for cell in row {
                let is_immortal = has_immortals && cell == '2';
                numbers.push(if is_immortal { 2 } else { u8::from(Some(cell) == ink.alive) });
            }
            if numbers.iter().any(|&number| number > 0) {
                numbers.resize(size.width(), 0);
                board.set_row(y, packed.pack(&numbers))?;
            }
        }
        Ok(board)
    }

    fn note_on_ink(&self, board: &Board, ink: &Ink, options: &ReadOptions) -> Option<String> {
        if named_marks(options).is_some() || options.invert || self.drawing.is_digits() {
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
            let packed = crate::FormatChoice { format: Format::Picture, marks: Some(marks) };
            notes.push(format!(
                "every second column is blank, and is taken to part the cells; \
                 if those are dead cells, use {}",
                options.spell(Suggestion::From(packed))
            ));
        }
        if let Some(line) = self.drawing.skipped_line()
            && !self.drawing.is_digits()
        {
            notes.push(format!("blank lines between the rows, from line {line}, are skipped"));
        }
        if let Some(line) = self.drawing.footer {
            let start = quoted(line.bytes);
            notes.push(format!("the text from line {}, {start}, is skipped", line.number));
        }
        notes
    }
}

fn named_marks(options: &ReadOptions) -> Option<Marks> {
    options.from?.marks
}
