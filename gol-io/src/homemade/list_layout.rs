//! What the numbers above a coordinate list mean.
//!
//! A last number that equals the number of pairs is their count. The rest are:
//!
//! | Numbers | Meaning |
//! |---|---|
//! | One | The side of a square board, if the cells fit on that |
//! | Two | The sides, in the order of the pairs, or the other way if the cells fit only so |
//! | Three | Those, and the generations |
//! | More | A fault, unless the caller gives the size |

use super::heading::{Heading, Sides, spell_numbers};
use super::pairs::{Order, Reach};
use crate::error::quoted;
use crate::{Error, Format, ReadOptions, Suggestion};

#[derive(Default)]
pub(super) struct ListLayout {
    pub sides: Option<Sides>,
    pub generations: Option<u64>,
    /// The number of the first row and column: 0 or 1.
    pub first_index: i64,
    /// Set if the header is that of a format.
    pub format: Option<Format>,
    pub notes: Vec<String>,
}

impl ListLayout {
    pub(super) fn of(
        heading: &Heading<'_>,
        reach: Reach,
        order: Order,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        if let Some(format) = options.from.map(|choice| choice.format)
            && let Some(count) = format.header_numbers()
        {
            return Self::of_swarthmore(heading, reach, format, count);
        }
        if let Some(title) = heading.titles.last()
            && reach.count == 0
        {
            let cause = format!(
                "expected a coordinate list, but found {} and no pair",
                quoted(title.bytes)
            );
            return Err(Error::at(title.number, cause));
        }
        check_count(heading, heading.count, reach)?;

        let mut layout = Self::default();
        let far = order.position(reach.most);
        let needed = Sides { width: (far.x + 1).max(0) as u64, height: (far.y + 1).max(0) as u64 };
        if let (Some(width), Some(height)) = (heading.width, heading.height) {
            layout.sides = Some(Sides { width, height });
        } else if !heading.numbers.is_empty() {
            layout.explain_numbers(heading, reach, order, needed, options)?;
        }

        if let Some(sides) = layout.sides
            && !sides.holds(needed)
            && fits(sides, needed, reach)
        {
            layout.first_index = 1;
            layout.notes.push("rows and columns are counted from 1, as only so do they fit".into());
        }
        Ok(layout)
    }

    fn of_swarthmore(
        heading: &Heading<'_>,
        reach: Reach,
        format: Format,
        count: usize,
    ) -> Result<Self, Error> {
        let numbers = &heading.numbers;
        if numbers.len() != count {
            let last = if format == Format::Swarthmore { ", the number of cells" } else { "" };
            let cause = format!(
                "{format} starts with {count} numbers (rows, columns, generations{last}), not {}",
                numbers.len()
            );
            return Err(Error::at(heading.line(), cause));
        }
        check_count(heading, numbers.get(3).copied(), reach)?;
        Ok(Self {
            sides: Some(Sides { width: numbers[1], height: numbers[0] }),
            generations: Some(numbers[2]),
            ..Self::default()
        })
    }

    /// Follows the table above, and says what was chosen.
    fn explain_numbers(
        &mut self,
        heading: &Heading<'_>,
        reach: Reach,
        order: Order,
        needed: Sides,
        options: &ReadOptions,
    ) -> Result<(), Error> {
        let all = &heading.numbers[..];
        if let [_, _, _, count] = *all {
            check_count(heading, Some(count), reach)?;
        }
        // Two equal numbers are a square, even if the list has as many cells.
        let is_square = matches!(*all, [first, second] if first == second);
        let is_counted = all.last() == Some(&reach.count) && !is_square;
        let numbers = if is_counted { &all[..all.len() - 1] } else { all };

        match *numbers {
            [side] if fits(Sides { width: side, height: side }, needed, reach) => {
                self.sides = Some(Sides { width: side, height: side });
            }
            [first, second] | [first, second, _] if reach.lowest() >= 0 => {
                let sides = match order {
                    Order::RowFirst => Sides { width: second, height: first },
                    Order::XFirst => Sides { width: first, height: second },
                };
                let is_crosswise =
                    !fits(sides, needed, reach) && fits(sides.swapped(), needed, reach);
                self.sides = Some(if is_crosswise { sides.swapped() } else { sides });
                self.generations = numbers.get(2).copied();
            }
            [_, _, _, _, ..] if options.size.is_none() => {
                let cause = format!(
                    "the header of this coordinate list, `{}`, has more numbers than rows, \
                     columns, generations and a count; keep only those, or skip it with {}",
                    spell_numbers(all),
                    options.spell(Suggestion::AnySize)
                );
                return Err(Error::at(heading.line(), cause));
            }
            _ => {}
        }
        if self.generations.is_some() && order == Order::RowFirst {
            self.format =
                Some(if is_counted { Format::Swarthmore } else { Format::SwarthmoreUncounted });
        }

        let mut meanings = Vec::new();
        match self.sides {
            Some(Sides { width, height }) => meanings.push(format!("a board of {width}x{height}")),
            None if numbers.is_empty() => {}
            None => meanings.push("something other than a size".into()),
        }
        if let Some(generations) = self.generations {
            meanings.push(format!("{generations} generations"));
        }
        if is_counted {
            meanings.push(format!("a count of {} cells", reach.count));
        }
        let header = spell_numbers(all);
        self.notes.push(format!("the header `{header}` is taken for {}", meanings.join(", ")));
        Ok(())
    }
}

/// Whether the cells lie on a board, counted from 0 or else from 1. From 0 they need `needed`.
fn fits(sides: Sides, needed: Sides, reach: Reach) -> bool {
    match reach.lowest() {
        ..0 => false,
        0 => sides.holds(needed),
        1.. => sides.holds(Sides { width: needed.width - 1, height: needed.height - 1 }),
    }
}

fn check_count(heading: &Heading<'_>, count: Option<u64>, reach: Reach) -> Result<(), Error> {
    if let Some(count) = count
        && count != reach.count
    {
        let cause = format!(
            "the header of this coordinate list counts {count} cells, but {} follow; \
             mend the count or the list",
            reach.count
        );
        return Err(Error::at(heading.line(), cause));
    }
    Ok(())
}
