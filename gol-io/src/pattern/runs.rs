//! What every pattern format comes down to: a header, and runs of live cells.

use gol_core::{Board, Cell};

use super::rule_line::RuleLine;
use crate::Error;
use crate::row_buffer::unpack;

/// `len` equal live cells, from (`x`, `y`) to the right.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub x: i64,
    pub y: i64,
    pub len: i64,
    pub cell: Cell,
}

pub(super) type Visit<'a> = dyn FnMut(Run) -> Result<(), Error> + 'a;

pub(super) trait Pattern {
    fn header(&self) -> Header;

    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error>;

    /// The box around the live cells, if there are any.
    fn bounds(&self) -> Result<Option<Bounds>, Error> {
        Bounds::of(|visit| self.runs(visit))
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Header {
    pub rule: RuleLine,
    pub anchor: Anchor,
    pub generation: u64,
}

/// Where a pattern's own (0, 0) lies on the plane, whose origin is the board's centre.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    At([i64; 2]),
    /// So as to centre a box of this size, or of the cells' own extent where that is larger.
    Centred([i64; 2]),
}

impl Default for Anchor {
    fn default() -> Self {
        Self::At([0, 0])
    }
}

/// The start and the end of a box, along x and then y.
#[derive(Clone, Copy)]
pub(super) struct Bounds(pub [[i64; 2]; 2]);

impl Bounds {
    /// The box around the runs that `runs` visits, if there are any.
    pub(super) fn of(
        runs: impl FnOnce(&mut Visit<'_>) -> Result<(), Error>,
    ) -> Result<Option<Self>, Error> {
        let mut bounds: Option<Bounds> = None;
        runs(&mut |Run { x, y, len, .. }| {
            let run = Bounds([[x, x + len], [y, y + 1]]);
            bounds = Some(bounds.map_or(run, |bounds| bounds.union(run)));
            Ok(())
        })?;
        Ok(bounds)
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self([0, 1].map(|axis| {
            [self.0[axis][0].min(other.0[axis][0]), self.0[axis][1].max(other.0[axis][1])]
        }))
    }

    pub(super) fn moved(self, by: [i64; 2]) -> Self {
        Self([0, 1].map(|axis| self.0[axis].map(|edge| edge + by[axis])))
    }
}

impl Pattern for Board {
    fn header(&self) -> Header {
        Header {
            anchor: Anchor::Centred([self.width() as i64, self.height() as i64]),
            ..Header::default()
        }
    }

    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error> {
        let mut cells = Vec::new();
        for y in (0..self.height()).filter(|&y| self.row(y).live.iter().any(|&word| word != 0)) {
            unpack(self.row(y), self.width(), &mut cells);
            let mut x = 0;
            for run in cells.chunk_by(u8::eq) {
                let len = run.len() as i64;
                if let Some(cell) = Cell::from_number(run[0]).filter(|cell| cell.is_live()) {
                    visit(Run { x, y: y as i64, len, cell })?;
                }
                x += len;
            }
        }
        Ok(())
    }
}
