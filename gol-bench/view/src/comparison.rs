//! A program's answer for one generation, held against the right one.

use std::ops::Range;
use std::sync::Arc;

use gol_core::{Board, Error, Row};
use gol_exec::job::{Answer, Attempt, Fault};
use gol_io::painting::Census;

/// The marks are characters that no cell is drawn with, so that they show without colour.
pub(crate) const EXTRA: char = '+';
pub(crate) const MISSING: char = '-';
/// Both kinds in one block, or one live state taken for another.
pub(crate) const OTHERWISE_WRONG: char = 'X';

const WORD_BITS: usize = u64::BITS as usize;

pub(crate) enum Comparison {
    /// It gave the right board.
    Same,
    /// It gave the right count, and no board.
    SameCount,
    WrongCount(u64),
    WrongCells(WrongCells),
    /// It crashed, hung, or printed something else.
    NoAnswer(Fault),
}

impl Comparison {
    pub(crate) fn of(attempt: Attempt, right: &Board) -> Result<Self, Error> {
        let answer = match attempt {
            Ok(finished) => finished.answer,
            Err(fault) => return Ok(Self::NoAnswer(fault)),
        };
        Ok(match answer {
            Answer::Count(count) if count == right.population() => Self::SameCount,
            Answer::Count(count) => Self::WrongCount(count),
            Answer::Board(board) => match WrongCells::find(board, right)? {
                Some(wrong) => Self::WrongCells(wrong),
                None => Self::Same,
            },
        })
    }

    pub(crate) fn is_right(&self) -> bool {
        matches!(self, Self::Same | Self::SameCount)
    }
}

/// A cell's column and row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub x: usize,
    pub y: usize,
}

/// A board that is wrong in at least one cell.
pub(crate) struct WrongCells {
    pub board: Arc<Board>,
    pub population: u64,
    pub count: u64,
    /// The one that the status line describes. It starts as the first in reading order.
    pub chosen: Place,
    /// Alive wherever `board` is wrong.
    map: Board,
}

impl WrongCells {
    /// None, if `board` is right. The two have the same size.
    pub(crate) fn find(board: Board, right: &Board) -> Result<Option<Self>, Error> {
        let mut map = Board::new(right.size())?;
        for y in 0..right.height() {
            let differences = differences(board.row(y), right.row(y));
            map.set_row(y, Row { live: &differences, immortal: None })?;
        }
        let Some(chosen) = first_live_from(&map, Place { x: 0, y: 0 }) else { return Ok(None) };
        let population = board.population();
        Ok(Some(Self { board: Arc::new(board), population, count: map.population(), chosen, map }))
    }

    /// Chooses the next in reading order, or after the last the first.
    pub(crate) fn choose_next(&mut self) {
        let after = Place { x: self.chosen.x + 1, y: self.chosen.y };
        let next = first_live_from(&self.map, after)
            .or_else(|| first_live_from(&self.map, Place { x: 0, y: 0 }));
        self.chosen = next.unwrap_or(self.chosen);
    }

    /// The mark for `columns` of `rows`, if any of those cells is wrong.
    pub(crate) fn mark(
        &self,
        right: &Board,
        columns: &Range<usize>,
        rows: &Range<usize>,
    ) -> Option<char> {
        let live_in = |board| Census::of(board, columns.clone(), rows.clone()).live;
        let wrong = live_in(&self.map);
        if wrong == 0 {
            return None;
        }
        let given = live_in(&self.board);
        let expected = live_in(right);
        if given == expected + wrong {
            Some(EXTRA)
        } else if given + wrong == expected {
            Some(MISSING)
        } else {
            Some(OTHERWISE_WRONG)
        }
    }
}

/// A packed row with a one for each cell in which the two differ.
fn differences(one: Row<'_>, other: Row<'_>) -> Vec<u64> {
    let mut differences = vec![0; one.live.len()];
    let (mut ones, mut others) = (one.upper_planes(), other.upper_planes());
    let mut planes = (Some(one.live), Some(other.live));
    while planes != (None, None) {
        for (index, difference) in differences.iter_mut().enumerate() {
            let word = |plane: Option<&[u64]>| plane.map_or(0, |words| words[index]);
            *difference |= word(planes.0) ^ word(planes.1);
        }
        planes = (ones.next(), others.next());
    }
    differences
}

/// The first live cell in reading order, from `start` on.
fn first_live_from(board: &Board, start: Place) -> Option<Place> {
    for y in start.y..board.height() {
        let row = board.row(y);
        let Some(first_word) = row.live.iter().position(|&word| word != 0) else { continue };
        let from = if y == start.y { start.x } else { first_word * WORD_BITS };
        if let Some(x) = (from..board.width()).find(|&x| row.get(x).is_live()) {
            return Some(Place { x, y });
        }
    }
    None
}
