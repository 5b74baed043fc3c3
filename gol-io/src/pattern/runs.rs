//! What every pattern format comes down to: a preamble, and runs of live cells.

use gol_core::Board;

use super::geometry::{Bounds, BoxSize, Position};
use super::rule_line::RuleLine;
use crate::Error;

/// Live cells on a plane.
pub(crate) trait Pattern {
    /// Calls `visit` for each run, in the pattern's own coordinates, and stops at the first error.
    /// Every call gives the same runs.
    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error>;

    /// The box around the live cells, if there are any.
    fn bounds(&self) -> Result<Option<Bounds>, Error> {
        let mut bounds = None;
        self.runs(&mut |run| {
            bounds = Some(run.bounds().joined_to(bounds));
            Ok(())
        })?;
        Ok(bounds)
    }
}

/// A function that visits runs is all that a pattern needs.
impl<F: Fn(&mut Visit<'_>) -> Result<(), Error>> Pattern for F {
    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error> {
        self(visit)
    }
}

/// What a pattern's file says beside its cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Preamble {
    pub rule_line: RuleLine,
    /// Where the pattern's own (0, 0) lies on the plane, whose origin is the board's centre. With
    /// none, the frame is centred, or the cells' own extent where that is larger.
    pub position: Option<Position>,
    /// The box from its own (0, 0) that it draws, with its dead cells. It is empty if none is given.
    pub frame: BoxSize,
    pub generation: u64,
}

impl Preamble {
    /// For a pattern whose coordinates are those of the plane.
    pub(crate) fn at_origin() -> Self {
        Self { position: Some(Position::ZERO), ..Self::default() }
    }

    /// For a pattern that has a frame and no position.
    pub(crate) fn centred(frame: impl Into<BoxSize>) -> Self {
        Self { frame: frame.into(), ..Self::default() }
    }
}

/// `len` equal live cells, from `start` to the right.
#[derive(Clone, Copy)]
pub(crate) struct LiveRun {
    pub start: Position,
    pub len: i64,
    pub state: u8,
}

impl LiveRun {
    fn bounds(self) -> Bounds {
        let Position { x, y } = self.start;
        Bounds { left: x, right: x + self.len, top: y, bottom: y + 1 }
    }
}

/// What is done with each run.
pub(crate) type Visit<'a> = dyn FnMut(LiveRun) -> Result<(), Error> + 'a;

/// A board is a pattern too, so that it can be placed on another or written as runs. They come in
/// reading order.
impl Pattern for Board {
    fn runs(&self, visit: &mut Visit<'_>) -> Result<(), Error> {
        let mut cells = Vec::new();
        for y in 0..self.height() {
            let row = self.row(y);
            if row.live.iter().all(|&word| word == 0) {
                continue;
            }
            row.unpack(self.width(), &mut cells);
            let mut start = Position { x: 0, y: y as i64 };
            for equal_cells in cells.chunk_by(u8::eq) {
                let len = equal_cells.len() as i64;
                if equal_cells[0] > 0 {
                    visit(LiveRun { start, len, state: equal_cells[0] })?;
                }
                start.x += len;
            }
        }
        Ok(())
    }
}
