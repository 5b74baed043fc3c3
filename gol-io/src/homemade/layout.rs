//! What the numbers above a picture or a grid mean. The rows show which is which.
//!
//! The first of these that holds decides:
//!
//! 1. Labels give the width and the height.
//! 2. Two numbers in a row are the sides, in either order, or one number is both.
//! 3. They are the sides of a board whose cells all stand on one line.
//! 4. A picture leaves out dead cells, and fits on the board that the numbers give.
//! 5. The numbers are skipped. That is a fault if they have labels, or stand above a grid.
//!
//! If one number is left over, it is the generations.

use std::ops::Range;

use gol_core::Size;

use super::heading::{Heading, Sides, spell_numbers};
use crate::Error;

/// Two sides and the generations.
pub(super) const MOST_NUMBERS: usize = 3;

/// The room that some rows take.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub whole: Sides,
    /// Without the blanks to the right and below, which editors add and remove.
    pub marked: Sides,
    /// Whether some rows leave out their last dead cells, so that the board may be wider.
    pub is_ragged: bool,
    /// Whether blanks are the dead cells.
    pub has_blanks: bool,
    /// Whether the rows are a grid of digits, which leaves out no cell.
    pub is_grid: bool,
}

impl Extent {
    pub(super) fn of_grid(size: Size) -> Self {
        Self { whole: size.into(), marked: size.into(), is_grid: true, ..Self::default() }
    }

    /// Whether this is one line with just the cells of a board of `sides`.
    pub(super) fn folds_into(self, sides: Sides) -> bool {
        let Sides { width, height } = self.whole;
        width.min(height) == 1 && sides.width.checked_mul(sides.height) == Some(width * height)
    }

    fn is(self, sides: Sides) -> bool {
        sides == self.whole || sides == self.marked
    }

    fn lies_within(self, sides: Sides) -> bool {
        !self.is_grid && sides.holds(self.marked)
    }
}

#[derive(Default)]
pub(super) struct Layout {
    /// The board that the heading gives.
    pub sides: Option<Sides>,
    pub generations: Option<u64>,
    pub notes: Vec<String>,
}

impl Layout {
    /// `last_number` stands below the rows.
    pub(super) fn of(
        heading: &Heading<'_>,
        extent: Extent,
        last_number: Option<u64>,
    ) -> Result<Self, Error> {
        let found = find_size(heading, extent);
        let Sides { width, height } = extent.whole;
        let mut others = heading.numbers.clone();

        let starts_with_size = found.as_ref().is_some_and(|(s, at)| extent.is(*s) && at.start == 0);
        if others.len() > MOST_NUMBERS && !starts_with_size {
            let cause = format!(
                "`{}` above these rows is more than a size and a number of generations, and no \
                 offset is read; keep only those, and draw the cells where they belong",
                spell_numbers(&others)
            );
            return Err(Error::at(heading.line(), cause));
        }
        if found.is_none() && heading.has_size() && (heading.has_labels || extent.is_grid) {
            let cause = format!(
                "the size above this grid does not match its {height} rows of {width} cells; \
                 mend the size or the rows"
            );
            return Err(Error::at(heading.line(), cause));
        }

        let mut layout = Self::default();
        if let Some((sides, used)) = found {
            layout.sides = Some(sides);
            others.drain(used);
            if !extent.is(sides) && !extent.folds_into(sides) {
                layout.notes.push(format!(
                    "line {} is taken for a board of {}x{}, with the picture at its top left",
                    heading.line(),
                    sides.width,
                    sides.height
                ));
            }
        }
        let may_be_generations = layout.sides.is_some() || others.is_empty();
        others.extend(last_number);
        match others[..] {
            [] => {}
            [generations] if may_be_generations && heading.generations.is_none() => {
                layout.generations = Some(generations);
                layout.notes.push(format!("{generations} is taken for the number of generations"));
            }
            _ => layout.notes.push(format!(
                "`{}` is not the size of the {width}x{height} picture, and is skipped",
                spell_numbers(&others)
            )),
        }
        Ok(layout)
    }
}

/// The board that the heading gives, and which of its bare numbers give it.
fn find_size(heading: &Heading<'_>, extent: Extent) -> Option<(Sides, Range<usize>)> {
    if heading.width.is_some() || heading.height.is_some() {
        let sides = Sides {
            width: heading.width.unwrap_or(extent.whole.width),
            height: heading.height.unwrap_or(extent.whole.height),
        };
        let fits = extent.is(sides) || extent.folds_into(sides) || extent.lies_within(sides);
        return fits.then_some((sides, 0..0));
    }

    let numbers = &heading.numbers[..];
    let mut readings = Vec::new();
    for (index, two) in numbers.windows(2).enumerate() {
        let rows_first = Sides { width: two[1], height: two[0] };
        readings.push((rows_first, index..index + 2));
        readings.push((rows_first.swapped(), index..index + 2));
    }
    if numbers.len() == 1 || !extent.is_ragged {
        let squares = numbers.iter().map(|&side| Sides { width: side, height: side });
        readings.extend(squares.enumerate().map(|(index, square)| (square, index..index + 1)));
    }
    let exact = readings.iter().find(|(sides, _)| extent.is(*sides));
    let folded = || readings.iter().find(|(sides, _)| extent.folds_into(*sides));
    exact.or_else(folded).cloned().or_else(|| find_larger_size(numbers, extent))
}

/// As [`find_size`], for a picture that leaves out dead cells.
fn find_larger_size(numbers: &[u64], extent: Extent) -> Option<(Sides, Range<usize>)> {
    if let [side] = *numbers {
        // Above rows that are written in full, it may as well be the generations.
        let square = Sides { width: side, height: side };
        let is_likely = extent.has_blanks || side == extent.whole.height;
        return (is_likely && extent.lies_within(square)).then_some((square, 0..1));
    }
    // Of several numbers, the generations are likely the largest.
    let (index, two) = numbers.windows(2).enumerate().min_by_key(|(_, two)| two[0].max(two[1]))?;
    let (first, second) = (two[0], two[1]);
    let rows_first = Sides { width: second, height: first };
    let mut choices = [rows_first, rows_first.swapped()];
    let is_width_first = first == extent.whole.width || second == extent.whole.height;
    if is_width_first && first != extent.whole.height {
        choices.reverse();
    }
    let sides = choices.into_iter().find(|&sides| extent.lies_within(sides))?;
    Some((sides, index..index + 2))
}
