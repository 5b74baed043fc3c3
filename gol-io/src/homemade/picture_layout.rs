//! What the numbers above a picture mean. The rows show which is which.
//!
//! The first of these that holds decides:
//!
//! 1. Labels give the width and the height.
//! 2. Two numbers in a row are the picture's sides, in either order.
//! 3. One number is both of its sides.
//! 4. The picture leaves out dead cells, and fits on the board that the numbers give.
//! 5. The numbers are skipped. That is a fault if they have labels, or stand above digits.
//!
//! If one number is left over, it is the generations.

use super::drawing::{Drawing, Extent, Spacing};
use super::heading::{Heading, Sides, spell_numbers};
use crate::Error;

pub(super) struct PictureLayout {
    /// The board that the heading gives.
    pub sides: Option<Sides>,
    pub generations: Option<u64>,
    pub notes: Vec<String>,
}

/// A size that was found in a heading.
struct Found {
    sides: Sides,
    other_numbers: Vec<u64>,
}

impl PictureLayout {
    pub(super) fn of(heading: &Heading<'_>, drawing: &Drawing<'_>) -> Result<Self, Error> {
        drawing.check()?;
        let extent = drawing.extent();
        let found = find_size(heading, drawing, extent);
        let Sides { width, height } = extent.whole;

        if found.is_none() && heading.has_size() && (heading.has_labels || drawing.is_digits()) {
            let cause = format!(
                "the size above this grid does not match its {height} rows of {width} cells; \
                 mend the size or the rows"
            );
            return Err(Error::at(heading.line, cause));
        }

        let mut layout = Self { sides: None, generations: None, notes: Vec::new() };
        let mut others = heading.numbers.clone();
        if let Some(Found { sides, other_numbers }) = found {
            layout.sides = Some(sides);
            others = other_numbers;
            if sides != extent.whole && sides != extent.marked {
                layout.notes.push(format!(
                    "line {} is taken for a board of {}x{}, with the picture at its top left",
                    heading.line, sides.width, sides.height
                ));
            }
        }
        let may_be_generations = layout.sides.is_some() || others.is_empty();
        others.extend(drawing.last_number);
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

fn find_size(heading: &Heading<'_>, drawing: &Drawing<'_>, extent: Extent) -> Option<Found> {
    let numbers = &heading.numbers[..];
    let is_exact = |sides: Sides| sides == extent.whole || sides == extent.marked;
    let has_room = |sides: Sides| !drawing.is_digits() && sides.holds(extent.marked);
    let found = |sides: Sides, used: std::ops::Range<usize>| {
        let other_numbers = [&numbers[..used.start], &numbers[used.end..]].concat();
        Some(Found { sides, other_numbers })
    };

    if heading.width.is_some() || heading.height.is_some() {
        let sides = Sides {
            width: heading.width.unwrap_or(extent.whole.width),
            height: heading.height.unwrap_or(extent.whole.height),
        };
        return if is_exact(sides) || has_room(sides) { found(sides, 0..0) } else { None };
    }
    for (index, two) in numbers.windows(2).enumerate() {
        let rows_first = Sides { width: two[1], height: two[0] };
        for sides in [rows_first, rows_first.swapped()] {
            if is_exact(sides) {
                return found(sides, index..index + 2);
            }
        }
    }
    for (index, &side) in numbers.iter().enumerate() {
        let square = Sides { width: side, height: side };
        if is_exact(square) && (numbers.len() == 1 || !extent.is_ragged) {
            return found(square, index..index + 1);
        }
    }

    match *numbers {
        [] => None,
        // Above rows that are written in full, it may as well be the generations.
        [side] => {
            let square = Sides { width: side, height: side };
            let is_likely = drawing.spacing != Spacing::Marks || side == extent.whole.height;
            if is_likely && has_room(square) { found(square, 0..1) } else { None }
        }
        _ => {
            // Of several numbers, the generations are likely the largest.
            let twos = numbers.windows(2).enumerate();
            let (index, two) = twos.min_by_key(|(_, two)| two[0].max(two[1]))?;
            let (first, second) = (two[0], two[1]);
            let rows_first = Sides { width: second, height: first };
            let mut choices = [rows_first, rows_first.swapped()];
            let is_width_first = first == extent.whole.width || second == extent.whole.height;
            if is_width_first && first != extent.whole.height {
                choices.reverse();
            }
            found(choices.into_iter().find(|&sides| has_room(sides))?, index..index + 2)
        }
    }
}
